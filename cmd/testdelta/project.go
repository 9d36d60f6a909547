package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/postgres"
)

const defaultHistory = ".testdelta/history"

// project is the history and the configuration, each opened when first needed.
type project struct {
	historyPlace, configFile string

	config  func() (config.Config, error)
	store   func() (history.Store, error)
	history func() (*history.History, error)
}

func (p *project) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.historyPlace, "history", "",
		"`folder` or postgres:// URL of the history (default $TESTDELTA_HISTORY, or "+defaultHistory+")")
	p.registerConfig(cmd)
	p.keepIn(func() (history.Store, error) { return openStore(cmd.Context(), p.place()) })
}

// keepIn says where the history is.
func (p *project) keepIn(open func() (history.Store, error)) {
	p.store = sync.OnceValues(open)
	p.history = sync.OnceValues(func() (*history.History, error) {
		c, err := p.config()
		if err != nil {
			return nil, err
		}
		store, err := p.store()
		return c.History(store), err
	})
}

func (p *project) registerConfig(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.configFile, "config", "", "configuration `file` (default "+config.DefaultFile+", if there is one)")
	p.config = sync.OnceValues(func() (config.Config, error) { return config.Load(p.configFile) })
}

func (p *project) place() string {
	return cmp.Or(p.historyPlace, os.Getenv("TESTDELTA_HISTORY"), defaultHistory)
}

// openStore opens a store for as long as ctx lasts.
func openStore(ctx context.Context, place string) (history.Store, error) {
	switch scheme, _, isURL := strings.Cut(place, "://"); {
	case !isURL:
		return history.Folder(place), nil
	case scheme != "postgres" && scheme != "postgresql":
		return nil, fmt.Errorf("a history is a folder or a postgres:// URL, not %s://; to use a bucket, sync it with a folder", scheme)
	}
	store, err := postgres.Open(ctx, place)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, store.Close)
	return store, nil
}
