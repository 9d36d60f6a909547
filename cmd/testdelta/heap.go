package main

// headroom makes the collector wait for a heap worth collecting, which most runs
// never reach. Its pages are never touched, so they take no memory.
var headroom = make([]byte, 12<<20) //nolint:unused // it only has to stay alive
