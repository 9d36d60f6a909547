package readtext

import "strings"

// Strings makes short strings out of larger blocks, so that a report's names cost
// one allocation for some hundreds. The zero value is ready. It must not be copied.
type Strings struct{ block strings.Builder }

// Of returns b as a string.
func (s *Strings) Of(b []byte) string {
	const longest, firstBlock, largestBlock = 256, 512, 32 << 10
	if len(b) > longest {
		return string(b)
	}
	if s.block.Len()+len(b) > s.block.Cap() {
		size := min(max(2*s.block.Cap(), firstBlock), largestBlock)
		s.block.Reset()
		s.block.Grow(size)
	}
	start := s.block.Len()
	s.block.Write(b)
	return s.block.String()[start:]
}

// plain marks the bytes that no reader changes: printable ASCII, but for those that may begin an escape.
var plain = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = c != '&' && c != '#'
	}
	return table
}()

// IsPlain reports whether b needs neither unescaping as XML nor [Clean], as most names do not.
func IsPlain(b []byte) bool {
	for _, c := range b {
		if !plain[c] {
			return false
		}
	}
	return true
}
