package report

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/term"
)

// style is the parameters of a terminal's "select graphic rendition" sequence.
type style string

const (
	normal style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func (s style) bold() style { return "1;" + s }

// showsColor reports whether w is a terminal that wants colour; see no-color.org.
func showsColor(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return false
	}
	// The old console of Windows prints the codes as they are.
	if runtime.GOOS == "windows" && os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") == "" {
		return false
	}
	return term.IsTerminal(int(file.Fd()))
}
