package testdelta

// Extent is how much of a suite is run along with some tests.
type Extent uint8

// The extents, from the widest. A test may pass alone, and fail after another.
const (
	WithAll   Extent = iota // the whole command
	WithGroup               // their files, classes or packages, in the usual order
	Alone                   // as few others as the runner allows
)

// String returns "with all tests", "with its group" or "alone".
func (e Extent) String() string {
	return [...]string{"with all tests", "with its group", "alone"}[min(e, Alone)]
}

// Try is what a test did when it was run again.
type Try struct {
	// AtBase is set for a try at the base commit. Otherwise it was on the change.
	AtBase bool
	Extent Extent
	// Failure has the try's status, which is Unknown if the runner did not report the test.
	Failure
}
