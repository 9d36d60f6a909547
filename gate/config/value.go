package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Limits, far above any configuration written by people. Aliases can make a small file vast.
const (
	maxSize     = 4 << 20
	maxDepth    = 24
	maxMappings = 100_000
)

// value is a YAML node and the keys that lead to it, for errors to name.
type value struct {
	*yaml.Node
	key      string
	mappings *int // read so far
}

// reader takes a value into the configuration.
type reader func(value) error

// fields has the reader of each key that a mapping may have.
type fields map[string]reader

func parseYAML(data []byte) (value, error) {
	if len(data) > maxSize {
		return value{}, fmt.Errorf("the file is over the limit of %d MiB", maxSize>>20)
	}
	var doc, next yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
		return value{Node: &yaml.Node{Tag: "!!null"}, mappings: new(int)}, nil
	} else if err != nil {
		return value{}, err
	}
	if err := decoder.Decode(&next); err == nil && next.Content[0].Tag != "!!null" {
		return value{}, fmt.Errorf("line %d: a second document would be ignored: remove the ---", next.Line)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return value{}, err
	}
	return value{Node: doc.Content[0], mappings: new(int)}, nil
}

func (v value) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s%s", v.Line, strings.TrimPrefix(v.key+": ", ": "), fmt.Sprintf(format, args...))
}

func (v value) null() bool { return v.Tag == "!!null" }

func (v value) child(n *yaml.Node, key string) value {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	return value{n, strings.Trim(v.key+"."+key, "."), v.mappings}
}

// fields reads a mapping, whose keys may be in any letter case.
func (v value) fields(known fields, required ...string) error {
	if v.Kind != yaml.MappingNode && !v.null() {
		return v.errorf("expected keys and values, such as %q", slices.Min(slices.Collect(maps.Keys(known)))+": …")
	}
	if *v.mappings++; *v.mappings > maxMappings || strings.Count(v.key, ".") > maxDepth {
		return v.errorf("over the limit of %d mappings, or of %d levels", maxMappings, maxDepth)
	}
	names, seen := slices.Sorted(maps.Keys(known)), map[string]bool{}
	for pair := range slices.Chunk(v.Content, 2) {
		key := v.child(pair[0], pair[0].Value)
		at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key.Value) })
		switch {
		case at < 0:
			return key.errorf("unknown key; the keys here are %s", strings.Join(names, ", "))
		case seen[names[at]]:
			return key.errorf("the key is given twice")
		}
		seen[names[at]] = true
		if err := known[names[at]](v.child(pair[1], key.Value)); err != nil {
			return err
		}
	}
	for _, name := range required {
		if !seen[name] {
			return v.errorf("the key %s is missing", name)
		}
	}
	return nil
}

// each reads a list, or a single item as a list of one.
func each(item reader) reader {
	return func(v value) error {
		if v.Kind != yaml.SequenceNode {
			return item(v)
		}
		for _, n := range v.Content {
			if err := item(v.child(n, "")); err != nil {
				return err
			}
		}
		return nil
	}
}

// optional lets a key be left empty, as when all under it is commented out.
func optional(read reader) reader {
	return func(v value) error {
		if v.null() {
			return nil
		}
		return read(v)
	}
}
