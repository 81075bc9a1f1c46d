package value

import (
	"hash/maphash"
	"math"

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
		return uint32(maphash.String(hashSeed, string(key))), nil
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

// scatter makes each bit of the hash depend on all of n. It multiplies by 2⁶⁴ over the golden ratio.
func scatter(n uint64) uint32 {
	const odd = 0x9e3779b97f4a7c15
	n *= odd
	return uint32((n ^ n>>32) * odd >> 32)
}

func isSameKey(a, b starlark.Value) bool {
	same, _ := equal(a, b, math.MaxInt) // a key cannot hold itself
	return same
}
