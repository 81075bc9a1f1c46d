package compute

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// WatchMemory has the collector keep the process below limit bytes, and calls exceeded once if that fails. A limit of 0 is none.
// Above its limit the collector never rests, and holds up each step of exceeded while the memory grows. So that must take very few.
func WatchMemory(limit int64, exceeded func()) {
	if limit == 0 {
		return
	}
	debug.SetMemoryLimit(limit / 10 * 9)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for range time.Tick(20 * time.Millisecond) {
			if metrics.Read(samples); samples[0].Value.Uint64()-samples[1].Value.Uint64() > uint64(limit) {
				exceeded()
				return
			}
		}
	}()
}

// mostGarbage is the collector's GOGC while little is kept, since simulations make much garbage.
const mostGarbage = 200

// paceCollector runs after each collection, and sets how much garbage may gather until the next. Go makes that a multiple of
// all that is kept. But arrays of numbers cost a collection nothing, so they need not triple the memory as other values do.
func paceCollector(percent int) {
	const enough = 32 << 20
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	kept, scanned := max(1, samples[0].Value.Uint64()), samples[1].Value.Uint64()
	garbage := max(enough, kept/3, scanned*mostGarbage/100)
	next := int(min(100*garbage/kept, mostGarbage))
	if next != percent {
		debug.SetGCPercent(next)
	}
	runtime.AddCleanup(new(*int), paceCollector, next)
}
