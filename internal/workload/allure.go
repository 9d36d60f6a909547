package workload

import (
	"crypto/md5"
	"fmt"
	"strings"

	"github.com/testdelta/testdelta"
)

// allure returns the i-th result as allure-jest writes it. One test in ten has a step and a parameter.
func allure(i int, r testdelta.Result) []byte {
	hash := func(text string) string { return fmt.Sprintf("%x", md5.Sum([]byte(text))) }
	var (
		path       = strings.Split(strings.TrimPrefix(r.Suite, "com.example.shop."), ".")
		file, top  = "test/" + strings.Join(path, "/") + ".jest.js", path[len(path)-1]
		fullName   = fmt.Sprintf("shop:%s#%s %s", file, top, r.Name)
		start      = 1_700_000_000_000 + int64(i)
		stop       = start + r.Duration.Milliseconds()
		details    string
		step, size string
	)
	if r.Status.Red() {
		trace := fmt.Sprintf("Error: %s\n    at Object.toBe (/project/%s:%d:47)", r.Message, file, 20+i%400) +
			strings.Repeat("\n    at callAsyncCircusFn (/project/node_modules/jest-circus/build/utils.js:231:10)", 12)
		details = fmt.Sprintf(`"message":%q,"trace":%q`, r.Message, trace)
	}
	if i%10 == 3 {
		size = `{"name":"size","value":"1"},{"name":"requestId","value":"req-1","excluded":true}`
		step = fmt.Sprintf(`{"status":"passed","statusDetails":{},"stage":"finished","steps":[],"attachments":[],"parameters":[],`+
			`"start":%d,"name":"check size","stop":%d}`, start, stop)
	}
	b := fmt.Appendf(nil, `{"uuid":%q,"name":%q,"historyId":"%s:%s","status":%q,"statusDetails":{%s},"stage":"finished",`,
		guid(i), r.Name, hash(fullName), hash(size), word(r, "passed", "failed", "broken", "skipped"), details)
	b = fmt.Appendf(b, `"steps":[%s],"attachments":[],"parameters":[%s],"labels":[{"name":"language","value":"javascript"},`+
		`{"name":"framework","value":"jest"},{"name":"package","value":"shop.%s"},{"name":"_fallbackTestCaseId","value":%q},`+
		`{"name":"host","value":"ci-host"},{"name":"thread","value":"1"},{"name":"parentSuite","value":%q}],"links":[],`,
		step, size, strings.ReplaceAll(file, "/", "."), hash(file+r.Name), top)
	return fmt.Appendf(b, `"start":%d,"fullName":%q,"titlePath":["shop","%s",%q],"testCaseId":%q,"stop":%d}`,
		start, fullName, strings.ReplaceAll(file, "/", `","`), top, hash(fullName), stop)
}
