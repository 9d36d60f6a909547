package testdelta

import "time"

// PastOf returns the past made of the given runs, newest first.
func PastOf(runs ...*Run) Past {
	if len(runs) == 0 {
		return Past{}
	}
	past := Past{
		Baseline: runs[0],
		Why:      "given as the baseline",
		Pair:     len(runs) == 1,
		Records:  make([]Record, 0, len(runs[0].Results)),
		Index:    make(map[ID]int, len(runs[0].Results)),
	}
	for i, run := range runs {
		if past.Full == nil && run.Whole() {
			past.Full = run
		}
		earlier := &Earlier{Info: run.Info, Counts: run.Counts(), Back: i + 1}
		past.Runs = append(past.Runs, earlier)
		past.add(earlier, run.Results)
	}
	if !past.Pair {
		for i := range past.Records {
			record := &past.Records[i]
			record.Durations = make([]time.Duration, len(runs))
			for _, s := range record.Samples {
				if s.Status == Passed && !s.Cached {
					record.Durations[s.Run.Back-1] = s.Duration
				}
			}
		}
	}
	return past
}

func (p *Past) add(run *Earlier, results []Result) {
	var spare []Sample // first samples are allocated in blocks: one by one takes twice as long
	for i := range results {
		id := results[i].Identity()
		at, known := p.Index[id]
		if !known {
			if len(spare) == 0 {
				spare = make([]Sample, min(len(results)-i, 1024))
			}
			at, p.Index[id] = len(p.Records), len(p.Records)
			p.Records, spare = append(p.Records, Record{Samples: spare[:0:1]}), spare[1:]
		}
		record := &p.Records[at]
		if n := len(record.Samples); n == 0 || record.Samples[n-1].Run != run {
			record.Samples = append(record.Samples, Sample{Run: run})
		}
		record.Samples[len(record.Samples)-1].Add(&results[i])
		if results[i].Status.Red() {
			incident := Incident{Message: results[i].Message}
			if n := len(record.Samples); n > 1 && record.Samples[n-2].Run.Back == run.Back-1 && !record.Samples[n-2].Cached {
				incident.Next = record.Samples[n-2].Status
			}
			run.Incidents = append(run.Incidents, incident)
		}
	}
}
