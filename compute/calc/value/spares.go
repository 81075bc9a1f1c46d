package value

import (
	"go.starlark.net/starlark"

	"litreport/internal/large"
)

// Spares are vectors that nothing has any more. They are still in the cache, as new memory is not. The zero value is ready.
type Spares struct {
	kept [6]*Vector
	next int
}

// Keep takes v for a later step, if the cache can hold it.
func (s *Spares) Keep(v *Vector) {
	const longest = 1 << 18
	if cap(v.data) > longest {
		return
	}
	for i, kept := range s.kept {
		if kept == nil {
			s.next = i
		}
	}
	s.kept[s.next] = v
	s.next = (s.next + 1) % len(s.kept)
}

// Take returns a vector for the caller to fill. s may be nil.
func (s *Spares) Take(n int) *Vector {
	for i := 0; s != nil && i < len(s.kept); i++ {
		if v := s.kept[i]; v != nil && n <= cap(v.data) && cap(v.data) <= n+n/4 {
			data := v.data[:n]
			s.kept[i], *v = nil, Vector{}
			v.data = data
			return v
		}
	}
	const few = 12
	if n > few {
		return NewVector(large.Blank[float64](n))
	}
	both := new(struct { // in one allocation
		Vector
		room [few]float64
	})
	both.data = both.room[:n:n]
	return &both.Vector
}

// Settled is the function of that name, but may fill a spare vector.
func (s *Spares) Settled(v starlark.Value) starlark.Value {
	f, ok := v.(*Formula)
	if !ok || len(f.like.Shape) != 1 {
		return Settled(v)
	}
	z := s.Take(f.like.size())
	f.fill(z.data)
	z.Origin, z.whole = f.like.Origin, f.whole
	return z
}
