package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/testdelta/testdelta"
)

// The closing line is what shows that a report was not cut short.
const opening, closing = "begin checklist", "end checklist"

// checklist reads reports with a line for each test:
//
//	begin checklist
//	passed home page
//	failed login: got 500, want 200
//	end checklist
type checklist struct{}

func (checklist) Name() string { return "checklist" }

func (checklist) Detect(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(head), []byte(opening))
}

func (checklist) Read(r io.Reader) (*testdelta.Run, error) {
	run, closed, lines := new(testdelta.Run), false, bufio.NewScanner(r)
	for n := 1; lines.Scan(); n++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		if closed = line == closing; closed || line == opening {
			continue
		}
		var result testdelta.Result
		status, rest, _ := strings.Cut(line, " ")
		result.Name, result.Message, _ = strings.Cut(rest, ": ")
		if result.Status.UnmarshalText([]byte(status)) != nil || result.Name == "" {
			return nil, errors.Join(lines.Err(), fmt.Errorf("line %d: expected a status and a name", n))
		}
		run.Results = append(run.Results, result)
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if !closed {
		return nil, fmt.Errorf("the report is cut short: it does not end with %q", closing)
	}
	return run, nil
}
