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
// one environment, shard and attempt of a run.
func Export(ctx context.Context, w io.Writer, h *history.History) error {
	return h.Parts(ctx, func(run *testdelta.Run) error {
		line, err := json.Marshal(partOf(run), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
		if err == nil && len(line) >= MaxLine {
			err = errTooLong
		}
		if err != nil {
			return fmt.Errorf("the line of run %q: %w", run.ID, err)
		}
		_, err = w.Write(append(line, '\n'))
		return err
	})
}
