package jsonl_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/jsonl"
)

func empty() *history.History { return history.New(new(history.Memory)) }

func parts(t rapid.TB, h *history.History) (runs []*testdelta.Run) {
	t.Helper()
	if err := h.Parts(context.Background(), func(run *testdelta.Run) error { runs = append(runs, run); return nil }); err != nil {
		t.Fatal(err)
	}
	return runs
}

func mustImport(t rapid.TB, h *history.History, text string, want int) {
	t.Helper()
	if got, err := jsonl.Import(context.Background(), h, strings.NewReader(text), jsonl.Options{Env: "linux"}); got != want || err != nil {
		t.Fatalf("imported %d runs, want %d: %v", got, want, err)
	}
}

// anyOf fills in every field by reflection, so that one which the model gains
// and the export lacks fails the test.
func anyOf[T any]() *rapid.Generator[T] {
	return rapid.MakeCustom[T](rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{
		reflect.TypeFor[int]():              rapid.IntRange(0, math.MaxInt32).AsAny(),
		reflect.TypeFor[float64]():          rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1)})).AsAny(),
		reflect.TypeFor[time.Time]():        rapid.Map(rapid.Int64Range(1, 4e15), time.UnixMicro).AsAny(),
		reflect.TypeFor[testdelta.Status](): rapid.Map(rapid.Uint8Max(4), func(n uint8) testdelta.Status { return testdelta.Status(n) }).AsAny(),
		reflect.TypeFor[testdelta.Shard]():  rapid.SampledFrom([]testdelta.Shard{{}, {Index: 1, Total: 2}, {Index: 2, Total: 2}}).AsAny(),
	}})
}

func TestAnExportReadsBackEqual(t *testing.T) {
	infos, results := anyOf[testdelta.Info](), rapid.SliceOfN(anyOf[testdelta.Result](), 1, 40)
	rapid.Check(t, func(t *rapid.T) {
		from, to, ids := empty(), empty(), map[string]bool{}
		for i := range rapid.IntRange(1, 4).Draw(t, "parts") {
			run := &testdelta.Run{Info: infos.Draw(t, "info"), Results: results.Draw(t, "results")}
			run.ID, run.Env, run.Attempt = fmt.Sprint("r", rapid.IntRange(1, 2).Draw(t, "id")), rapid.SampledFrom([]string{"", "é"}).Draw(t, "env"), i+1
			run.Recorded = time.UnixMicro(1_700_000_000_000_001 + int64(i))
			if _, err := from.Restore(context.Background(), run); err != nil {
				t.Fatal(err)
			}
			ids[run.ID] = true
		}
		var export bytes.Buffer
		if err := jsonl.Export(context.Background(), &export, from); err != nil {
			t.Fatal(err)
		}
		mustImport(t, to, export.String(), len(ids))
		mustImport(t, to, export.String(), 0)
		mustImport(t, from, export.String(), 0)
		inAnyOrder := cmpopts.SortSlices(func(a, b testdelta.Result) bool {
			return fmt.Sprint(a.Key, a.ID, a.Labels) < fmt.Sprint(b.Key, b.ID, b.Labels)
		})
		if d := cmp.Diff(parts(t, from), parts(t, to), cmpopts.EquateNaNs(), inAnyOrder); d != "" {
			t.Fatal(d)
		}
	})
}

const (
	exported = `{"schema":1,"id":"e1","recorded":"2024-01-01T00:00:00Z","results":[{"name":"größe","status":"passed"}]}`
	allure   = `{"uuid":"a1","timestamp":1700000000123,"metrics":{"size":1.5,"lost":null},"testResults":{` +
		`"k.1":{"historyId":"k.1","fullName":"shop.Cart#pays","environment":"default","status":"FAILED","message":" \u001b[31mno \ud83d","duration":41,` +
		`"labels":[{"name":"host","value":"box"},{"name":"thread","value":"7"},{"name":"owner","value":"shop"}]},` +
		`"k.2":{"name":"ships","environment":"mac","status":"broken","trace":"Timeout"},` +
		`"k.3":{"name":"waits","environment":"mac","status":"pending"}}}`
)

