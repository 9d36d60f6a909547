// Package postgres keeps a history in a PostgreSQL database.
//
// The store makes its own tables, testdelta_files and testdelta_schema, in the
// first schema of the search path. Once they exist, reading needs only SELECT on
// both, recording INSERT on testdelta_files, and pruning DELETE on it.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Store is a [github.com/testdelta/testdelta/history.Store] in a database.
type Store struct {
	pool  *pgxpool.Pool
	where string
}

// Open connects to the database at a URL such as postgres://user@host/name, and
// creates or migrates the store's tables. Many processes may do so at once.
//
// What the URL leaves out comes from PGPASSWORD, the other PG variables and the
// password file. Connecting gives up after ten seconds unless connect_timeout
// sets another limit. No error holds the password.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	c := config.ConnConfig
	s := &Store{where: "postgres://" + net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))) + "/" + c.Database}
	if s.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("history %s: %w", s, err)
	}
	if err := s.migrate(ctx); err != nil {
		s.Close()
		return nil, fmt.Errorf("history %s: %w", s, err)
	}
	return s, nil
}

// Close ends the store's connections.
func (s *Store) Close() { s.pool.Close() }

// List returns the names of all files.
func (s *Store) List(ctx context.Context) ([]string, error) {
	rows, err := s.pool.Query(ctx, `SELECT name FROM testdelta_files`)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// Get returns a file's content, or [fs.ErrNotExist].
func (s *Store) Get(ctx context.Context, name string) (data []byte, err error) {
	err = s.pool.QueryRow(ctx, `SELECT data FROM testdelta_files WHERE name = $1`, name).Scan(&data)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, fs.ErrNotExist
	}
	return data, err
}

// Put stores a file, unless one of that name is there.
func (s *Store) Put(ctx context.Context, name string, data []byte) error {
	const insert = `INSERT INTO testdelta_files (name, data) VALUES ($1, coalesce($2, ''::bytea)) ON CONFLICT DO NOTHING`
	_, err := s.pool.Exec(ctx, insert, name, data)
	return err
}

// Delete removes a file, if it is there.
func (s *Store) Delete(ctx context.Context, name string) error {
	_, err := s.pool.Exec(ctx, `DELETE FROM testdelta_files WHERE name = $1`, name)
	return err
}

// String names the host and the database, and nothing else of the URL.
func (s *Store) String() string { return s.where }
