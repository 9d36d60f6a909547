package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"customgate": main}) }

func TestProgram(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

func TestManualShowsThisProgram(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	_, program, _ := strings.Cut(read("main.go"), "\npackage main\n")
	if !strings.Contains(read("../../docs/library.md"), "```go\npackage main\n"+program+"```") {
		t.Error("docs/library.md does not show main.go as it is: copy it there, from the package clause on")
	}
}
