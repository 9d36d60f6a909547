package touched_test

import (
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/touched"
)

func TestTouches(t *testing.T) {
	const (
		goTest = "package shop_test\n\nfunc TestPay(t *testing.T) {}\n"
		jsTest = "describe('cart', () => {\n  it(\"pays\", f);\n  it(`adds the tax`, f);\n  f('');\n});\n"
	)
	for _, c := range []struct {
		suite, name, scope string
		file, before       string
		want               bool
	}{
		{"shop.CartTest", "pay", "", "app/src/test/java/shop/CartTest.java", "", true},
		{"shop.CartTest$Empty", "pay", "", "src/test/kotlin/shop/CartTest.kt", "", true},
		{"shop.CartTest", "pay", "", "src/test/java/shop/TillTest.java", "", false},
		{"shop.CartTest", "pay", "", "docs/CartTest.md", "", false},
		{"shop.CartTest", "pay", "", "scripts/shop.sh", "", false},
		{"shop.CartTest", "pay", "", ".gitignore", "", false},
		{"", "pay", "", "tests/.env", "", false},
		{"Shop.Unit.CartTests+Empty", "Pay", "", "Shop.Tests/CartTests.cs", "", true},
		{"Shop.Unit.Cart", "Pay", "", "Shop/Cart.cs", "", false},
		{`Tests\Unit\CartTest`, "testPay", "", "tests/Unit/CartTest.php", "", true},

		{"tests.test_cart.TestEmpty", "test_pay", "", "api/tests/test_cart.py", "", true},
		{"e2e.checkout", "test_pay", "", "e2e/checkout.py", "", true},
		{"tests.test_cart", "test_pay", "", ".github/workflows/tests.yml", "", false},
		{"tests.test_cart", "test_pay", "", "app/tests.py", "", false},
		{"spec.models.cart_spec", "Cart pays", "", "spec/models/cart_spec.rb", "", true},

		{"example.com/x/shop", "TestPay/card", "", "shop/cart_test.go", goTest, true},
		{"example.com/shop/v2", "TestPay", "", "backend/cart_test.go", goTest, true},
		{"example.com/api/v2", "TestPay", "", "api/v2/cart_test.go", goTest, true},
		{"example.com/go-shop", "TestPay", "", "cart_test.go", goTest, true},
		{"example.com/x/shop", "TestShip", "", "shop/cart_test.go", goTest, false},
		{"example.com/x/till", "TestPay", "", "shop/cart_test.go", goTest, false},
		{"shop", "TestPay", "", "shop.go", "", false},
		{"shop", "TestScripts/refund", "", "shop/testdata/refund.txtar", "", true},
		{"shop", "TestScripts/pay", "", "shop/testdata/refund.txtar", "", false},

		{"cart", "cart pays", "src/cart.test.js", "web/src/cart.test.js", "", true},
		{"cart", "cart pays", "src/cart.test.js", "src/till.test.js", jsTest, false},
		{"cart", "pays", "chromium", "bin/chromium", "", false},
		{"cart.spec.ts", "pays", "", "e2e/cart.spec.ts", "", true},
		{"./e2e/cart.cy.ts", "pays", "", "e2e/cart.cy.ts", "", true},
		{"users.http", "lists", "", "api/users.http", "", true},
		{"Cart", "Cart pays", "", "src/Cart.js", "", false},
		{"Cart.js", "Cart.js pays", "", "src/Cart.js", "", false},
		{"", "cart pays", "", "test/a.js", jsTest, true},
		{"cart", "pays", "", "test/a.js", jsTest, true},
		{"", "the till adds the tax", "", "test/a.js", jsTest, true},
		{"", "till pays", "", "test/a.js", jsTest, false},

		{"shop", "cart::tests::pay", "", "src/cart.rs", "", true},
		{"shop", "cart::tests::pay", "", "src/cart/mod.rs", "", true},
		{"shop", "cart::tests::pay", "", "src/cart/tests.rs", "", true},
		{"shop", "tests::pay", "", "src/lib.rs", "", true},
		{"shop::api", "pay", "", "tests/api.rs", "", true},
		{"shop", "cart::tests::pay", "", "src/lib.rs", "", false},
	} {
		files := touched.New([]testdelta.ChangedFile{{Path: c.file, Before: c.before}})
		if got := files.Touches(testdelta.ID{Suite: c.suite, Name: c.name, Scope: c.scope}); got != c.want {
			t.Errorf("%s touches %s %s: got %t", c.file, c.suite, c.name, got)
		}
	}
}
