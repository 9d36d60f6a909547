package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressDelay is how long work goes on before a progress bar appears.
const progressDelay = 500 * time.Millisecond

// progress is a bar that shows only on a terminal, and only once work has taken
// a while. A bar that cannot be drawn harms nothing, so its errors are dropped.
type progress struct {
	mu      sync.Mutex
	w       io.Writer // nil if it is not a terminal
	began   time.Time
	options []progressbar.Option
	bar     *progressbar.ProgressBar
}

func newProgress(w io.Writer, doing string, options ...progressbar.Option) *progress {
	p := &progress{began: time.Now(), options: options}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.w = w
		p.options = append(p.options, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(doing),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	return p
}

// show draws the bar, or clears it when the work is done. A total of -1 is unknown.
func (p *progress) show(done, total int64) {
	if p.w == nil || time.Since(p.began) < progressDelay {
		return
	}
	if done == total {
		p.clear()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total, p.options...)
	}
	_ = p.bar.Set64(done)
}

// clear erases the bar, so that other output can be written.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
