// Package jsonl writes a history as JSON Lines and reads it back. It also reads
// the history.jsonl of Allure 3. docs/history-format.md describes both.
package jsonl

import (
	"context"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
)

// schema is the version of the lines that [Export] writes, and the newest that [Import] reads.
const schema = 2

// MaxLine is the limit on a line, in bytes. It has room for some 300,000 of
// Allure's results, and for over a million exported ones.
const MaxLine = 256 << 20

var errTooLong = fmt.Errorf("it is longer than the limit of %d MiB", MaxLine>>20)

// Export writes each part of a history, oldest first, as one line. A part is
// one environment, shard and attempt of a run. The first line also says what was pruned and forgotten.
func Export(ctx context.Context, w io.Writer, h *history.History) error {
	gone, err := h.Removed(ctx)
	if err != nil {
		return err
	}
	pending := removedOf(gone)
	err = h.Parts(ctx, func(run *testdelta.Run) error {
		p := partOf(run)
		p.Removed, pending = pending, nil
		if err := writeLine(w, p); err != nil {
			return fmt.Errorf("the line of run %q: %w", run.ID, err)
		}
		return nil
	})
	if err == nil && pending != nil && len(gone.Forgotten) > 0 { // no run is left
		err = writeLine(w, struct {
			Schema  int      `json:"schema"`
			Removed *removed `json:"removed"`
		}{schema, pending})
	}
	return err
}

func writeLine[T any](w io.Writer, value T) error {
	line, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err == nil && len(line) >= MaxLine {
		err = errTooLong
	}
	if err == nil {
		_, err = w.Write(append(line, '\n'))
	}
	return err
}

// removed is a [history.Removed].
type removed struct {
	Pruned    []digest `json:"pruned,omitempty"`
	Forgotten []string `json:"forgotten,omitempty"`
}

func removedOf(r history.Removed) *removed {
	if len(r.Pruned)+len(r.Forgotten) == 0 {
		return nil
	}
	return &removed{digests[digest](r.Pruned), r.Forgotten}
}

func (r *removed) model() history.Removed {
	return history.Removed{Pruned: digests[uint64](r.Pruned), Forgotten: r.Forgotten}
}
