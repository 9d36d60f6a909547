package html

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // the page's template, style and script
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"iter"
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

var (
	//go:embed page/page.tmpl
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// maxPageBytes is the limit on the size of every page.
const maxPageBytes = 4_900_000

// page is what every page is made of: a headline, panels, and sections of rows.
type page struct {
	Kind, Title, Lead string
	Tone, Mark        string
	Facts             []string
	Noun              string // what a row is, such as "test" or "run"
	Runs              []runPanel
	Charts            []rateChart
	MoreCharts        int
	Sections          []pageSection
}

// pageSection is a list on a page. It has either rows, which the script draws, or Remarks, which
// are lines of text.
type pageSection struct {
	Name, Hint, Mark, Tone string
	Card                   bool // it has a summary card even when it is empty
	Open                   bool // it is the page's main list
	Total                  int  // rows, those left out included
	Causes                 []pageCause
	Shown                  int // tests that Causes show
	Remarks                []string
}

type pageCause struct {
	Total int
	Tests []pageRow
}

// write writes the page, with as many of the rows as fit within maxPageBytes.
func (p *page) write(w io.Writer, rows iter.Seq[pageRow]) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"line": pageLine, "count": words.Count,
		"text":  func(s string) string { return pageText(s, pageMessageBytes) },
		"minus": func(a, b int) int { return a - b },
		"style": func() template.CSS { return template.CSS(pageStyle) },
		"code":  func() template.JS { return template.JS(pageScript) },
		"policy": func() string {
			return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
				policyHash(pageStyle), policyHash(pageScript))
		},
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.ExecuteTemplate(&out, "top", p); err != nil {
		return err
	}
	packed, err := packRows(rows, (maxPageBytes-out.Len()-len(pageScript))/4*3)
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
		brief = "Shortened, with no trace or durations: " + words.Count(packed.brief, p.Noun) + "."
	}
	return view.Join(" ", left, brief)
}

func policyHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// pageLine makes untrusted text one line of bounded length.
func pageLine(s string) string { return view.Sanitize(failtext.Clip(s, pageLineBytes)) }

// pageText is pageLine for text that keeps its lines.
func pageText(s string, limit int) string {
	lines := strings.Split(failtext.Clip(s, limit), "\n")
	for i, line := range lines {
		lines[i] = view.Sanitize(line)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
