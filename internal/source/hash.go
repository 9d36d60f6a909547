package source

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
)

// HashLines sets Text and Above in the places of a run's results and attempts,
// wherever their files can be read, and FilesOfName. A place that has a Text keeps it. For a run
// without places it reads nothing.
func (t *Tree) HashLines(run *testdelta.Run) {
	var (
		files   = map[string][]line{}
		reports = commonFolder(run.Sources)
	)
	hash := func(f *testdelta.Fingerprint, suite string) {
		for i := 0; f != nil && i < len(f.Places); i++ {
			place := &f.Places[i]
			if place.Text != 0 || place.Line <= 0 {
				continue
			}
			p, ok := t.Find(place.File, place.Function, suite, reports)
			if !ok {
				continue
			}
			if i == 0 {
				t.listFilesOfName(f, p)
			}
			lines, read := files[p]
			if !read {
				lines = hashFile(t.files().read(p))
				files[p] = lines
			}
			if place.Line <= len(lines) {
				place.Text, place.Above = lines[place.Line-1].text, lines[place.Line-1].above
			}
		}
	}
	for i := range run.Results {
		r := &run.Results[i]
		hash(r.Fingerprint, r.Suite)
		for _, attempt := range r.Retries {
			hash(attempt.Fingerprint, r.Suite)
		}
	}
}

// commonFolder returns the deepest folder that holds all the files.
func commonFolder(files []string) string {
	if len(files) == 0 {
		return ""
	}
	folder := filepath.Dir(files[0])
	for _, file := range files[1:] {
		for !strings.HasPrefix(file, folder+string(filepath.Separator)) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
	return folder
}

// line is a line's Text and Above, as in [testdelta.Place].
type line struct{ text, above uint32 }

// hashFile hashes each line. Histories store these hashes, so the method must never change.
func hashFile(data []byte) []line {
	var (
		lines  []line
		count  = map[uint32]int{}
		above  = hashText(nil) // of the first line
		folded []byte
	)
	for text := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		folded = folded[:0]
		for word := range bytes.FieldsSeq(text) {
			folded = append(append(folded, word...), ' ')
		}
		l := line{hashText(folded), above}
		lines = append(lines, l)
		count[l.text]++
		if len(folded) > 0 {
			above = l.text
		}
	}
	for i := range lines {
		if count[lines[i].text] == 1 {
			lines[i].above = 0
		}
	}
	return lines
}

func hashText(text []byte) uint32 { return max(uint32(xxhash.Sum64(text)), 1) }
