//go:build !unix

package main

import "os"

// peak returns 0: the state of an ended process has no figure for memory here.
func peak(*os.ProcessState) float64 { return 0 }
