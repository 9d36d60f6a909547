package diff

import (
	"math"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/timed"
)

const (
	// minTimings is how many earlier passes it takes to know a test's noise.
	minTimings = 5
	// A changed duration differs from each of the test's latest few, by a factor of margin.
	latestFew = 3
	margin    = 1.2
	// It is also a factor of minFactor beyond this many standard deviations of the test's noise.
	deviations = 2.0
	minFactor  = 1.4
	// typicalWeight is how many timings a typical test's noise counts for, when a test's own is estimated.
	typicalWeight = 4.0
)

// measurable reports whether the test really ran and passed, now and often enough
// before, and is long enough to judge.
func (c *Change) measurable() bool {
	var buf [timed.Runs]time.Duration
	earlier := c.History.AppendDurations(buf[:0])
	if c.Status != testdelta.Passed || c.Cached || c.Duration <= 0 || len(earlier) == 0 || !timed.Worth(c.Duration, earlier[0]) {
		return false
	}
	n := 0
	for _, d := range earlier {
		if d > 0 {
			if n++; n == minTimings {
				return true
			}
		}
	}
	return false
}

// timeAgainstHistory sets Timing and Usual if the duration stands out, and otherwise neither.
func (c *Change) timeAgainstHistory(m *machines) {
	timing, sign := c.trend(m)
	if timing == "" {
		return
	}
	var buf [timed.Runs]float64
	logs := m.logs(buf[:0], c)
	n, noise := level(logs, m.noise)
	center := median(logs[:n])
	usual := time.Duration(math.Round(math.Exp(center)))
	if sign*(logOf(c.Duration)-center) > threshold(noise, 1, n) && (c.Duration-usual).Abs() >= timed.Floor {
		c.Timing, c.Usual = timing, usual
	}
}

// trend says whether the duration is clearly above or below all of the latest few.
// Nearly every test stops here, and so does the return to normal after a spike.
func (c *Change) trend(m *machines) (timing Timing, sign float64) {
	low, high, n := math.Inf(1), 0.0, 0
	var buf [timed.Runs]time.Duration
	for i, d := range c.History.AppendDurations(buf[:0]) {
		if d > 0 {
			scaled := float64(d) * m.scale[i]
			low, high = min(low, scaled), max(high, scaled)
			if n++; n == latestFew {
				break
			}
		}
	}
	switch now := float64(c.Duration); {
	case now > high*margin:
		return Slower, 1
	case now < low/margin:
		return Faster, -1
	}
	return "", 0
}

// threshold is how far apart the logarithms of two levels, of a and b timings, must be to differ.
func threshold(noise float64, a, b int) float64 {
	return math.Log(minFactor) + deviations*noise*math.Sqrt(1/float64(a)+1/float64(b))
}

// level returns how many of a test's newest timings came after its last lasting
// change, and its noise apart from such changes. typical is other tests' noise.
func level(logs []float64, typical float64) (n int, noise float64) {
	rough := stepNoise(logs)
	var squares, worst, freedom float64
	for rest := logs; len(rest) > 0; {
		stretch := rest[:steady(rest, rough)]
		center := median(stretch)
		for _, x := range stretch {
			square := (x - center) * (x - center)
			squares, worst = squares+square, max(worst, square)
		}
		if n == 0 {
			n = len(stretch)
		}
		freedom, rest = freedom+float64(len(stretch)-1), rest[len(stretch):]
	}
	if far := threshold(rough, 1, len(logs)); worst > far*far {
		squares, freedom = squares-worst, freedom-1 // a single spike is not counted as noise
	}
	if typical > 0 {
		squares, freedom = squares+typicalWeight*typical*typical, freedom+typicalWeight
	}
	if freedom < 1 {
		return n, rough
	}
	return n, math.Sqrt(max(squares, 0) / freedom)
}

// steady returns how many timings come before the first change of level.
func steady(logs []float64, noise float64) int {
	var total, sum, best float64
	for _, x := range logs {
		total += x
	}
	cut, n := 0, float64(len(logs))
	for i, x := range logs[:len(logs)-1] {
		sum += x
		k := float64(i + 1)
		if gap := sum - k*total/n; gap*gap/(k*(n-k)) > best {
			cut, best = i+1, gap*gap/(k*(n-k))
		}
	}
	if cut == 0 || math.Abs(median(logs[:cut])-median(logs[cut:])) <= threshold(noise, cut, len(logs)-cut) {
		return len(logs)
	}
	return steady(logs[:cut], noise)
}

// stepNoise estimates noise from the steps between neighbours, which neither a
// spike nor a change of level disturbs.
func stepNoise(logs []float64) float64 {
	const medianStep = 0.954 // of normal noise, in deviations
	var buf [timed.Runs]float64
	steps := buf[:0]
	for i, x := range logs[1:] {
		steps = append(steps, math.Abs(x-logs[i]))
	}
	return median(steps) / medianStep
}

func median(values []float64) float64 {
	var buf [timed.Runs]float64
	sorted := append(buf[:0], values...)
	slices.Sort(sorted)
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
