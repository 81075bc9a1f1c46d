package large

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// PrepareHeap suits the heap to a short-lived process that holds large slices. A program calls it once, as it starts.
func PrepareHeap() {
	if runtime.GOOS == "linux" {
		// Huge pages under all that a build allocates save a fifth of its time. Go maps its heap only as it is needed,
		// so this needs much of it once, and neither touches nor keeps any.
		debug.SetGCPercent(-1) // one collection is enough
		Make[byte](128 << 20)
		debug.FreeOSMemory()
	}
	percent := paceCollector(0)
	go func() {
		// A cleanup would say when a collection has ended, but on busy processors only as the next begins.
		for range time.Tick(10 * time.Millisecond) {
			percent = paceCollector(percent)
		}
	}()
}

// paceCollector sets how much garbage may gather until the next collection, given the percentage that it last returned.
// Go makes that a multiple of all that is kept. But numbers and texts cost a collection nothing, so they need not
// triple the memory as other values do.
func paceCollector(percent int) int {
	const leastGarbage, mostPercent = 16 << 20, 400
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	kept, scanned := max(1, samples[0].Value.Uint64()), samples[1].Value.Uint64()
	garbage := max(leastGarbage, kept/3, 2*min(scanned, kept))
	next := int(min(100*garbage/kept, mostPercent))
	if next != percent {
		debug.SetGCPercent(next)
	}
	return next
}
