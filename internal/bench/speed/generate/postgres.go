package main

import (
	"context"
	"errors"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/postgres"
)

// database checks that a PostgreSQL history is empty, clears it, or loads the folder "history" in its place.
func database(ctx context.Context, action, url string) error {
	store, err := postgres.Open(ctx, url)
	if err != nil {
		return err
	}
	defer store.Close()
	names, err := store.List(ctx)
	if err != nil {
		return err
	}
	if action == "check" && len(names) > 0 {
		return errors.New("the database holds a history, which the benchmark would delete: give it an empty one")
	}
	for _, name := range names {
		if err := store.Delete(ctx, name); err != nil {
			return err
		}
	}
	if action == "load" {
		_, err = history.New(store).Merge(ctx, history.Folder("history"))
	}
	return err
}
