package readtext_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

func TestPileExplainsEachFailureWhereverABatchEnds(t *testing.T) {
	var (
		pile readtext.Pile
		want []testdelta.Result
	)
	for i := range 10_000 {
		r := testdelta.Result{ID: testdelta.ID{Name: strconv.Itoa(i)}, Status: testdelta.Passed}
		if i%7 != 0 {
			pile.Add(r)
		} else {
			r.Status = testdelta.Failed
			f := trace.Failure{Message: fmt.Sprint("got ", i), Trace: strings.Repeat("x", i%3000)}
			pile.Add(r, f)
			trace.Explain(&r, f)
		}
		want = append(want, r)
	}
	if d := cmp.Diff(want, pile.All()); d != "" {
		t.Error(d)
	}
}

func TestStringsNeverChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			made readtext.Strings
			got  []string
			buf  []byte
		)
		want := rapid.SliceOfN(rapid.StringN(0, -1, 400), 1, -1).Draw(t, "texts")
		for _, text := range want {
			buf = append(buf[:0], text...)
			got = append(got, made.Of(buf))
		}
		if d := cmp.Diff(want, got); d != "" {
			t.Error(d)
		}
	})
}

func TestSecondsWithThreeDecimals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ms := rapid.Int64Range(0, 1e11).Draw(t, "ms")
		text := fmt.Sprintf("%d.%03d", ms/1000, ms%1000)
		if got := readtext.Seconds([]byte(text)).Round(time.Microsecond); got != time.Duration(ms)*time.Millisecond {
			t.Errorf("%s is %v", text, got)
		}
	})
}
