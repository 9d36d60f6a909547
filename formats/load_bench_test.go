package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/formats"
)

// BenchmarkLoadGreen loads 200,000 passes, in the ways that runners name them.
// A format takes the suite's number and then the test's.
func BenchmarkLoadGreen(b *testing.B) {
	for _, c := range []struct{ runner, suite, test string }{
		{"surefire", `name="com.example.shop.Cart%dTest"`, `classname="com.example.shop.Cart%dTest" name="addsItem%d"`},
		{"jest", `name="cart %d"`, `classname="cart %[1]d adds item %[2]d" name="cart %[1]d adds item %[2]d"`},
		{"jest-files", `name="cart %d"`, `classname="cart %[1]d adds item %[2]d" name="cart %[1]d adds item %[2]d" file="src/cart%[1]d.test.js"`},
		{"mocha", `name="cart %[1]d" file="/ci/test/cart%[1]d.js"`, `classname="adds item %[2]d" name="shop cart %[1]d adds item %[2]d"`},
	} {
		b.Run(c.runner, func(b *testing.B) {
			var report strings.Builder
			for suite := range 4000 {
				fmt.Fprintf(&report, "<testsuite "+c.suite+">\n", suite)
				for test := range 50 {
					fmt.Fprintf(&report, "<testcase "+c.test+" time=\"0.012\"/>\n", suite, test)
				}
				report.WriteString("</testsuite>\n")
			}
			path := filepath.Join(b.TempDir(), "junit.xml")
			if err := os.WriteFile(path, []byte("<testsuites>"+report.String()+"</testsuites>"), 0o600); err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := (formats.Loader{}).Load(b.Context(), path); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
