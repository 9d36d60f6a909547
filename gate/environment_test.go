package gate_test

import (
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
)

func TestRulesKnowAnEnvironmentByItsShortName(t *testing.T) {
	run := testgen.Run("a passed")
	run.Env = "test/Linux :: unit"
	for name, known := range map[string]bool{"test/Linux": true, run.Env: true, "test/Linux :: race": false, "test": false} {
		rules := []gate.Rule{gate.EnvironmentsTested(name), gate.AllTestsContainEnv(name), gate.Only(gate.InEnv(name), gate.MinTestsCount(1))}
		o, err := gate.Gate{Rules: rules}.CheckAll(gate.Comparison{Run: run})
		if err != nil {
			t.Fatal(err)
		}
		if want := map[bool]int{false: len(rules)}[known]; len(o.Violations) != want {
			t.Errorf("%s: got %v, want %d violations", name, o.Violations, want)
		}
	}
}
