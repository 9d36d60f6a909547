package secret

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
)

func TestText(t *testing.T) {
	values := In([]string{
		"GH_TOKEN=ghp_abcdef123456", "db_password=p@ss word", "DATABASE_URL=postgres://me:s%40lty1@db/x", "SSH_KEY=first line\nsecond line",
		`DB_PASS=p"a\s<s>`, "PWD=/home/shop", "SSH_AUTH_SOCK=/run/agent", "GIT_AUTHOR_NAME=somebody", "API_TOKEN=true", "TOKEN_FILE=/run/token",
	})
	for text, want := range map[string]string{
		"bad ghp_abcdef123456!":                          "bad ***!",
		`got "p\"a\\s<s>"`:                               `got "***"`,
		"p@ss word or p%40ss+word":                       "*** or ***",
		"s@lty1, then second line":                       "***, then ***",
		"GET https://u:other@host/a@b":                   "GET https://u:***@host/a@b",
		"Authorization: Bearer abcdefgh.12345678":        "Authorization: Bearer ***",
		"/home/shop /run/agent somebody true /run/token": "/home/shop /run/agent somebody true /run/token",
	} {
		if got := values.Text(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAShortPasswordLeavesNamesAlone(t *testing.T) {
	result := func(name, message string) []testdelta.Result {
		return []testdelta.Result{{ID: testdelta.ID{Name: name}, Retries: []testdelta.Attempt{{Message: message}}}}
	}
	got := In([]string{"PGPASSWORD=postgres", "TOKEN=abcdef1234567890"}).Results(result("postgres[abcdef1234567890]", "postgres"))
	if d := cmp.Diff(result("postgres[***]", "***"), got); d != "" {
		t.Error(d)
	}
}
