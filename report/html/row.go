package html

import (
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/trace"
	"github.com/testdelta/testdelta/report/internal/view"
)

// pageRow is a line of a section, which opens if it has details. Its text may be untrusted.
type pageRow struct {
	Section int    `json:"section"` // an index of [page.Sections]
	Status  string `json:"status"`
	Name    string `json:"name,omitempty"`
	Suite   string `json:"suite,omitempty"`
	Env     string `json:"env,omitempty"`
	Owners  string `json:"owners,omitempty"`
	// URL is the name's link, and About follows the name. A row that opens shows no links in its line.
	URL    string      `json:"url,omitempty"`
	About  []view.Span `json:"about,omitempty"`
	Remark string      `json:"remark,omitempty"`
	At     string      `json:"at,omitempty"`     // a file and a line
	Figure string      `json:"figure,omitempty"` // a duration or a rate
	Recent string      `json:"recent,omitempty"` // see [view.Strip]
	// Spark is a sparkline: a letter for each duration, oldest first, from a for zero to z for the longest.
	Spark string `json:"spark,omitempty"`
	Range string `json:"range,omitempty"` // of those durations

	Open   bool `json:"open,omitempty"`   // it starts open
	Blocks bool `json:"blocks,omitempty"` // it blocks, though its section does not say so
	// Group is shared by rows that belong together. Rows that follow one another stand under its title.
	Group *rowGroup `json:"group,omitempty"`
	// Extra marks a row of a large group that only a search or a filter shows.
	Extra bool `json:"extra,omitempty"`

	// The details.
	Message string       `json:"message,omitempty"`
	Kind    string       `json:"kind,omitempty"` // of the exception
	Trace   string       `json:"trace,omitempty"`
	Before  *oldFailure  `json:"before,omitempty"`
	Command string       `json:"command,omitempty"`
	Step    string       `json:"step,omitempty"`   // the command's label
	Source  string       `json:"source,omitempty"` // the address of At
	Facts   []rowFact    `json:"facts,omitempty"`
	Results *listResults `json:"results,omitempty"`
}

type rowGroup struct {
	ID    string `json:"id"` // a word that a search finds
	Title string `json:"title"`
	Size  int    `json:"size"`
}

// oldFailure is how a test failed without the change.
type oldFailure struct {
	Where   string `json:"where"`
	At      string `json:"at,omitempty"`
	Message string `json:"message"`
}

type rowFact struct {
	Label string      `json:"label"`
	Text  []view.Span `json:"text"`
}

// listResults are a test's other results: its reruns, or its history.
type listResults struct {
	Label string       `json:"label"`
	List  []listResult `json:"list"`
	More  string       `json:"more,omitempty"` // what was left out
}

type listResult struct {
	Status  string      `json:"status"`
	About   []view.Span `json:"about"`
	Message string      `json:"message,omitempty"`
}

// addFact adds a fact, unless it has no text.
func (r *pageRow) addFact(label string, text []view.Span) {
	if len(text) > 0 && text[0].Text != "" {
		r.Facts = append(r.Facts, rowFact{label, text})
	}
}

// setFailure sets a result's message and trace, with the message only once. A long trace keeps
// its causes and the project's frames.
func (r *pageRow) setFailure(result *testdelta.Result) {
	if r.Message = result.Message; result.Trace == "" {
		return
	}
	lead, rest := view.SplitTrace(result)
	if r.Message, r.Trace = lead+view.FailureText(result), rest; strings.TrimSpace(result.Message) == "" {
		r.Message, r.Trace = failtext.Excerpt(result.Trace), result.Trace
	}
	if strings.TrimSpace(r.Trace) == r.Message {
		r.Trace = ""
	} else if len(r.Trace) > failtext.MaxTrace {
		r.Trace = trace.Shorten(result, r.Trace)
	}
}

// setDurations draws the sparkline of durations, which are given newest first. Zero is unknown.
func (r *pageRow) setDurations(durations []time.Duration) {
	durations = slices.DeleteFunc(durations, func(d time.Duration) bool { return d <= 0 })
	if durations = durations[:min(len(durations), view.MaxRecentResults)]; len(durations) < 3 {
		return
	}
	longest, letters := slices.Max(durations), make([]byte, len(durations))
	for i, d := range durations {
		letters[len(letters)-1-i] = 'a' + byte(25*(float64(d)/float64(longest)))
	}
	r.Spark, r.Range = string(letters), view.ShortDuration(slices.Min(durations))+" to "+view.ShortDuration(longest)
}

// dropDetails keeps only the row's line, its command and its source, and reports whether a failure lost anything.
func (r *pageRow) dropDetails() bool {
	headline := failtext.Clip(failtext.Headline(r.Message), pageLineBytes)
	lost := r.Message != headline || r.Trace != "" || r.Before != nil || r.Results != nil
	r.Message, r.Trace, r.Before, r.Facts, r.Results, r.Spark, r.Range = headline, "", nil, nil, nil, "", ""
	return lost
}

// cleaned returns the row with its text sanitized and shortened.
func (r pageRow) cleaned() pageRow {
	for _, s := range []*string{&r.Env, &r.Suite, &r.Name, &r.Owners, &r.At, &r.Kind} {
		*s = pageLine(*s)
	}
	r.Remark = view.SanitizeClip(r.Remark, 2*pageLineBytes)
	r.URL, r.Source = pageAddress(r.URL), pageAddress(r.Source)
	r.About, r.Command = cleanSpans(r.About), view.Sanitize(r.Command)
	r.Message, r.Trace = pageText(r.Message, pageMessageBytes), pageText(r.Trace, failtext.MaxTrace)
	if g := r.Group; g != nil {
		r.Group = &rowGroup{pageLine(g.ID), pageLine(g.Title), g.Size}
	}
	if old := r.Before; old != nil {
		r.Before = &oldFailure{pageLine(old.Where), pageLine(old.At), pageText(old.Message, pageMessageBytes)}
	}
	for i := range r.Facts {
		r.Facts[i].Text = cleanSpans(r.Facts[i].Text)
	}
	if r.Results != nil {
		for i, each := range r.Results.List {
			r.Results.List[i] = listResult{each.Status, cleanSpans(each.About), pageLine(each.Message)}
		}
	}
	return r
}
