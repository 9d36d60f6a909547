//go:build unix

package verify_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/verify"
)

func goTest(pkg, name, failsIf string) string {
	return fmt.Sprintf("package %s\n\nimport \"testing\"\n\nfunc Test%s(t *testing.T) {\n\tif %s {\n\t\tt.Error(\"wrong\")\n\t}\n}\n", pkg, name, failsIf)
}

func shop(t *testing.T) gittest.Repo {
	return repo(t,
		"go.mod", "module shop\n\ngo 1.24\n",
		"price/price.go", "package price\n\nconst Tax = 2\n",
		"cart/cart.go", "package cart\n\nimport \"shop/price\"\n\nvar Total = 1 + price.Tax\n",
		"cart/total_test.go", goTest("cart", "Total", "Total != 3"),
		"cart/old_test.go", goTest("cart", "Old", "Total > 0"),
		"mail/mail_test.go", goTest("mail", "Mail", "t == nil"),
	)
}

func TestARedBaseHidesNothingAndOnlyAffectedPackagesRun(t *testing.T) {
	r := shop(t)
	r.Write("price/price.go", "package price\n\n// Tax is in cents.\nconst Tax = 2\n")
	expect(t, r, verify.Job{}, "TestOld inherited")

	r.Write("price/price.go", "package price\n\nconst Tax = 5\n")
	r.Write("till/till_test.go", goTest("till", "New", "t != nil"))
	o := expect(t, r, verify.Job{}, "TestNew introduced, TestOld inherited, TestTotal introduced")
	if slices.ContainsFunc(o.Tests, func(t *gate.Test) bool { return t.Name == "TestMail" }) {
		t.Error("package mail was run")
	}
	if !slices.ContainsFunc(o.Tests, func(t *gate.Test) bool { return t.Rerun == "go test -vet=off '-run=^TestTotal$' shop/cart" }) {
		t.Error("no command reproduces TestTotal")
	}

	r.Write("price/price.go", "package price\n\nconst Tax = nothing\n")
	expect(t, r, verify.Job{Command: []string{"go", "test", "-tags", "x", "./cart"}}, "(package) introduced")
}

func TestAFailureThatPassesAgainIsFlakyUnlessOnlyAlone(t *testing.T) {
	r := shop(t)
	r.Write("mail/once_test.go", fmt.Sprintf(`package mail

import (
	"os"
	"testing"
)

var spoiled bool

func TestOnce(t *testing.T) {
	if os.Mkdir(%q, 0o700) == nil {
		t.Error("the first time")
	}
}

func TestSpoils(*testing.T) { spoiled = true }

func TestVictim(t *testing.T) {
	if spoiled {
		t.Error("after another test")
	}
}
`, filepath.Join(t.TempDir(), "once")))
	expect(t, r, verify.Job{NoChecks: true}, "TestOnce flaky, TestVictim introduced")
}

func TestAStandingPanicHidesNothing(t *testing.T) {
	r := shop(t)
	r.Write("cart/a_test.go", "package cart\n\nimport \"testing\"\n\nfunc TestPanics(*testing.T) { panic(1) }\n")
	r.Commit("panics")
	r.Write("price/price.go", "package price\n\nconst Tax = 5\n")
	expect(t, r, verify.Job{NoChecks: true, Base: "HEAD"}, "TestOld inherited, TestPanics inherited, TestTotal introduced")
}

func TestAParentIsJudgedByItsOwnFailureAlone(t *testing.T) {
	const source = "package m\nimport \"testing\"\nfunc TestA(t *testing.T) {\nt.Run(\"old\", func(t *testing.T) { t.Error(1) })\n%s\n}\n"
	r := repo(t, "go.mod", "module m\n\ngo 1.24\n", "a_test.go", fmt.Sprintf(source, ""))
	r.Write("a_test.go", fmt.Sprintf(source, "// harmless"))
	if o := expect(t, r, verify.Job{NoChecks: true}, "TestA inherited, TestA/old inherited"); !o.Tests[0].Folded {
		t.Error("the parent is not folded into its subtest")
	}
	r.Write("a_test.go", fmt.Sprintf(source, "t.Error(2)"))
	expect(t, r, verify.Job{NoChecks: true}, "TestA introduced, TestA/old inherited")
}

func TestVetIsNeitherLostNorInTheWayOfTests(t *testing.T) {
	// Only the first of these is among the checks that go test makes by default.
	const printf, assign = "import \"fmt\"\n\nvar _ = fmt.Sprintf(\"%d\", \"\")\n", "func f(a int) { a = a }\n"
	r := repo(t, "go.mod", "module m\n\ngo 1.24\n", "a/a.go", "package a\n\nconst A = 1\n", "a/a_test.go", goTest("a", "A", "A != 1"))
	r.Write("a/more_test.go", "package a\n\n"+assign)
	expect(t, r, verify.Job{}, "go vet introduced")
	r.Write("a/more_test.go", "package a\n")
	r.Write("untested/b.go", "package b\n\n"+assign)
	expect(t, r, verify.Job{}, "go vet introduced")

	r.Write("a/more_test.go", "package a\n\n"+printf)
	r.Commit("findings")
	r.Write("a/a.go", "package a\n\nconst A = 2\n")
	expect(t, r, verify.Job{Base: "HEAD"}, "TestA introduced, go vet inherited")
}

func TestATestMainThatRunsNothingBlocks(t *testing.T) {
	r := repo(t, "go.mod", "module m\n\ngo 1.24\n", "a/a_test.go", goTest("a", "A", "false"),
		"b/b_test.go", goTest("b", "B", "false"), "b/c_test.go", goTest("b", "C", "false"), "b/d_test.go", goTest("b", "D", "false"))
	r.Write("b/main_test.go", "package b\n\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc TestMain(*testing.M) { os.Exit(0) }\n")
	if o := expect(t, r, verify.Job{NoChecks: true}, ""); o.Passed() || len(o.Removed) != 3 {
		t.Errorf("passed: %v, with %d tests removed", o.Passed(), len(o.Removed))
	}
}

func TestAStandingFailureMovesWithItsPackage(t *testing.T) {
	r := shop(t)
	r.Git("mv", "cart", "basket")
	if o := expect(t, r, verify.Job{NoChecks: true}, "TestOld inherited"); !o.Passed() {
		t.Error(o.Violations)
	}
}
