//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peak returns the most memory that a process held, in MiB.
func peak(state *os.ProcessState) float64 {
	rss := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // which counts bytes, where the others count KiB
		return rss / (1 << 20)
	}
	return rss / (1 << 10)
}
