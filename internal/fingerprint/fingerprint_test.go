package fingerprint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

func saying(message string) *testdelta.Failure { return &testdelta.Failure{Message: message} }

func prints(messages ...string) (all []*fingerprint.Print) {
	for _, message := range messages {
		all = append(all, fingerprint.Of(saying(message)))
	}
	return all
}

func TestWhatIsVolatileAndWhatIsAValue(t *testing.T) {
	for want, texts := range map[string][]string{
		"same": {
			"dial «127.0.0.1:40001¦10.0.255.7:80»: refused", "on ip-«10-0-0-1¦10-0-12-200».internal", "dial [«::1¦fe80::a»]:«80¦4000»",
			"db.example:«5432¦41234»", "localhost:«5432¦41234»", "http://db:«5432¦41234»/x", "listen :«8080¦41234»", ":«8080¦41234»", "[::]:«8080¦41234»",
			"Port «80¦41234»", "pid=«7¦812»", "pool thread-«1¦12»", "id=«123456789¦987654321»",
			"id «abcdefab-1234-abcd-abcd-0123456789ab¦01234567-abcd-4321-9999-abcdefabcdef» lost",
			"commit «9f2c1ab¦abcdef0»", "hash «abcdefabcdef¦fedcbafedcba»", "key «xx1yyy22¦z33qqqq4»", "pod web-«xwkdz¦9sg4t» died", "pod_«bcdfghjk¦xzxzxzxz»",
			"job-«a1aaa¦o22oo»", "at «0x5a3b20¦0xc000012345»", "got «0x123456789¦0x987654321»", "f()+«0x44¦0x1b»", "Cart@«6d06d¦12345678»",
			"at «1400000001¦1900000001.25»", "at «1700000000000¦1700000000000123»", "at «1700000000123456789¦1700000001»",
			"«2026-03-01¦2027/11/30» late", "«03/01/2026¦2026-03-01-120001» late", "«2026-03-01T10:00Z¦2026-03-01T10:00:01,5+01:00» late",
			"«9:00:01 AM¦23:59:59.123 -0700» late", "at «10:00:01¦11:00:01»: late", "«Mon, 3 Feb 2026 10:00:01¦Sat, 14 Mar 2026 09:59:59» late", "«Feb 3¦Dec 24» late",
			"after «1m2.5s¦900ms»", "after «30 ms¦5 Seconds»", "after «12µs¦1h»",
			"no /tmp/«tmpabc_de¦pytest-of-ci»/state", "no /tmp/«abc¦def»", "no /tmp/x/«tmpabc¦tmpdef»", `no C:\Users\«a¦b»\Temp\«x1¦y2»`, "no /home/«a¦b»/tmp/«x1¦y2»",
			"no «/home/runner/work/shop¦/Users/me/src»/data/a.json", `no «C:\a\b¦D:\c»\data\a.json`, "in cart.go:«12:3¦1400:15»", "in /tmp/«a1¦b2»/Cart.java:«3¦4» too",
			"at «10:00:01¦10:00:01.1.11:00:00»", "at «2026-03-01 10:00:01¦2026-03-01»", "«Feb 3 2026¦Feb 3»", "Mon, 03 Feb «2026¦2027»", "Feb 3 «9¦10»:00:01",
			"no /tmp/x/«¦1»", "no /tmp//«a¦b»", "no /home/«tmp¦a/tmp»/x1", "x@«abcde¦12345»", "in .go:«3¦4»", "x«¦\n|  ^»",
			"assert '«fa7af1aa-424...-a2ba15dc13da¦11234567-f36...-02690a910fbd»' == 'a'", "{'id': '«5adc8...3175¦4d1c1...ee0a»'}", "to be '«13f0489e-6655-4e4b-b12f-¦a3f0489e-1655-4e4b-912f-»…'",
			`s"2026-03-01 10:00:01.5 +0000 UTC m=+«0.002234005¦1.5»"`, "x\n-«13f0489e-6655-4e4b-b12f-86e057d558f7¦a3f0489e-6655-4e4b-b12f-86e057d558f8»",
			"+ 10:00:0«1¦2»\n?   «^¦  ^^ -»",
			"But was: x\n-----«¦---»^", "took «PT7.722S¦PT1M3S»", "at <«1/4/2027 6:00:33¦12/6/2027 3:00:48» PM>", "on «1/14/2027¦11/14/2027»",
			"got«  ¦\t»3", "«¦\n\n»got 3«\r¦»\nwant 4", "«Failed¦»", "x\ngoroutine «7 [running]:\na.f()¦9 [select]:\nb.g()»\n\ny",
			"x\n\n\"«main¦worker»\" prio=5\n\njava.lang.Thread.State: «NEW¦BLOCKED»\n\n - locked «a¦b»", "x\n\"«a¦b»\" Id=3 RUNNABLE\n- «a¦b»",
			"x\nat «a.B.c(B.java:3)¦a.D.<init>(Native Method)»", "x\nat «/a/b.js:3:1¦/a/c.js:4:1»", "x\n❯ «f a.ts:3:1¦b.ts:4:1»", "x\n«a.go:3¦b.go:4»",
			"the deployment of the shop did not «become ready be¦come up at alll»...«ause it waited¦nd still waits» for the database of the till to start",
		},
		"changed": {
			"got «-3.5¦3.5»", "got «1e-5¦1e-6»", "got «1.2.3¦1.2.4»", "got «0x1f¦0x2f»", "got «0x12345678¦0x12345679»", "got «[1, 2]¦[1, 2, 3]»", "got «1 2¦2 1»",
			"got «1e-5¦3»", "got «1E+15¦3» rows", "got «3¦4» s3 buckets", "got «1.5¦3»", "got «3¦4».", "got «3¦4»e+", "got «3¦4»<", "@«12345¦12346»", "a @«12345¦12346»",
			"a«5¦6»s", "Feb Mon «3¦4»", "Monday Feb «12345¦12346»", "x < «3¦4» and y > 2", "it's «3¦4» of the users' rows", "lib'«3¦4» of the users' rows", "a'«3 ¦4 »x'",
			"no /tmp/x1 got «3¦4»", `"a"s «3¦4» "b"`,
			"got «<3>¦4»", `got «"3"¦"4"»`, "got «1234567¦1234568»", "got «1300000001¦1300000002»", "got «2400000001¦2400000002»", "got «14000000001¦14000000002»",
			"{Total:«1999¦2999»}", `{"total":«1999¦2999»}`, "a.b:«199¦299»", "a.b:«199999¦299999»", "a.b:«1999¦2999»x", "id «12345678¦12345679»", "«5¦6» m", "report «5¦6»",
			"«1:2:3¦1:2:4»", "«100¦200»:10", "1.2.3.«4000¦5000»", "[1:«2¦3»]:80", "[::«1¦2»]", "user«1¦2»", "me@«1234¦1235»", "Mon «3¦4»", "Dec «12345¦12346»",
		},
		"other": {
			"got '«12345...6789¦12345...6780»'", "got '«added...faded¦faded...added»'", "got '«a1...b2¦a1...b3»'", "got '«face1...deadly¦face2...deadly»'",
			"id «abcdefab-1234-abcd-abcd-0123456789ab¦00000000-0000-0000-0000-000000000000»", "at «2026-03-01¦0001-01-01» 00:00:00", "no PT5«X¦Y»", "no PT5S«a¦b»",
			"x\n? «a¦b»", "waiting for «cart¦till»", "«got 3, want 4¦nil map»", "no /tmp/x/«state¦lock»", "no «HTTPClient¦XMLStream»", "«May¦Mar» not be empty",
			"no /home/a/«data¦conf»/a.json", "no /srv/«a¦b»/data/a.json", "GET /v1/home/«a¦b»/c/d", "«facade¦decade»", "«abcdefabcde¦abcdefabcdf»", "«abc123¦abd123»",
			"«utf8to¦utf8at»x", "web-«cart1¦till1»", "«xwkdz¦xwkdb»", "me@«abcdex¦abcdfx»", "got «3¦null»", "got «3¦3s»",
			`got "«a b¦ab»"`, "got '«row 1¦row 2»'", "got b'«a¦b»'", "got <«a¦b»>", "got `«a¦b»`", `got "«a¦b»`, "got «完了¦失敗»",
			"got «1/2¦1-2»", "got «3.¦3»", "got «3.x¦3x»", "got «1x-5¦1»", "got «1e*5¦1»", "got «1e+x¦1x»", `got «""¦3»`, `got «"3 rows"¦"4 rows"»`, "b'row «1¦2»'", "got b'row «1¦2»'",
			"got 'it's row «1¦2»'", `"row «1¦2»"s`, "goroutine «leaked¦stalled»", "in [«a¦b»]:", "x\n| «a¦b»", "x\n«a¦b» | ^",
			"x«¦\nx»", "«x¦»", "«¦x»", "x\nat «noon¦dusk» (UTC)", "x\nat least a.«b¦c»(d)", "x\nFile \"«a¦b»\" is gone", "x\n❯ «a¦b»", "x\nno «a¦b».go:3",
			"\"main\" prio=5\n- locked\n\nthen «a¦b»", "\"main\" prio=5\nCaused by: «a¦b»", "goroutine 7 [running]:\na.f()\n\nthen «a¦b»",
			"the deployment of the shop did not «become ready be¦come up at alll»...cause",
			"«the¦our» deployment of the shop did not become ready be...ause it waited for the database of the till to start",
			"the deployment of the shop did not become ready be...ause it waited for the database of the till to «start¦pause»",
			"the deployment of the shop gave an answer of «'aaa¦'bbb»...cause' when it waited for the database of the till",
		},
	} {
		for _, text := range texts {
			if got := relation(saying(choice.ReplaceAllString(text, "$2")), saying(choice.ReplaceAllString(text, "$1"))); got != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

func TestALineThatWasCutInTheMiddle(t *testing.T) {
	const head, tail = "the deployment of the shop did ", " the till to start"
	for _, c := range []struct{ was, now, want string }{
		{head + "not become ready be...ause it waited for the database of" + tail, head + "not come up in the'...eel that it was given for that of" + tail, "same"},
		{"the " + strings.Repeat("a", 50) + "...ause it waited for the database of" + tail, "the " + strings.Repeat("b", 50) + "...ause it waited for the database of" + tail, "same"},
		{"a b c d e " + strings.Repeat("x", 42) + " z...ause it waited for the database of" + tail, "a b c d e " + strings.Repeat("y", 42) + " z...ause it waited for the database of" + tail, "other"},
		{head + "not become ready bee... use it waited for the database of" + tail, head + "yet become ready bee... use it waited for the database of" + tail, "other"},
	} {
		if got := relation(saying(c.now), saying(c.was)); got != c.want {
			t.Errorf("%q: got %s", c.now, got)
		}
	}
}

func TestQuotedSourceIsLeftOutNearThePlace(t *testing.T) {
	for line, want := range map[int]string{6: "other", 7: "same", 13: "same", 14: "other"} {
		quoting := func(source string) *testdelta.Failure {
			return &testdelta.Failure{Message: fmt.Sprintf("x\n%d | %s", line, source), Fingerprint: &testdelta.Fingerprint{Places: []testdelta.Place{{Line: 10}}}}
		}
		if got := relation(quoting("f()"), quoting("g()")); got != want {
			t.Errorf("line %d: got %s", line, got)
		}
	}
}

func TestOwnWords(t *testing.T) {
	for message, want := range map[string]bool{
		"shop.TaxError: expected true": false, "shop.TaxException": false, "Boom: expected true": false, "failed at cart.js:3": false, "toBeAZero": false,
		"the cart is empty:": true, "thread 'a' has no tax": true, "a.go:3: no tax\na.go:4: no cash": true, "a.go:3: failed\na.go:4: no cash": false,
	} {
		if got := fingerprint.Of(&testdelta.Failure{Message: message, Fingerprint: &testdelta.Fingerprint{Kind: "Boom"}}).HasOwnWords(); got != want {
			t.Errorf("%q: got %t", message, got)
		}
	}
}

func TestAnOwnerlessFailureIsComparedWholeUnlessItHasAKind(t *testing.T) {
	for kind, want := range map[string]string{"": "other", "panic": "changed"} {
		of := func(message string) *testdelta.Failure {
			return &testdelta.Failure{Message: message, Ownerless: true, Fingerprint: &testdelta.Fingerprint{Kind: kind}}
		}
		if got := relation(of("want 3"), of("want 4")); got != want {
			t.Errorf("kind %q: got %s", kind, got)
		}
	}
}

func TestIdentical(t *testing.T) {
	all := []*testdelta.Failure{{Message: "x"}, {Message: "y"}, {Message: "x", Ownerless: true}}
	for _, f := range []testdelta.Fingerprint{{Kind: "A"}, {Lines: "y"}, {Hashes: "\x00"}, {Places: []testdelta.Place{{Line: 1}}}} {
		all = append(all, &testdelta.Failure{Message: "x", Fingerprint: &f})
	}
	for _, a := range all {
		for _, b := range all {
			if fingerprint.Identical(a, b) != (a == b) {
				t.Errorf("%+v and %+v", a, b)
			}
		}
	}
}

func TestWhatNamesTheWorldOutsideATest(t *testing.T) {
	for message, want := range map[string]bool{
		"dial :8080": true, "after 3s": true, "got 3": false, "2026/03/01 10:00:01 got 3": false, "got 0xc000012345 and Cart@6d06d69c": false,
	} {
		long := stored(saying(message + strings.Repeat("\nx", 9)))
		if got := prints(message)[0].HasVolatile(); got != want || fingerprint.Of(long).HasVolatile() != want {
			t.Errorf("%q: got %t", message, got)
		}
	}
}

func TestUnseen(t *testing.T) {
	for _, c := range []struct {
		flakes    []string
		now, want string
	}{
		{[]string{"got 1", "got 2", "got 2"}, "got 1", ""},
		{[]string{"got 1", "got 2", "got 2"}, "got 9", "another value: got 9"},
		{[]string{"got 1", "got 2", "got 3"}, "got 9", ""},
		{[]string{"1 of 5", "2 of 5", "3 of 5"}, "9 of 6", "another value: 9 of 6"},
		{[]string{`"a 1"`, `"a 2"`, `"a 3"`}, `"a 9"`, ""},
		{[]string{`"a 1"`, `"a 2"`, `"a 3"`}, `"b 1"`, `another value: "b 1"`},
		{[]string{`"a"`, `'b'`, "`c`"}, `"it's \"d\""`, ""},
		{[]string{`'a' x`, `'b' x`, `'c' x`}, `'d' x`, ""},
		{[]string{"<a>", "<b<c>>", "<d -> e>"}, "<f => g>", ""},
		{[]string{"it's a", "it's a"}, "it's a", ""},
		{[]string{"got 1", "got 1\ngot 2"}, "got 2\ngot 1", ""},
		{[]string{"got 1", "got 2"}, "got 1\ngot 2", "a line more: got 2"},
		{[]string{"got 1\ngot 2\ngot 3", "got 4"}, "got 9", "another value: got 9"},
		{[]string{"got 1", "got 2", "got 1\ngot 2"}, "got 9", "another value: got 9"},
		{[]string{"got 1", "got 1\ngot 2\ngot 3", "got 1\ngot 4"}, "got 1\ngot 9", "another value: got 9"},
		{[]string{"x 1\nx 50", "x 2\nx 50", "x 3\nx 50"}, "x 9\nx 50", ""},
		{[]string{"x 1\nx 50", "x 2\nx 50", "x 3\nx 50"}, "x 1\nx 60", "another value: x 60"},
	} {
		if got := prints(c.now)[0].Unseen(prints(c.flakes...)); got != c.want {
			t.Errorf("%q after %q: got %q, want %q", c.now, c.flakes, got, c.want)
		}
	}
}

func TestAStringMayDifferWhereItHas(t *testing.T) {
	for _, c := range []struct {
		runs []string // newest first
		same bool
	}{
		{[]string{`"c" of "x"`, `"b" of "x"`, `"a" of "x"`}, true},
		{[]string{`"c" of "y"`, `"b" of "x"`, `"a" of "x"`}, false},
		{[]string{`"c" of 3`, `"b" of 2`, `"b" of 1`}, false},
		{[]string{`"c"`, `"b"`, `no tax`, `"a"`}, false},
		{[]string{"\"c\"\n\"x\"", "\"b\"\n\"x\"", "\"a\"\n\"x\""}, true},
		{[]string{"\"c\"\n\"y\"", "\"b\"\n\"x\"", "\"a\"\n\"x\""}, false},
		{[]string{`"c"`, `"b"`, "\"a\"\n\"b\""}, false},
		{[]string{`"c"`, "\"a\"\n\"b\"", `"b"`}, false},
	} {
		all := prints(c.runs...)
		if got := all[0].Continues(all[1], slices.Values(all[2:])); (got.Differs == "") != c.same {
			t.Errorf("%q: %+v", c.runs, got)
		}
	}
}

func TestPlaces(t *testing.T) {
	type places = []testdelta.Place
	at := func(function string, line int, text, above uint32) testdelta.Place {
		return testdelta.Place{File: "src/cart.js", Function: function, Line: line, Text: text, Above: above}
	}
	const stock, own = "expected true", "no tax"
	for _, c := range []struct {
		about, message string
		was, now       places
		same           bool
	}{
		{"another folder", stock, places{at("", 7, 0, 0)}, places{{File: `C:\x\cart.js`, Line: 7}}, true},
		{"another file", own, places{at("", 7, 0, 0)}, places{{File: "till.js", Line: 7}}, false},
		{"another function", own, places{at("f", 7, 0, 0)}, places{at("g", 7, 0, 0)}, false},
		{"a function that only one names", stock, places{at("f", 7, 0, 0), at("", 9, 0, 0)}, places{at("", 7, 0, 0), at("g", 9, 0, 0)}, true},
		{"moved, with words of its own", own, places{at("f", 7, 0, 0)}, places{at("f", 9, 0, 0)}, true},
		{"moved, with words in another script", "税がない", places{at("f", 7, 0, 0)}, places{at("f", 9, 0, 0)}, true},
		{"moved, with its own numbers", "got 503", places{at("f", 7, 0, 0)}, places{at("f", 9, 0, 0)}, true},
		{"moved, with common numbers", "got 0, want 1", places{at("f", 7, 0, 0)}, places{at("f", 9, 0, 0)}, false},
		{"moved, with stock words run together", "toBeTruthy ✗", places{at("f", 7, 0, 0)}, places{at("f", 9, 0, 0)}, false},
		{"moved, with a word of its own among them", "toBePaid", places{at("f", 7, 0, 0)}, places{at("f", 9, 0, 0)}, true},
		{"moved, with the source only then", stock, places{at("f", 7, 5, 0)}, places{at("f", 9, 0, 0)}, false},
		{"the source only now", stock, places{at("f", 7, 0, 0)}, places{at("f", 7, 5, 0)}, true},
		{"the source only then", stock, places{at("f", 7, 5, 0)}, places{at("f", 7, 0, 0)}, true},
		{"another text", own, places{at("f", 7, 5, 0)}, places{at("f", 7, 6, 0)}, false},
		{"a repeated text, moved", stock, places{at("f", 7, 5, 1)}, places{at("f", 9, 5, 1)}, true},
		{"another of a repeated text", stock, places{at("f", 7, 5, 1)}, places{at("f", 9, 5, 2)}, false},
		{"a copy of the text", stock, places{at("f", 7, 5, 0)}, places{at("f", 9, 5, 2)}, false},
		{"its copy was deleted", stock, places{at("f", 7, 5, 1)}, places{at("f", 9, 5, 0)}, true},
		{"the line above was edited", stock, places{at("f", 7, 5, 1)}, places{at("f", 7, 5, 2)}, true},
		{"a place is new", stock, nil, places{at("f", 7, 0, 0)}, false},
		{"a place is gone", stock, places{at("f", 7, 0, 0)}, nil, false},
		{"a place is new, with words of its own", own, nil, places{at("f", 7, 0, 0)}, true},
		{"a helper's caller moved", stock, places{at("h", 3, 0, 0), at("f", 7, 0, 0)}, places{at("h", 3, 0, 0), at("f", 9, 0, 0)}, true},
		{"a helper's other caller", stock, places{at("h", 3, 4, 0), at("f", 7, 5, 1)}, places{at("h", 3, 4, 0), at("f", 9, 5, 2)}, false},
		{"its caller moved, with the source only now", stock, places{at("h", 3, 4, 0), at("f", 7, 0, 0)}, places{at("h", 3, 4, 0), at("f", 9, 5, 0)}, true},
		{"a second line moved", stock, places{at("", 3, 0, 0), at("", 7, 0, 0)}, places{at("", 3, 0, 0), at("", 9, 0, 0)}, false},
	} {
		with := func(p places) *testdelta.Failure {
			return &testdelta.Failure{Message: c.message, Fingerprint: &testdelta.Fingerprint{Places: p}}
		}
		if got := relation(with(c.now), with(c.was)); (got == "same") != c.same {
			t.Errorf("%s: got %s", c.about, got)
		}
	}
}

func TestFormat1IsComparedByWhatItKept(t *testing.T) {
	const five = "no tax 1\nb\nc\nd\ne"
	wide := func(id string) string { return strings.Repeat("word ", 97) + id + "-1234-abcd-abcd-0123456789ab" }
	for _, c := range []struct {
		was      string
		wasLine  int
		now, in  string
		line     int
		relation string
	}{
		{five, 7, five + "\nmore", "cart.js", 9, "same"},
		{five, 7, "no tax 2" + five[8:], "cart.js", 7, "changed"},
		{five, 7, "no cash", "cart.js", 7, "other"},
		{five, 7, five, "till.js", 7, "same"},
		{"expected true", 7, "expected true", "cart.js", 7, "same"},
		{"expected true", 7, "expected true", "cart.js", 9, "other"},
		{"expected true", 7, "expected true", "till.js", 7, "other"},
		{"expected true", 0, "expected true", "cart.js", 9, "same"},
		{"no tax row", 7, "no tax rate", "cart.js", 7, "other"},
		{"got 503", 7, "got 403", "cart.js", 9, "other"},
		{failtext.Excerpt(wide("abcdefab")), 7, wide("01234567"), "cart.js", 7, "same"},
	} {
		old := testdelta.Result{Status: testdelta.Failed, Message: c.was, File: "cart.js", Line: c.wasLine}
		old.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: c.was}}
		fingerprint.MarkBrief(&old)
		now := &testdelta.Failure{Message: c.now, Fingerprint: &testdelta.Fingerprint{
			Kind: "TypeError", Lines: "a cause", Places: []testdelta.Place{{File: c.in, Line: c.line}},
		}}
		if got := relation(now, stored(new(old.Failure()))); got != c.relation || relation(stored(now), new(old.Failure())) != got {
			t.Errorf("%.20q at %s:%d after %.20q at %d: got %s", c.now, c.in, c.line, c.was, c.wasLine, got)
		}
		if c.relation == "same" && relation(now, new(old.Retries[0].Failure())) != "same" {
			t.Errorf("%.20q is not its attempt", c.now)
		}
	}
}

func TestOldAndNewFlakesCountTogether(t *testing.T) {
	const rest = "\nb\nc\nd\ne\nf "
	brief := fingerprint.Of(&testdelta.Failure{Message: "got 1\nb\nc\nd\ne", Fingerprint: &testdelta.Fingerprint{Brief: true}})
	flakes := append([]*fingerprint.Print{brief}, prints("got 2"+rest+"1")...)
	for now, want := range map[string]bool{"got 1" + rest + "9": true, "got 2" + rest + "1": true, "got 3" + rest + "1": false} {
		if got := prints(now)[0].Unseen(flakes); (got == "") != want {
			t.Errorf("%q: %q", now, got)
		}
	}
}

func TestAFailureThatLostTextEqualsNothing(t *testing.T) {
	long := stored(saying(strings.Repeat("got 1\n", 9)))
	long.Fingerprint.Hashes = long.Fingerprint.Hashes[:len(long.Fingerprint.Hashes)-1]
	for _, f := range []*testdelta.Failure{
		saying("x" + failtext.Mark),
		{Message: "x", Fingerprint: &testdelta.Fingerprint{Lines: "y\n" + failtext.Mark}},
		{Message: "x" + failtext.Mark, Ownerless: true, Fingerprint: &testdelta.Fingerprint{Brief: true}},
		long,
	} {
		for _, f := range []*testdelta.Failure{f, stored(f)} {
			if p := fingerprint.Of(f); !p.Continues(p, nil).Cut || p.Resembles(p) || p.Cause() != 0 || f.Message != long.Message && fingerprint.Identical(f, f) {
				t.Errorf("%+v equals itself", f)
			}
		}
	}
	if cut := saying("x\n" + failtext.Mark); relation(cut, saying("x")) != "other" || relation(saying("x"), cut) != "other" {
		t.Error("a failure equals its own start")
	}
	whole := &testdelta.Failure{Message: "x\ngot 12" + failtext.Mark, Fingerprint: &testdelta.Fingerprint{Lines: "got 1234"}}
	if got := relation(whole, saying("x\ngot 1234")); got != "same" {
		t.Errorf("a message that its lines complete is %s", got)
	}
}

func TestTheKindMayStartTheMessage(t *testing.T) {
	of := func(message string) *testdelta.Failure {
		return &testdelta.Failure{Message: message, Fingerprint: &testdelta.Fingerprint{Kind: "Error"}}
	}
	for pair, want := range map[[2]string]string{{"Error: x", "x"}: "same", {"Error\nx", "x"}: "same", {"Error", ""}: "same", {"Errors", "s"}: "other"} {
		if got := relation(of(pair[0]), of(pair[1])); got != want {
			t.Errorf("%q: got %s", pair, got)
		}
	}
}

func TestCause(t *testing.T) {
	cause := func(kind, message string, line int) uint64 {
		return fingerprint.Of(&testdelta.Failure{Message: message, Fingerprint: &testdelta.Fingerprint{Kind: kind, Places: []testdelta.Place{{Line: line}}}}).Cause()
	}
	first := cause("A", "no db at :5432\ngot 1", 7)
	if first != cause("A", "got 1\nno db at :6543", 9) || first == cause("B", "no db at :5432\ngot 1", 7) || first == cause("A", "no db at :5432\ngot 2", 7) ||
		cause("A", "got 1", 7) == cause("A", "got 1", 9) || cause("A", "", 7) == 0 || prints("")[0].Cause() != 0 {
		t.Error("causes are told apart by kind, text, values and a stock message's place")
	}
}

func anyFailure() *rapid.Generator[*testdelta.Failure] {
	lines := rapid.SampledFrom([]string{
		"", "got 1", "got 2", `got "a"`, "expected true", "no tax", "Error: x", "dial :8080", "actual:", "  7", "a.go:7: expected true",
		"7 | f()", "at a.B.c(B.java:3)", "test timed out", failtext.Mark, strings.Repeat("got 3 ", 90),
	})
	text := rapid.Map(rapid.SliceOfN(lines, 0, 8), func(l []string) string { return strings.Join(l, "\n") })
	return rapid.Custom(func(t *rapid.T) *testdelta.Failure {
		f := &testdelta.Fingerprint{Kind: rapid.SampledFrom([]string{"", "Error"}).Draw(t, "kind"), Lines: rapid.OneOf(rapid.Just(""), text).Draw(t, "lines")}
		if line := rapid.IntRange(6, 8).Draw(t, "line"); line > 6 {
			f.Places = []testdelta.Place{{File: "a.go", Line: line}}
		}
		return &testdelta.Failure{Message: text.Draw(t, "message"), Ownerless: rapid.IntRange(0, 5).Draw(t, "owner") == 5, Fingerprint: f}
	})
}

// facts spells out all that is asked of a failure, beside another.
func facts(f, other *testdelta.Failure) string {
	p := fingerprint.Of(f)
	return fmt.Sprint(relation(f, other), relation(other, f), p.Cause(), p.Wording(), p.Silent(), p.HasOwnWords(), p.HasVolatile())
}

func TestAFailureComparesTheSameOnceStored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, other := anyFailure().Draw(t, "failure"), anyFailure().Draw(t, "other")
		if rapid.Bool().Draw(t, "alike") {
			other.Message, other.Fingerprint.Kind, other.Fingerprint.Lines = f.Message, f.Fingerprint.Kind, f.Fingerprint.Lines
		}
		want := facts(f, other)
		if d := cmp.Diff(want, facts(stored(f), other)) + cmp.Diff(want, facts(stored(stored(f)), stored(other))); d != "" {
			t.Fatal(d)
		}
		if got := relation(f, other); fingerprint.Identical(stored(f), stored(other)) && got != "same" {
			t.Fatalf("identical failures are %s", got)
		}
	})
}

