package allure

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"sync"

	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
)

// sample is one element of a performance file.
type sample struct {
	key      string
	value    float64
	measured bool // its value is a number
	timed    bool // it has a start or a stop
}

func readSample(s *jsonscan.Scanner) (m sample) {
	for key := range s.Object() {
		switch string(key) {
		case "key":
			m.key = readtext.Name(readtext.Clean(s.Text()))
		case "value":
			if !s.IsString() {
				number, _ := s.Scalar()
				value, err := strconv.ParseFloat(number, 64)
				m.value, m.measured = value, err == nil
			}
		case "start", "stop":
			m.timed = true
		}
	}
	return m
}

// isPerformance reports whether head starts a performance file. Its name cannot
// tell, since many tools write a performance.json.
func isPerformance(head []byte) bool {
	if !isArray(head) {
		return false
	}
	var s jsonscan.Scanner
	s.Reset(bytes.NewReader(head))
	for range s.Array() {
		first := readSample(&s)
		return first.key != "" && (first.measured || first.timed)
	}
	return false
}

func isArray(head []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(head), []byte("[")) }

// open starts the parser on a file, and reports whether it holds samples and not a result.
func (p *parser) open(r io.Reader) (samples bool, err error) {
	p.in.Reset(r)
	head, err := p.in.Peek(p.in.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return false, err
	}
	p.Reset(p.in)
	return isArray(head), nil
}

func newParser() any { return &parser{in: bufio.NewReader(nil)} }

// metrics gathers samples from many goroutines.
type metrics struct {
	mu     sync.Mutex
	totals map[string]*total
}

// total is exact, so that the order of samples does not count and no sum overflows.
type total struct {
	sum   big.Rat
	count int64
}

func (m *metrics) read(s *jsonscan.Scanner) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.totals == nil {
		m.totals = map[string]*total{}
	}
	var n, bad int
	for range s.Array() {
		n++
		one := readSample(s)
		if one.key == "" || !one.measured {
			bad = n
			continue
		}
		if m.totals[one.key] == nil {
			m.totals[one.key] = new(total)
		}
		t := m.totals[one.key]
		t.sum.Add(&t.sum, new(big.Rat).SetFloat64(one.value))
		t.count++
	}
	if err := s.End(); err != nil || bad == 0 {
		return err
	}
	return fmt.Errorf("performance sample %d needs a key, and a number as its value", bad)
}

// means returns the mean of each key's samples, or nil if there were none.
func (m *metrics) means() map[string]float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.totals) == 0 {
		return nil
	}
	means := make(map[string]float64, len(m.totals))
	for key, t := range m.totals {
		means[key], _ = new(big.Rat).Quo(&t.sum, big.NewRat(t.count, 1)).Float64()
	}
	return means
}
