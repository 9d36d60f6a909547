package formats

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/internal/words"
)

// Loader loads reports. The zero value reads the built-in formats.
type Loader struct {
	// Formats are tried before the built-in ones.
	Formats []Format
	// Only, if set, is the name of the one format to read. A file named by
	// its own path is then read as that format whatever it looks like.
	Only string
	// ExitCode is the test runner's exit status. If it is not zero and no result is
	// red, or if it is that of a kill or a time-out, the run gets a broken result
	// that says so.
	ExitCode int
	// RepeatsAreRetries takes the results of one name as attempts at one test, of
	// which the last decides. It is for runners that do not mark their reruns.
	RepeatsAreRetries bool
	// PassOver treats a file named by its own path like one found in a folder: if
	// it is not a report, it is skipped.
	PassOver bool
	// Dir is the folder in which the tests ran. Empty means the current one. A test's
	// [testdelta.ID.Scope] is a path from the top of the git work tree around it.
	Dir string
	// Locate gives the File of each red result as a path from that top too, if the
	// work tree has the file. It lists the work tree only if a result is red.
	Locate bool
	// Progress, if set, is called from many goroutines with the number of bytes read.
	// The total is -1 until the last call, in which it equals done.
	Progress func(done, total int64)
	// Stdin is what the path "-" reads. Nil means [os.Stdin].
	Stdin io.Reader
}

// Load loads reports with the zero [Loader].
func Load(ctx context.Context, paths ...string) (*testdelta.Run, error) {
	return Loader{}.Load(ctx, paths...)
}

// Load reads the reports at paths as one run. A path is a file, a folder, a
// glob in which ** crosses folders, or "-". In a folder or a glob, files that
// are not reports are skipped; a damaged report is always an error. The
// values of the environment's tokens and passwords are masked.
//
// If the reports list no test, Load returns the empty run together with an
// error that wraps [ErrNoTests].
func (l Loader) Load(ctx context.Context, paths ...string) (*testdelta.Run, error) {
	readers, err := l.readers()
	if err != nil {
		return nil, err
	}
	files, err := find(ctx, paths)
	if err != nil {
		return nil, err
	}
	reports, err := l.readAll(ctx, files, readers)
	if err != nil {
		return nil, secret.In(os.Environ()).Error(err)
	}

	if !slices.ContainsFunc(reports, func(r report) bool { return r.found }) {
		return nil, fmt.Errorf("%s: %w (%s)", list(paths), ErrNoReport, names(readers))
	}
	var sum uint64 // a sum, so that the order of files does not matter
	for _, r := range reports {
		sum += r.digest
	}
	all := slices.Clip(reports)
	for _, r := range readers {
		if r.finish != nil {
			all = append(all, report{run: r.finish(), folder: collectedFolder(reports)})
		}
	}
	failures := l.identify(all)
	foldBazelAttempts(files, reports)
	red := failures && l.describeFailures(ctx, all)
	run := merge(all)
	run.Digest = max(xxhash.Sum64(binary.LittleEndian.AppendUint64(nil, sum)), 1)
	secret.In(os.Environ()).Run(run)
	for i, r := range reports {
		if r.found && files[i].path != stdinPath {
			run.Sources = append(run.Sources, files[i].real)
		}
	}
	setRedReports(run, reports)
	if l.RepeatsAreRetries {
		run.Results = repeatsToRetries(run.Results, all)
	} else if red {
		run.Results = dropEchoes(run.Results)
		noteRepeats(run)
	}
	addExitStatus(run, l.ExitCode)
	if len(run.Results) == 0 {
		return run, fmt.Errorf("%s: %w", list(paths), ErrNoTests)
	}
	return run, nil
}

// reader is a format with its state for one load.
type reader struct {
	Format
	add    func(io.Reader) error // with finish, set for a Collector
	finish func() *testdelta.Run
}

func (l Loader) readers() ([]reader, error) {
	var readers []reader
	for _, format := range slices.Concat(l.Formats, Builtin()) {
		r := reader{Format: format}
		if c, ok := format.(Collector); ok {
			r.add, r.finish = c.Collect()
		}
		if strings.EqualFold(format.Name(), l.Only) {
			return []reader{r}, nil
		}
		readers = append(readers, r)
	}
	if l.Only != "" {
		return nil, fmt.Errorf("unknown format %q (%s)", l.Only, names(readers))
	}
	return readers, nil
}

func names(readers []reader) string {
	var all []string
	for _, r := range readers {
		all = append(all, r.Name())
	}
	return "formats: " + strings.Join(all, ", ")
}

func list(paths []string) string {
	var all []string
	for _, path := range paths {
		all = append(all, file{path: path}.String())
	}
	return words.Some(all, 10)
}

// readAll reads files in parallel. Files are started in order and every started
// one is finished, so the error is always that of the first bad file.
func (l Loader) readAll(ctx context.Context, files []file, readers []reader) ([]report, error) {
	var (
		reports    = make([]report, len(files))
		errs       = make([]error, len(files))
		next, read atomic.Int64
		workers    sync.WaitGroup
	)
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			w := &worker{Loader: l, readers: readers, bytes: &read}
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				if reports[i], errs[i] = w.load(ctx, files[i]); errs[i] != nil {
					next.Store(int64(len(files)))
				}
			}
		})
	}
	workers.Wait()
	if l.Progress != nil {
		l.Progress(read.Load(), read.Load())
	}
	for i, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", files[i], err)
		}
	}
	return reports, nil
}
