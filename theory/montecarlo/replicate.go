package montecarlo

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// CheckReplicates refuses a number of replicates whose outcomes would not fit in memory.
func CheckReplicates(n int) error {
	const most = 100_000_000
	if n < 1 || n > most {
		return fmt.Errorf("the number of replicates must be from 1 to %d, not %d", most, n)
	}
	return nil
}

// Replicate calls fn n times in parallel and returns the outcomes in index order. Replicate i gets stream.Child(i),
// so no outcome depends on n, the order of work or the number of workers.
//
// A Runner may compute ranges of the outcomes in other processes, so T must survive encoding/gob
// (exported fields, no pointers to zero values), and fn must have no effect beyond its result.
func Replicate[T any](ctx context.Context, stream Stream, n int, fn func(context.Context, Stream) (T, error)) ([]T, error) {
	if err := CheckReplicates(n); err != nil {
		return nil, err
	}
	outcomes := gobOutcomes[T](large.Make[T](n))
	return outcomes, InBatches(ctx, stream, n, outcomes, func(ctx context.Context, from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			if outcomes[i], err = fn(ctx, stream.Child(i)); err == nil {
				err = ctx.Err()
			}
		}
		return err
	})
}

// InBatches is Replicate for a caller that keeps the outcomes itself. Each call of batch computes those in [from, to).
func InBatches(ctx context.Context, stream Stream, n int, outcomes Outcomes, batch func(ctx context.Context, from, to int) error) error {
	inner := WithRunner(ctx, nil)
	if n >= 64 {
		inner = parallel.Serial(inner)
	}
	run := func(from, to int) error {
		size := min(1+(to-from)/1024, 512) // handing one replicate to another processor can cost more than running it
		return parallel.For(ctx, (to-from+size-1)/size, func(k int) error {
			return batch(inner, from+k*size, min(from+(k+1)*size, to))
		})
	}
	if runner, _ := ctx.Value(runnerKey{}).(Runner); runner != nil {
		return runner(&Study{Stream: stream, N: n, Run: run, Save: outcomes.Save, Load: outcomes.Load})
	}
	return run(0, n)
}

// Outcomes can pass from one process to another, in ranges.
type Outcomes interface {
	Save(w io.Writer, from, to int) error
	Load(r io.Reader, from, to int) error
}

type gobOutcomes[T any] []T

func (o gobOutcomes[T]) Save(w io.Writer, from, to int) error {
	encoder := gob.NewEncoder(w) // one by one, since gob holds a whole message in memory
	for i := from; i < to; i++ {
		if err := encoder.Encode(&o[i]); err != nil {
			return err
		}
	}
	return nil
}

func (o gobOutcomes[T]) Load(r io.Reader, from, to int) error {
	decoder := gob.NewDecoder(r)
	for i := from; i < to; i++ {
		var outcome T // gob leaves alone the fields that were saved as zero
		if err := decoder.Decode(&outcome); err != nil {
			return err
		}
		o[i] = outcome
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
