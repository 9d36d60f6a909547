package formats_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/testdelta/testdelta/formats"
)

// A runner that was killed may leave a report with nothing red in it.
func ExampleLoader_Load() {
	loader := formats.Loader{
		Stdin:    strings.NewReader(`<testsuite name="cart"><testcase name="checkout"/></testsuite>`),
		ExitCode: 137,
	}
	run, err := loader.Load(context.Background(), "-") // or "reports/**/*.xml"
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range run.Results {
		fmt.Println(r.ID, r.Status)
	}
	// Output:
	// cart checkout passed
	// (exit status) broken
}
