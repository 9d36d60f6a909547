package part

import "github.com/testdelta/testdelta"

// DetailCache keeps the last detail that was decoded for each slot. A standing
// failure has the same one in run after run. The zero value is empty.
type DetailCache struct{ bySlot []*detail }

type detail struct {
	text, message, file string
	line                int32
	mark                Mark
	version             uint8
	retries             []testdelta.Attempt
	fingerprint         *testdelta.Fingerprint
	judgement           *testdelta.Judgement
}

func (c *DetailCache) read(p *Part, slot int, text string, m Mark, r *testdelta.Result) error {
	if len(c.bySlot) < p.Slots {
		c.bySlot = append(c.bySlot, make([]*detail, p.Slots-len(c.bySlot))...)
	}
	d := c.bySlot[slot]
	if d == nil {
		d = new(detail)
		c.bySlot[slot] = d
	} else if d.mark == m && int(d.version) == p.version && d.text == text {
		r.Message, r.File, r.Line, r.Retries = d.message, d.file, int(d.line), d.retries
		r.Fingerprint, r.Judgement = d.fingerprint, d.judgement
		return nil
	}
	if err := readDetail(text, p.version, r); err != nil {
		return err
	}
	*d = detail{text, r.Message, r.File, int32(r.Line), m, uint8(p.version), r.Retries, r.Fingerprint, r.Judgement}
	return nil
}
