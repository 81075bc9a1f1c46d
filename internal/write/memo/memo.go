// Package memo remembers the pieces of pages that are slow to make: formulas, figures and highlighted code.
// A build makes each piece once. Between builds the pieces lie in packs, one for each chapter, since a file
// for each piece would cost more to open than most pieces are worth.
package memo

import (
	"encoding/binary"
	"io"
	"sync"
	"unsafe"

	"litreport/internal/cache"
)

// A Memo is the pieces of one build. It and its packs are safe for concurrent use.
type Memo struct {
	store *cache.Cache

	mu     sync.Mutex
	pieces map[cache.Key]func() (string, error)
}

// New returns a memo on a cache, which may be nil.
func New(store *cache.Cache) *Memo {
	return &Memo{store: store, pieces: map[cache.Key]func() (string, error){}}
}

// A Pack is the pieces that one chapter uses.
type Pack struct {
	memo *Memo
	key  cache.Key

	mu           sync.Mutex
	stored, used map[cache.Key]string
	grown        bool
}

// Open returns the pack of that name. It is read when it is first asked for a piece.
func (m *Memo) Open(name ...string) *Pack {
	return &Pack{memo: m, key: cache.NewKey(append([]string{"pack"}, name...)...)}
}

// Get returns the piece with that key. It calls build only if the pack lacks it, and no other pack has had it built.
func (p *Pack) Get(key cache.Key, build func() (string, error)) (string, error) {
	p.mu.Lock()
	if p.stored == nil {
		data, _ := p.memo.store.Get(p.key)
		p.stored, p.used = decode(data), map[cache.Key]string{}
	}
	piece, ok := p.stored[key]
	if ok {
		p.used[key] = piece
	}
	p.mu.Unlock()
	if ok {
		return piece, nil
	}
	piece, err := p.memo.once(key, build)()
	if err == nil {
		p.mu.Lock()
		p.stored[key], p.used[key], p.grown = piece, piece, true
		p.mu.Unlock()
	}
	return piece, err
}

func (m *Memo) once(key cache.Key, build func() (string, error)) func() (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.pieces[key] == nil {
		m.pieces[key] = sync.OnceValues(build)
	}
	return m.pieces[key]
}

// Save writes the pack if it has gained a piece.
func (p *Pack) Save() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.save()
}

// Close saves the pieces that this build used, and frees the memory. It must not run beside Get, but Get may follow it.
func (p *Pack) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	// Rewriting a pack to drop a piece or two would only slow the edit that removed them.
	if p.grown || len(p.stored) > len(p.used)+len(p.used)/4+8 {
		p.stored, p.grown = p.used, true
	}
	p.save()
	p.stored, p.used = nil, nil
}

func (p *Pack) save() {
	if p.grown {
		_ = p.memo.store.Write(p.key, p.encode) // a failure costs only a miss
		p.grown = false
	}
}

// On disk each piece is its key, its length in four bytes and its text.
const headerSize = len(cache.Key{}) + 4

func (p *Pack) encode(w io.Writer) error {
	for key, piece := range p.stored {
		if _, err := w.Write(binary.BigEndian.AppendUint32(key[:], uint32(len(piece)))); err != nil {
			return err
		}
		if _, err := io.WriteString(w, piece); err != nil {
			return err
		}
	}
	return nil
}

// decode takes over data, which no one may change from then on.
func decode(data []byte) map[cache.Key]string {
	pieces := map[cache.Key]string{}
	for len(data) >= headerSize {
		end := headerSize + int(binary.BigEndian.Uint32(data[headerSize-4:]))
		if end > len(data) {
			break
		}
		piece := data[headerSize:end]
		pieces[cache.Key(data)], data = unsafe.String(unsafe.SliceData(piece), len(piece)), data[end:]
	}
	return pieces
}
