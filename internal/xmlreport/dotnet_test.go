package xmlreport

import (
	"testing"
	"time"
)

func TestID(t *testing.T) {
	for full, want := range map[string][2]string{
		"Adds":                       {"", "Adds"},
		"A.B.Adds<Double>(9.2d)":     {"A.B", "Adds<Double>(9.2d)"},
		`A.B(1.5, ").").Adds("\".")`: {`A.B(1.5, ").")`, `Adds("\".")`},
		"A.B.Adds(')', 1.5)":         {"A.B", "Adds(')', 1.5)"},
		"A.B.adds 1.5 kg":            {"A.B", "adds 1.5 kg"},
	} {
		if id := ID("", full); id.Suite != want[0] || id.Name != want[1] {
			t.Errorf("%s: got %q and %q, want %q", full, id.Suite, id.Name, want)
		}
	}
}

func TestTimeSpan(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"00:01:02.5": 62500 * time.Millisecond, "00:00:00,25": 250 * time.Millisecond, "1.02:00:00": 26 * time.Hour,
		"": 0, "-00:00:01": 0, "99999999999:00:00": 0,
	} {
		if got := TimeSpan([]byte(text)); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
