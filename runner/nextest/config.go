package nextest

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/BurntSushi/toml"

	"github.com/testdelta/testdelta/runner"
)

// config is what matters here of nextest.toml.
type config struct {
	Store   struct{ Dir string }
	Profile map[string]struct {
		FailFast failFast `toml:"fail-fast"`
		JUnit    struct{ Path string }
	}
}

// failFast is false, true or a table, which counts as true.
type failFast struct{ off bool }

// UnmarshalTOML implements [toml.Unmarshaler].
func (f *failFast) UnmarshalTOML(value any) error {
	f.off = value == false
	return nil
}

// settings returns the files where the user's configuration may put the report, since that wins
// over any other. It also reports whether the run is sure to go on after a failure.
func settings(cmd *command, c runner.Command) (reports []string, goesOn bool) {
	inDir := func(dir, path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	profile := cmp.Or(cmd.value("-P", "--profile"), c.Getenv("NEXTEST_PROFILE"), "default")
	// The workspace is one of the folders around the manifest.
	dir, _ := filepath.Abs(inDir(c.Dir, cmp.Or(cmd.value("--manifest-path"), "Cargo.toml"))) // without it, there is no configuration
	for found := false; filepath.Dir(dir) != dir; {
		dir = filepath.Dir(dir)
		file := filepath.Join(dir, ".config", "nextest.toml")
		if own := cmd.value("--config-file"); own != "" {
			file = inDir(c.Dir, own)
		}
		var conf config
		if _, err := os.Stat(filepath.Join(dir, "Cargo.toml")); err != nil {
			continue
		} else if _, err := toml.DecodeFile(file, &conf); err != nil { // nextest will say what is wrong with it
			continue
		}
		for _, p := range conf.Profile { // a profile may inherit from any other
			if p.JUnit.Path != "" {
				reports = append(reports, inDir(filepath.Join(inDir(dir, cmp.Or(conf.Store.Dir, "target/nextest")), profile), p.JUnit.Path))
			}
		}
		goesOn, found = conf.Profile[profile].FailFast.off && (goesOn || !found), true
	}
	if cmd.has("--fail-fast", "--ff") || cmd.value("--max-fail") != "" {
		return reports, false
	}
	return reports, goesOn || cmd.has("--no-fail-fast", "--nff")
}
