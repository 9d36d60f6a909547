package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// delayFirstGC puts off the first garbage collection until the heap reaches a size that depends
// on the files given. Most runs never reach it. Nearly all that is read stays alive, so
// collecting sooner frees little. It would also read the room that is reserved for results, and
// make the first write to each of those pages slow. After that collection, the usual settings apply.
func delayFirstGC(args []string) {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const least, most, perByte = 48 << 20, 768 << 20, 4
	size := int64(least)
	if len(args) > 0 && args[0] == "status" { // it reads much of the history
		size = most
	}
	for _, arg := range args[:min(len(args), 16)] {
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			size = min(size+perByte*info.Size(), most)
		}
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(size)
	runtime.AddCleanup(new([32]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, percent)
}
