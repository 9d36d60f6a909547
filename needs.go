package testdelta

// Needs says what history a rule or a detector reads, beyond what every [Past]
// holds. The zero value asks for nothing more. Every past holds:
//
//   - the latest 24 runs, with no gap;
//   - the nearest run that has each of the run's metrics, within 1,000 runs;
//   - for a test that is red now or passed on a retry, every sample, or past 216 runs
//     those that show its present failure eight times (fewer if thousands are red);
//   - for a test that was just fixed, 24 samples;
//   - for any other test, the samples back to its latest pass or failure.
type Needs struct {
	// Samples is how many passes or failures to read of each test that is not red.
	Samples int
	// Runs is how many of the latest runs to read with no gap.
	Runs int
	// Durations asks for the duration of every sample, not only in the latest 24 runs.
	Durations bool
	// Streaks follows each standing failure back to its first run, however many
	// tests are red.
	Streaks bool
}

// With returns the needs that satisfy both n and m.
func (n Needs) With(m Needs) Needs {
	return Needs{max(n.Samples, m.Samples), max(n.Runs, m.Runs), n.Durations || m.Durations, n.Streaks || m.Streaks}
}
