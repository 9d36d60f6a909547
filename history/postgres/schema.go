package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	migrationLock  int64 = 0x7465737464656c74 // "testdelt"
	undefinedTable       = "42P01"
	versionQuery         = `SELECT coalesce(max(version), 0) FROM testdelta_schema`
)

// migrations lead from each version of the schema to the next. Only append to them.
func migrations() []string {
	return []string{
		`CREATE TABLE testdelta_files (name text COLLATE "C" PRIMARY KEY, data bytea NOT NULL)`,
	}
}

// migrate brings the tables up to date. It writes nothing if they are, so that
// a role that may only read can open the store.
func (s *Store) migrate(ctx context.Context) error {
	steps, err := pending(s.pool.QueryRow(ctx, versionQuery))
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	if fresh := refused && refusal.Code == undefinedTable; !fresh && len(steps) == 0 {
		return err
	}
	// At this level a process that waited for the lock sees what its holder did.
	err = pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error { return upgrade(ctx, tx) })
	if err != nil {
		return fmt.Errorf("setting up its tables: %w", err)
	}
	return nil
}

func upgrade(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `CREATE TABLE IF NOT EXISTS testdelta_schema (version integer PRIMARY KEY)`); err != nil {
		return err
	}
	steps, err := pending(tx.QueryRow(ctx, versionQuery))
	if err != nil {
		return err
	}
	for _, step := range steps {
		if _, err := tx.Exec(ctx, step+`; INSERT INTO testdelta_schema SELECT (`+versionQuery+`) + 1`); err != nil {
			return err
		}
	}
	return nil
}

// pending returns the migrations that follow the version in a row.
func pending(row pgx.Row) ([]string, error) {
	var version uint
	if err := row.Scan(&version); err != nil {
		return nil, err
	}
	all := migrations()
	if version > uint(len(all)) {
		return nil, fmt.Errorf("its tables are of version %d, newer than the %d that this testdelta knows: upgrade testdelta",
			version, len(all))
	}
	return all[version:], nil
}
