package montecarlo

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"litreport/theory/dense"
)

// A Generator is a rand.Rand that can also fill a slice, with the draws that its single calls would give, in three quarters of the time.
// It must not be copied.
type Generator struct {
	rand.Rand
	source rand.PCG
}

// Start puts g at the start of a stream.
func (g *Generator) Start(s Stream) {
	g.source.Seed(s[0], s[1])
	g.Rand = *rand.New(&g.source)
}

// Generator returns one at the start of the stream.
func (s Stream) Generator() *Generator {
	g := new(Generator)
	g.Start(s)
	return g
}

// A layer is one of the rectangles with which a ziggurat covers a density (Marsaglia and Tsang 2000).
// A random whole number j gives the draw j × step, with no further test if its size is below sure.
type layer struct {
	step float64
	sure uint32
	// floor is the normal density at the layer's outer edge, as a share of its peak.
	floor float32
}

// fixedSource gives one number for ever.
type fixedSource uint64

func (s fixedSource) Uint64() uint64 { return uint64(s) }

// measure reads the layers off one of math/rand's samplers, whose j is below limit.
// Layer 1 is the top one, each is wider than the one before, and layer 0 is the base.
func measure(layers []layer, limit float64, sample func(*rand.Rand) float64) {
	for i := range layers {
		layers[i].step = sample(rand.New(fixedSource(i<<32 | 1)))
	}
	for i := range layers {
		if above := layers[(i+len(layers)-1)%len(layers)]; i != 1 {
			layers[i].sure = uint32(above.step / layers[i].step * limit * (1 - 1e-6)) // the steps are rounded
		}
	}
}

var normalLayers = sync.OnceValue(func() *[128]layer {
	var layers [128]layer
	measure(layers[:], 1<<31, (*rand.Rand).NormFloat64)
	for i := range layers {
		layers[i].floor = float32(bell(layers[i].step * (1 << 31)))
	}
	layers[0].floor = 1 // which is where the top layer ends
	return &layers
})

var exponentialLayers = sync.OnceValue(func() *[256]layer {
	var layers [256]layer
	measure(layers[:], 1<<32, (*rand.Rand).ExpFloat64)
	return &layers
})

func bell(x float64) float64 { return dense.Exp(-x * x / 2) }

// Normals fills draws as NormFloat64 would.
func (g *Generator) Normals(draws []float64) {
	layers := normalLayers()
	for i := range draws {
		before := g.source
		u := g.source.Uint64()
		j, l := int64(int32(u)), &layers[u>>32%128]
		draws[i] = float64(j) * l.step
		if max(j, -j) >= int64(l.sure) {
			draws[i] = g.testedNormal(layers, u, before)
		}
	}
}

// testedNormal finishes the draw that began with u, by NormFloat64's test but a faster exponential. The tails, and the calls that
// the rounding of math/rand's tables might decide, it leaves to NormFloat64, from the state before u.
func (g *Generator) testedNormal(layers *[128]layer, u uint64, before rand.PCG) float64 {
	const margin = 4e-6
	j, i := float64(int32(u)), u>>32%128
	if l := &layers[i]; i > 0 && math.Abs(j) > float64(l.sure)*(1+margin) {
		height := float64(l.floor) + g.Float64()*float64(layers[i-1].floor-l.floor)
		switch room := bell(j*l.step) - height; {
		case room > margin:
			return j * l.step
		case room < -margin:
			return g.NormFloat64()
		}
	}
	g.source = before
	return g.NormFloat64()
}

// Exponentials fills draws as ExpFloat64 would, to which it leaves the few that need a test.
func (g *Generator) Exponentials(draws []float64) {
	layers := exponentialLayers()
	for i := range draws {
		before := g.source
		u := g.source.Uint64()
		j, l := uint32(u), &layers[u>>32%256]
		draws[i] = float64(j) * l.step
		if j >= l.sure {
			g.source = before
			draws[i] = g.ExpFloat64()
		}
	}
}

// Uniforms fills draws as Float64 would.
func (g *Generator) Uniforms(draws []float64) {
	for i := range draws {
		draws[i] = float64(g.source.Uint64()%(1<<53)) / (1 << 53)
	}
}

// Indices fills draws as IntN(n) would.
func (g *Generator) Indices(draws []int, n int) {
	source, size := g.source, uint64(n)
	for i := range draws {
		before := source
		index, isSure := indexBelow(size, source.Uint64())
		if !isSure {
			g.source = before
			index = g.Uint64N(size)
			source = g.source
		}
		draws[i] = int(index)
	}
	g.source = source
}

// indexBelow is what Uint64N(size) makes of u, but for the few that it may reject.
func indexBelow(size, u uint64) (index uint64, isSure bool) {
	if size&(size-1) == 0 {
		return u & (size - 1), true
	}
	index, rest := bits.Mul64(u, size)
	return index, rest >= size
}

var decks = sync.Pool{New: func() any { return new([]int32) }}

// Permutation fills first with the start of Perm(n). That takes n draws, however few are kept.
func (g *Generator) Permutation(first []int, n int) {
	deck := decks.Get().(*[]int32)
	defer decks.Put(deck)
	*deck = slices.Grow((*deck)[:0], n)
	order := (*deck)[:n]
	for i := range order {
		order[i] = int32(i)
	}
	for i := n - 1; i > 0; i-- {
		before := g.source
		j, isSure := indexBelow(uint64(i+1), g.source.Uint64())
		if !isSure {
			g.source = before
			j = g.Uint64N(uint64(i + 1))
		}
		order[i], order[j] = order[j], order[i]
	}
	for i := range first {
		first[i] = int(order[i])
	}
}
