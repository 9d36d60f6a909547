// Package formats loads test reports from files, folders and globs, and detects
// their formats by content. To add a format, implement [Format] and pass it in
// a [Loader].
package formats

import (
	"errors"
	"io"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/allure"
	"github.com/testdelta/testdelta/formats/ctrf"
	"github.com/testdelta/testdelta/formats/cucumber"
	"github.com/testdelta/testdelta/formats/googletest"
	"github.com/testdelta/testdelta/formats/gotest"
	"github.com/testdelta/testdelta/formats/hitspec"
	"github.com/testdelta/testdelta/formats/jest"
	"github.com/testdelta/testdelta/formats/junit"
	"github.com/testdelta/testdelta/formats/libtest"
	"github.com/testdelta/testdelta/formats/mocha"
	"github.com/testdelta/testdelta/formats/nunit"
	"github.com/testdelta/testdelta/formats/opentest"
	"github.com/testdelta/testdelta/formats/playwright"
	"github.com/testdelta/testdelta/formats/pytest"
	"github.com/testdelta/testdelta/formats/rspec"
	"github.com/testdelta/testdelta/formats/tap"
	"github.com/testdelta/testdelta/formats/testng"
	"github.com/testdelta/testdelta/formats/trx"
	"github.com/testdelta/testdelta/formats/xunit"
)

// Format reads one kind of report. Its methods must be safe for concurrent use.
type Format interface {
	// Name is a short name in lower case, such as "junit".
	Name() string
	// Detect reports whether head starts a report of this format. Head is up
	// to 64 KiB of UTF-8 without a byte order mark, and must not be kept.
	Detect(head []byte) bool
	// Read reads a report in UTF-8. An error gives the cause and the position,
	// and the loader adds the file's name.
	Read(r io.Reader) (*testdelta.Run, error)
}

// Collector is a format that spreads the attempts of one test over many files,
// and so reads them as a set.
type Collector interface {
	Format
	// Collect starts a set. The loader calls add for each file, concurrently
	// and in any order, and then finish.
	Collect() (add func(r io.Reader) error, finish func() *testdelta.Run)
}

// Claimer is a format whose reports are known by their names too.
type Claimer interface {
	Format
	// Claims reports whether a file with this base name is a report even if it
	// is empty or cut short, so that it is an error and is not skipped.
	Claims(fileName string) bool
}

// ErrNoReport is wrapped by the error for paths that lead to no report.
var ErrNoReport = errors.New("no test report was found")

// ErrNoTests is wrapped by the error for reports that are valid but list no test.
var ErrNoTests = errors.New("no tests")

// Builtin returns the formats that every [Loader] knows, in the order it tries them.
func Builtin() []Format {
	return []Format{
		junit.Format{}, trx.Format{}, nunit.Format{}, xunit.Format{}, testng.Format{}, opentest.Format{},
		gotest.Format{}, allure.Format{}, hitspec.Format{}, ctrf.Format{},
		jest.Format{}, mocha.Format{}, playwright.Format{}, rspec.Format{},
		pytest.Format{}, googletest.Format{}, libtest.Format{}, cucumber.Format{}, cucumber.Messages{}, tap.Format{},
	}
}

// syntaxes reports whether a format's reports may be XML, and whether they may be JSON.
func syntaxes(format Format) (xml, json bool) {
	switch format.(type) {
	case junit.Format, trx.Format, nunit.Format, xunit.Format, testng.Format, opentest.Format:
		return true, false
	case gotest.Format, allure.Format, hitspec.Format, ctrf.Format, jest.Format, mocha.Format, playwright.Format, rspec.Format,
		pytest.Format, googletest.Format, libtest.Format, cucumber.Format, cucumber.Messages:
		return false, true
	case tap.Format:
		return false, false
	}
	return true, true
}
