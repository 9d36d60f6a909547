package testdelta_test

import (
	"fmt"

	"github.com/testdelta/testdelta"
)

func ExamplePick() {
	ids := []testdelta.ID{{Suite: "shop.CartTest", Name: "pays"}, {Suite: "shop.CartTest", Name: "paysTwice"}, {Suite: "shop.TillTest", Name: "opens"}}
	for _, name := range []string{"pays", "CartTest#pays", "Twice", "Cart", "refund"} {
		fmt.Println(testdelta.Pick(ids, name))
	}
	// Output:
	// 0 <nil>
	// 0 <nil>
	// 1 <nil>
	// 0 "Cart" matches more than one test, such as "shop.CartTest pays" and "shop.CartTest paysTwice"
	// 0 no test matches "refund"
}
