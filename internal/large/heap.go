package large

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PrepareHeap suits the heap to a short-lived process that holds large slices. A program calls it once, as it starts.
func PrepareHeap() {
	if runtime.GOOS == "linux" {
		// Huge pages under all that a build allocates save a fifth of its time. Go maps its heap only as it is needed,
		// so this needs much of it once, and neither touches nor keeps any.
		debug.SetGCPercent(-1)
		Make[byte](128 << 20)
		debug.FreeOSMemory()
	}
	paceCollector(0)
}

// paceCollector runs after each collection, and sets how much garbage may gather until the next. Go makes that a multiple of
// all that is kept. But numbers and texts cost a collection nothing, so they need not triple the memory as other values do.
func paceCollector(percent int) {
	const leastGarbage, mostPercent = 32 << 20, 800 // at which Go's least heap is leastGarbage
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	kept, scanned := max(1, samples[0].Value.Uint64()), samples[1].Value.Uint64()
	garbage := max(leastGarbage, kept/3, 2*min(scanned, kept))
	next := int(min(100*garbage/kept, mostPercent))
	if next != percent {
		debug.SetGCPercent(next)
	}
	runtime.AddCleanup(new(*int), paceCollector, next)
}
