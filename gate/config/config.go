// Package config reads testdelta.yaml into a gate, so that a program judges as
// the command does. docs/rules.md describes the file.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// DefaultFile is where the configuration is looked for.
const DefaultFile = "testdelta.yaml"

// Config is a configuration file's content. The zero value is the defaults.
type Config struct {
	Gate  gate.Gate
	Names testdelta.Names
	// Project keeps the runs apart from those of other projects in the same history.
	Project string
	// Checks are for package verify.
	Checks []Check

	// File and Text are the file that [Load] looked for, and what it held.
	File, Text string
}

// Load reads a configuration file. The empty path means [DefaultFile], if there is one.
func Load(path string) (Config, error) {
	optional := path == ""
	if optional {
		path = DefaultFile
	}
	data, err := os.ReadFile(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return Config{File: path}, nil
	} else if err != nil {
		return Config{}, fmt.Errorf("configuration: %w", err)
	}
	c, err := Parse(data)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	c.File, c.Text = path, string(data)
	return c, nil
}

// Parse reads a configuration. An unknown key or an impossible value is an
// error that names the key and its line.
func Parse(data []byte) (c Config, err error) {
	root, err := parseYAML(data)
	if err != nil {
		return Config{}, err
	}
	rules := ruleSet{Config: &c, top: true}
	err = root.fields(fields{
		"rules":       each(rules.read),
		quarantineKey: optional(quarantineInto(&c.Gate.Quarantine)),
		"checks":      optional(checksInto(&c.Checks)),
		"flaky":       detectorInto(&c.Gate.Detector),
		"names":       namesInto(&c.Names),
		"project":     optional(text(&c.Project)),
	})
	if err != nil {
		return Config{}, err
	}
	c.Gate.Rules = rules.rules
	return c, nil
}
