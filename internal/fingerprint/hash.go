package fingerprint

// hash is 64-bit FNV-1a. Its results are stored, so it must never change.
type hash uint64

func newHash() hash { return 14695981039346656037 }

func (h hash) byte(c byte) hash { return (h ^ hash(c)) * 1099511628211 }

func (h hash) text(s string) hash {
	for i := range len(s) {
		h = h.byte(s[i])
	}
	return h
}

func (h hash) number(n uint32) hash {
	return h.byte(byte(n)).byte(byte(n >> 8)).byte(byte(n >> 16)).byte(byte(n >> 24))
}

func (h hash) short() uint32 { return uint32(h ^ h>>32) }

func hashOf(s string) uint32 { return newHash().text(s).short() }
