// Package cache keeps what a build can always make again. Several processes may share one cache:
// an entry appears whole or not at all, and a damaged entry is a miss.
package cache

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// A Key is the hash of everything that went into an entry.
type Key [sha256.Size]byte

// NewKey hashes parts, each with its length, so that no two lists run together.
func NewKey(parts ...string) Key {
	text := make([]byte, 0, 512)
	for _, part := range parts {
		text = append(strconv.AppendInt(text, int64(len(part)), 10), ':')
		text = append(text, part...)
	}
	return sha256.Sum256(text)
}

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// A Cache is a folder of entries, private to one build of the engine. A nil *Cache holds nothing.
type Cache struct {
	Dir string
}

// Default returns the cache in REPORT_CACHE, or else in the user's cache folder.
func Default() (*Cache, error) {
	dir := os.Getenv("REPORT_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("no folder for the cache (%w); set REPORT_CACHE", err)
		}
		dir = filepath.Join(base, "litreport", "cache")
	}
	dir, err := filepath.Abs(dir)
	return &Cache{Dir: dir}, err
}

// ErrMiss reports an entry that is absent or damaged.
var ErrMiss = errors.New("not in the cache")

// checksum starts the sum that ends an entry. It covers the key, so that an entry under another's name is a miss.
func checksum(key Key) hash.Hash32 {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	sum.Write(key[:])
	return sum
}

// Get returns a small entry.
func (c *Cache) Get(key Key) (data []byte, ok bool) {
	if c == nil {
		return nil, false
	}
	file, size, err := openEntry(c.path(key))
	if err != nil {
		return nil, false
	}
	defer file.Close()
	data = make([]byte, size+crc32.Size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, false
	}
	sum := checksum(key)
	sum.Write(data[:size])
	if sum.Sum32() != binary.BigEndian.Uint32(data[size:]) {
		return nil, false
	}
	return data[:size], true
}

// Put stores a small entry. A failure is dropped, since it costs only a miss.
func (c *Cache) Put(key Key, data []byte) {
	_ = c.Write(key, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Read hands an entry to read, once its checksum is known to be right.
func (c *Cache) Read(key Key, read func(io.Reader) error) error {
	if c == nil {
		return ErrMiss
	}
	return readFile(c.path(key), key, read)
}

func readFile(name string, key Key, read func(io.Reader) error) error {
	file, size, err := openEntry(name)
	if err != nil {
		return err
	}
	defer file.Close()
	sum, stored := checksum(key), uint32(0)
	if _, err := io.CopyN(sum, file, size); err != nil {
		return ErrMiss
	}
	if binary.Read(file, binary.BigEndian, &stored) != nil || stored != sum.Sum32() {
		return ErrMiss
	}
	return read(io.NewSectionReader(file, 0, size))
}

// openEntry returns an entry's file, and the size of what precedes its checksum.
func openEntry(name string) (*os.File, int64, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, 0, ErrMiss
	}
	info, err := file.Stat()
	if err != nil || info.Size() < crc32.Size {
		file.Close()
		return nil, 0, ErrMiss
	}
	if now := time.Now(); now.Sub(info.ModTime()) > time.Hour {
		_ = os.Chtimes(name, now, now) // marks it as in use, for Trim
	}
	return file, info.Size() - crc32.Size, nil
}

// Write stores what write produces.
func (c *Cache) Write(key Key, write func(io.Writer) error) error {
	if c == nil {
		return nil
	}
	return writeFile(c.path(key), key, write)
}

// unfinished is in the name of a file while it is being written.
const unfinished = "-"

func writeFile(target string, key Key, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+unfinished+"*")
	if err != nil {
		return err
	}
	sum := checksum(key)
	buffered := bufio.NewWriter(io.MultiWriter(file, sum))
	err = errors.Join(write(buffered), buffered.Flush(), binary.Write(file, binary.BigEndian, sum.Sum32()), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		os.Remove(file.Name())
	}
	return err
}

func (c *Cache) path(key Key) string {
	name := key.inThisBuild()
	return filepath.Join(c.Dir, "entries", name[:1], name)
}

// inThisBuild mixes in the engine's build, so that no caller can forget to.
func (k Key) inThisBuild() string { return NewKey(k.String(), buildID()).String() }

// Build identifies the running binary.
func Build() string { return NewKey(buildID()).String() }

// Scratch names a folder for one run's own files, and marks it as in use. Trim removes one that is a week out of use.
func (c *Cache) Scratch(name string) string {
	dir, now := filepath.Join(c.Dir, "scratch", name), time.Now()
	_ = os.Chtimes(dir, now, now)
	return dir
}
