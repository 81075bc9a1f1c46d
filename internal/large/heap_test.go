package large

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

func TestLargeArraysLeaveLittleRoomForGarbage(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	const size = 300 << 20
	kept := make([]byte, size)
	runtime.GC()
	paceCollector(0)
	goal := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
	metrics.Read(goal)
	if got := goal[0].Value.Uint64(); got < size*5/4 || got > size*3/2 {
		t.Errorf("beside %d MB of numbers, the heap may grow to %d MB", size>>20, got>>20)
	}
	runtime.KeepAlive(kept)
}
