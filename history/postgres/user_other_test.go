//go:build !unix

package postgres_test

import (
	"syscall"
	"testing"
)

// unprivileged has nothing to do here: initdb and pg_ctl drop their own rights.
func unprivileged(*testing.T, string) *syscall.SysProcAttr { return nil }
