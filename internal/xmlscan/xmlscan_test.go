package xmlscan

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// outline lists the children of the root, with the start of their attributes and text.
func outline(r io.Reader) (string, error) {
	var b strings.Builder
	err := Scan(r, func(s *Scanner) {
		for range s.Children() {
			for name := range s.Children() {
				b.Write(name)
				for key, raw := range s.Attrs() {
					fmt.Fprintf(&b, " %s=%.5s", key, s.String(raw))
				}
				fmt.Fprintf(&b, "(%.5s)", s.Text(100, "log"))
			}
		}
	})
	return b.String(), err
}

func TestScan(t *testing.T) {
	const doc = `<?xml version="1.0"?><r><!-- <no/> --><x:A K='>' v="a & b"/><b>&lt;<log>no<i/></log><i><![CDATA[&]]></i></b></r>`
	for _, r := range []io.Reader{strings.NewReader(doc), iotest.OneByteReader(strings.NewReader(doc))} {
		if got, err := outline(r); err != nil || got != "a k=> v=a & b()b(<&)" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestLongTokens(t *testing.T) {
	for size := window - 30; size < window+3; size++ {
		for _, n := range []int{size, size + window} {
			long := strings.Repeat("x", n)
			doc := "<r><!--" + long + "--><a k='" + long + "' l='1'/><b>" + long + "</b><c><![CDATA[" + long + "]]></c></r>"
			if got, err := outline(strings.NewReader(doc)); err != nil || got != "a k=xxxxx l=1()b(xxxxx)c(xxxxx)" {
				t.Fatalf("%d bytes: got %q, %v", n, got, err)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for doc, want := range map[string]string{
		"<r>\n<a></b></r>":                `line 2: "</b>" does not close "<a>"`,
		"<r/></r>":                        "closes nothing",
		"<r><a k=1/></r>":                 "no quoted value",
		"<r/><r":                          "cut short",
		strings.Repeat("<a>", MaxDepth+1): "limit of 256",
		"<r><![CDATA[" + strings.Repeat("\n", 999_999) + "]]><a": "line 1000000: the XML is cut short",
	} {
		if _, err := outline(strings.NewReader(doc)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", doc, err, want)
		}
	}
}

func TestRoot(t *testing.T) {
	for head, want := range map[string]string{
		"\n<?xml?><!-- a > b --><!DOCTYPE r [<!ENTITY a 'b'>]><n:Root a": "root", "<r/>": "r", "<roo": "", "<!-- <r>": "", "{}": "",
	} {
		if got := Root([]byte(head)); got != want {
			t.Errorf("Root(%q) = %q, want %q", head, got, want)
		}
	}
}

func TestLineEnds(t *testing.T) {
	for _, text := range []string{"a\rb\r\nc", "<![CDATA[a\rb\r\nc]]>", "a&#13;b&#13;\nc", "a\rb&NewLine;c"} {
		if got, err := outline(strings.NewReader("<r><t>" + text + "</t></r>")); err != nil || got != "t(a\nb\nc)" {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
