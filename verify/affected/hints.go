package affected

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
)

// dotDot is the key in visitor.seen for a relative path that leaves its folder.
const dotDot = "a path with .."

// visitor looks through files for hints. Test code gets strict rules: what cannot be explained
// may read any file. Other code has many harmless uses for the same calls and strings.
type visitor struct {
	*reads
	strict  bool
	file    string
	imports map[string]string // the last element of each import path, by its name in the file
	seen    map[string]bool   // functions as "os.Getwd", quoted literals, and dotDot
}

func (v *visitor) readsAnything(what string) {
	if v.anything.what == "" {
		v.anything = hint{what, v.file}
	}
}

func (v *visitor) saw(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return v.seen[name] })
}

// combineHints applies the hints that mean something only together, such as os.Getwd with
// filepath.Dir.
func (v *visitor) combineHints() {
	parent := v.saw("filepath.Dir", "path.Dir", "filepath.Split", "path.Split")
	caller := v.saw("runtime.Caller", "runtime.Callers")
	runs := v.saw("exec.Command", "exec.CommandContext", "exec.Cmd", "os.StartProcess")
	here := v.saw("os.Getwd", "filepath.Abs")
	switch {
	case caller && (v.strict || parent || v.saw(dotDot)):
		v.readsAnything("runtime.Caller")
	case runs && (v.strict || v.saw(`"go"`)):
		v.readsAnything("a command")
	case v.saw(`"go.mod"`, `"go.work"`, `"GOMOD"`):
		v.readsAnything("a search for the module's root")
	case v.saw("build.Import", "build.ImportDir", "build.Default", "importer.ForCompiler", "importer.Default", "testscript.Run"):
		v.readsAnything("a package loader")
	case v.strict && v.saw(`"PWD"`, `"GITHUB_WORKSPACE"`, `"CI_PROJECT_DIR"`):
		v.readsAnything("a folder from the environment")
	case v.strict && (here && parent || v.saw("Chdir") && v.saw(dotDot)):
		v.readsAnything("a walk up from the working folder")
	case v.saw("os.Getwd") && v.strict:
		v.paths["."] = hint{"os.Getwd", v.file}
	case here && parent:
		v.data = hint{"a walk up from the working folder", v.file}
	}
}

func (v *visitor) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.ImportSpec:
		imported, _ := literal(n.Path)
		if n.Name != nil {
			v.imports[n.Name.Name] = path.Base(imported)
			if n.Name.Name == "." && slices.Contains([]string{"os", "os/exec", "runtime", "path/filepath"}, imported) {
				v.readsAnything("a dot import of " + imported)
			}
		}
		return false
	case *ast.SelectorExpr:
		v.seen[v.function(n)] = true
		if n.Sel.Name == "Chdir" {
			v.seen["Chdir"] = true
		}
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			v.visitComparison(n.X, n.Y)
			return false
		}
		if text, ok := literal(n); ok {
			v.text(text, false)
			return false
		}
	case *ast.CallExpr:
		return v.call(n)
	case *ast.BasicLit:
		if text, ok := literal(n); ok {
			v.text(text, false)
		}
	}
	return true
}

// call handles the calls that show whether their literals are paths. It reports whether the
// arguments still need a visit.
func (v *visitor) call(call *ast.CallExpr) bool {
	name := v.function(call.Fun)
	switch name {
	case "strings.Contains", "strings.HasPrefix", "strings.HasSuffix", "strings.Index", "strings.Count":
		v.visitComparison(call.Args...)
		return false
	case "filepath.Join", "path.Join":
		v.seen[name] = true
		var parts []string
		rest := call.Args
		for ; len(rest) > 0; rest = rest[1:] {
			part, ok := literal(rest[0])
			if !ok {
				break
			}
			parts = append(parts, part)
		}
		if len(parts) > 0 {
			v.text(path.Join(parts...), true)
		}
		for _, arg := range rest {
			if text, ok := literal(arg); ok && hasDotDot(text) {
				v.readsAnything(dotDot)
			}
			ast.Inspect(arg, v.visit)
		}
		return false
	case "os.Open", "os.ReadDir", "os.DirFS", "os.OpenRoot", "os.Chdir",
		"filepath.Abs", "filepath.Walk", "filepath.WalkDir", "filepath.Glob":
		if len(call.Args) > 0 {
			if text, ok := literal(call.Args[0]); ok {
				v.text(text, true)
			}
		}
	}
	return true
}

// visitComparison visits the operands of a comparison. A literal that is only compared is not
// taken for a path.
func (v *visitor) visitComparison(exprs ...ast.Expr) {
	for _, e := range exprs {
		if text, ok := literal(e); !ok {
			ast.Inspect(e, v.visit)
		} else {
			v.seen[strconv.Quote(text)] = true
		}
	}
}

// function returns the name of a package's member as "os.Open", whatever the import is called.
func (v *visitor) function(e ast.Expr) string {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		if x, ok := selector.X.(*ast.Ident); ok {
			if name, renamed := v.imports[x.Name]; renamed {
				return name + "." + selector.Sel.Name
			}
			return x.Name + "." + selector.Sel.Name
		}
	}
	return ""
}
