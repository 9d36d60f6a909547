package readtext

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryNameThatVariesMayVary(t *testing.T) {
	words := append(strings.Split(counted, "|"), "Retried", "re-run", "RERUN", "Cart", " ", "_", "-", ":", "(", "12", "2024", "deadBEEF")
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 5).Draw(t, "words"), "")
		if varying().MatchString(name) && !mayVary(name) {
			t.Errorf("%q varies", name)
		}
	})
}
