package fingerprint

import (
	"slices"
	"strings"
)

// isStockWord knows the words of assertion libraries, and of failures that any line can have.
var isStockWord = wordSet(`
	a about above access actual add address after an and any approximately are argument arguments array assert asserted asserting
	assertion at attempt be been being below between blank block bool boolean both bound bounds but by call called calls can canceled
	cancelled cannot care cases cast class close closed code collection compared compares comparison condition contain containing
	contains context count data deadline deep deeply defined dereference detected did diff differ differs divide division does don
	during element elements empty eof eq eql equal equality equals err error evaluated exactly example exceeded exception execution
	exist expect expected expecting explicit expression fail failed failing failure false falsey falsy fn for found fulfilled
	function get got greater had has have identity if in index instance instead int integer invalid is it item items java jest lang
	least left len length less line list long map match matching memory message messages method milliseconds millis mismatch missing
	mock more most ms must na n nan negative never nil no none not nothing null number object of ok on once one only operation option
	or out outside overflow panic pointer positive present previous promise race raise raised range read received recovered reference
	rejected repanicked resolved result return returned right runtime s same satisfied seconds sequence set should signal single size
	slice spy strict strictly string strings subtract t test than that the this throw throwable thrown time timed timeout times to
	trace true truthy type undefined unexpected unexpectedly unwrap use using value values vi waiting want wanted warning was were
	which with within write you zero`)

// isBoilerplate knows the lines that a runner adds to any failure. Their words say nothing of this one.
func isBoilerplate(l string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(l, prefix) }
	return starts("thread '") && strings.HasSuffix(l, ":") || // Rust names the test and the place
		slices.ContainsFunc([]string{"Test:", "[signal ", "note: run with ", "Traceback (most recent call last)", "stack backtrace:"}, starts)
}

// HasOwnWords reports whether the message has a word that no assertion library would
// have put there. Each entry of a Go test needs one, as each has a place of its own.
func (p *Print) HasOwnWords() bool {
	if p.ownWords == nil {
		p.ownWords = new(p.findOwnWords())
	}
	return *p.ownWords
}

func (p *Print) findOwnWords() bool {
	found, started := false, false
	s := splitter{onWord: func(word string) { found = found || !isStock(word) }}
	for text := range failureLines(p.Places, p.message) {
		text, newEntry := cutGoEntry(text)
		if newEntry && started && !found {
			return false
		}
		if found, started = found && !newEntry, true; found || isBoilerplate(text) {
			continue
		}
		s.scan(strings.Join(slices.DeleteFunc(strings.Fields(text), p.namesKindOrPlace), " "), true)
	}
	return found
}

func (p *Print) namesKindOrPlace(field string) bool {
	field = strings.Trim(field, `:,.'"<>()[]`)
	return endsInPosition(field) || field == p.Kind || strings.HasSuffix(field, "Error") || strings.HasSuffix(field, "Exception")
}

// isStock takes a word such as toBeTruthy apart.
func isStock(word string) bool {
	if isStockWord(strings.ToLower(word)) {
		return true
	}
	for start, i := 0, 1; i <= len(word); i++ {
		if i == len(word) || 'A' <= word[i] && word[i] <= 'Z' {
			if !isStockWord(strings.ToLower(word[start:i])) {
				return false
			}
			start = i
		}
	}
	return true
}
