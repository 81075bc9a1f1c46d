package compute

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow between collections by half of what is live, or by 24 MB if that is more. Simulations
// make much garbage and keep little, so at Go's least step of 4 MB they would spend a large share of their time collecting.
func paceCollector() {
	const leastStep, goLeastStep = 24 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(50, int(100*leastStep/max(live[0].Value.Uint64(), goLeastStep))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{}) // again after the next collection
}
