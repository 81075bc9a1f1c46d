package parallel

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// Briefly is Each for a loop that may take no longer than it does to wake a processor, as the steps of an iteration on
// arrays do. It shares the loop with helpers that stay awake a little while for the next.
func Briefly(n int, fn func(i int)) {
	loop := &briefLoop{n: int64(n), fn: func(i int) error { fn(i); return nil }}
	offered.Store(loop)
	loop.recruit()
	loop.work()
	offered.CompareAndSwap(loop, nil)
	for loop.done.Load() < loop.n {
		runtime.Gosched()
	}
	if failure := loop.failure.Load(); failure != nil {
		panic(*failure) // fn's own, on the caller's goroutine
	}
}

var (
	offered atomic.Pointer[briefLoop]
	helpers atomic.Int64
)

// help gives way to every other goroutine, so it costs nothing while the processors are busy.
func help() {
	const patience = 150 * time.Microsecond
	defer helpers.Add(-1)
	for since := time.Now(); time.Since(since) < patience; runtime.Gosched() {
		if loop := offered.Load(); loop != nil && loop.next.Load() < loop.n {
			loop.recruit()
			loop.work()
			since = time.Now()
		}
	}
}

type briefLoop struct {
	n          int64
	fn         func(i int) error
	next, done atomic.Int64
	failure    atomic.Pointer[error]
}

// recruit starts one more helper if there is work and a processor for it. That one may start the next.
func (l *briefLoop) recruit() {
	awake := helpers.Load()
	if awake < min(l.n-l.next.Load(), int64(runtime.GOMAXPROCS(0)))-1 && helpers.CompareAndSwap(awake, awake+1) {
		go help()
	}
}

func (l *briefLoop) work() {
	for i := l.next.Add(1) - 1; i < l.n; i = l.next.Add(1) - 1 {
		if err := guarded(context.Background(), int(i), l.fn); err != nil {
			l.failure.Store(new(err))
		}
		l.done.Add(1)
	}
}
