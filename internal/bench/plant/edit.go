package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
)

// An edit is the whole new text of one file, and a line that describes it.
type edit struct{ file, text, what string }

// A site is a span of one line, and what to put there to plant a bug.
type site struct {
	src        *source
	start, end token.Pos
	with       string
}

// A source is a parsed Go file. Its name is relative to the module's root.
type source struct {
	name, text string
	tree       *ast.File
	lines      *token.File
}

func parse(name, text string) (*source, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return &source{name, text, tree, files.File(tree.Pos())}, nil
}

func (s *source) span(start, end token.Pos) string {
	return s.text[s.lines.Offset(start):s.lines.Offset(end)]
}

func (s site) edit() edit {
	src := s.src
	return edit{
		file: src.name,
		text: src.text[:src.lines.Offset(s.start)] + s.with + src.text[src.lines.Offset(s.end):],
		what: fmt.Sprintf("%s: %s => %s", src.lines.Position(s.start), src.span(s.start, s.end), s.with),
	}
}

// sites lists the one-line bugs that the file allows. Some will not compile.
func (s *source) sites() []site {
	swaps := map[string]string{
		"==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=", ">=": ">", "&&": "||", "||": "&&",
		"+": "-", "-": "+", "*": "/", "/": "*", "true": "false", "false": "true",
	}
	var sites []site
	add := func(start, end token.Pos, with string) {
		if with != "" && s.lines.Line(start) == s.lines.Line(end) {
			sites = append(sites, site{s, start, end, with})
		}
	}
	for node := range ast.Preorder(s.tree) {
		switch n := node.(type) {
		case *ast.IfStmt:
			add(n.Cond.Pos(), n.Cond.End(), "!("+s.span(n.Cond.Pos(), n.Cond.End())+")")
		case *ast.BinaryExpr:
			add(n.OpPos, n.OpPos+token.Pos(len(n.Op.String())), swaps[n.Op.String()])
		case *ast.Ident:
			add(n.Pos(), n.End(), swaps[n.Name])
		case *ast.BasicLit:
			if v, err := strconv.ParseInt(n.Value, 0, 32); err == nil {
				add(n.Pos(), n.End(), strconv.FormatInt(v+1, 10))
			}
		}
	}
	return sites
}

// shifted puts filler after the package clause, which moves every later line.
func (s *source) shifted(filler, what string) edit {
	e := site{s, s.tree.Name.End(), s.tree.Name.End(), filler}.edit()
	e.what = s.name + ": " + what
	return e
}

// renamed gives a new name to the first local that := declares, throughout its
// function. It reports false if there is none. The result may not compile.
func (s *source) renamed() (edit, bool) {
	for _, decl := range s.tree.Decls {
		local := firstLocal(decl)
		if _, ok := decl.(*ast.FuncDecl); !ok || local == "" {
			continue
		}
		var text strings.Builder
		done := s.tree.FileStart
		for node := range ast.Preorder(decl) {
			if id, ok := node.(*ast.Ident); ok && id.Name == local {
				text.WriteString(s.span(done, id.End()) + "Renamed")
				done = id.End()
			}
		}
		return edit{s.name, text.String() + s.span(done, s.tree.FileEnd), s.name + ": renamed " + local}, true
	}
	return edit{}, false
}

func firstLocal(decl ast.Decl) string {
	for node := range ast.Preorder(decl) {
		if n, ok := node.(*ast.AssignStmt); ok && n.Tok == token.DEFINE {
			if id, ok := n.Lhs[0].(*ast.Ident); ok && id.Name != "_" {
				return id.Name
			}
		}
	}
	return ""
}

// marked makes an edit of a Go file new to the build cache and to the test
// cache. A comment would not do: it leaves the object code as it was.
func (e edit) marked(n int64) edit {
	e.text += fmt.Sprintf("\nvar plantMark int64\n\nfunc init() { plantMark = %d }\n", n)
	return e
}
