package postgres

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const connectTimeout = 10 * time.Second

// parse reads a URL. It refuses one in which a piece of the password could be
// taken for a host, a database or a setting, because errors quote those.
func parse(url string) (*pgxpool.Config, error) {
	invalid := errors.New("history: the PostgreSQL URL is not valid (it is not shown, as it may hold a password): " +
		"write postgres://user:password@host:port/database?name=value, percent-encode any other @ / ? # & or %, " +
		"and check its settings and the files they name")
	scheme, rest, _ := strings.Cut(url, "://")
	if scheme != "postgres" && scheme != "postgresql" {
		return nil, invalid
	}
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, invalid
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, invalid // pgx's own error quotes the URL
	}
	c := config.ConnConfig
	if quotable := fmt.Sprint(c.Host, c.User, c.Database, c.RuntimeParams); strings.Contains(strings.ToLower(quotable), "password=") {
		return nil, invalid
	}
	c.ConnectTimeout = cmp.Or(c.ConnectTimeout, connectTimeout)
	// Behind PgBouncer, each transaction may get another connection, which lacks the statements that were prepared.
	if !strings.Contains(url, "default_query_exec_mode=") {
		c.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return config, nil
}
