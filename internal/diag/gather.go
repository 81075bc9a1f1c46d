package diag

import (
	"context"
	"slices"

	"litreport/internal/parallel"
)

// Gather runs a parallel loop, and joins its diagnostics in the order of the steps.
func Gather(ctx context.Context, n int, step func(i int) List) List {
	found := make([]List, n)
	err := parallel.For(ctx, n, func(i int) error {
		found[i] = step(i)
		return nil
	})
	return append(slices.Concat(found...), From(err, Pos{})...)
}
