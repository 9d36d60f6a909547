package allure_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/formats/allure"
)

const (
	onePass     = `{"fullName": "t", "status": "passed"}`
	performance = `[{"id": "1", "key": "load", "value": 10, "start": 1, "stop": 2}, {"key": "load", "value": 20}]`
)

func loadFolder(t *testing.T, files map[string]string) (*testdelta.Run, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return formats.Load(t.Context(), dir)
}

func TestMetricsAreMeansOverAllFiles(t *testing.T) {
	run, err := loadFolder(t, map[string]string{
		"a-result.json":    onePass,
		"performance.json": performance,
		"b-perf.json":      "\ufeff\r\n" + `[{"value": 60, "key": "load"}, {"key": "vast", "value": 1e308}, {"key": "vast", "value": 1e308}]`,
		"empty-perf.json":  `[]`,
		"other-perf.json":  `{"fps": 60}`,
		"variables.json":   `[{"key": "host", "value": "7"}]`,
	})
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(map[string]float64{"load": 30, "vast": 1e308}, run.Metrics); d != "" || len(run.Results) != 1 {
		t.Errorf("%d results, metrics (-want +got):\n%s", len(run.Results), d)
	}
}

func TestMetricsAloneAreNoTests(t *testing.T) {
	if _, err := loadFolder(t, map[string]string{"performance.json": performance}); !errors.Is(err, formats.ErrNoTests) {
		t.Errorf("got %v, want no tests", err)
	}
}

func TestDamagedPerformanceFile(t *testing.T) {
	damaged := []string{
		performance + "]",
		`[{"key": "a", "value": "1", "start": 1}]`,
		`[{"key": "a", "value": 1}, {"key": "a"}]`,
		`[{"key": "a", "value": 1}, {"key": "a", "value": null}]`,
		`[{"key": "a", "value": 1}, {"key": "a", "value": 1e999}]`,
		`[{"key": "a", "value": 1}, {"value": 1}]`,
		`[{"key": "a", "value": 1}, 2]`,
	}
	for n := range len(performance) {
		damaged = append(damaged, performance[:n])
	}
	for _, text := range damaged {
		_, err := loadFolder(t, map[string]string{"a-result.json": onePass, "performance.json": text})
		if err == nil || !strings.Contains(err.Error(), "performance.json") {
			t.Errorf("%s: got %v, want an error that names the file", text, err)
		}
	}
}

func TestOrderOfSamplesDoesNotCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mean := func(values []float64) float64 {
			add, finish := allure.Format{}.Collect()
			for _, v := range values {
				if err := add(strings.NewReader(fmt.Sprintf(`[{"key": "k", "value": %g}]`, v))); err != nil {
					t.Fatal(err)
				}
			}
			return finish().Metrics["k"]
		}
		values := rapid.SliceOfN(rapid.Float64(), 1, 20).Draw(t, "values")
		if a, b := mean(values), mean(rapid.Permutation(values).Draw(t, "shuffled")); a != b {
			t.Fatalf("the mean is %g or %g", a, b)
		}
	})
}
