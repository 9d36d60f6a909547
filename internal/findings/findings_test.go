package findings

import "testing"

func TestTally(t *testing.T) {
	const none = -1
	for line, want := range map[string]int{
		"Found 3 errors in 2 files (checked 10 source files)": 3,
		"✖ 3 problems (2 errors, 1 warning)":                  6,
		"=== 1 failed, 20 passed in 0.52s ===":                1,
		"Tests run: 5, Failures: 1, Errors: 0, Skipped: 2":    1,
		"* errcheck: 2":             2,
		"a.go:3: expected 0 errors": none,
		"error: 404 not found":      none,
		"Ran 2 tests in 0.001s":     0,
		"ℹ pass 1":                  0,
		"# fail 2":                  2,
		"ℹ cancelled 1":             1,
		".F.sE":                     2,
		"# fail 2 times":            none,
		"2 tests":                   none,
	} {
		got, ok := tally(line)
		if !ok {
			got = none
		}
		if got != want {
			t.Errorf("%q: got %d, want %d", line, got, want)
		}
	}
}