func TestAllure(t *testing.T) {
	h := empty()
	mustImport(t, h, allure+"\n"+`{"uuid":"none","timestamp":1700000000999,"testResults":{}}`, 1)
	mustImport(t, h, allure, 0)
	linux := testdelta.Info{ID: "a1", Env: "linux", Attempt: 1, Imported: true, Recorded: time.UnixMilli(1700000000123), Metrics: map[string]float64{"size": 1.5}}
	mac := linux
	mac.Env = "mac"
	want := []*testdelta.Run{
		{Info: linux, Results: []testdelta.Result{{
			ID: testdelta.ID{Suite: "shop.Cart", Name: "pays", Key: "k.1"}, Status: testdelta.Failed, Message: "no \ufffd",
			Duration: 41 * time.Millisecond, Labels: []testdelta.Label{{Name: "owner", Value: "shop"}},
		}}},
		{Info: mac, Results: []testdelta.Result{
			{ID: testdelta.ID{Name: "ships", Key: "k.2"}, Status: testdelta.Broken, Message: "Timeout"},
			{ID: testdelta.ID{Name: "waits", Key: "k.3"}},
		}},
	}
	if d := cmp.Diff(want, parts(t, h), cmpopts.SortSlices(func(a, b *testdelta.Run) bool { return a.Env < b.Env })); d != "" {
		t.Error(d)
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	want := empty()
	mustImport(t, want, allure+"\n"+exported, 2)
	windows := "\r\n" + exported + "\r\n \r\n" + allure + "\r\n"
	for _, e := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		text, err := e.NewEncoder().String(windows)
		if err != nil {
			t.Fatal(err)
		}
		got := empty()
		mustImport(t, got, text, 2)
		if d := cmp.Diff(parts(t, want), parts(t, got)); d != "" {
			t.Errorf("%s: %s", e, d)
		}
	}
}

func TestABadLineIsNamedAndTheImportCanBeCompleted(t *testing.T) {
	edit := strings.NewReplacer
	for _, c := range [][2]string{
		{allure[:len(allure)/2], "cut short"},
		{`<testsuite/>`, "neither"},
		{`null`, "neither"},
		{`{"schema":1,"tests":[]}`, "neither"},
		{`{"schema":3,"id":7}`, "schema 3, and this testdelta reads up to schema 2: upgrade"},
		{`{"testResults":{}}`, "uuid"},
		{`{"schema":1,"results":[]}`, `"id"`},
		{edit("passed", "green").Replace(exported), "not a status"},
		{edit(`"status"`, `"line":3000000000,"status"`).Replace(exported), "results/0/line"},
		{edit(`"e1"`, `"e2","metrics":{"a":{}}`).Replace(exported), "metrics"},
		{edit("e1", "e2", "2024", "1960").Replace(exported), "1960"},
		{edit("1700000000123", "1700000000123000").Replace(allure), "55840"},
	} {
		h := empty()
		runs, err := jsonl.Import(context.Background(), h, strings.NewReader(exported+"\n\n"+c[0]+"\n"+allure), jsonl.Options{})
		if runs != 1 || err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.40s: %d runs and error %v, want 1 and %q on line 3", c[0], runs, err, c[1])
			continue
		}
		mustImport(t, h, exported+"\n"+allure, 1)
	}
}

func TestEmptyInputIsAnError(t *testing.T) {
	for _, text := range []string{"", "\ufeff", " \r\n\n"} {
		if _, err := jsonl.Import(context.Background(), empty(), strings.NewReader(text), jsonl.Options{}); err == nil || !strings.Contains(err.Error(), "empty") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestALineHasALimit(t *testing.T) {
	_, err := jsonl.Import(context.Background(), empty(), io.LimitReader(endless{}, jsonl.MaxLine+1), jsonl.Options{})
	if err == nil || !strings.Contains(err.Error(), "line 1: it is longer than the limit") {
		t.Error(err)
	}
}

func FuzzImport(f *testing.F) {
	f.Add(exported + "\n" + allure)
	f.Fuzz(func(t *testing.T, text string) {
		h := empty()
		runs, _ := jsonl.Import(context.Background(), h, strings.NewReader(text), jsonl.Options{})
		if stored := len(parts(t, h)); stored < runs { // and whatever went in can be read
			t.Errorf("%d runs in %d parts", runs, stored)
		}
	})
}
