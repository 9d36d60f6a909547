package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/testdelta/testdelta/gate"
)

// AddQuarantine puts an entry in a configuration file, which it makes if need be. The empty path
// means [DefaultFile]. The entry takes the place of one for the same tests, which is returned.
// The file keeps its comments, and is replaced whole or not at all.
func AddQuarantine(path string, e gate.QuarantineEntry) (replaced *gate.QuarantineEntry, err error) {
	if e.Test, e.Reason, e.Owner = strings.TrimSpace(e.Test), strings.TrimSpace(e.Reason), strings.TrimSpace(e.Owner); e.Test == "" || e.Reason == "" {
		return nil, errors.New("a quarantine entry needs a test and a reason")
	}
	err = editFile(path, func(text string, entries []gate.QuarantineEntry) (string, error) {
		at := slices.IndexFunc(entries, sameTests(e))
		if at < 0 {
			return editEntry(text, len(entries), entryNode(e))
		}
		replaced = &entries[at]
		return editEntry(text, at, entryNode(e))
	})
	return replaced, err
}

// RemoveQuarantine takes the entries with e's Test and Exact out of a file; see [AddQuarantine]. It is an error if there is none.
func RemoveQuarantine(path string, e gate.QuarantineEntry) error {
	return editFile(path, func(text string, entries []gate.QuarantineEntry) (_ string, err error) {
		if !slices.ContainsFunc(entries, sameTests(e)) {
			return "", fmt.Errorf("there is no quarantine entry for %q", e.Test)
		}
		for i, other := range slices.Backward(entries) {
			if err == nil && sameTests(e)(other) {
				text, err = editEntry(text, i, nil)
			}
		}
		return text, err
	})
}

func sameTests(e gate.QuarantineEntry) func(gate.QuarantineEntry) bool {
	return func(other gate.QuarantineEntry) bool {
		return other.Test == e.Test && (other.Exact == e.Exact || !strings.ContainsAny(e.Test, "*?"))
	}
}

func entryNode(e gate.QuarantineEntry) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode}
	add := func(key, tag, value string, given bool) {
		if given {
			v := &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: value}
			if strings.ContainsAny(value, "\n\r\u0085\u2028\u2029") { // so that each value takes one line
				v.Style = yaml.DoubleQuotedStyle
			}
			n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, v)
		}
	}
	add("test", "!!str", e.Test, true)
	add("exact", "", "true", e.Exact)
	add("reason", "!!str", e.Reason, true)
	add("owner", "!!str", e.Owner, e.Owner != "")
	add("until", "", e.Until.Format(time.DateOnly), !e.Until.IsZero())
	return n
}

// editFile changes a file's text. Edit gets and returns UTF-8 with plain line ends, and the file keeps its own form.
func editFile(path string, edit func(text string, entries []gate.QuarantineEntry) (string, error)) (err error) {
	path = cmp.Or(path, DefaultFile)
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	c, err := Parse(data)
	if err != nil {
		return err
	}
	charset := charsetOf(data)
	before, err := charset.NewDecoder().String(string(data))
	if err != nil {
		return err
	}
	text, err := edit(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(before), c.Gate.Quarantine)
	if err != nil {
		return err
	}
	if 2*strings.Count(before, "\r\n") > strings.Count(before, "\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if text, err = charset.NewEncoder().String(text); err != nil {
		return err
	}
	return replaceFile(path, text)
}

func charsetOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return unicode.UTF8BOM
	}
	return encoding.Nop
}

// replaceFile writes through a symbolic link. Opening the file first refuses one that is
// read-only, and gives a new one the usual permissions.
func replaceFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return atomic.WriteFile(target, strings.NewReader(text))
}

// editEntry puts an entry at a position of the quarantine or, given nil, removes the one that is there.
//
// The YAML library keeps comments, but drops blank lines and changes spacing. So its text
// is used only where changing the entry's own lines does not give the same meaning.
func editEntry(text string, at int, entry *yaml.Node) (string, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
		return "", err
	}
	spliced := splice(text, &doc, at, entry)
	rewritten := rewrite(text, &doc, at, entry)
	want, err := meaning(rewritten)
	if err != nil {
		return "", fmt.Errorf("the quarantine must be edited by hand, since this edit would break the file: %w", err)
	}
	if got, err := meaning(spliced); err == nil && reflect.DeepEqual(got, want) {
		return spliced, nil
	}
	for _, comment := range comments(splitLines(text)) {
		if comment = strings.TrimSpace(comment); !strings.Contains(rewritten, comment) {
			return "", fmt.Errorf("the quarantine must be edited by hand, since this edit would lose the comment %q", comment)
		}
	}
	return rewritten, nil
}

// meaning returns a configuration's values, with the quarantine as the gate reads it.
func meaning(text string) (map[string]any, error) {
	c, err := Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	var values map[string]any
	err = yaml.Unmarshal([]byte(text), &values)
	all := map[string]any{}
	for key, value := range values {
		all[strings.ToLower(key)] = value
	}
	all[quarantineKey] = c.Gate.Quarantine
	return all, err
}
