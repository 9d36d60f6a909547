- id: testdelta-verify
  name: testdelta verify
  description: Blocks a push only for the failures that it introduces.
  entry: testdelta verify --pre-push
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-push]
