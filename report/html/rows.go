package html

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Limits on a page's rows, in bytes.
const (
	pageLineBytes    = 300
	pageMessageBytes = 1500
	pageTraceBytes   = 3000

	maxDetailBytes = 2 << 20   // of JSON; later rows are brief
	maxRowsBytes   = 24 << 20  // of JSON, which the browser has to parse
	gzipBacklog    = 256 << 10 // an upper bound on what gzip has buffered, plus one row
)

// pageRow is a line of a section that opens to show its details.
type pageRow struct {
	Section int    `json:"g"`
	Status  string `json:"s"`
	Env     string `json:"e,omitempty"`
	Suite   string `json:"u,omitempty"`
	Name    string `json:"n,omitempty"`
	Remark  string `json:"r,omitempty"`
	Figure  string `json:"f,omitempty"` // a duration or a rate
	Recent  string `json:"h,omitempty"` // see [view.RecentResults]
	At      string `json:"a,omitempty"`
	Message string `json:"m,omitempty"`
	Trace   string `json:"t,omitempty"`
	// Spark is a sparkline: a letter for each duration, oldest first, from a for zero to z for the longest.
	Spark string `json:"d,omitempty"`
	Range string `json:"w,omitempty"` // of those durations
	// Interval is a rate with its bounds, as shares of the width of a gauge.
	Interval []float64  `json:"i,omitempty"`
	Table    [][]string `json:"l,omitempty"`

	// What Spark is drawn from: the present duration, and earlier ones, newest first.
	took      time.Duration
	durations []time.Duration
	samples   []testdelta.Sample
}

// cleaned returns the row with its text sanitized and shortened. Unless detailed, it drops the
// trace, the table and the sparkline.
func (r pageRow) cleaned(detailed bool) pageRow {
	for _, s := range []*string{&r.Env, &r.Suite, &r.Name, &r.Remark, &r.At} {
		*s = pageLine(*s)
	}
	if !detailed {
		r.Message, r.Trace, r.Table = pageLine(failtext.Headline(r.Message)), "", nil
		return r
	}
	r.Message, r.Trace = pageText(r.Message, pageMessageBytes), pageText(r.Trace, pageTraceBytes)
	if times := r.times(); len(times) > 2 {
		longest, letters := slices.Max(times), make([]byte, len(times))
		for i, d := range times {
			letters[i] = 'a' + byte(25*(float64(d)/float64(longest)))
		}
		r.Spark, r.Range = string(letters), view.ShortDuration(slices.Min(times))+" to "+view.ShortDuration(longest)
	}
	return r
}

// times returns the latest durations that are known, oldest first.
func (r *pageRow) times() []time.Duration {
	var times []time.Duration
	add := func(d time.Duration) {
		if d > 0 && len(times) < view.MaxRecentResults {
			times = append(times, d)
		}
	}
	add(r.took)
	for _, d := range r.durations {
		add(d)
	}
	if len(r.durations) == 0 {
		for i := range r.samples {
			add(view.SampleDuration(&r.samples[i]))
		}
	}
	slices.Reverse(times)
	return times
}

type packedRows struct {
	data  []byte      // a line of JSON for each row, gzipped
	kept  map[int]int // rows by section
	brief int         // rows that lost details
}

// hasDetail reports whether a row has more to show than its brief form does.
func (r pageRow) hasDetail() bool {
	return r.Trace != "" || r.Table != nil || len(r.durations) > 1 || r.Message != failtext.Headline(r.Message)
}

// packRows compresses rows, which come most important first, until they fill room bytes.
func packRows(rows iter.Seq[pageRow], room int) (packedRows, error) {
	var out bytes.Buffer
	packed, zip, size := packedRows{kept: map[int]int{}}, gzip.NewWriter(&out), 0
	for whole := range rows {
		if size > maxRowsBytes || out.Len()+gzipBacklog > room {
			break
		}
		detailed := size < maxDetailBytes
		if !detailed && whole.hasDetail() {
			packed.brief++
		}
		line, err := json.Marshal(whole.cleaned(detailed))
		if err != nil {
			return packed, err
		}
		if _, err := zip.Write(append(line, '\n')); err != nil {
			return packed, err
		}
		size += len(line)
		packed.kept[whole.Section]++
	}
	err := zip.Close()
	packed.data = out.Bytes()
	return packed, err
}

func testRow(section int, t *gate.Test) pageRow {
	row := pageRow{
		Section: section, Status: t.Status.String(), Env: t.Env, Suite: t.Suite, Name: t.Name,
		Remark: view.Reason(t), Recent: view.RecentResults(t), At: view.Location(t.Result), Message: t.Message,
		Trace: strings.TrimPrefix(t.Trace, t.Message),
	}
	if t.Duration > 0 {
		row.Figure = view.ShortDuration(t.Duration)
	}
	switch {
	case t.Folded:
		row.Remark = "fails through its subtests"
	case t.Transition == diff.Removed:
		row.Remark = t.Status.String() + " in the last full run, and missing now"
	case row.Remark == "" && t.Timing != "":
		row.Remark = view.TimingChange(t)
	}
	if t.History != nil {
		row.durations = t.History.AppendDurations(nil)
		row.samples, row.took = t.History.Samples, t.Duration
	}
	return row
}
