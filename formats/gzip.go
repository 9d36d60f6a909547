package formats

import (
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// maxUnzipped limits the size of a report after decompression, since a small file can expand
// enormously.
const maxUnzipped = 4 << 30

// unzipper reads gzipped data up to the limit.
type unzipper struct {
	r    io.Reader
	left int64
}

func gunzip(r io.Reader) (io.Reader, error) {
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, damagedGzip(err)
	}
	return &unzipper{z, maxUnzipped}, nil
}

func (u *unzipper) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	if u.left -= int64(n); u.left < 0 {
		return 0, fmt.Errorf("the report unzips to more than the limit of %d GiB", maxUnzipped>>30)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = damagedGzip(err)
	}
	return n, err
}

// damagedGzip does not wrap its cause, which a reader could take for the end of its input.
func damagedGzip(cause error) error {
	return fmt.Errorf("the gzip data is damaged or cut short (%s)", cause.Error())
}
