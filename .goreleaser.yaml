version: 2
project_name: testdelta
builds:
  - main: ./cmd/testdelta
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CHANGELOG.md, testdelta.schema.json, docs/*]
checksum:
  name_template: checksums.txt
changelog:
  disable: true # CHANGELOG.md is in each archive
release:
  prerelease: auto