func TestAShortFailureIsStoredWithoutHashes(t *testing.T) {
	if got := fingerprint.Stored(saying("got 3")).Hashes; got != "" {
		t.Errorf("got %x", got)
	}
}

// Histories store these hashes. If they change, stored failures no longer match.
func TestStoredHashesDoNotChange(t *testing.T) {
	f := saying("cart_test.go:7: got \"a 1\" after 3s\nwant:\n[1, 2]\nb\nc\nd")
	const want = "06e92e622900be316229003f3e62290056539b8a02ebd7bce27386b76266b789a4015af34ecee26bb3b200"
	if got := fmt.Sprintf("%x", fingerprint.Stored(f).Hashes); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{
		"done. :1", "a.go:3: got \"a\\\" <b<c>> 'd' -1.5e+3", "C:\\Temp\\x /home/a/tmp/b.go:3 [::1]:80 ip-1-2-3-4", "Mon, 3 Feb 2026-03-01T10:00 1m2µs",
		"> 7 | x\n| ^\n\"t\" Id=1 NEW\n\ngoroutine 1 [x]:\nFile \"a\", line 3", strings.Repeat("a ", 25) + "b...c" + strings.Repeat(" d", 25),
	} {
		f.Add(seed, "\x00\x01\x02\x03\x04\x01")
	}
	f.Fuzz(func(t *testing.T, text, hashes string) {
		failure := &testdelta.Failure{Message: text, Fingerprint: &testdelta.Fingerprint{Places: []testdelta.Place{{Line: 7}}}}
		if got := relation(failure, stored(failure)); got != "same" && !strings.Contains(text, failtext.Mark) {
			t.Fatalf("%q is %s once stored", text, got)
		}
		if d := cmp.Diff(facts(failure, failure), facts(stored(failure), failure)); d != "" {
			t.Fatal(d)
		}
		relation(failure, &testdelta.Failure{Fingerprint: &testdelta.Fingerprint{Hashes: hashes}}) // damage must not panic
	})
}

