package diff

import (
	"hash/crc32"
	"math"
	"time"

	"github.com/testdelta/testdelta/internal/timed"
)

const (
	// sampleSize is about how many tests are used to measure the machines' speed.
	sampleSize = 128
	// minTests is the fewest tests that can tell a slow machine from slow tests.
	minTests = 5
)

// machines is the speed of the machines that the runs were on, and their noise.
type machines struct {
	// scale[i] turns a duration in earlier run i into one on the present run's machine.
	scale [timed.Runs]float64
	// noise is a typical test's, as a deviation of log durations, or 0 if unknown.
	noise float64
}

// measureMachines takes a run's slowness to be that of its median test, each
// test measured against its own median.
func measureMachines(tests []*Change) *machines {
	sample := sampleOf(tests)
	var (
		now       []float64
		durations []time.Duration
		earlier   [timed.Runs][]float64
		logs      = make([]float64, 0, timed.Runs)
	)
	for _, c := range sample {
		logs, durations = logs[:0], c.History.AppendDurations(durations[:0])
		for _, d := range durations {
			if d > 0 {
				logs = append(logs, logOf(d))
			}
		}
		usual := median(logs)
		if usual < logOf(timed.Floor) {
			continue // it shows jitter, or is here only because it slowed
		}
		now = append(now, logOf(c.Duration)-usual)
		for i, d := range durations {
			if d > 0 {
				earlier[i] = append(earlier[i], logOf(d)-usual)
			}
		}
	}
	m, present := &machines{}, slowness(now)
	for i := range m.scale {
		m.scale[i] = math.Exp(present - slowness(earlier[i]))
	}
	if len(now) >= minTests {
		noises := make([]float64, len(sample))
		for i, c := range sample {
			noises[i] = stepNoise(m.logs(logs[:0], c))
		}
		m.noise = median(noises)
	}
	return m
}

// sampleOf samples tests by name, so that their order does not matter.
func sampleOf(tests []*Change) []*Change {
	var (
		sample []*Change
		name   []byte
	)
	table, stride := crc32.MakeTable(crc32.Castagnoli), uint32(len(tests)/sampleSize+1)
	for _, c := range tests {
		name = append(append(name[:0], c.Suite...), c.Name...)
		if crc32.Checksum(name, table)%stride == 0 {
			sample = append(sample, c)
		}
	}
	return sample
}

func slowness(offsets []float64) float64 {
	if len(offsets) < minTests {
		return 0
	}
	return median(offsets)
}

// logs appends the logarithms of what a test's earlier passes, newest first,
// would have taken on the present machine.
func (m *machines) logs(logs []float64, c *Change) []float64 {
	var buf [timed.Runs]time.Duration
	for i, d := range c.History.AppendDurations(buf[:0]) {
		if d > 0 {
			logs = append(logs, math.Log(float64(d)*m.scale[i]))
		}
	}
	return logs
}

func logOf(d time.Duration) float64 { return math.Log(float64(d)) }
