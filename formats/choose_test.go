package formats_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta/formats"
)

func TestByProductsArePassedOver(t *testing.T) {
	inFolder(t, map[string]string{
		"a.xml":             suite("a"),
		"shot.png":          "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"data.bin":          "<\x00\x01\x02",
		"tsconfig.json":     "{\n// strict\n\"include\": [\"src\", \"tests\"],\n}",
		"settings.json":     "/* editor */ {}",
		"1-attachment.json": "",
		"2-attachment.xml":  suite("attached"),
		"lint-result.json":  `{"results": [], "status": "ok"}`,
		"list-result.json":  `[]`,
	})
	if _, got := load(t, formats.Loader{}, "."); got != "a" {
		t.Errorf("got %q", got)
	}
}

func TestDamageInAFolderIsAnError(t *testing.T) {
	wide := func(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	for name, text := range map[string]string{
		"le.xml":                    wide(suite("b")),
		"declared.xml":              wide("<?xml version='1.0'?>" + suite("b")),
		"be.xml":                    "\x00" + wide(suite("b")),
		"wrapped.xml":               "<all>" + suite("b") + "</all>",
		"TEST-email-attachment.xml": "<testsuite>",
		"le.json":                   wide(`{"tests":[]}`),
		"zeroed.json":               "\x00\x00\x00\x00",
		"go.json":                   "/bin/sh: go: not found\n",
		"ctrf.json":                 `{? "results": {}}`,
		"cut-result.json":           `{"na`,
		"bad-result.json":           `{?}`,
		"nil-result.json":           "",
		"0b0e7a52-3f0c-4a55-9d0e-5c1f6f1f2a10-result.json": `{}`,
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"a.xml": suite("a"), name: text})
			if _, err := formats.Load(t.Context(), "."); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("got error %v", err)
			}
		})
	}
}
