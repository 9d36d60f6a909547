package html

import (
	"bytes"
	"encoding/json"
	"iter"

	"github.com/klauspost/compress/gzip"
)

// Limits on a page's rows, in bytes.
const (
	maxDetailBytes = 8 << 20   // of JSON; later rows are brief
	maxRowsBytes   = 32 << 20  // of JSON, which the browser has to parse
	gzipBacklog    = 512 << 10 // an upper bound on what gzip has buffered, plus one row
)

type packedRows struct {
	data  []byte      // a line of JSON for each row, gzipped
	kept  map[int]int // rows by section
	brief int         // rows that lost details
}

// packRows compresses rows, which come most important first, until they fill room bytes.
// Details get a third of the room at most.
func packRows(rows iter.Seq[pageRow], room int) (packedRows, error) {
	var (
		out, line bytes.Buffer
		clean     pageRow
		encoder   = json.NewEncoder(&line)
	)
	packed, zip, size := packedRows{kept: map[int]int{}}, gzip.NewWriter(&out), 0
	for row := range rows {
		if size > maxRowsBytes || out.Len()+gzipBacklog > room {
			break
		}
		if (size > maxDetailBytes || out.Len() > room/3) && row.dropDetails() {
			packed.brief++
		}
		line.Reset()
		clean = row.cleaned()
		if err := encoder.Encode(&clean); err != nil {
			return packed, err
		}
		if _, err := zip.Write(line.Bytes()); err != nil {
			return packed, err
		}
		size += line.Len()
		packed.kept[row.Section]++
	}
	err := zip.Close()
	packed.data = out.Bytes()
	return packed, err
}

// rowsOf makes the row of each item only once there is room for it.
func rowsOf[T any](items []T, row func(T) pageRow) iter.Seq[pageRow] {
	return func(yield func(pageRow) bool) {
		for _, item := range items {
			if !yield(row(item)) {
				return
			}
		}
	}
}
