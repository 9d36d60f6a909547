package postgres_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/historytest"
)

// pool starts a PgBouncer in transaction mode that hands a few connections round, and returns its address.
// It keeps track of no prepared statements, as is the default before version 1.24.
func (s server) pool(t *testing.T) string {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil && os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
		t.Fatal("PgBouncer is not installed, and TESTDELTA_REQUIRE_ALL is set")
	} else if err != nil {
		t.Skip("PgBouncer is not installed")
	}
	dir, err := os.MkdirTemp("", "pgbouncer") // another user cannot enter t.TempDir
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	free := listen(t)
	must(t, free.Close())
	host, port, _ := net.SplitHostPort(string(s))
	config := fmt.Sprintf(`[databases]
* = host=%s port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
`, host, port, free.Addr().(*net.TCPAddr).Port)
	if version, _ := exec.Command(program, "--version").Output(); string(version) >= "PgBouncer 1.21" {
		config += "max_prepared_statements = 0\n"
	}
	must(t, os.WriteFile(filepath.Join(dir, "pgbouncer.ini"), []byte(config), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "users"), fmt.Appendf(nil, "%q %q\n", "admin", password), 0o644))
	cmd := exec.Command(program, "pgbouncer.ini")
	cmd.Dir, cmd.SysProcAttr = dir, unprivileged(t, dir)
	must(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() }) // it has no state to lose
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if conn, err := net.Dial("tcp", free.Addr().String()); err == nil {
			must(t, conn.Close())
			return free.Addr().String()
		} else if time.Now().After(deadline) {
			t.Fatalf("PgBouncer did not start: %v", err)
		}
	}
}

func (s server) behindPgBouncer(t *testing.T) {
	pool := s.pool(t)
	fresh := func(t *testing.T) string { // a database, as PgBouncer does not pass a search path on
		database := "d" + strings.ToLower(rand.Text())
		execute(t, s.fresh(t), "CREATE DATABASE "+database)
		return fmt.Sprintf("postgres://admin:%s@%s/%s?sslmode=disable", password, pool, database)
	}
	historytest.Run(t, func(t *testing.T) history.Store { return open(t, fresh(t)) })
	t.Run("ManyStartAtOnce", func(t *testing.T) { manyStartAtOnce(t, fresh(t)) })
}
