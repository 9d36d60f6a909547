package gate

import "github.com/testdelta/testdelta"

const noConfigEdits = "noConfigEdits"

// NoConfigEdits is broken by a change that edits the gate's configuration. It
// holds even for the change that takes it out.
func NoConfigEdits() Rule {
	return Rule{Name: noConfigEdits, Check: func(o *Outcome) []Violation {
		if o.ConfigFile == "" {
			return nil
		}
		return violation("the change edits %s", o.ConfigFile)
	}}
}

// ConfigEdit is a change's edit to the gate's own configuration.
type ConfigEdit struct {
	// File names the configuration in reports.
	File string
	// Before is the gate as it was.
	Before Gate
}

// compare fills in what the edit let through.
func (e *ConfigEdit) compare(o *Outcome, owners func(*testdelta.Result) []string) error {
	before := e.Before
	before.Now, before.Owners = o.Now, owners
	then, err := before.check(o.Comparisons, e.File)
	if err != nil {
		return err
	}
	blocked, broken := map[testKey]bool{}, map[string]bool{}
	for _, v := range o.Violations {
		broken[v.Rule] = broken[v.Rule] || !v.Warning
		for _, t := range v.Tests {
			blocked[testKey{t.Env, t.Suite, t.Name}] = t.Blocking
		}
	}
	for _, v := range then.Violations {
		passing := Filter(func(t *Test) bool { return !blocked[testKey{t.Env, t.Suite, t.Name}] }).of(v.Tests)
		switch {
		case v.Warning || len(passing) == 0 && (len(v.Tests) > 0 || broken[v.Rule]):
		case v.Rule == noConfigEdits:
			o.Violations = append(o.Violations, v)
		default:
			v.Tests = passing
			o.LetThrough = append(o.LetThrough, v)
		}
	}
	return nil
}
