package view

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/term"
)

// Style is a colour or a weight, as the parameters of an ANSI escape sequence.
type Style string

// The styles that the console uses.
const (
	Normal Style = ""
	bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Bold returns s in bold.
func (s Style) Bold() Style { return "1;" + s }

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
