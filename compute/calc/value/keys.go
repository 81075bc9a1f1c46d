package value

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// As in Python, True, 1 and 1.0 are one key, at any depth of a tuple.

// asInt returns a Boolean as 1 or 0, and any other value as it is.
func asInt(v starlark.Value) starlark.Value {
	if b, ok := v.(starlark.Bool); ok {
		return starlark.MakeInt(int(indicator(bool(b))))
	}
	return v
}

// No result depends on the seed, since a table keeps its keys in the order in which they came.
var hashSeed = maphash.MakeSeed()

func hashOf(key starlark.Value) (uint32, error) {
	switch key := key.(type) {
	case starlark.String:
		return hashOfText(key), nil
	case starlark.Int:
		if n, ok := key.Int64(); ok {
			return scatter(uint64(n)), nil
		}
		return uint32(maphash.Bytes(hashSeed, key.BigInt().Bytes())), nil
	case starlark.Float:
		if n := int64(key); float64(n) == float64(key) && key < 1<<63 {
			return scatter(uint64(n)), nil
		}
		if size := math.Abs(float64(key)); size >= 1<<63 && !math.IsInf(size, 0) {
			whole, _ := starlark.NumberToInt(key)
			return hashOf(whole)
		}
		if math.IsNaN(float64(key)) { // of which there are many, and all are one key
			return 0, nil
		}
		return scatter(math.Float64bits(float64(key))), nil
	case starlark.Bool:
		return hashOf(asInt(key))
	case starlark.Tuple:
		hash := uint32(len(key))
		for _, element := range key {
			next, err := hashOf(element)
			if err != nil {
				return 0, err
			}
			hash = scatter(uint64(hash)<<32 | uint64(next))
		}
		return hash, nil
	}
	hash, err := key.Hash()
	return scatter(uint64(hash)), err
}

// hashOfText takes the bytes of a short text as a number, which is quicker than the call of maphash.
func hashOfText(text starlark.String) uint32 {
	switch n := len(text); {
	case n > 8:
		return uint32(maphash.String(hashSeed, string(text)))
	case n >= 4:
		start, end := binary.LittleEndian.Uint32([]byte(text[:4])), binary.LittleEndian.Uint32([]byte(text[n-4:]))
		return scatter(uint64(start)<<32 | uint64(end) + uint64(n)<<24)
	case n > 0:
		return scatter(uint64(n)<<32 | uint64(text[0])<<16 | uint64(text[n/2])<<8 | uint64(text[n-1]))
	}
	return 0
}

// scatter makes each bit of the hash depend on all of n. It multiplies by 2⁶⁴ over the golden ratio.
func scatter(n uint64) uint32 {
	const odd = 0x9e3779b97f4a7c15
	n *= odd
	return uint32((n ^ n>>32) * odd >> 32)
}

func isSameKey(a, b starlark.Value) bool {
	switch a := a.(type) {
	case starlark.String:
		b, ok := b.(starlark.String)
		return ok && a == b
	case starlark.Int:
		if b, ok := b.(starlark.Int); ok && a == b { // as two that are small and equal are
			return true
		}
	case Date:
		b, ok := b.(Date)
		return ok && a.Clock == b.On(a.Offset)
	case starlark.Tuple:
		b, ok := b.(starlark.Tuple)
		return ok && slices.EqualFunc(a, b, isSameKey)
	}
	same, _ := equal(a, b, math.MaxInt) // a key cannot hold itself
	return same
}
