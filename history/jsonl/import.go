package jsonl

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
)

// Options adjusts [Import]. The zero value is ready to use.
type Options struct {
	// Env is the environment of the results that Allure has under "default".
	// Exported lines keep their own.
	Env string
}

// Import adds the lines of an export, or of Allure's history.jsonl, to a
// history, and returns the number of run ids under which it added something.
//
// It holds one line at a time, and stops at the first it cannot read or store
// with an error that names the line. What it added until then stays, and is
// not added again by the next call. Input without any line is an error.
func Import(ctx context.Context, h *history.History, r io.Reader, opts Options) (runs int, err error) {
	var (
		in    = bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		into  = h.Restorer()
		added = map[string]bool{}
		empty = true
		line  []byte
	)
	for n, last := 1, false; !last; n++ {
		line, last, err = readLine(in, line[:0])
		if text := bytes.TrimSpace(line); err == nil && len(text) > 0 {
			empty, err = false, opts.restore(ctx, into, text, added)
		}
		if err != nil {
			return len(added), fmt.Errorf("line %d: %w", n, err)
		}
	}
	if empty {
		return 0, errors.New("there is nothing to import: the input is empty")
	}
	return len(added), nil
}

// readLine appends the next line to buf. A bufio.Scanner would search a long
// line again after each read.
func readLine(in *bufio.Reader, buf []byte) (line []byte, last bool, err error) {
	for {
		chunk, err := in.ReadSlice('\n')
		if len(buf)+len(chunk) > MaxLine {
			return nil, false, errTooLong
		}
		buf = append(buf, chunk...)
		if errors.Is(err, io.EOF) {
			return buf, true, nil
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return buf, false, err
		}
	}
}

// restore stores the runs of a line, and notes the ids of those that were new.
func (o Options) restore(ctx context.Context, into *history.Restorer, line []byte, added map[string]bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	content, err := o.parse(line)
	if err == nil && content.removed != nil {
		err = into.Remove(ctx, content.removed.model())
	}
	if err != nil {
		return err
	}
	store := into.Restore
	if content.allure {
		store = into.Adopt
	}
	for _, run := range content.runs {
		if isNew, err := store(ctx, run); err != nil {
			return err
		} else if isNew {
			added[run.ID] = true
		}
	}
	return nil
}

const foreign = "it is neither from testdelta's export nor from Allure's history.jsonl"

// content is what a line holds.
type content struct {
	runs    []*testdelta.Run
	removed *removed
	allure  bool
}

// parse tells by a line's members whose it is, and reads it.
func (o Options) parse(line []byte) (c content, err error) {
	var kind struct {
		Schema      int      `json:"schema"`
		Results     present  `json:"results"`
		TestResults present  `json:"testResults"`
		Removed     *removed `json:"removed"`
	}
	switch err = unmarshal(line, &kind); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return c, errors.New("it is cut short: each line must be a whole JSON object")
	case err != nil:
		return c, fmt.Errorf("%s: %w", foreign, err)
	case kind.Schema > schema:
		return c, fmt.Errorf("it has schema %d, and this testdelta reads up to schema %d: upgrade testdelta", kind.Schema, schema)
	case kind.Schema > 0 && bool(kind.Results):
		c.runs, err = parseExported(line)
		return content{runs: c.runs, removed: kind.Removed}, err
	case kind.Schema > 0 && kind.Removed != nil:
		return content{removed: kind.Removed}, nil
	case bool(kind.TestResults):
		c.runs, err = parseAllure(line, o.Env)
		return content{runs: c.runs, allure: true}, err
	}
	return c, errors.New(foreign)
}

// unmarshal lets half a surrogate pair pass, which JavaScript leaves where it cuts a message.
func unmarshal[T any](line []byte, into *T) error {
	return json.Unmarshal(line, into, jsontext.AllowInvalidUTF8(true))
}

// present notes that a member is there, without keeping its value.
type present bool

func (p *present) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*p = true
	return dec.SkipValue()
}
