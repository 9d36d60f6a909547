package allure

import (
	"cmp"
	"crypto/md5"
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
)

var dottedName = lazy.Regexp(`^[\pL\pN_$.]+\.[\pL_$][\pL\pN_$]*$`)

// SplitName divides an Allure fullName into a suite and a name for display:
// at the first "#" or ": ", or at the last dot of a name like pkg.Class.method.
func SplitName(fullName string) (suite, name string) {
	suite, name, _ = strings.Cut(fullName, "#")
	if strings.Contains(suite, ": ") {
		suite, name, _ = strings.Cut(fullName, ": ")
	}
	if suite != "" && name != "" && !strings.HasSuffix(suite, " ") {
		return suite, name
	}
	if dot := strings.LastIndexByte(fullName, '.'); dot > 0 && dottedName().MatchString(fullName) {
		return fullName[:dot], fullName[dot+1:]
	}
	return "", fullName
}

// noValue is what Allure hashes for a parameter whose value is not a string.
const noValue = "#___unknown_value___#"

type parameter struct {
	name, value      string
	shown            string // the value with secrets masked, if there are any
	excluded, secret bool
}

// identifying drops the parameters that are no part of a test's identity and
// sorts the others as Allure does, in locale order.
func (p *parser) identifying(params []parameter) []parameter {
	params = slices.DeleteFunc(params, func(q parameter) bool { return q.excluded || q.name == "" })
	if len(params) > 1 && p.collator == nil {
		p.collator = collate.New(language.English)
	}
	slices.SortStableFunc(params, func(a, b parameter) int {
		if c := p.collator.CompareString(a.name, b.name); c != 0 {
			return c
		}
		return p.collator.CompareString(a.value, b.value)
	})
	return params
}

// maskAddresses hides the object addresses in parameters, and reports whether there were any.
func maskAddresses(params []parameter) (found bool) {
	for i, q := range params {
		params[i].value = readtext.MaskAddresses(q.value)
		found = found || params[i].value != q.value
	}
	return found
}

// allureID returns the case name that a label gives a test, if any does.
func allureID(labels []testdelta.Label) string {
	for _, l := range labels {
		if (l.Name == "ALLURE_ID" || l.Name == "AS_ID") && l.Value != "" && l.Value != "-1" {
			return "ALLURE_ID=" + l.Value
		}
	}
	return ""
}

// suiteScope returns the scope that a test's labels give it, or "".
func suiteScope(labels []testdelta.Label) string {
	var suites []string
	for _, name := range []string{"parentSuite", "suite", "subSuite"} {
		if i := slices.IndexFunc(labels, func(l testdelta.Label) bool { return l.Name == name }); i >= 0 {
			suites = append(suites, readtext.Stable(labels[i].Value))
		}
	}
	return readtext.Scope(readtext.SuiteScope, strings.Join(suites, " > "))
}

// historyID is Allure's hash of a case and its identifying parameters.
func historyID(testCase string, params []parameter) string {
	if testCase == "" {
		return ""
	}
	pairs := make([]string, len(params))
	for i, q := range params {
		pairs[i] = q.name + ":" + q.value
	}
	caseSum, paramSum := md5.Sum([]byte(testCase)), md5.Sum([]byte(strings.Join(pairs, ",")))
	id := hex.AppendEncode(make([]byte, 0, 4*md5.Size+1), caseSum[:])
	return string(hex.AppendEncode(append(id, '.'), paramSum[:]))
}

// withParameters appends the parameters that may be shown to a name.
func withParameters(name string, params []parameter) string {
	var shown []string
	for _, q := range params {
		if !q.secret && q.value != noValue {
			shown = append(shown, q.name+"="+cmp.Or(q.shown, q.value))
		}
	}
	if shown == nil {
		return name
	}
	return name + " [" + strings.Join(shown, ", ") + "]"
}
