package config_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/testdelta/testdelta/gate/config"
)

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("../../testdelta.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// checkBoth gives a configuration to the schema, as an editor would, and to the parser.
func checkBoth(t *testing.T, schema *jsonschema.Schema, text string, valid bool) {
	t.Helper()
	var doc any
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	data, err := json.Marshal(doc)
	if err == nil {
		doc, err = jsonschema.UnmarshalJSON(bytes.NewReader(data))
	}
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	_, parserErr := config.Parse([]byte(text))
	if schemaErr := schema.Validate(doc); (parserErr == nil) != valid || (schemaErr == nil) != valid {
		t.Errorf("%s\nwant valid: %t\nparser: %v\nschema: %v", text, valid, parserErr, schemaErr)
	}
}

func TestSchemaAcceptsTheManual(t *testing.T) {
	schema, found := compileSchema(t), 0
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```ya?ml\r?\n(.*?)```")
	// Other blocks are CI workflows, which start with none of the configuration's keys.
	ours := regexp.MustCompile(`^(\s*#.*\n)*\s*(` + strings.Join(slices.Collect(maps.Keys(schema.Properties)), "|") + `):`)
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range blocks.FindAllStringSubmatch(string(text), -1) {
			if ours.MatchString(block[1]) {
				found++
				t.Run(filepath.Base(page), func(t *testing.T) { checkBoth(t, schema, block[1], true) })
			}
		}
	}
	if found == 0 {
		t.Error("the manual shows no configuration")
	}
}

func TestSchemaAccepts(t *testing.T) {
	schema := compileSchema(t)
	for _, text := range []string{
		``, `rules:`,
		`rules: [{maxFailures: 0}, {successRate: 95%, maxFlakyShare: 0.02}]`,
		`rules: {maxDuration: 60000, maxFailureAge: 2w, maxBaselineAge: 1h30m, maxSlowdown: 50%}`,
		`rules: {maxDuration: 1m, noUnproven: warn, noUnknown: off, noChanged: true, maxVanished: 5%}`,
		`rules: {maxVanished: {tests: 3, percent: 1}, environmentsTested: [linux, 22]}`,
		`rules: {metricMin: {key: k, value: -1}, metricMaxDeltaPercent: [{key: k, value: 5%, better: lower}]}`,
		`rules: {warn: {any: {maxFailures: 1, only: {where: {status: [failed]}, rules: {maxFailures: 0}}}}}`,
		`quarantine: [{test: "cart *", reason: down, owner: payments, until: 2027-03-01}]`,
	} {
		checkBoth(t, schema, text, true)
	}
}

func TestSchemaRefuses(t *testing.T) {
	schema := compileSchema(t)
	for _, text := range []string{
		`[rules]`, `rule: {}`, `rules: 3`,
		`rules: {maxFailure: 1}`, `rules: {maxFailures: -1}`, `rules: {maxFailures: 1.5}`, `rules: {maxFailures: }`,
		`rules: {successRate: 95}`, `rules: {successRate: 101%}`, `rules: {maxSlowdown: -5}`,
		`rules: {maxDuration: soon}`, `rules: {maxFailureAge: 14}`, `rules: {noChanged: maybe}`,
		`rules: {maxVanished: -1}`, `rules: {environmentsTested: []}`, `rules: {allTestsContainEnv: ""}`,
		`rules: {metricMax: {key: k}}`, `rules: {metricMax: {key: k, value: 5%}}`,
		`rules: {metricMaxDelta: {key: k, value: -1}}`, `rules: {metricMaxDelta: {key: k, value: 1, better: faster}}`,
		`rules: {warn: {}}`, `rules: {only: {where: {suite: a}}}`,
		`rules: {only: {where: {}, rules: {maxFailures: 0}}}`,
		`rules: {only: {where: {status: red}, rules: {maxFailures: 0}}}`,
		`quarantine: [{test: a}]`, `quarantine: [{test: a, reason: b, until: 01/03/2027}]`,
		`flaky: {detector: guess}`, `flaky: {window: 20}`, `flaky: {detector: tesults, window: 3}`,
		`names: {renames: [{from: {name: a}}]}`, `names: {renames: [{from: {}, to: {name: a}}]}`,
	} {
		checkBoth(t, schema, text, false)
	}
}

// TestSchemaHasTheParsersKeys asks the parser for its keys under every key of the schema.
func TestSchemaHasTheParsersKeys(t *testing.T) {
	var walk func(s *jsonschema.Schema, around string, above []*jsonschema.Schema)
	walk = func(s *jsonschema.Schema, around string, above []*jsonschema.Schema) {
		var parserKeys []string
		text := fmt.Sprintf(around, "{noSuchKey: 1}")
		_, err := config.Parse([]byte(text))
		if _, list, ok := strings.Cut(fmt.Sprint(err), "unknown key; the keys here are "); ok {
			parserKeys = strings.Split(list, ", ")
		}
		object := objectOf(s)
		if d := cmp.Diff(parserKeys, slices.Sorted(maps.Keys(object.Properties))); d != "" {
			t.Errorf("keys at %s (-parser +schema):\n%s", text, d)
		}
		if len(object.Properties) > 0 && object.AdditionalProperties != false {
			t.Errorf("the schema allows %s", text)
		}
		if slices.Contains(above, object) {
			return
		}
		for key, property := range object.Properties {
			inner := fmt.Sprintf(around, "{"+key+": %s}")
			if property.Description == "" {
				t.Errorf("%s has no description", inner)
			}
			walk(property, inner, append(above, object))
		}
	}
	walk(compileSchema(t), "%s", nil)
}

// objectOf returns the form of s that has keys, or s if none has.
func objectOf(s *jsonschema.Schema) *jsonschema.Schema {
	for _, form := range slices.Concat(s.AnyOf, []*jsonschema.Schema{s.Ref, s.Items2020}) {
		if form == nil {
			continue
		}
		if object := objectOf(form); len(object.Properties) > 0 {
			return object
		}
	}
	return s
}
