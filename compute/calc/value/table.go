package value

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/large"
)

// A table holds the keys of a dict or a set in the order in which they came. Starlark's own keeps True and 1 apart,
// and a loop that counts with it was measured at half the speed.
type table struct {
	// entries has one without a key for each that was deleted. There is none such before first, or at the end.
	entries       []entry
	first, length int
	// index finds an entry from its hash, by linear probing. A table of few entries has none.
	index []place
	taken int // the places of index that are not free

	// latest is the position that was last looked up, since a loop that counts then assigns to it.
	latest int

	frozen    bool
	iterators int
}

type entry struct {
	key, value starlark.Value
	hash       uint32
}

// A place has the entry's hash again, so that a search reads no entry but the one that it seeks.
type place struct {
	hash uint32
	// number is 1 + the position of the entry, or else free or vacated.
	number int32
}

const (
	free    = 0
	vacated = -1

	fewEntries = 8
)

// find returns the position of the entry with that key or else -1, and its place in the index if there is one.
func (t *table) find(key starlark.Value, hash uint32) (position int, at *place) {
	if t.index == nil {
		for i := range t.entries {
			if e := &t.entries[i]; e.hash == hash && e.key != nil && isSameKey(key, e.key) {
				return i, nil
			}
		}
		return -1, nil
	}
	for i := hash; ; i++ {
		switch at := &t.index[int(i)&(len(t.index)-1)]; {
		case at.number == free:
			return -1, at
		case at.hash == hash && at.number != vacated && isSameKey(key, t.entries[at.number-1].key):
			return int(at.number - 1), at
		}
	}
}

func (t *table) lookUp(key starlark.Value) (v starlark.Value, found bool, err error) {
	hash, err := hashOf(key)
	if err != nil {
		return nil, false, err
	}
	i, _ := t.find(key, hash)
	if !t.frozen {
		t.latest = i
	}
	if i < 0 {
		return starlark.None, false, nil
	}
	return t.entries[i].value, true, nil
}

// Has reports whether there is such a key.
func (t *table) Has(key starlark.Value) (bool, error) {
	_, found, err := t.lookUp(key)
	return found, err
}

// insert gives a key its value. As in Python, a loop over the table may do that for a key that it has.
func (t *table) insert(key, v starlark.Value) error {
	if uint(t.latest) < uint(len(t.entries)) && !t.frozen {
		if e := &t.entries[t.latest]; e.key != nil && isSameKey(e.key, key) {
			e.value = v
			return nil
		}
	}
	hash, err := hashOf(key)
	if err != nil {
		return err
	}
	return t.put(entry{key, v, hash})
}

func (t *table) put(e entry) error {
	i, at := t.find(e.key, e.hash)
	if i >= 0 && !t.frozen {
		t.entries[i].value = e.value
		return nil
	}
	if err := t.mayChange("insert into"); err != nil {
		return err
	}
	t.entries = append(t.entries, e)
	t.length++
	if at != nil {
		*at = place{e.hash, int32(len(t.entries))}
		t.taken++
	}
	if len(t.entries) > fewEntries && 2*t.taken >= len(t.index) || 2*t.taken > len(t.index) {
		t.rebuild(2 * t.length)
	}
	return nil
}

// reserve makes room for so many more keys.
func (t *table) reserve(more int) {
	switch room := t.length + more; {
	case t.mayChange("") != nil: // others may be reading it
	case room <= fewEntries:
		t.entries = slices.Grow(t.entries, more)
	case 2*(t.taken+more) >= len(t.index):
		t.rebuild(room + 1)
	}
}

// rebuild drops the deleted entries, and makes room for so many.
func (t *table) rebuild(room int) {
	size := 2 << bits.Len(uint(max(room, 2*fewEntries)-1))
	entries := large.Make[entry](room)[:0]
	t.index = large.Make[place](size)
	for _, e := range t.entries {
		if e.key == nil {
			continue
		}
		entries = append(entries, e)
		i := int(e.hash) & (size - 1)
		for t.index[i].number != free {
			i = (i + 1) & (size - 1)
		}
		t.index[i] = place{e.hash, int32(len(entries))}
	}
	t.entries, t.first, t.taken = entries, 0, t.length
}

func (t *table) remove(key starlark.Value) (v starlark.Value, found bool, err error) {
	if err := t.mayChange("delete from"); err != nil {
		return nil, false, err
	}
	hash, err := hashOf(key)
	if err != nil {
		return nil, false, err
	}
	i, at := t.find(key, hash)
	if i < 0 {
		return nil, false, nil
	}
	v, t.entries[i] = t.entries[i].value, entry{}
	t.length--
	if at != nil {
		at.number = vacated
	}
	for n := len(t.entries); n > 0 && t.entries[n-1].key == nil; n-- {
		t.entries = t.entries[:n-1]
	}
	t.first = min(t.first, len(t.entries))
	for t.first < len(t.entries) && t.entries[t.first].key == nil {
		t.first++
	}
	return v, true, nil
}

func (t *table) clear() error {
	err := t.mayChange("clear")
	if err == nil {
		*t = table{}
	}
	return err
}

func (t *table) mayChange(verb string) error {
	switch {
	case t.frozen:
		return fmt.Errorf("cannot %s frozen hash table", verb)
	case t.iterators > 0:
		return fmt.Errorf("cannot %s hash table during iteration", verb)
	}
	return nil
}

// cloned returns a copy that may be changed.
func (t *table) cloned() table {
	return table{entries: slices.Clone(t.entries), first: t.first, length: t.length, index: slices.Clone(t.index), taken: t.taken}
}

// joined returns a table with the entries of t and then those of other.
func (t *table) joined(other *table) table {
	both := t.cloned()
	both.reserve(other.length)
	for _, e := range other.entries {
		if e.key != nil {
			_ = both.put(e) // which nobody has frozen
		}
	}
	return both
}

// Entries yields each key with its value, to a caller that does not change the table.
func (t *table) Entries() iter.Seq2[starlark.Value, starlark.Value] {
	return func(yield func(key, v starlark.Value) bool) {
		for _, e := range t.entries[t.first:] {
			if e.key != nil && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Keys returns them in a new slice.
func (t *table) Keys() []starlark.Value {
	keys := make([]starlark.Value, 0, t.length)
	for key := range t.Entries() {
		keys = append(keys, key)
	}
	return keys
}

func (t *table) Len() int             { return t.length }
func (t *table) Truth() starlark.Bool { return t.length > 0 }

func (t *table) Freeze() {
	if t.frozen {
		return
	}
	t.frozen = true
	for key, v := range t.Entries() {
		key.Freeze()
		v.Freeze()
	}
}

func (t *table) Iterate() starlark.Iterator {
	it := &keyIterator{table: t, next: t.first, isCounted: !t.frozen} // other goroutines may share one that is frozen
	if it.isCounted {
		t.iterators++
	}
	return it
}

type keyIterator struct {
	table     *table
	next      int
	isCounted bool
}

func (it *keyIterator) Next(key *starlark.Value) bool {
	for it.next < len(it.table.entries) {
		it.next++
		if *key = it.table.entries[it.next-1].key; *key != nil {
			return true
		}
	}
	return false
}

func (it *keyIterator) Done() {
	if it.isCounted && !it.table.frozen {
		it.table.iterators--
	}
}
