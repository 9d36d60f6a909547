// Decode does the first part of what "hitspec diff" does: it reads five fields of each
// test with encoding/json, and keeps each file's tests in a map. It compares nothing
// and prints only how many tests there are, so hitspec itself needs more time and memory.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
)

type test struct {
	Name     string  `json:"name"`
	File     string  `json:"file"`
	Passed   bool    `json:"passed"`
	Skipped  bool    `json:"skipped"`
	Duration float64 `json:"duration"`
}

func main() {
	var files []map[string]test
	for _, path := range os.Args[1:] {
		var report struct {
			Tests []test `json:"tests"`
		}
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &report)
		}
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
		byName := map[string]test{}
		for _, t := range report.Tests {
			byName[t.File+"::"+t.Name] = t
		}
		files = append(files, byName)
	}
	tests := 0
	for _, file := range files {
		tests += len(file)
	}
	fmt.Println(tests, "tests")
}
