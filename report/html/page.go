package html

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"io"
	"iter"
	"strings"

	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

const (
	// maxPageBytes is the limit on the size of every page.
	maxPageBytes = 4_900_000
	// pageRemarks is how many lines a list of rules, entries or notes shows.
	pageRemarks = 50
)

// page is what every page is made of: a headline, charts, sections of rows, and panels beside them.
// Its text may be untrusted, as writing cleans all of it.
type page struct {
	Kind, Title, Lead string
	Tone, Mark        string   // the tone is good, bad, warn, cold or ""
	Facts             []string // lines under the lead
	Recent            string   // a strip under those; see [view.Strip]
	Noun              string   // what a row is, such as "test" or "run"
	Total             int      // of those; with 0, the script counts the rows
	Counts            bool     // a button for each section filters by it

	Charts   charts // above the sections
	Sections []pageSection

	// These stand beside the sections, or after them on a narrow screen.
	Panels     []runPanel
	SideCharts charts
}

// pageSection is a list on a page. It has either rows, which the script draws, or Remarks, which
// are lines of text.
type pageSection struct {
	Name, Hint, Mark, Tone string
	Main                   bool // it starts with many rows, and its red statuses have their colour
	Total                  int  // rows, those left out included
	Remarks                []string
	// Plain are cleaned rows that can be read where no script runs.
	Plain []pageRow
}

// ID names the section in the page's address.
func (s pageSection) ID() string { return strings.ReplaceAll(strings.ToLower(s.Name), " ", "-") }

// NotPlain is the number of rows that only the script shows.
func (s pageSection) NotPlain() int { return s.Total - len(s.Plain) }

func remarkSection(name, mark, tone string, lines []string) pageSection {
	return pageSection{Name: name, Mark: mark, Tone: tone, Remarks: firstRemarks(lines, pageRemarks)}
}

func firstRemarks(lines []string, limit int) []string {
	if more := len(lines) - limit; more > 0 {
		return append(lines[:limit:limit], "… and "+withCommas(more)+" more")
	}
	return lines
}

// write writes the page, with as many of the rows as fit within maxPageBytes.
func (p *page) write(w io.Writer, rows iter.Seq[pageRow]) error {
	t, err := parseTemplates()
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.ExecuteTemplate(&out, "top", p); err != nil {
		return err
	}
	packed, err := packRows(rows, (maxPageBytes-out.Len())/4*3)
	if err != nil {
		return err
	}
	end := struct {
		Data    template.HTML // base64, which needs no escaping
		LeftOut string
	}{template.HTML(base64.StdEncoding.EncodeToString(packed.data)), p.leftOut(packed)}
	if err := t.ExecuteTemplate(&out, "end", end); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// leftOut says how many rows of each section did not fit, and how many were shortened.
func (p *page) leftOut(packed packedRows) string {
	var missing []view.Amount
	for i, s := range p.Sections {
		missing = append(missing, view.Amount{N: s.Total - packed.kept[i], Label: strings.ToLower(s.Name)})
	}
	var left, brief string
	if text := view.ListAmounts(missing); text != "" {
		left = "Left out to keep this file small: " + text + "."
	}
	if packed.brief > 0 {
		brief = "Shortened, with no trace or other details: " + words.Count(packed.brief, p.Noun) + "."
	}
	return view.Join(" ", left, brief)
}
