// Customformat lists the results in the reports named on its command line,
// which may be in a format of its own as well as in the built-in ones.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/testdelta/testdelta/formats"
)

func main() {
	loader := formats.Loader{Formats: []formats.Format{checklist{}}}
	run, err := loader.Load(context.Background(), os.Args[1:]...)
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range run.Results {
		fmt.Printf("%s %q %q\n", result.Status, result.ID, result.Message)
	}
}
