package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/gate"
)

// threshold is the value of --threshold: a percentage. As in hitspec, 0 is none.
type threshold float64

func (t *threshold) register(cmd *cobra.Command) {
	cmd.Flags().Var(t, "threshold", "block if any one test is this much slower, such as 10% (0: no limit)")
}

func (t *threshold) Type() string   { return "percent" }
func (t *threshold) String() string { return strconv.FormatFloat(float64(*t), 'g', -1, 64) }

func (t *threshold) Set(text string) error {
	number := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "%"))
	percent, err := strconv.ParseFloat(number, 64)
	if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return errors.New("use a percentage that is not negative, such as 10% or 12.5")
	}
	*t = threshold(percent)
	return nil
}

func (t *threshold) rules() []gate.Rule {
	if *t == 0 {
		return nil
	}
	return []gate.Rule{gate.MaxSlowdown(float64(*t))}
}
