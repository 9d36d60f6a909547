package secret

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/workload"
)

// textFields is how many texts resultWith can set.
const textFields = 14

// resultWith returns a result that has text in one of its fields.
func resultWith(field int, text string) testdelta.Result {
	var f [textFields]string
	f[field] = text
	r := testdelta.Result{ID: testdelta.ID{Suite: f[0], Name: f[1], Key: f[2]}, Message: f[3], Trace: f[4], File: f[5]}
	switch field {
	case 6, 7:
		r.Labels = []testdelta.Label{{Name: f[6], Value: f[7]}}
	case 8, 9, 10, 11:
		r.Fingerprint = &testdelta.Fingerprint{Kind: f[8], Lines: f[9], Places: []testdelta.Place{{File: f[10], Function: f[11], Line: 3}}, Brief: true}
	case 12, 13:
		r.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: f[12], Fingerprint: &testdelta.Fingerprint{Lines: f[13]}}}
	}
	return r
}

func TestEveryTextOfARunIsMasked(t *testing.T) {
	text, masked := fill(seeded(1), "with ‹github›")
	for field := range textFields {
		run := func(text string) testdelta.Run {
			return testdelta.Run{Notes: []string{text}, Results: []testdelta.Result{resultWith(field, "a"), resultWith(field, text), resultWith(field, text)}}
		}
		given := run(text)
		got := given
		In(nil).Run(&got)
		if d := cmp.Diff(run(masked), got) + cmp.Diff(run(text), given); d != "" {
			t.Errorf("field %d: %s", field, d)
		}
	}
}

func TestALabelIsMaskedByItsName(t *testing.T) {
	word := noise(seeded(1), alnum, 20)
	labels := func(secret string) []testdelta.Result {
		return []testdelta.Result{{Labels: []testdelta.Label{
			{Name: "db.password", Value: secret}, {Name: "X-API-Key", Value: secret}, {Name: "Authorization", Value: secret},
			{Name: "build", Value: word}, {Name: "password", Value: "empty"},
		}}}
	}
	if d := cmp.Diff(labels(mask), In(nil).Results(labels(word))); d != "" {
		t.Error(d)
	}
}

// Tests stay as distinct as they were, and keep their identities when their secrets are renewed.
func TestIdentitiesSurviveMasking(t *testing.T) {
	m := In(nil)
	rapid.Check(t, func(t *rapid.T) {
		form, field := rapid.SampledFrom([]string{"‹github›", "a[‹jwt›]", "db://me:‹short›@b"}).Draw(t, "form"), rapid.IntRange(0, 2).Draw(t, "field")
		tests := rapid.SliceOf(rapid.Uint64Range(0, 3)).Draw(t, "tests")
		run := func(seed uint64) (results []testdelta.Result) {
			for _, test := range tests {
				text, _ := fill(seeded(seed+test), form)
				results = append(results, resultWith(field, text))
			}
			return m.Results(results)
		}
		got := run(0)
		for i := range got {
			for j := range i {
				if (got[i].Identity() == got[j].Identity()) != (tests[i] == tests[j]) {
					t.Fatalf("tests %d and %d are %+v and %+v", tests[i], tests[j], got[i].ID, got[j].ID)
				}
			}
		}
		if d := cmp.Diff(got, run(100)) + cmp.Diff(got, m.Results(got)); d != "" {
			t.Fatal(d)
		}
	})
}

func TestIDAgreesWithResults(t *testing.T) {
	m := In(nil)
	for i, form := range forms {
		text, _ := fill(seeded(1), form)
		r := resultWith(i%3, text)
		if got, want := m.ID(r.ID), m.Results([]testdelta.Result{r})[0].ID; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAGreenRunAllocatesNothingPerResult(t *testing.T) {
	m, results := In(environ), greenRun(1000)
	for _, name := range harmlessTexts[:3] {
		results = append(results, testdelta.Result{ID: testdelta.ID{Name: name}})
	}
	if n := testing.AllocsPerRun(3, func() { m.Results(results) }); n > 5 {
		t.Errorf("%v allocations", n)
	}
}

var environ = []string{"CI_JOB_TOKEN=abcdef1234567890", "PGPASSWORD=postgres", "HOME=/home/shop"}

func checkIdempotent(t interface{ Fatalf(string, ...any) }, m *Masker, text string) {
	for _, f := range []func(string) string{m.Text, m.name} {
		if once := f(text); f(once) != once {
			t.Fatalf("%q became %q, and then %q", text, once, f(once))
		}
	}
}

func TestMaskingTwiceChangesNothing(t *testing.T) {
	m, r := In(environ), seeded(1)
	pieces := slices.Concat(harmlessTexts, []string{" ", "\n", `"`, "...", mask, "=", "@", "postgres"})
	for _, form := range forms {
		text, _ := fill(r, form)
		pieces = append(pieces, text, text[:len(text)/2], text[len(text)/2:])
	}
	rapid.Check(t, func(t *rapid.T) {
		checkIdempotent(t, m, strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
	})
}

func FuzzText(f *testing.F) {
	m, r := In(environ), seeded(1)
	for _, form := range slices.Concat(forms, harmlessTexts) {
		text, _ := fill(r, form)
		f.Add(text)
	}
	token, _ := fill(r, "‹github›")
	f.Fuzz(func(t *testing.T, text string) {
		checkIdempotent(t, m, text)
		if got := m.Text(text + " " + token + " " + text); strings.Contains(got, token[4:]) && !strings.Contains(text, token[4:]) {
			t.Fatalf("a token is left in %q", got)
		}
	})
}

func greenRun(n int) []testdelta.Result {
	results := workload.NewSuite(n).Next().Results
	for i := range results {
		results[i] = testdelta.Result{ID: results[i].ID, Status: testdelta.Passed}
	}
	return results
}

func BenchmarkIn(b *testing.B) {
	for b.Loop() {
		In(environ)
	}
}

func BenchmarkAMillionPasses(b *testing.B) {
	m, results := In(environ), greenRun(1_000_000)
	b.ReportAllocs()
	for b.Loop() {
		m.Results(results)
	}
}

// BenchmarkRepeats shows that time stays in step with the size of a text that begins a form again and again.
func BenchmarkRepeats(b *testing.B) {
	m := In(environ)
	for _, piece := range []string{
		"at shop.Cart.add(Cart.java:12)\n", "token=", `password="a `, "eyJ-", "://a:b", "sk-", "Bearer_", "Basic+", "cookie:a=b;", "Authorization:",
		"END PRIVATE KEY ", "BEGIN PRIVATE KEY ", "curl -u ", "@tcp(", "ghs_a.", "7Q~",
	} {
		for _, size := range []int{1 << 14, 1 << 18} {
			text := strings.Repeat(piece, size/len(piece))
			b.Run(fmt.Sprintf("%.8s/%d", piece, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					m.Text(text)
				}
			})
		}
	}
}

func TestAScopeIsMasked(t *testing.T) {
	m := In([]string{"API_TOKEN=k3v9x7q2m8w4z6"})
	id := testdelta.ID{Name: "a", Scope: "suite:k3v9x7q2m8w4z6"}
	got := m.Results([]testdelta.Result{{ID: testdelta.ID{Name: "b"}}, {ID: id}})[1].ID
	if got.Scope != "suite:***" || m.ID(id) != got {
		t.Errorf("got %+v, and %+v from ID", got, m.ID(id))
	}
}