// Each text is a megabyte of what a scanner might read again from every position.
// In a unit, # stands for a word that differs from unit to unit, and $ for one that differs from run to run.
func BenchmarkOddText(b *testing.B) {
	for _, unit := range []string{"Jan ", "1 ", "1.", "1s", "a-", "<", "'a ", `"$" `, "/home/", "/tmp/", "a.go:1", "[:", "a@", "aB", "\"$ #\"\n", "# \"$\"\n"} {
		var runs []string
		for _, run := range []string{"x", "y", "z"} {
			var text strings.Builder
			for i := 0; text.Len() < 1<<20; i++ {
				word := strings.Map(func(r rune) rune { return r - '0' + 'k' }, fmt.Sprint(i))
				text.WriteString(strings.ReplaceAll(strings.ReplaceAll(unit, "#", word), "$", run))
			}
			runs = append(runs, text.String())
		}
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				all := prints(runs...)
				all[0].Continues(all[1], slices.Values(all[2:]))
				all[0].Unseen(all[1:])
				all[0].Cause()
			}
		})
	}
}

func TestNewLines(t *testing.T) {
	before := "a.go:3:1: undefined: x1\nA.cs(3,4): error CS1002\nFAIL shop 0.31s\n"
	now := "a.go:9:2: undefined: x1\r\n\na.go:12:2: undefined: x1\nb.go:1:1: undefined: x2\nA.cs(7,1): error CS1002\nFAIL shop 1m2.5s"
	if d := cmp.Diff([]string{"a.go:12:2: undefined: x1", "b.go:1:1: undefined: x2"}, fingerprint.NewLines(now, before)); d != "" {
		t.Error(d)
	}
}

func TestFormat1KeptTheRemainsOfColours(t *testing.T) {
	old := testdelta.Failure{Message: "got [31m3[39m", Fingerprint: &testdelta.Fingerprint{Brief: true}}
	if c := fingerprint.Of(&testdelta.Failure{Message: "got 3"}).Continues(fingerprint.Of(&old), nil); c.Differs != "" {
		t.Error(c.Differs)
	}
}
