package main

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// judge checks a run with the configured gate and some more rules. If record is
// set, it then stores the run, whether it passes or not.
func (p *project) judge(ctx context.Context, comparisons []gate.Comparison, more []gate.Rule, record bool) (*gate.Outcome, error) {
	c, err := p.config()
	if err != nil {
		return nil, err
	}
	c.Gate.Rules = slices.Concat(c.Gate.Rules, more)
	outcome, err := c.Gate.CheckAll(comparisons...)
	if err == nil && record {
		_, err = p.record(ctx, comparisons[0].Run)
	}
	return outcome, err
}

// withPasts pairs each run with what the history knew before it.
func (p *project) withPasts(ctx context.Context, runs ...*testdelta.Run) ([]gate.Comparison, error) {
	h, err := p.history()
	if err != nil {
		return nil, err
	}
	comparisons := make([]gate.Comparison, len(runs))
	for i, run := range runs {
		past, err := h.Before(ctx, run)
		if err != nil {
			return nil, err
		}
		comparisons[i] = gate.Comparison{Run: run, Past: past}
	}
	return comparisons, nil
}

func (p *project) record(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	h, err := p.history()
	if err != nil {
		return false, err
	}
	return h.Record(ctx, run)
}
