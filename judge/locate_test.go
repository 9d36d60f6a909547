package judge_test

import (
	"testing"

	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/judge"
)

func TestAFailureIsLocatedFromTheTopOfTheRepository(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("core/src/shop/CartTest.java", "")
	report := repo.Write("core/target/r.xml",
		`<testsuite><testcase name="a"><failure>at shop.CartTest.pays(CartTest.java:21)</failure></testcase></testsuite>`)
	t.Chdir(repo.Git("rev-parse", "--show-toplevel") + "/core")
	runs, err := new(judge.Job).Load(t.Context(), report)
	if err != nil {
		t.Fatal(err)
	}
	if got := runs[0].Results[0].File; got != "core/src/shop/CartTest.java" {
		t.Errorf("got %q", got)
	}
}
