package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

func TestAnEnvironmentKeepsTheRunsUnderItsShortName(t *testing.T) {
	envs := map[byte]string{'t': "test", 'u': "test :: unit", 'r': "test :: race", 'l': "lint :: unit"}
	// A run is its environment's letter, and then b if it is of a branch or i if it was imported.
	// It is known by its position, from 0.
	for _, c := range []struct{ name, stored, env, want string }{
		{"before it has runs", "t t", "u", "1 0"},
		{"after it has runs", "t u r u", "u", "3 1 0"},
		{"no later run under the short name", "t u t", "u", "1 0"},
		{"imported ones at any time", "u ti", "u", "0 1"},
		{"a branch's run ends nothing", "ub t", "u", "1"},
		{"never another's", "r", "u", ""},
		{"while another has a few runs", "t r r r r r", "u", "0"},
		{"not once they are out of date", "t r r r r r r", "u", ""},
		{"which other jobs do not show", "t l l l l l l", "u", "0"},
		{"the short name stands for the only one", "t u l u", "t", "3 1 0"},
		{"whatever branches have recorded", "u rb", "t", "0"},
		{"but for none of several", "t u r", "t", ""},
		{"and for none while it is in use", "t u t u", "t", "2 0"},
		{"one stray run is no use", "u t u u u u u u", "t", "7 6 5 4 3 2 1 0"},
	} {
		h := history.New(&history.Memory{})
		for i, text := range strings.Fields(c.stored) {
			run := testgen.Run("a passed")
			run.ID, run.Env, run.Branched, run.Imported = fmt.Sprint(i), envs[text[0]], text[1:] == "b", text[1:] == "i"
			if _, err := h.Record(t.Context(), run); err != nil {
				t.Fatal(err)
			}
		}
		run := testgen.Run("a failed")
		run.Env = envs[c.env[0]]
		past, err := h.Before(t.Context(), run)
		var got []string
		for _, run := range past.Runs() {
			got = append(got, run.ID)
		}
		if strings.Join(got, " ") != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestLoadKnowsShortNames(t *testing.T) {
	h := history.New(&history.Memory{})
	for _, env := range []string{"test :: a", "test :: b", "lint :: a"} {
		run := testgen.Run("a passed")
		run.ID, run.Env = "r", env
		if _, err := h.Record(t.Context(), run); err != nil {
			t.Fatal(err)
		}
	}
	for env, want := range map[string]int{"test": 2, "test :: b": 1} {
		if runs, err := h.Load(t.Context(), "r", env); len(runs) != want {
			t.Errorf("%s: got %d runs, %v; want %d", env, len(runs), err, want)
		}
	}
}
