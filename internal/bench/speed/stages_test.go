package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/workload"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/html"
)

// BenchmarkStages times each stage of the library at 10 and 10,000 tests, and at
// 1,000,000 if TESTDELTA_BENCH_LARGE is set.
func BenchmarkStages(b *testing.B) {
	sizes := []int{10, 10_000}
	if os.Getenv("TESTDELTA_BENCH_LARGE") != "" {
		sizes = append(sizes, 1_000_000)
	}
	for _, tests := range sizes {
		b.Run(strconv.Itoa(tests), func(b *testing.B) {
			b.Run("Load", func(b *testing.B) { loading(b, tests) })
			b.Run("Memory", func(b *testing.B) { storing(b, &history.Memory{}, tests) })
			b.Run("Folder", func(b *testing.B) { storing(b, history.Folder(b.TempDir()), tests) })
			b.Run("Gate", func(b *testing.B) { judging(b, tests) })
		})
	}
}

func check(b *testing.B, err error) {
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}

func stage(b *testing.B, name string, work func() error) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			check(b, work())
		}
	})
}

func loading(b *testing.B, tests int) {
	run := workload.NewSuite(tests).Next()
	for _, format := range workload.Formats() {
		b.Run(format.Name, func(b *testing.B) {
			if format.Name == "allure" && tests > 100_000 {
				b.Skip("a file for each test")
			}
			path := filepath.Join(b.TempDir(), "report")
			check(b, format.Write(path, run))
			b.ReportAllocs()
			for b.Loop() {
				_, err := formats.Load(b.Context(), path)
				check(b, err)
			}
		})
	}
}

// fill records ten runs in a store, and returns the next.
func fill(b *testing.B, store history.Store, tests int) *testdelta.Run {
	suite := workload.NewSuite(tests)
	for range 10 {
		_, err := history.New(store).Record(b.Context(), suite.Next())
		check(b, err)
	}
	return suite.Next()
}

// storing opens the history anew each time, as a process does, and keeps it at ten runs.
func storing(b *testing.B, store history.Store, tests int) {
	run := fill(b, store, tests)
	stage(b, "Before", func() error {
		_, err := history.New(store).Before(b.Context(), run)
		return err
	})
	kept, err := store.List(b.Context())
	check(b, err)
	b.Run("Record", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			_, err := history.New(store).Record(b.Context(), &testdelta.Run{Results: run.Results})
			check(b, err)
			b.StopTimer()
			names, err := store.List(b.Context())
			check(b, err)
			for _, name := range names {
				if !slices.Contains(kept, name) {
					check(b, store.Delete(b.Context(), name))
				}
			}
			b.StartTimer()
		}
	})
}

func judging(b *testing.B, tests int) {
	store := &history.Memory{}
	run := fill(b, store, tests)
	past, err := history.New(store).Before(b.Context(), run)
	check(b, err)
	outcome, err := gate.Gate{}.Check(run, past)
	check(b, err)
	stage(b, "Check", func() error {
		_, err := gate.Gate{}.Check(run, past)
		return err
	})
	for _, output := range []struct {
		name  string
		write func(io.Writer, *gate.Outcome) error
	}{
		{"Console", report.Console}, {"JSON", report.JSON}, {"Markdown", report.Markdown},
		{"HTML", html.Outcome}, {"JUnit", report.JUnit}, {"Hitspec", report.Hitspec},
	} {
		stage(b, output.name, func() error { return output.write(io.Discard, outcome) })
	}
}
