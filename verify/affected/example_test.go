package affected_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing/fstest"

	"github.com/testdelta/testdelta/verify/affected"
)

func ExampleSelect() {
	top, err := os.MkdirTemp("", "shop")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(top) }()
	if err := os.CopyFS(top, fstest.MapFS{
		"go.mod":            {Data: []byte("module shop")},
		"price/price.go":    {Data: []byte("package price")},
		"cart/cart_test.go": {Data: []byte(`package cart; import _ "shop/price"`)},
		"mail/mail_test.go": {Data: []byte("package mail")},
	}); err != nil {
		panic(err)
	}
	if err := exec.Command("git", "init", top).Run(); err != nil {
		panic(err)
	}

	modules, err := affected.Select(context.Background(), top, top, []string{"price/price.go"})
	if err != nil {
		panic(err)
	}
	for _, m := range modules {
		fmt.Println(strings.Join(m.Why, "\n"))
	}
	// Output:
	// 1 of 2 packages with tests
	// shop/cart: depends on price/price.go
}
