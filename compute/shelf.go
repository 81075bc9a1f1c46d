package compute

import (
	"crypto/rand"
	"io"
	"sync"
	"weak"

	"litreport/internal/cache"
)

// A shelf is the cache as a kernel.Shelf. It knows an array by its place in memory, since hashing one costs more than storing it.
type shelf struct {
	cache *cache.Cache
	keys  sync.Map // from place to string
}

// A place does not keep its array alive, and equals no other once the array is gone.
type place struct {
	first weak.Pointer[float64]
	size  int
}

func placeOf(numbers []float64) place { return place{weak.Make(&numbers[0]), len(numbers)} }

func (s *shelf) Put(numbers []float64, write func(io.Writer) error) (string, error) {
	key, known := s.keys.LoadOrStore(placeOf(numbers), rand.Text())
	if known {
		return key.(string), nil // if it is lost, a reader has its cell run again
	}
	return key.(string), s.cache.Write(cache.NewKey("array", key.(string)), write)
}

func (s *shelf) Get(key string, read func(io.Reader) []float64) (numbers []float64, err error) {
	err = s.cache.Read(cache.NewKey("array", key), func(r io.Reader) error {
		numbers = read(r)
		s.keys.Store(placeOf(numbers), key)
		return nil
	})
	return numbers, err
}

type shelvingWriter struct {
	io.Writer
	*shelf
}

type shelvingReader struct {
	io.Reader
	*shelf
}
