package main

import (
	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/gate"
)

func diffCommand() *cobra.Command {
	var (
		in    input
		out   verdictOutput
		limit threshold
	)
	cmd := &cobra.Command{
		Use:   "diff BASE CURRENT",
		Short: "Compare two runs",
		Long: `Compare two runs, each of which is a REPORT. Exit with 1 if CURRENT has a failure
that BASE did not, or a test slower than --threshold allows.`,
		Example: `  testdelta diff main.xml change.xml
  testdelta diff run:1041 allure-results -o json
  testdelta diff before.json after.json --threshold 10%`,
		Args: needs("two reports, BASE and CURRENT (quote a glob)", cobra.ExactArgs(2)),
		RunE: func(cmd *cobra.Command, reports []string) error {
			comparisons, err := in.againstBaseline(cmd, reports[:1], reports[1:])
			if err != nil {
				return err
			}
			c, err := in.config()
			if err != nil {
				return err
			}
			c.Gate.Rules, c.Gate.Off = limit.rules(), rulesBeyondFailures()
			outcome, err := c.Gate.CheckAll(comparisons...)
			if err != nil {
				return err
			}
			out.BaselineName, out.CurrentName, out.Threshold = reports[0], reports[1], float64(limit)
			return out.conclude(cmd, outcome)
		},
	}
	in.register(cmd)
	out.register(cmd)
	limit.register(cmd)
	return cmd
}

// rulesBeyondFailures names the default rules that diff leaves to gate.
func rulesBeyondFailures() []string {
	var names []string
	for _, rule := range gate.Defaults() {
		if rule.Name != "noIntroduced" && rule.Name != "noUnproven" {
			names = append(names, rule.Name)
		}
	}
	return names
}
