// Package part is the stored format of a history: parts, which hold one piece
// of a run each, and rosters, the lists of names that parts share.
// docs/history-format.md describes it byte by byte.
package part

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
)

// Version is the format version that this package writes, and the newest it reads.
const Version = 2

const (
	partMagic      = "TDPT"
	rosterMagic    = "TDRS"
	markerMagic    = "TDPR"
	verdictsMagic  = "TDVD"
	forgottenMagic = "TDFG"
	summaryMagic   = "TDSM"

	// maxSection bounds a decompressed section: some ten million long names.
	maxSection = 1 << 30
	// minCompressed is the size below which compressing a section gains nothing.
	minCompressed = 256
)

// ErrDamaged is wrapped by the error for a file whose bytes are not those that were written.
var ErrDamaged = errors.New("the file is damaged")

// seal ends a file with its checksum.
func seal(b []byte) []byte { return binary.LittleEndian.AppendUint64(b, xxhash.Sum64(b)) }

// versionOf returns the format version of a file whose frame has been checked.
func versionOf(data []byte) int { return int(data[len(partMagic)]) }

// unseal checks a file's frame and returns what is inside it. The frame is the same in
// every version, so that a damaged version byte is not taken for a newer format.
func unseal(data []byte, magic string) ([]byte, error) {
	end := len(data) - 8
	if end <= len(magic) || string(data[:len(magic)]) != magic {
		return nil, fmt.Errorf("%w: it does not begin as a history file does", ErrDamaged)
	}
	if xxhash.Sum64(data[:end]) != binary.LittleEndian.Uint64(data[end:]) {
		return nil, fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	}
	if v := data[len(magic)]; v > Version {
		return nil, fmt.Errorf("it has format version %d, and this testdelta reads up to version %d: upgrade testdelta", v, Version)
	}
	return data[len(magic)+1 : end], nil
}

// Check reports whether data is a whole file of a version that can be read.
func Check(data []byte) error {
	magic := partMagic
	if m := string(data[:min(len(data), len(magic))]); slices.Contains([]string{rosterMagic, markerMagic, verdictsMagic, forgottenMagic, summaryMagic}, m) {
		magic = m
	}
	_, err := unseal(data, magic)
	return err
}

// The options are constant and valid, so neither constructor can fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false),
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true), zstd.WithWindowSize(1<<20))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxSection))
		return d
	})
)

// section is bytes as they are stored: 0 and the bytes, or 1 and a zstd frame.
type section []byte

func pack(b []byte) section {
	if len(b) < minCompressed {
		return append(section{0}, b...)
	}
	return compressor().EncodeAll(b, section{1})
}

// unpack appends the section's content to buf.
func (s section) unpack(buf []byte) ([]byte, error) {
	if len(s) == 0 || s[0] > 1 {
		return nil, ErrDamaged
	}
	if s[0] == 0 {
		return append(buf, s[1:]...), nil
	}
	b, err := decompressor().DecodeAll(s[1:], buf)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return b, nil
}

// text returns the section's content as one string, for others to be cut from.
func (s section) text() (string, error) {
	b, err := s.unpack(nil)
	return unsafe.String(unsafe.SliceData(b), len(b)), err // nothing else refers to b, and a copy may take 100 MB
}

func appendInt(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(max(n, 0))) }

func appendNumbers[T uint32 | uint64](b []byte, numbers []T) []byte {
	b = appendInt(b, len(numbers))
	for _, n := range numbers {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return b
}

func readNumbers[T uint32 | uint64](c *cursor[string]) (numbers []T) {
	for range c.count() {
		numbers = append(numbers, T(c.uint()))
	}
	return numbers
}

func appendText[T ~string | ~[]byte](b []byte, s T) []byte {
	return append(appendInt(b, len(s)), s...)
}

// cursor reads numbers and texts. After the first fault it yields zeros.
type cursor[T string | []byte] struct {
	rest T
	bad  bool
}

func (c *cursor[T]) uint() uint64 {
	var n uint64
	for i := 0; i < len(c.rest) && i < binary.MaxVarintLen64; i++ {
		b := c.rest[i]
		n |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			c.rest = c.rest[i+1:]
			return n
		}
	}
	c.fail()
	return 0
}

// int reads a number that fits an int on every platform.
func (c *cursor[T]) int() int {
	n := c.uint()
	if n > 1<<31-1 {
		c.fail()
		return 0
	}
	return int(n)
}

// count reads the number of items to come, each of which takes at least a byte.
func (c *cursor[T]) count() int {
	n := c.int()
	if n > len(c.rest) {
		c.fail()
		return 0
	}
	return n
}

func (c *cursor[T]) text() T {
	n := c.count()
	s := c.rest[:n]
	c.rest = c.rest[n:]
	return s
}

func (c *cursor[T]) fail() { c.rest, c.bad = c.rest[:0], true }

// end reports whether everything was read, and read well.
func (c *cursor[T]) end() error {
	if c.bad || len(c.rest) > 0 {
		return ErrDamaged
	}
	return nil
}
