package formats

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

func zipped(t *testing.T, text string) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("cannot compress")
	}
	return b.Bytes()
}

func TestGzipCutAnywhereIsAnError(t *testing.T) {
	data := zipped(t, `<testsuite><testcase name="a"/></testsuite>`)
	for n := range data {
		if _, err := (Loader{Stdin: bytes.NewReader(data[:n])}).Load(t.Context(), "-"); err == nil {
			t.Errorf("no error for the first %d of %d bytes", n, len(data))
		}
	}
}

func TestGzipHasALimit(t *testing.T) {
	_, err := io.ReadAll(&unzipper{strings.NewReader("eleven byte"), 10})
	if err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
