package gate

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// foldParents finds the tests that fail only through their subtests, as Go's do:
// they have no message of their own, and a red result is named after them and a slash. Such
// a parent must not block for subtests that do not.
func foldParents(tests []*Test) {
	silent, lengths := map[testKey][]*Test{}, map[int]bool{} // the lengths spare hashing each start of a long name
	for _, t := range tests {
		if t.Status == testdelta.Failed && fingerprint.Mute(new(t.Failure())) {
			k := testKey{t.Env, t.Suite, t.Name}
			silent[k], lengths[len(t.Name)] = append(silent[k], t), true
		}
	}
	if len(silent) == 0 {
		return
	}
	red := Filter(func(t *Test) bool { return t.Status.Red() && strings.Contains(t.Name, "/") }).of(tests)
	eachParent := func(t *Test, visit func(*Test)) {
		for at := strings.LastIndexByte(t.Name, '/'); at > 0; at = strings.LastIndexByte(t.Name[:at], '/') {
			if !lengths[at] {
				continue
			}
			if parents := silent[testKey{t.Env, t.Suite, t.Name[:at]}]; len(parents) == 1 {
				visit(parents[0])
			}
		}
	}
	for _, t := range red {
		eachParent(t, func(parent *Test) { parent.Folded = true })
	}
	worst := map[*Test]*Test{}
	for _, t := range red {
		eachParent(t, func(parent *Test) {
			if w := worst[parent]; !t.Folded && (w == nil || !w.atFault() && (t.atFault() || t.Name < w.Name)) {
				worst[parent] = t
			}
		})
	}
	for parent, child := range worst {
		if parent.atFault() && !child.atFault() || child.Reruns != nil && !parent.stopsOthers {
			parent.decide(child.Verdict, "fails only through its subtests, such as "+child.Name)
			parent.Reruns = child.Reruns
			parent.Since, parent.began, parent.excused = child.Since, child.began, child.excused
		}
	}
}

type testKey struct{ env, suite, name string }

func (t *Test) atFault() bool { return t.Verdict == Introduced || t.Verdict == Unproven }
