// Package config reads testdelta.yaml.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
)

// DefaultFile is where the configuration is looked for.
const DefaultFile = "testdelta.yaml"

// Config is a configuration file's content. The zero value is the defaults.
type Config struct {
	Gate  gate.Gate
	Names history.Names
}

// Load reads a configuration file. The empty path means [DefaultFile], if there is one.
func Load(path string) (Config, error) {
	optional := path == ""
	if optional {
		path = DefaultFile
	}
	data, err := os.ReadFile(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	} else if err != nil {
		return Config{}, fmt.Errorf("configuration: %w", err)
	}
	c, err := Parse(data)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// Parse reads a configuration. An unknown key or an impossible value is an
// error that names the key and its line.
func Parse(data []byte) (c Config, err error) {
	root, err := parseYAML(data)
	if err == nil {
		err = root.fields(fields{"names": namesInto(&c.Names), "flaky": detectorInto(&c.Gate.Detector)})
	}
	return c, err
}
