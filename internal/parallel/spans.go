package parallel

import "context"

// Span is the length of the ranges of Spans.
const Span = 1 << 15

// Spans calls fn on consecutive ranges that cover [0, n), in parallel if there are several.
// It is for a loop over rows that cannot fail, and is too short to be worth cancelling.
func Spans(n int, fn func(from, to int)) {
	if n <= Span {
		fn(0, n)
		return
	}
	share := Each
	if n <= 16*Span {
		share = Briefly
	}
	share((n+Span-1)/Span, func(i int) { fn(i*Span, min(n, (i+1)*Span)) })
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
