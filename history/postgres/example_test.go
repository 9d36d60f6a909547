package postgres_test

import (
	"context"
	"fmt"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/postgres"
)

func Example() {
	ctx := context.Background()
	store, err := postgres.Open(ctx, "postgres://ci@localhost/tests") // the password is in PGPASSWORD
	if err != nil {
		fmt.Println(err)
		return
	}
	defer store.Close()
	runs, err := history.New(store).Runs(ctx)
	fmt.Println(len(runs), err)
}
