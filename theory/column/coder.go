package column

import (
	"math/bits"
	"slices"
	"strings"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// A table numbers keys from 0 in the order in which it first meets them, by open addressing.
// It codes 100,000 distinct texts about three times as fast as a map does.
type table struct {
	// offered counts the keys so far, new or not. More room than for all would cost more than the collisions do.
	offered int
	slots   []slot
	count   int32
	fetched int32 // keeps the compiler from dropping the reads of fetch
}

type slot struct {
	key    uint64
	tail   uint32 // more of the key of a text
	number int32  // plus 1, so that 0 is an empty slot
}

func scramble(x uint64) uint64 {
	high, low := bits.Mul64(x^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
	return high ^ low
}

// fitsCache is the number of slots that the processor's cache holds with ease.
const fitsCache = 1 << 13

// reserve makes room for n keys in all. A small table is kept emptier, since each collision is a branch that is guessed wrongly.
func (t *table) reserve(n int) {
	if n > 16 {
		n = max(n, min(8*n, fitsCache/2-1, t.offered))
	}
	if 2*n < len(t.slots) {
		return
	}
	if n >= 1<<17 && n == int(t.count) { // so many are likely to become more, and each move touches fresh memory
		n *= 2
	}
	old := t.slots
	t.slots = large.Make[slot](2 << bits.Len(uint(max(n, 4))))
	mask := uint64(len(t.slots) - 1)
	for _, s := range old {
		if s.number == 0 {
			continue
		}
		i := scramble(s.key) & mask
		for t.slots[i].number != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = s
	}
}

// add puts a new key into the empty slot i, and returns its number.
func (t *table) add(i, key uint64, tail uint32) int32 {
	t.count++
	t.slots[i] = slot{key, tail, t.count}
	t.reserve(int(t.count))
	return t.count - 1
}

// batch is how many keys are looked up together.
const batch = 256

// fetch reads the first slot of each key. The processor overlaps these misses of its cache, which it cannot do across the
// branches of a look-up. With 100,000 keys that halves the time.
func (t *table) fetch(keys []uint64) {
	if t.reserve(0); len(t.slots) <= fitsCache {
		return
	}
	mask, sum := uint64(len(t.slots)-1), int32(0)
	for _, key := range keys {
		sum += t.slots[scramble(key)&mask].number
	}
	t.fetched = sum
}

// expect makes room for all of n keys at once, if the first few thousand were distinct. They are then probably identifiers,
// for which growing the table would cost more than filling it.
func (t *table) expect(done, n int) {
	const sample = 16 * batch
	if done == sample && t.count > sample*99/100 {
		t.reserve(n)
	}
}

// numberAll returns the number of each of n keys, which fill yields batch by batch, and perhaps more than once.
func (t *table) numberAll(n int, fill func(keys []uint64, from int)) []int32 {
	numbers, space := large.Blank[int32](n), make([]uint64, min(n, batch))
	t.offered += n
	t.reserve(min(n, 64))
	lookedUp := false
	for from := 0; from < n; from += batch {
		if from == parallel.Span && t.count < parallel.Span/4 { // few are likely to be new, so the processors can share the rest
			t.findAll(numbers[from:], func(keys []uint64, at int) { fill(keys, parallel.Span+at) })
			lookedUp = true
		}
		keys := space[:min(batch, n-from)]
		if lookedUp && !slices.Contains(numbers[from:from+len(keys)], -1) {
			continue
		}
		fill(keys, from)
		t.expect(from, n)
		t.fetch(keys)
		for i, key := range keys {
			numbers[from+i] = t.number(key)
		}
	}
	return numbers
}

// findAll is numberAll that adds no keys. It gives −1 for those that are not there.
func (t *table) findAll(numbers []int32, fill func(keys []uint64, from int)) {
	t.reserve(0)
	parallel.Spans(len(numbers), func(from, to int) {
		space := make([]uint64, min(to-from, batch))
		for ; from < to; from += batch {
			keys := space[:min(batch, to-from)]
			fill(keys, from)
			for i, key := range keys {
				numbers[from+i] = t.slots[t.place(key)].number - 1
			}
		}
	})
}

// place returns the slot that holds a key, or else the empty one that would.
func (t *table) place(key uint64) uint64 {
	mask := uint64(len(t.slots) - 1)
	i := scramble(key) & mask
	for t.slots[i].key != key && t.slots[i].number != 0 {
		i = (i + 1) & mask
	}
	return i
}

func (t *table) number(key uint64) int32 {
	i := t.place(key)
	if t.slots[i].number == 0 {
		return t.add(i, key, 0)
	}
	return t.slots[i].number - 1
}

// keys returns the keys by their numbers.
func (t *table) keys() []uint64 {
	keys := large.Make[uint64](int(t.count))
	for _, s := range t.slots {
		if s.number != 0 {
			keys[s.number-1] = s.key
		}
	}
	return keys
}

// A Coder numbers texts from 0 in the order in which it first meets them. The zero value is ready for use.
type Coder struct {
	Texts []string
	table table
	kept  strings.Builder // holds the bytes of the latest texts, to spare each an allocation
}

// keep returns a text that outlasts its bytes.
func keep[T string | []byte](c *Coder, text T) string {
	bytes, ok := any(text).([]byte)
	if !ok {
		return string(text)
	}
	if room := c.kept.Cap(); room-c.kept.Len() < len(bytes) {
		c.kept.Reset()
		c.kept.Grow(len(bytes) + min(2*room, 64<<10))
	}
	c.kept.Write(bytes)
	return c.kept.String()[c.kept.Len()-len(bytes):]
}

// Code sets each of codes to the number of its text, which it copies only if that is new.
func Code[T string | []byte](c *Coder, codes []int32, texts []T) {
	var keys [batch]uint64
	var tails [batch]uint32
	c.table.offered += len(texts)
	for from := 0; from < len(texts); from += batch {
		some := texts[from:min(from+batch, len(texts))]
		keysOfTexts(keys[:], tails[:], some)
		c.table.expect(from, len(texts))
		c.table.fetch(keys[:len(some)])
		for i, codes := 0, codes[from:][:len(some)]; i < len(codes); i++ {
			// Most texts are short, and in the first slot that is tried.
			s := c.table.slots[scramble(keys[i])&uint64(len(c.table.slots)-1)]
			if codes[i] = s.number - 1; s.key != keys[i] || s.tail != tails[i] || s.tail == hashed {
				codes[i] = code(c, keys[i], tails[i], some[i])
			}
		}
	}
}

// Code returns the number of one text.
func (c *Coder) Code(text string) int32 {
	c.table.offered++
	c.table.reserve(0)
	var key [1]uint64
	var tail [1]uint32
	keysOfTexts(key[:], tail[:], []string{text})
	return code(c, key[0], tail[0], text)
}

func code[T string | []byte](c *Coder, key uint64, tail uint32, text T) int32 {
	i := placeOfText(c, key, tail, text)
	if number := c.table.slots[i].number; number != 0 {
		return number - 1
	}
	if len(c.Texts) == cap(c.Texts) { // append would grow them by only a quarter
		c.Texts = slices.Grow(c.Texts, len(c.table.slots)/2-len(c.Texts))
	}
	c.Texts = append(c.Texts, keep(c, text))
	return c.table.add(i, key, tail)
}

// placeOfText returns the slot that holds a text, or else the empty one that would.
func placeOfText[T string | []byte](c *Coder, key uint64, tail uint32, text T) uint64 {
	mask := uint64(len(c.table.slots) - 1)
	for i := scramble(key) & mask; ; i = (i + 1) & mask {
		if s := c.table.slots[i]; s.number == 0 || s.key == key && s.tail == tail && (tail != hashed || c.Texts[s.number-1] == string(text)) {
			return i
		}
	}
}

// placesIn returns where each of the coder's texts is among some distinct ones, or −1.
func (c *Coder) placesIn(texts []string) []int32 {
	places := large.Filled(len(c.Texts), int32(-1))
	c.table.offered += len(texts)
	c.table.reserve(len(c.Texts))
	parallel.Spans(len(texts), func(from, to int) {
		var keys [batch]uint64
		var tails [batch]uint32
		for ; from < to; from += batch {
			some := texts[from:min(from+batch, to)]
			keysOfTexts(keys[:], tails[:], some)
			for i, text := range some {
				if number := c.table.slots[placeOfText(c, keys[i], tails[i], text)].number; number != 0 {
					places[number-1] = int32(from + i)
				}
			}
		}
	})
	return places
}

// The tail of a text of under 8 bytes, and that of one too long to be held in its key and tail. An empty slot has neither.
const (
	short = 1 + iota
	hashed
)

// keysOfTexts gives a text of up to 11 bytes, such as a date, a key and a tail that spell it out, and any other a hash.
func keysOfTexts[T string | []byte](keys []uint64, tails []uint32, texts []T) {
	keys, tails = keys[:len(texts)], tails[:len(texts)]
	for i, text := range texts {
		n := len(text)
		key, tail := uint64(n)<<56, uint32(short)
		switch {
		case n < 4:
			for k := range n {
				key |= uint64(text[k]) << (8 * k)
			}
		case n < 8:
			key |= fourBytes(text) | fourBytes(text[n-4:])<<(8*(n-4)&63)
		case n < 12:
			end := fourBytes(text[n-4:])&^0xff | uint64(n)
			key, tail = fourBytes(text)^fourBytes(text[4:])<<32^scramble(end), uint32(end)
		default:
			for k := 0; k < n-8; k += 8 {
				key = scramble(key ^ fourBytes(text[k:]) ^ fourBytes(text[k+4:])<<32)
			}
			key, tail = scramble(key^fourBytes(text[n-8:])^fourBytes(text[n-4:])<<32), hashed
		}
		keys[i], tails[i] = key, tail
	}
}

func fourBytes[T string | []byte](text T) uint64 {
	_ = text[3]
	return uint64(uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24)
}

// levels codes texts as the levels of a column, so the empty one is −1.
func (c *Coder) levels(texts []string) []int32 {
	return AppendLevels(c, large.Make[int32](len(texts))[:0], texts)
}

// AppendLevels appends the codes of texts, with −1 for the empty one.
func AppendLevels[T string | []byte](c *Coder, to []int32, texts []T) []int32 {
	to = slices.Grow(to, len(texts))[:len(to)+len(texts)]
	codes := to[len(to)-len(texts):]
	for from := 0; from < len(texts); from++ {
		end := from
		for end < len(texts) && len(texts[end]) > 0 {
			end++
		}
		Code(c, codes[from:end], texts[from:end])
		if end < len(texts) {
			codes[end] = -1
		}
		from = end
	}
	return to
}
