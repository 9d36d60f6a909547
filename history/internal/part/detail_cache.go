package part

import "github.com/testdelta/testdelta"

// DetailCache decodes each detail once. A standing failure has the same one in
// run after run. The zero value is empty.
type DetailCache struct {
	byText map[string]*detail
}

type detail struct {
	message, file string
	line          int32
	mark          Mark
	version       uint8
	retries       []testdelta.Attempt
	fingerprint   *testdelta.Fingerprint
	judgement     *testdelta.Judgement
}

func (c *DetailCache) read(p *Part, text string, m Mark, r *testdelta.Result) error {
	if d := c.byText[text]; d != nil && d.mark == m && int(d.version) == p.version {
		r.Message, r.File, r.Line, r.Retries = d.message, d.file, int(d.line), d.retries
		r.Fingerprint, r.Judgement = d.fingerprint, d.judgement
		return nil
	}
	if err := readDetail(text, p.version, r); err != nil {
		return err
	}
	const least, runs = 1 << 14, 3 // it is emptied once it holds this many details, and this many runs' worth
	if c.byText == nil || len(c.byText) > max(least, runs*len(p.failed)) {
		c.byText = make(map[string]*detail, len(p.failed))
	}
	c.byText[text] = &detail{r.Message, r.File, int32(r.Line), m, uint8(p.version), r.Retries, r.Fingerprint, r.Judgement}
	return nil
}
