package source

import (
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/gittest"
)

func TestTestFile(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("go.mod", "module example.com/shop\n")
	repo.Write("pay/a_test.go", "package pay\n\nfunc helper(t *testing.T) {}\n")
	repo.Write("pay/b_test.go", "package pay\r\n\r\nfunc TestRefund(t *testing.T) {}\r\n")
	for _, name := range []string{
		"pay/pay.go", "api/src/test/java/shop/CartTest.java", "api/src/main/java/shop/Cart.java", "api/src/test/java/shop/Twice.java",
		"app/src/test/java/shop/Twice.java", "py/tests/test_tax.py", "py/tests/helpers.py", "net/Shop.Tests/TillTests.cs",
		"web/src/Basket.js", "web/src/basket.test.js", "http/orders.http", "crate/src/cart.rs",
	} {
		repo.Write(name, "")
	}
	for _, c := range []struct{ dir, scope, suite, name, failedIn, want string }{
		{scope: "tests/test_tax.py", failedIn: "py/tests/helpers.py", want: "py/tests/test_tax.py"},
		{scope: "py/tests/test_deleted.py", want: "py/tests/test_deleted.py"},
		{dir: "py", scope: "tests/test_deleted.py", want: "py/tests/test_deleted.py"},
		{scope: "Pixel 8/API 34.1", suite: "shop.CartTest", want: "api/src/test/java/shop/CartTest.java"},
		{suite: "example.com/shop/pay", name: "TestRefund/eur", failedIn: "a_test.go", want: "pay/b_test.go"},
		{suite: "example.com/shop/pay", name: "TestGone", want: "pay/a_test.go"},
		{suite: "example.com/other/pay", name: "TestRefund"},
		{suite: "shop.CartTest$Empty", failedIn: "Cart.java", want: "api/src/test/java/shop/CartTest.java"},
		{suite: "shop.Twice"},
		{dir: "app", suite: "shop.Twice", want: "app/src/test/java/shop/Twice.java"},
		{suite: "tests.test_tax.TestRates", failedIn: "py/tests/helpers.py", want: "py/tests/test_tax.py"},
		{suite: "Acme.Shop.Tests.TillTests+Nested", want: "net/Shop.Tests/TillTests.cs"},
		{suite: "orders.http", want: "http/orders.http"},
		{suite: "Basket", failedIn: "/ci/web/src/basket.test.js", want: "web/src/basket.test.js"},
		{suite: "Basket", failedIn: "web/src/Basket.js"},
		{suite: "crate", name: "cart::tests::pay", failedIn: "src/cart.rs", want: "crate/src/cart.rs"},
		{suite: "/"},
		{suite: "..."},
		{},
	} {
		r := &testdelta.Result{ID: testdelta.ID{Scope: c.scope, Suite: c.suite, Name: c.name}, File: c.failedIn}
		if got, ok := Open(t.Context(), filepath.Join(repo.Dir, c.dir)).TestFile(r); got != c.want || ok != (got != "") {
			t.Errorf("%+v: got %q, %v", c, got, ok)
		}
	}
}
