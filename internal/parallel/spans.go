package parallel

import "context"

// Spans calls fn on consecutive ranges that cover [0, n), in parallel if there are several.
// It is for a loop over rows that cannot fail, and is too short to be worth cancelling.
func Spans(n int, fn func(from, to int)) {
	const span = 1 << 15
	if n <= span {
		fn(0, n)
		return
	}
	Each((n+span-1)/span, func(i int) { fn(i*span, min(n, (i+1)*span)) })
}

// Each is For where nothing can fail or be cancelled.
func Each(n int, fn func(i int)) {
	err := For(context.Background(), n, func(i int) error {
		fn(i)
		return nil
	})
	if err != nil {
		panic(err) // fn's own, on the caller's goroutine
	}
}
