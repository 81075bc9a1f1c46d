// Package montecarlo runs simulations whose results depend on a seed alone, and judges what they show.
package montecarlo

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// A Stream names a sequence of random numbers. Streams form a tree: each has as many independent children as are asked for.
type Stream [2]uint64

// NewStream returns the root stream for a seed and a name.
func NewStream(seed int64, name string) Stream {
	sum := sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, uint64(seed)), name...))
	return Stream{binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])}
}

// Child returns the i-th stream below s.
func (s Stream) Child(i int) Stream {
	first := mix(s[0] + mix(s[1]+uint64(i)))
	return Stream{first, mix(s[1] ^ first)}
}

// Rand returns a generator at the start of the stream.
func (s Stream) Rand() *rand.Rand { return &s.Generator().Rand }

// mix is the output function of SplitMix64 (Steele, Lea and Flood 2014), a bijection that scatters neighbouring inputs.
func mix(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
