package judge_test

import (
	"context"
	"fmt"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/judge"
)

func ExampleJob() {
	job := judge.Job{Baseline: []string{"../examples/reports/main.xml"}} // without it, the history is asked
	defer job.Close()
	job.Gate.Rules = []gate.Rule{gate.MinTestsCount(100)}

	outcome, err := job.Check(context.Background(), "../examples/reports/change.xml")
	if err != nil {
		fmt.Println("cannot judge:", err)
		return
	}
	for _, v := range outcome.Violations {
		fmt.Println(v.Message)
	}
	// Output:
	// 1 test failed because of this change
	// the number of tests is 9, under the minimum of 100
}
