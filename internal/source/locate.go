package source

import (
	"path"

	"github.com/testdelta/testdelta"
)

// Locate makes a result's File a path from the root, if the tree has that file, and sets
// FilesOfName. Its report is in folder.
func (t *Tree) Locate(r *testdelta.Result, folder string) {
	function := ""
	if r.Fingerprint != nil && len(r.Fingerprint.Places) > 0 {
		function = r.Fingerprint.Places[0].Function
	}
	if found, ok := t.Find(r.File, function, r.Suite, folder); ok {
		r.File = found
		t.listFilesOfName(r.Fingerprint, found)
	}
}

func (t *Tree) listFilesOfName(f *testdelta.Fingerprint, file string) {
	if all := t.files().byName[path.Base(file)]; f != nil && len(all) > 1 {
		f.FilesOfName = all
	}
}
