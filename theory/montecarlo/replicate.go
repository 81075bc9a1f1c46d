package montecarlo

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// MaxReplicates bounds one call of Replicate, which keeps every outcome in memory.
const MaxReplicates = 100_000_000

// Replicate calls fn n times in parallel and returns the outcomes in index order. Replicate i gets stream.Child(i),
// so no outcome depends on n, the order of work or the number of workers.
//
// A Runner may compute ranges of the outcomes in other processes, so T must survive encoding/gob
// (exported fields, no pointers to zero values), and fn must have no effect beyond its result.
func Replicate[T any](ctx context.Context, stream Stream, n int, fn func(context.Context, Stream) (T, error)) ([]T, error) {
	return ReplicateWith(ctx, stream, n, gobCodec[T]{}, fn)
}

// ReplicateWith is Replicate for outcomes that a codec stores.
func ReplicateWith[T any](
	ctx context.Context, stream Stream, n int, codec Codec[T], fn func(context.Context, Stream) (T, error),
) ([]T, error) {
	if n < 1 || n > MaxReplicates {
		return nil, fmt.Errorf("the number of replicates must be from 1 to %d, not %d", MaxReplicates, n)
	}
	outcomes := large.Make[T](n)
	inner := WithRunner(ctx, nil)
	if n >= 64 {
		inner = parallel.Serial(inner)
	}
	study := &Study{
		Stream: stream,
		N:      n,
		Run: func(from, to int) error {
			// Many replicates go in batches, since handing one to another processor can cost as much as running it.
			batch := min(1+(to-from)/1024, 32)
			return parallel.For(ctx, (to-from+batch-1)/batch, func(k int) (err error) {
				for i := from + k*batch; i < min(from+(k+1)*batch, to) && err == nil; i++ {
					if outcomes[i], err = fn(inner, stream.Child(i)); err == nil {
						err = ctx.Err()
					}
				}
				return err
			})
		},
		Save: func(w io.Writer, from, to int) error { return codec.SaveAll(w, outcomes[from:to]) },
		Load: func(r io.Reader, from, to int) error { return codec.LoadAll(r, outcomes[from:to]) },
	}
	if runner, _ := ctx.Value(runnerKey{}).(Runner); runner != nil {
		return outcomes, runner(study)
	}
	return outcomes, study.Run(0, n)
}

// A Codec stores ranges of outcomes.
type Codec[T any] interface {
	SaveAll(w io.Writer, outcomes []T) error
	LoadAll(r io.Reader, outcomes []T) error
}

type gobCodec[T any] struct{}

func (gobCodec[T]) SaveAll(w io.Writer, outcomes []T) error {
	encoder := gob.NewEncoder(w) // one by one, since gob holds a whole message in memory
	for i := range outcomes {
		if err := encoder.Encode(&outcomes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (gobCodec[T]) LoadAll(r io.Reader, outcomes []T) error {
	decoder := gob.NewDecoder(r)
	for i := range outcomes {
		var outcome T // gob leaves alone the fields that were saved as zero
		if err := decoder.Decode(&outcome); err != nil {
			return err
		}
		outcomes[i] = outcome
	}
	return nil
}

// A Study is one call of Replicate, seen as ranges [from, to) of its N replicates.
type Study struct {
	Stream Stream
	N      int
	Run    func(from, to int) error
	Save   func(w io.Writer, from, to int) error
	Load   func(r io.Reader, from, to int) error
}

// A Runner completes a study by running or loading each of its replicates.
type Runner func(*Study) error

type runnerKey struct{}

// WithRunner returns a context under which each outermost call of Replicate is handed to runner.
func WithRunner(ctx context.Context, runner Runner) context.Context {
	return context.WithValue(ctx, runnerKey{}, runner)
}
