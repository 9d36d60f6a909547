package history_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/workload"
)

// BenchmarkGate judges a report of 10,000 tests against a folder of 100, 1,000
// and 10,000 runs, and sets that beside reading the report alone.
func BenchmarkGate(b *testing.B) {
	const tests = 10_000
	folder, report := b.TempDir(), filepath.Join(b.TempDir(), "report.xml")
	suite, recorded := workload.NewSuite(tests), 0
	for _, runs := range []int{100, 1000, 10_000} {
		b.Run(strconv.Itoa(runs), func(b *testing.B) {
			for h := history.New(history.Folder(folder)); recorded < runs; recorded++ {
				keep(b, h, workload.AsRead(suite.Next()))
			}
			if err := os.WriteFile(report, workload.JUnit(suite.Next()), 0o600); err != nil {
				b.Fatal(err)
			}
			var reading, gating time.Duration
			for b.Loop() {
				start := time.Now()
				run, err := formats.Load(b.Context(), report)
				if err != nil {
					b.Fatal(err)
				}
				reading += time.Since(start)
				if _, err := (gate.Gate{}).Check(run, before(b, history.New(history.Folder(folder)), run)); err != nil {
					b.Fatal(err)
				}
				gating += time.Since(start)
			}
			b.ReportMetric(float64(gating)/float64(reading), "gate/read")
			b.ReportMetric(float64(folderSize(b, folder))/float64(runs*tests), "B/result")
		})
	}
}

func folderSize(b *testing.B, folder string) (size int64) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	return size
}
