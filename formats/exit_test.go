package formats_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta/formats"
)

const redCase = `<testcase name="old"><failure message="no tax"/></testcase>`

func TestAFailureDoesNotExplainAKill(t *testing.T) {
	many := strings.Repeat(redCase, 137)
	inFolder(t, map[string]string{"green.xml": suite("a"), "red.xml": "<testsuite>" + redCase + "</testsuite>", "many.xml": "<testsuite>" + many + "</testsuite>"})
	for _, c := range []struct {
		report string
		codes  []int
		crash  bool
	}{
		{"green.xml", []int{0}, false},
		{"green.xml", []int{1, 137}, true},
		{"red.xml", []int{0, 1, 2, 101, 128, 193, 255}, false},
		{"red.xml", []int{124, 129, 137, 139, 192, -9, 0x40010004}, true},
		{"many.xml", []int{137}, false}, // as Mocha counts them
	} {
		for _, code := range c.codes {
			run, _ := load(t, formats.Loader{ExitCode: code}, c.report)
			if last := run.Results[len(run.Results)-1]; last.Ownerless != c.crash || run.ExitCode != code {
				t.Errorf("%s with status %d ends in %+v", c.report, code, last)
			}
		}
	}
}

func TestOnlyReportsWithFailuresCanBeStale(t *testing.T) {
	inFolder(t, map[string]string{"green.xml": suite("a"), "red.xml": "<testsuite>" + redCase + "</testsuite>"})
	written := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	if err := os.Chtimes("red.xml", written, written); err != nil {
		t.Fatal(err)
	}
	alone, _ := load(t, formats.Loader{}, "red.xml")
	both, _ := load(t, formats.Loader{ExitCode: 1}, "red.xml", "green.xml")
	if len(both.RedReports) != 1 || both.RedReports[0] != alone.RedReports[0] || !both.Written.Equal(written) {
		t.Errorf("got %v, written %v; want %v, written %v", both.RedReports, both.Written, alone.RedReports, written)
	}
}
