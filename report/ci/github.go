package ci

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/report/internal/view"
)

// GitHub's limits for one step.
const (
	maxStepSummary     = 1 << 20
	maxAnnotations     = 10
	maxAnnotationBytes = 4096
)

// GitHub reports an outcome to GitHub Actions, and does nothing elsewhere. It appends
// [report.Markdown] to the step's summary, shortened to what still fits there. It also writes up
// to ten error annotations to log, which should be standard output or standard error.
func (opt Options) GitHub(log io.Writer, o *gate.Outcome) error {
	getenv := opt.Getenv
	if getenv == nil {
		getenv = os.Getenv
	}
	if getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	_, err := io.WriteString(log, annotations(o, getenv("GITHUB_WORKSPACE")))
	if path := getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if failed := opt.appendSummary(path, o); failed != nil {
			err = errors.Join(err, fmt.Errorf("writing the step summary: %w", failed))
		}
	}
	return err
}

func (opt Options) appendSummary(path string, o *gate.Outcome) (err error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	gap := ""
	if info.Size() > 0 {
		gap = "\n\n" // ends the paragraph or list that is already there
	}
	room := maxStepSummary - int(min(info.Size(), maxStepSummary)) - len(gap)
	if room <= 0 {
		return nil
	}
	opt.Summary.MarkdownBytes = min(room, cmp.Or(opt.Summary.MarkdownBytes, room))
	var text strings.Builder
	if err := opt.Summary.Markdown(&text, o); err != nil || text.Len() == 0 {
		return err
	}
	_, err = f.WriteString(gap + text.String())
	return err
}

// annotations returns the workflow commands for what blocks: first the broken rules that name no
// test of this run, then introduced failures, then other tests.
func annotations(o *gate.Outcome, workspace string) string {
	var rules, introduced, others []*gate.Test
	ruleOf := map[*gate.Test]string{}
	for _, v := range o.Violations {
		if v.Warning {
			continue
		}
		tests := slices.DeleteFunc(view.SortedTests(v.Tests), func(t *gate.Test) bool { return t.Folded || t.Transition == diff.Removed })
		if len(tests) == 0 {
			rules = append(rules, view.RuleAsTest(v))
		}
		rule := view.RuleLine(v)
		for _, t := range tests {
			if ruleOf[t] != "" {
				continue
			}
			if ruleOf[t] = rule; t.Verdict == gate.Introduced {
				introduced = append(introduced, t)
			} else {
				others = append(others, t)
			}
		}
	}

	all := slices.Concat(rules, introduced, others)
	shown := all
	if len(all) > maxAnnotations {
		shown = all[:maxAnnotations-1]
	}
	var b strings.Builder
	guide := view.GuideTo(o)
	for _, t := range shown {
		b.WriteString(annotation(guide, t, ruleOf[t], workspace))
	}
	if more := len(all) - len(shown); more > 0 {
		fmt.Fprintf(&b, "::error title=testdelta::… and %d more that block\n", more)
	}
	return b.String()
}

var (
	commandText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func annotation(guide view.Guide, t *gate.Test, rule, workspace string) string {
	command := "::error "
	if file := workspaceFile(t.File, workspace); file != "" && file == view.SanitizeClip(file, 2*view.MaxLineBytes) {
		command += "file=" + commandProperty.Replace(file) + ","
		if t.Line > 0 {
			command += "line=" + strconv.Itoa(t.Line) + ","
		}
	}
	command += "title=" + commandProperty.Replace(view.SanitizeClip(guide.Name(t), view.MaxLineBytes)) + "::"

	lines := view.SanitizeLines(view.FailureText(t.Result), view.MaxMessageLines)
	lines = append(lines, view.SanitizeLines(view.Join(": ", string(t.Verdict), view.Reason(t)), 1)...)
	if t.Verdict != gate.Introduced && t.Verdict != gate.Unproven {
		lines = append(lines, view.SanitizeLines(rule, 1)...)
	}
	text := strings.Join(lines, "\n")
	for len(command)+len(commandText.Replace(text)) >= maxAnnotationBytes {
		text = strings.TrimSuffix(failtext.Clip(text, len(text)*3/4), failtext.Mark) + "…"
	}
	command += commandText.Replace(text)
	for _, line := range guide.NextLines(t) { // whole, or not at all
		if line = commandText.Replace("\n" + view.Sanitize(line)); len(command)+len(line) < maxAnnotationBytes {
			command += line
		}
	}
	return command + "\n"
}
