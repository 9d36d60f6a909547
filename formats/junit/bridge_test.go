package junit_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	gojunit "github.com/joshdk/go-junit"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta/formats/junit"
)

// drawSuite writes a suite that go-junit loses nothing of.
func drawSuite(t *rapid.T, w *bytes.Buffer, depth int) {
	text := func() string {
		var b strings.Builder
		if err := xml.EscapeText(&b, []byte(rapid.StringOf(rapid.RuneFrom([]rune("ab.:/ \n\t<>&\"'é世]"))).Draw(t, "text"))); err != nil {
			t.Fatal(err)
		}
		return b.String()
	}
	fmt.Fprintf(w, `<testsuite name="%s">`, text())
	for range rapid.IntRange(0, 4).Draw(t, "cases") {
		fmt.Fprintf(w, `<testcase classname='%s' name="%s" time="%g">`, text(), text(), float64(rapid.Uint8().Draw(t, "time"))/8)
		switch element := rapid.SampledFrom([]string{"failure", "error", "skipped", "system-out"}).Draw(t, "child"); element {
		case "skipped":
			fmt.Fprintf(w, `<skipped message="%s"/>`, text())
		default:
			fmt.Fprintf(w, `<%s message="%s" type="%s">%s</%[1]s>`, element, text(), text(), text())
		}
		w.WriteString("</testcase>\n")
	}
	for range rapid.IntRange(0, depth).Draw(t, "suites") {
		drawSuite(t, w, depth-1)
	}
	w.WriteString("</testsuite>")
}

func TestAgreesWithGoJUnit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var report bytes.Buffer
		drawSuite(t, &report, 2)
		suites, err := gojunit.Ingest(report.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		got, err := junit.Format{}.Read(&report)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(junit.FromSuites(suites), got); diff != "" {
			t.Fatal(diff)
		}
		if c, want := got.Counts(), suites[0].Totals; c.Total != want.Tests || c.Passed != want.Passed || c.Skipped != want.Skipped {
			t.Fatalf("got %+v, want %+v", c, want)
		}
	})
}

// BenchmarkRead reads 200,000 cases, and compares the time and the allocated
// memory with go-junit's.
func BenchmarkRead(b *testing.B) {
	var report bytes.Buffer
	report.WriteString("<testsuites>\n")
	for suite := range 4000 {
		fmt.Fprintf(&report, "<testsuite name=\"com.example.shop.Cart%dTest\" tests=\"50\">\n", suite)
		for i := range 50 {
			fmt.Fprintf(&report, `  <testcase classname="com.example.shop.Cart%dTest" name="addsItemToTheBasket%d" time="0.%03d"`, suite, i, i*7)
			switch {
			case i == 0:
				report.WriteString(`><failure message="expected: &lt;42&gt; but was: &lt;41&gt;" type="AssertionError">AssertionError` +
					strings.Repeat("\n\tat com.example.shop.Cart.add(Cart.java:41)", 10) + "</failure></testcase>\n")
			case i%10 == 1:
				report.WriteString("><system-out><![CDATA[INFO the basket was opened and then closed]]></system-out></testcase>\n")
			default:
				report.WriteString("/>\n")
			}
		}
		report.WriteString("</testsuite>\n")
	}
	report.WriteString("</testsuites>\n")

	var ours, theirs cost
	for b.Loop() {
		ours.add(b, func() error { _, err := junit.Format{}.Read(bytes.NewReader(report.Bytes())); return err })
		theirs.add(b, func() error { _, err := gojunit.Ingest(report.Bytes()); return err })
	}
	b.ReportMetric(float64(ours.time)/float64(b.N), "ns/op")
	b.ReportMetric(float64(report.Len()*b.N)/1e6/ours.time.Seconds(), "MB/s")
	b.ReportMetric(float64(theirs.time)/float64(ours.time), "speed/go-junit")
	b.ReportMetric(float64(ours.bytes)/float64(theirs.bytes), "memory/go-junit")
}

type cost struct {
	time  time.Duration
	bytes uint64
}

func (c *cost) add(b *testing.B, work func() error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	if err := work(); err != nil {
		b.Fatal(err)
	}
	c.time += time.Since(start)
	runtime.ReadMemStats(&after)
	c.bytes += after.TotalAlloc - before.TotalAlloc
}
