package postgres_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/testdelta/testdelta/history/postgres"
)

const password = "hunter2"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// programs returns the folder of PostgreSQL's programs.
func programs(t *testing.T) string {
	t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	for _, name := range append([]string{"initdb"}, debian...) {
		if path, err := exec.LookPath(name); err == nil {
			path, err = filepath.EvalSymlinks(path)
			must(t, err)
			return filepath.Dir(path)
		}
	}
	if os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
		t.Fatal("PostgreSQL is not installed (no initdb), and TESTDELTA_REQUIRE_ALL is set")
	}
	t.Skip("PostgreSQL is not installed (no initdb)")
	return ""
}

// server is the address of a PostgreSQL that lasts as long as a test.
type server string

func start(t *testing.T) server {
	t.Helper()
	bin := programs(t)
	dir, err := os.MkdirTemp("", "postgres") // another user cannot enter t.TempDir
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	owner := unprivileged(t, dir)
	run := func(program string, args ...string) {
		cmd := exec.Command(filepath.Join(bin, program), append(args, "-D", "data")...)
		out, err := os.Create(filepath.Join(dir, program+".log")) // the server would hold a pipe open
		must(t, err)
		cmd.Dir, cmd.SysProcAttr, cmd.Stdout, cmd.Stderr = dir, owner, out, out
		cmd.Env = append(os.Environ(), "LC_ALL=C")
		err = cmd.Run()
		must(t, out.Close())
		if err != nil {
			said, _ := os.ReadFile(out.Name()) // only for the message
			t.Fatalf("%s: %v\n%s", program, err, said)
		}
	}
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(password), 0o644))
	run("initdb", "--no-sync", "--username=admin", "--auth=password", "--pwfile=password", "--encoding=UTF8")
	free := listen(t)
	must(t, free.Close())
	run("pg_ctl", "start", "-w", "-o", fmt.Sprintf("-F -h 127.0.0.1 -p %d -c unix_socket_directories=", free.Addr().(*net.TCPAddr).Port))
	t.Cleanup(func() { run("pg_ctl", "stop", "-w", "-m", "immediate") })
	return server(free.Addr().String())
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	return listener
}

// fresh returns the URL of a new, empty schema.
func (s server) fresh(t *testing.T) string {
	t.Helper()
	schema := "s" + strings.ToLower(rand.Text())
	url := fmt.Sprintf("postgres://admin:%s@%s/postgres?sslmode=disable&search_path=%s", password, s, schema)
	execute(t, url, "CREATE SCHEMA "+schema+"; GRANT USAGE ON SCHEMA "+schema+" TO PUBLIC")
	return url
}

func execute(t *testing.T, url, sql string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer func() { must(t, conn.Close(context.Background())) }()
	_, err = conn.Exec(t.Context(), sql)
	must(t, err)
}

func open(t *testing.T, url string) *postgres.Store {
	t.Helper()
	store, err := postgres.Open(t.Context(), url)
	must(t, err)
	t.Cleanup(store.Close)
	return store
}
