package judge_test

import (
	"testing"

	"github.com/testdelta/testdelta/history"
)

func TestAGateRecordsItsRunThoughTheBaselineIsDamaged(t *testing.T) {
	p := newProject(t)
	p.Commit("one")
	p.record(p.report(green))
	names, err := p.store.List(t.Context())
	p.must(err)
	p.must(p.store.Put(t.Context(), names[0], nil))
	p.Commit("two")
	for stored, record := range []bool{false, true} {
		job := p.job()
		job.Record = record
		if _, err := job.Check(t.Context(), p.report(red)); !history.Damaged(err) {
			t.Fatalf("got %v, want the damage", err)
		}
		if names, err = p.store.List(t.Context()); err != nil || len(names) != 1+stored {
			t.Errorf("with Record %v, the files are %q, error %v", record, names, err)
		}
	}
}
