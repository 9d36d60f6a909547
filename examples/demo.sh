#!/bin/sh
# Shows "testdelta run" on a small Go project, in a temporary folder. Three tests
# fail, and the change broke only one of them.
set -eu
demo=$(mktemp -d)
trap 'rm -rf "$demo"' EXIT
(cd "$(dirname "$0")/.." && go build -o "$demo/testdelta" ./cmd/testdelta)

mkdir "$demo/shop"
cd "$demo/shop"
printf 'module shop\n\ngo 1.21\n' >go.mod
cat >shop.go <<'END'
package shop

func Total(price int) int { return price * 108 / 100 }

func Font() string { return "" }
END
cat >shop_test.go <<'END'
package shop

import (
	"os"
	"testing"
)

func TestTotal(t *testing.T) {
	if got := Total(100); got != 108 {
		t.Errorf("Total(100) = %d, want 108", got)
	}
}

func TestInvoice(t *testing.T) {
	if Font() == "" {
		t.Error("no such font")
	}
}

// TestFetch fails every other time.
func TestFetch(t *testing.T) {
	if os.Remove("warm") != nil {
		os.WriteFile("warm", nil, 0o666)
		t.Error("got 503, want 200")
	}
}
END
echo warm >.gitignore

export GIT_CONFIG_GLOBAL=/dev/null
for role in AUTHOR COMMITTER; do
  export GIT_${role}_NAME=demo GIT_${role}_EMAIL=demo@example.com GIT_${role}_DATE=2025-01-01T00:00:00Z
done
commit() { git add -A && git commit -q -m "$1"; }
git init -q -b main
commit "Add a shop"
git switch -q -c change
sed 's| \* 108 / 100||' shop.go >edited && mv edited shop.go
commit "Simplify Total"

# Only the variables that Go needs are passed on, since those of a CI system would describe another repository.
env -i PATH="$PATH" HOME="$HOME" TERM="${TERM-}" GOCACHE="$(go env GOCACHE)" "$demo/testdelta" run -- go test ./... || echo "exit status $?"
