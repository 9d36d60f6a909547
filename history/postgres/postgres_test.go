package postgres_test

import (
	"io"
	"net"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/historytest"
	"github.com/testdelta/testdelta/history/jsonl"
	"github.com/testdelta/testdelta/history/postgres"
)

func TestWithAServer(t *testing.T) {
	s := start(t)
	t.Run("Conforms", func(t *testing.T) {
		historytest.Run(t, func(t *testing.T) history.Store { return open(t, s.fresh(t)) })
	})
	t.Run("HoldsEveryFormat", s.holdsEveryFormat)
	t.Run("ManyStartAtOnce", func(t *testing.T) { manyStartAtOnce(t, s.fresh(t)) })
	t.Run("RefusesANewerSchema", s.refusesANewerSchema)
	t.Run("AReaderReads", s.aReaderReads)
	t.Run("SurvivesADroppedConnection", s.survivesADroppedConnection)
	t.Run("MendsAndForgets", s.mendsAndForgets)
	t.Run("BehindPgBouncer", s.behindPgBouncer)
	t.Run("KeepsThePassword", s.keepsThePassword)
}

func (s server) holdsEveryFormat(t *testing.T) {
	for _, folder := range []history.Folder{"../testdata/v1", "../testdata/released/history", "../testdata/v2"} {
		store := open(t, s.fresh(t))
		_, err := history.New(store).Merge(t.Context(), folder)
		must(t, err)
		var got, want strings.Builder
		must(t, jsonl.Export(t.Context(), &got, history.New(store)))
		must(t, jsonl.Export(t.Context(), &want, history.New(folder)))
		if d := cmp.Diff(want.String(), got.String()); d != "" || got.Len() == 0 {
			t.Errorf("%s: %s", folder, d)
		}
	}
}

// A row is never updated, so mending one takes more than putting it again.
func (s server) mendsAndForgets(t *testing.T) {
	const folder = history.Folder("../testdata/v1")
	url := s.fresh(t)
	h := history.New(open(t, url))
	for range 2 {
		execute(t, url, "UPDATE testdelta_files SET data = substring(data for 20)")
		_, err := h.Merge(t.Context(), folder)
		must(t, err)
	}
	must(t, h.Forget(t.Context(), "r3"))
	_, err := h.Merge(t.Context(), folder)
	must(t, err)
	faults, err := h.Check(t.Context())
	must(t, err)
	if _, err := h.Load(t.Context(), "r3"); len(faults) > 0 || err == nil {
		t.Errorf("faults %v; loading the forgotten run gave the error %v", faults, err)
	}
}

func manyStartAtOnce(t *testing.T, url string) {
	var group errgroup.Group
	for range 16 {
		group.Go(func() error {
			store, err := postgres.Open(t.Context(), url)
			if err != nil {
				return err
			}
			defer store.Close()
			return store.Put(t.Context(), "a", []byte("a"))
		})
	}
	must(t, group.Wait())
	holdsOnlyA(t, open(t, url))
}

func (s server) refusesANewerSchema(t *testing.T) {
	url := s.fresh(t)
	open(t, url)
	execute(t, url, "INSERT INTO testdelta_schema VALUES (99)")
	refused(t, url, "upgrade testdelta")
}

func (s server) aReaderReads(t *testing.T) {
	url := s.fresh(t)
	readerURL := strings.Replace(url, "admin", "reader", 1)
	execute(t, url, "CREATE ROLE reader LOGIN PASSWORD '"+password+"'")
	refused(t, readerURL, "setting up its tables")
	must(t, open(t, url).Put(t.Context(), "a", []byte("a")))
	execute(t, url, "GRANT SELECT ON testdelta_schema, testdelta_files TO reader")
	reader := open(t, readerURL)
	if err := reader.Put(t.Context(), "b", nil); err == nil {
		t.Error("a reader could write")
	}
	holdsOnlyA(t, reader)
}

func (s server) survivesADroppedConnection(t *testing.T) {
	const budget = 1 << 20
	store := open(t, strings.Replace(s.fresh(t), string(s), s.cutAfter(t, budget), 1))
	must(t, store.Put(t.Context(), "a", []byte("a")))
	if err := store.Put(t.Context(), "b", make([]byte, 2*budget)); err == nil {
		t.Error("no error from a write that was cut off halfway")
	}
	holdsOnlyA(t, store)
}

// cutAfter returns the address of a proxy that drops each connection once the client has sent so many bytes.
func (s server) cutAfter(t *testing.T, bytes int64) string {
	listener := listen(t)
	t.Cleanup(func() { must(t, listener.Close()) })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			database, err := net.Dial("tcp", string(s))
			if err != nil {
				_ = client.Close()
				continue
			}
			go func() {
				_, _ = io.Copy(client, database)
				_ = client.Close()
			}()
			go func() {
				_, _ = io.CopyN(database, client, bytes)
				_, _ = client.Close(), database.Close()
			}()
		}
	}()
	return listener.Addr().String()
}

func (s server) keepsThePassword(t *testing.T) {
	if got, want := open(t, s.fresh(t)).String(), "postgres://"+string(s)+"/postgres"; got != want {
		t.Errorf("String = %q, want %q", got, want)
	}
	for url, want := range map[string]string{
		"postgres://admin:hunter2x@HOST/postgres":          "authentication failed",
		"postgres://admin@HOST/postgres?password=hunter2x": "authentication failed",
		"postgres://admin:hunter2@HOST/missing":            "does not exist",
		"postgres://admin@HOST/postgres&password=hunter2":  "not valid",
		"postgres://admin:hunter2%zz@HOST/postgres":        "not valid",
		"postgres://admin:a@hunter2@HOST/postgres":         "not valid",
		"postgres://HOST/hunter2@HOST/postgres":            "not valid",
		"postgres://admin:hunter2@HOST/x?sslmode=maybe":    "not valid",
		"postgres:/admin:hunter2@HOST/postgres":            "not valid",
	} {
		refused(t, strings.ReplaceAll(url, "HOST", string(s)), want)
	}
}

func refused(t *testing.T, url, want string) {
	t.Helper()
	_, err := postgres.Open(t.Context(), url)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), password) {
		t.Errorf("Open(%q): error %v, want %q and no password", url, err, want)
	}
}

func holdsOnlyA(t *testing.T, store history.Store) {
	t.Helper()
	names, err := store.List(t.Context())
	must(t, err)
	data, err := store.Get(t.Context(), "a")
	must(t, err)
	if diff := cmp.Diff([]string{"a", "a"}, append(names, string(data))); diff != "" {
		t.Errorf("names, then content (-want +got):\n%s", diff)
	}
}
