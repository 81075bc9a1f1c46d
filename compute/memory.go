package compute

import (
	"runtime/debug"
	"time"

	"litreport/internal/large"
)

// WatchMemory has the collector keep the process below limit bytes, and calls exceeded once if that fails. A limit of 0 is none.
// Above its limit the collector never rests, and holds up each step of exceeded while the memory grows. So that must take very few.
func WatchMemory(limit int64, exceeded func()) {
	if limit == 0 {
		return
	}
	debug.SetMemoryLimit(limit / 10 * 9)
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			if large.Held() > limit {
				exceeded()
				return
			}
		}
	}()
}
