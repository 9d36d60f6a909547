package origin_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
)

func ExampleDetector_Fill() {
	variables := map[string]string{
		"GITLAB_CI": "true", "CI_PIPELINE_ID": "1042", "CI_JOB_NAME": "unit 2/8", "CI_NODE_INDEX": "2", "CI_NODE_TOTAL": "8",
	}
	detector := origin.Detector{Dir: os.TempDir(), Getenv: func(name string) string { return variables[name] }}

	run := &testdelta.Run{} // from formats.Load
	if err := detector.Fill(context.Background(), run); err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.ID, run.Env, run.Shard)
	// Output: 1042 unit {2 8}
}
