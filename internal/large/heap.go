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
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}, {Name: "/gc/cycles/automatic:gc-cycles"}}
	metrics.Read(samples)
	kept, scanned, cycles := max(1, samples[0].Value.Uint64()), samples[1].Value.Uint64(), samples[2].Value.Uint64()
	// Fresh memory costs more than a collection or two, but less than the many of a simulation.
	leastGarbage := min(16+8*cycles, 32+2*cycles, 96) << 20
	garbage := max(leastGarbage, kept/3, 2*min(scanned, kept))
	const leastKept = 4 << 20 // as Go takes it to be
	next := int(100 * garbage / max(kept, leastKept))
	if next != percent {
		debug.SetGCPercent(next)
	}
	return next
}

// Held returns the bytes that the process holds, garbage included.
func Held() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// TimesOver returns how many times over the process could hold what it does now, within half of its limit.
func TimesOver() int64 { return debug.SetMemoryLimit(-1) / 2 / Held() }
