package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"strings"

	"github.com/testdelta/testdelta/internal/words"
)

// assets are the templates, styles and scripts. A page holds all the styles as one, and all the
// scripts as one, in the order of their names.
//
//go:embed page
var assets embed.FS

func parseTemplates() (*template.Template, error) {
	style, err := joinAssets("page/*.css")
	if err != nil {
		return nil, err
	}
	script, err := joinAssets("page/*.js")
	if err != nil {
		return nil, err
	}
	script = "\"use strict\";\n" + script
	return template.New("page").Funcs(template.FuncMap{
		"line": pageLine, "spans": cleanSpans, "count": words.Count, "number": withCommas,
		"text":  func(s string) string { return pageText(s, pageMessageBytes) },
		"json":  func(lines []string) (string, error) { text, err := json.Marshal(lines); return string(text), err },
		"style": func() template.CSS { return template.CSS(style) },
		"code":  func() template.JS { return template.JS(script) },
		"policy": func() string {
			return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
				policyHash(style), policyHash(script))
		},
	}).ParseFS(assets, "page/*.tmpl")
}

func joinAssets(pattern string) (string, error) {
	names, err := fs.Glob(assets, pattern)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	for _, name := range names {
		text, err := assets.ReadFile(name)
		if err != nil {
			return "", err
		}
		all.Write(text)
	}
	// A browser hashes the text with line feeds, whatever line ends git checked out.
	return strings.ReplaceAll(all.String(), "\r", ""), nil
}

func policyHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
