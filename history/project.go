package history

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/history/internal/project"
	"github.com/testdelta/testdelta/internal/realpath"
)

// DefaultFolder is a checkout's own history. All its runs are one project's, unless they have different names.
const DefaultFolder = ".testdelta/history"

// Checkout is a clone of a repository, by which a [History] knows its project.
type Checkout interface {
	// Describe returns the commits and the Repository that a run of it would have, as package origin finds them.
	Describe(ctx context.Context) *testdelta.Run
	// Pulled returns the names of the files in the refs through which it shares a history.
	Pulled(ctx context.Context) []string
}

// isOwn reports whether a store is the default folder of the current folder, or of one in the same work tree.
func isOwn(store Store) bool {
	folder, ok := store.(Folder)
	path, _ := filepath.Abs(string(folder))
	owner, isDefault := strings.CutSuffix(path, filepath.FromSlash(DefaultFolder))
	if !ok || !isDefault {
		return false
	}
	owner, _ = realpath.Of(owner)
	here, err := realpath.Of(".")
	return err == nil && (owner == here || workTreeOf(here) != "" && workTreeOf(here) == workTreeOf(owner))
}

// workTreeOf returns the top of the git work tree around a folder, or nothing.
func workTreeOf(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// asker says whose project is meant: the run's, or the checkout's if run is nil.
func (h *History) asker(ctx context.Context, run *testdelta.Run) project.Asker {
	asker := project.Asker{Run: &testdelta.Run{}, Owner: h.own, Repository: run == nil && h.Checkout == nil && h.Project == ""}
	if run != nil {
		*asker.Run = *run
	}
	if h.Checkout != nil {
		asker.Pulled = sync.OnceValue(func() []string { return h.Checkout.Pulled(ctx) })
		if unmarked := len(asker.Run.Repository) == 0 && !asker.Run.Recorded.IsZero(); run == nil && !h.own || unmarked {
			here := h.Checkout.Describe(ctx)
			asker.Run.Repository, asker.Run.Ancestry = here.Repository, here.Ancestry
			asker.Run.Commit, asker.Run.Parents = cmp.Or(asker.Run.Commit, here.Commit), here.Parents
		}
	}
	asker.Run.Project = cmp.Or(asker.Run.Project, h.Project)
	return asker
}

// inProject is a store's runs as one project sees them.
type inProject struct {
	*project.View
	files *archive.Files
	all   archive.Index
}

func (h *History) withProject(ctx context.Context, asker project.Asker, read func(inProject) error) error {
	return h.archive.WithFiles(ctx, func(f *archive.Files) error {
		view, err := project.Of(ctx, h.archive, f, asker)
		if err != nil {
			return err
		}
		all, err := h.archive.Index(ctx, f, view.Access)
		if err != nil {
			return err
		}
		return read(inProject{view, f, all})
	})
}

// withIndex calls read with the entries of a run's project, or of the checkout's if run is nil.
func (h *History) withIndex(ctx context.Context, run *testdelta.Run, read func(archive.Index) error) error {
	return h.withProject(ctx, h.asker(ctx, run), func(p inProject) error { return read(p.all) })
}

// under leaves out the entries that are only read with a project, since they have a name and it has none, or the reverse.
func under(name string, x archive.Index) archive.Index {
	return x.Where(func(e archive.Entry) bool { return archive.Named(e.Project()) == (name != "") })
}

// OtherProjects returns the names of the projects in the store that the history leaves out. An unnamed one is the empty string.
func (h *History) OtherProjects(ctx context.Context) (names []string, err error) {
	err = h.withProject(ctx, h.asker(ctx, nil), func(p inProject) error {
		names = p.Others()
		return nil
	})
	return names, err
}

// OfRepository returns the store without the runs of other repositories than the Checkout's, to push from.
func (h *History) OfRepository(ctx context.Context) (Store, error) {
	asker := h.asker(ctx, nil)
	asker.Repository, asker.Run.Project = true, ""
	store := narrowed{Store: h.store, hidden: map[string]bool{}}
	err := h.withProject(ctx, asker, func(p inProject) error {
		for _, name := range p.files.Parts {
			store.hidden[string(name)] = p.Access(name).Hidden
		}
		return nil
	})
	return store, err
}
