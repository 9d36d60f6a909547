package affected

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
)

// climb marks, among the things seen, a relative path that leaves its folder.
const climb = "a path with .."

// visitor looks through files for signs. Test code is held to strict rules, under which anything
// unexplained reaches everywhere; product code has many innocent uses for the same words.
type visitor struct {
	*reach
	strict  bool
	file    string
	imports map[string]string // the last element of each import path, by its name in the file
	seen    map[string]bool   // functions as "os.Getwd", quoted literals, and climb
}

func (v *visitor) anywhere(what string) {
	if v.anything.what == "" {
		v.anything = sign{what, v.file}
	}
}

func (v *visitor) saw(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return v.seen[name] })
}

// conclude weighs the signs that mean something only together.
func (v *visitor) conclude() {
	parent := v.saw("filepath.Dir", "path.Dir", "filepath.Split", "path.Split")
	caller := v.saw("runtime.Caller", "runtime.Callers")
	runs := v.saw("exec.Command", "exec.CommandContext", "exec.Cmd", "os.StartProcess")
	here := v.saw("os.Getwd", "filepath.Abs")
	switch {
	case caller && (v.strict || parent || v.saw(climb)):
		v.anywhere("runtime.Caller")
	case runs && (v.strict || v.saw(`"go"`)):
		v.anywhere("a command")
	case v.saw(`"go.mod"`, `"go.work"`, `"GOMOD"`):
		v.anywhere("a search for the module's root")
	case v.saw("build.Import", "build.ImportDir", "build.Default", "importer.ForCompiler", "importer.Default", "testscript.Run"):
		v.anywhere("a package loader")
	case v.strict && v.saw(`"PWD"`, `"GITHUB_WORKSPACE"`, `"CI_PROJECT_DIR"`):
		v.anywhere("a folder from the environment")
	case v.strict && (here && parent || v.saw("Chdir") && v.saw(climb)):
		v.anywhere("a walk up from the working folder")
	case v.saw("os.Getwd") && v.strict:
		v.paths["."] = sign{"os.Getwd", v.file}
	case here && parent:
		v.data = sign{"a walk up from the working folder", v.file}
	}
}

func (v *visitor) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.ImportSpec:
		imported, _ := literal(n.Path)
		if n.Name != nil {
			v.imports[n.Name.Name] = path.Base(imported)
			if n.Name.Name == "." && slices.Contains([]string{"os", "os/exec", "runtime", "path/filepath"}, imported) {
				v.anywhere("a dot import of " + imported)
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
			v.besideLiterals(n.X, n.Y)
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

// call handles the calls that say what their literals are for, and reports whether it left the
// arguments to be visited.
func (v *visitor) call(call *ast.CallExpr) bool {
	name := v.function(call.Fun)
	switch name {
	case "strings.Contains", "strings.HasPrefix", "strings.HasSuffix", "strings.Index", "strings.Count":
		v.besideLiterals(call.Args...)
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
			if text, ok := literal(arg); ok && climbs(text) {
				v.anywhere(climb)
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

// besideLiterals visits all but the literals, which are only compared.
func (v *visitor) besideLiterals(exprs ...ast.Expr) {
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
