// Package formatstest is the conformance suite for report formats. Every
// built-in format passes it, and a format of your own can run it too.
package formatstest

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
)

// Sample is a whole report, in UTF-8 with LF line ends, and what it holds.
type Sample struct {
	Name   string
	Report string
	Counts testdelta.Counts
	// BlindCut, if set, reports whether the format is unable to show that the
	// report was cut after this text. Any other cut must be an error or red.
	BlindCut func(kept string) bool
}

// Run checks a format against its samples, of which one at least must have a red result.
func Run(t *testing.T, format formats.Format, samples ...Sample) {
	t.Helper()
	if name := format.Name(); name == "" || name != strings.ToLower(name) {
		t.Errorf("the format's name, %q, must be in lower case", name)
	}
	t.Run("foreign files", func(t *testing.T) { foreign(t, format) })
	red := false
	for _, sample := range samples {
		red = red || sample.Counts.Red() > 0
		t.Run(sample.Name, func(t *testing.T) {
			s := subject{format, sample, filepath.Join(t.TempDir(), "report")}
			want := s.reads(t)
			t.Run("streams", func(t *testing.T) { s.streams(t) })
			t.Run("saved again", func(t *testing.T) { s.savedAgain(t, want) })
			t.Run("cut", s.cut)
		})
	}
	if !red {
		t.Error("no sample has a failed or broken result")
	}
}

func foreign(t *testing.T, format formats.Format) {
	for _, text := range []string{
		"", "\n", "{}", "[]", "Tests run: 1, Failures: 0\n", "\x89PNG\r\n\x1a\n\x00", "okay then\n",
		`{"name": "shop", "version": "1.0.0", "scripts": {"test": "jest"}}`,
		`<?xml version="1.0"?><coverage line-rate="1"/>`, "<!DOCTYPE html><html></html>",
	} {
		if format.Detect([]byte(text)) {
			t.Errorf("Detect claims %q", text)
		}
	}
}

type subject struct {
	format formats.Format
	Sample
	path string
}

// load reads a report as a program would, through a loader that knows the built-in formats too.
func (s subject) load(t *testing.T, report []byte) (*testdelta.Run, error) {
	t.Helper()
	if err := os.WriteFile(s.path, report, 0o600); err != nil {
		t.Fatal(err)
	}
	return formats.Loader{Formats: []formats.Format{s.format}}.Load(t.Context(), s.path)
}

func (s subject) reads(t *testing.T) []testdelta.Result {
	head := []byte(s.Report[:min(len(s.Report), 64<<10)])
	if !s.format.Detect(head) {
		t.Fatal("Detect does not know the sample")
	}
	for _, other := range formats.Builtin() {
		if other.Name() != s.format.Name() && other.Detect(head) {
			t.Errorf("the format %s claims the sample too", other.Name())
		}
	}
	run, err := s.load(t, []byte(s.Report))
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(s.Counts, run.Counts()); d != "" {
		t.Errorf("counts (-want +got):\n%s", d)
	}
	checkResults(t, run)
	return run.Results
}

// streams checks that Read takes its input in any pieces, from many goroutines, and passes errors on.
func (s subject) streams(t *testing.T) {
	want, err := s.format.Read(strings.NewReader(s.Report))
	if err != nil {
		t.Fatal(err)
	}
	var readers sync.WaitGroup
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
		readers.Go(func() {
			got, err := s.format.Read(wrap(strings.NewReader(s.Report)))
			if d := cmp.Diff(want, got); err != nil || d != "" {
				t.Errorf("read in pieces: error %v, difference (-whole +pieces):\n%s", err, d)
			}
		})
	}
	readers.Wait()
	lost := errors.New("the disk was lost")
	half := io.MultiReader(strings.NewReader(s.Report[:len(s.Report)/2]), iotest.ErrReader(lost))
	if _, err := s.format.Read(half); !errors.Is(err, lost) {
		t.Errorf("after an error in its input, Read returned %v", err)
	}
}

func (s subject) savedAgain(t *testing.T, want []testdelta.Result) {
	crlf := strings.ReplaceAll(s.Report, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(w, s.Report); err != nil || w.Close() != nil {
		t.Fatal("cannot compress the sample")
	}
	for how, report := range map[string]string{
		"with a byte order mark": "\ufeff" + s.Report,
		"with CRLF":              crlf,
		"between blank lines":    "\n" + s.Report + "\n\n",
		"as UTF-16LE":            utf16(unicode.LittleEndian),
		"as UTF-16BE":            utf16(unicode.BigEndian),
		"gzipped":                zipped.String(),
	} {
		if run, err := s.load(t, []byte(report)); err != nil {
			t.Errorf("%s: %v", how, err)
		} else if d := cmp.Diff(want, run.Results); d != "" {
			t.Errorf("%s (-clean +got):\n%s", how, d)
		}
	}
}

// cut checks that no start of the report is green, unless it has lost nothing.
func (s subject) cut(t *testing.T) {
	for n := range len(strings.TrimSpace(s.Report)) {
		kept := s.Report[:n]
		run, err := s.format.Read(strings.NewReader(kept))
		if err != nil || len(run.Results) == 0 || run.Counts().Red() > 0 || run.Counts() == s.Counts {
			continue
		}
		if s.BlindCut == nil || !s.BlindCut(kept) {
			t.Fatalf("cut at byte %d, the report is green: it ends in %q", n, kept[max(n-80, 0):])
		}
	}
}
