package jsonscan

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// names reads the strings under "names" and skips everything else.
func names(doc string) (got []string, err error) {
	var s Scanner
	s.Reset(strings.NewReader(doc))
	for key := range s.Object() {
		if string(key) == "names" {
			for range s.Array() {
				got = append(got, s.Shared())
			}
		}
	}
	return got, s.End()
}

func TestValues(t *testing.T) {
	got, err := names(`{"other": {"names": [1]}, "n\u0061mes": ["a", "b\n", null, "` + "\xff" + `", "a"], "names": null}`)
	if diff := cmp.Diff([]string{"a", "b\n", "", "\ufffd", "a"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ doc, want string }{
		{"", "the document is empty"},
		{"{\n\"names\": [\"a", "line 2, byte 14: the JSON is cut off"},
		{`{"names": ["a"]`, "cut off"},
		{"{\n\"x\": [\n?]\n}\n", "line 3, byte 9: invalid character '?'"},
		{"{\n\"names\": [7]\n}", `line 2, byte 13: "/names/0" should be a string`},
		{"[]", "the document should be an object"},
		{"{} {}", "more JSON follows"},
		{`{"x":` + strings.Repeat("[", 1e6), "deeper than the limit of 10000"},
		{`{"names":["` + strings.Repeat("a", MaxValue) + `"]}`, "longer than the limit of 16 MiB"},
		{`{"x":"` + strings.Repeat("a", 1e6), "byte 1000006: the JSON is cut off"},
		{`{"x":"` + strings.Repeat("a", 1e6) + "\n\"}", `line 1, byte 1000006: invalid character '\n'`},
	} {
		if _, err := names(c.doc); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %q", c.doc, err, c.want)
		}
	}
}

func TestSkippedValueMayExceedTheLimit(t *testing.T) {
	log := `"` + strings.Repeat("a", MaxValue/4) + `",`
	if got, err := names(`{"logs": [` + strings.Repeat(log, 5) + `0], "names": ["a"]}`); err != nil || len(got) != 1 {
		t.Error(got, err)
	}
}

func TestSniff(t *testing.T) {
	head := []byte(`{"a": "x", "list": [{"b": 1, "c": "y"}, {"d": "cu`)
	for path, want := range map[string]Members{"": {"a": "x", "list": ""}, "list": {"b": "", "c": "y"}, "none": nil} {
		if diff := cmp.Diff(want, Sniff(head, strings.Fields(path)...)); diff != "" {
			t.Errorf("%q: %s", path, diff)
		}
	}
}

func FuzzAcceptsOnlyJSON(f *testing.F) {
	f.Add(`{"names": ["a"], "x": [1, {}]}`)
	f.Add(`{"names": ["a",]}`)
	f.Fuzz(func(t *testing.T, doc string) {
		if _, err := names(doc); err == nil && !json.Valid([]byte(doc)) {
			t.Errorf("accepted %q", doc)
		}
	})
}

func TestSkippedStringIsNotHeld(t *testing.T) {
	const unit = `\ud83d\ude00\"é\\`
	for shift := range len(unit) {
		size := 8 * maxSkipped
		if shift == 0 {
			size = MaxValue + 1<<10
		}
		log := `"` + strings.Repeat("a", shift) + strings.Repeat(unit, size/len(unit)) + `"`
		got, err := names(`{"a": ` + log + `, "b": [` + log + `], "names": ["a"]}`)
		if diff := cmp.Diff([]string{"a"}, got); err != nil || diff != "" {
			t.Error(shift, err, diff)
		}
	}
}
