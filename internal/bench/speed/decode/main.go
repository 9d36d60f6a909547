// Decode reads hitspec files with encoding/json, and prints how many tests they have.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
)

type report struct {
	Summary  summary `json:"summary"`
	Tests    []test  `json:"tests"`
	Duration float64 `json:"duration"`
	Time     string  `json:"time"`
}

type summary struct {
	Total   int `json:"total"`
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

type test struct {
	Name       string         `json:"name"`
	File       string         `json:"file"`
	Passed     bool           `json:"passed"`
	Skipped    bool           `json:"skipped"`
	SkipReason string         `json:"skipReason"`
	Duration   float64        `json:"duration"`
	Error      string         `json:"error"`
	Request    *request       `json:"request"`
	Response   *response      `json:"response"`
	Assertions []assertion    `json:"assertions"`
	Captures   map[string]any `json:"captures"`
}

type request struct {
	Method  string            `json:"method"`
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers"`
}

type response struct {
	StatusCode int               `json:"statusCode"`
	Status     string            `json:"status"`
	Headers    map[string]string `json:"headers"`
	Duration   float64           `json:"duration"`
}

type assertion struct {
	Subject  string `json:"subject"`
	Operator string `json:"operator"`
	Expected any    `json:"expected"`
	Actual   any    `json:"actual"`
	Passed   bool   `json:"passed"`
	Message  string `json:"message"`
}

func main() {
	reports := make([]report, len(os.Args)-1) // all are held at once, as a comparison needs
	for i, path := range os.Args[1:] {
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &reports[i])
		}
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
	tests := 0
	for _, r := range reports {
		tests += len(r.Tests)
	}
	fmt.Println(tests, "tests")
}
