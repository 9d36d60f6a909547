package source

import "github.com/testdelta/testdelta"

// Locate makes a result's File a path from the root, if the tree has that file. Its report is in folder.
func (t *Tree) Locate(r *testdelta.Result, folder string) {
	function := ""
	if r.Fingerprint != nil && len(r.Fingerprint.Places) > 0 {
		function = r.Fingerprint.Places[0].Function
	}
	if path, ok := t.Find(r.File, function, r.Suite, folder); ok {
		r.File = path
	}
}
