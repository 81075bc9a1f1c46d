package montecarlo

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var fillers = map[string]struct {
	fill func(*Generator, []float64)
	one  func(*rand.Rand) float64
}{
	"normal":      {(*Generator).Normals, (*rand.Rand).NormFloat64},
	"exponential": {(*Generator).Exponentials, (*rand.Rand).ExpFloat64},
	"uniform":     {(*Generator).Uniforms, (*rand.Rand).Float64},
}

func TestFillingGivesTheSingleDraws(t *testing.T) {
	for name, law := range fillers {
		stream, draws := NewStream(1, name), make([]float64, 1_000_000)
		g, single := stream.Generator(), stream.Rand()
		law.fill(g, draws)
		for i, x := range draws {
			if want := law.one(single); x != want {
				t.Fatalf("%s draw %d is %v, want %v", name, i, x, want)
			}
		}
		if g.Uint64() != single.Uint64() {
			t.Errorf("%s draws leave the generator elsewhere", name)
		}
	}
}

func TestIndicesAreTheSingleDraws(t *testing.T) {
	for _, n := range []int{1, 7, 1024, 1000, math.MaxInt / 3 * 2} {
		stream, draws := NewStream(1, "indices"), make([]int, 1000)
		g, single := stream.Generator(), stream.Rand()
		g.Indices(draws, n)
		for i, index := range draws {
			if want := single.IntN(n); index != want {
				t.Fatalf("draw %d below %d is %d, want %d", i, n, index, want)
			}
		}
		if g.Uint64() != single.Uint64() {
			t.Errorf("draws below %d leave the generator elsewhere", n)
		}
	}
}

func TestPermutationIsPerm(t *testing.T) {
	for _, n := range []int{0, 1, 2, 64, 1000} {
		for _, kept := range []int{n, n / 10} {
			stream, order := NewStream(1, "permutation"), make([]int, kept)
			g, single := stream.Generator(), stream.Rand()
			g.Permutation(order, n)
			if !slices.Equal(order, single.Perm(n)[:kept]) || g.Uint64() != single.Uint64() {
				t.Errorf("the first %d of a permutation of %d differ", kept, n)
			}
		}
	}
}

// oneNumber fails the test if a sampler asks for a second.
type oneNumber struct {
	*testing.T
	left []uint64
}

func (s *oneNumber) Uint64() uint64 {
	if len(s.left) == 0 {
		s.Fatal("a draw that counts as sure needs a test")
	}
	u := s.left[0]
	s.left = nil
	return u
}

func TestTheEdgeOfEachLayerNeedsNoTest(t *testing.T) {
	for name, layers := range map[string][]layer{"normal": normalLayers()[:], "exponential": exponentialLayers()[:]} {
		for i, l := range layers {
			if l.sure == 0 {
				continue
			}
			source := &oneNumber{t, []uint64{uint64(i)<<32 | uint64(l.sure-1)}}
			if x := fillers[name].one(rand.New(source)); x != float64(l.sure-1)*l.step {
				t.Errorf("%s layer %d gives %v", name, i, x)
			}
		}
	}
}
