package cache

import (
	"fmt"
	"os"
	"testing"
	"time"
)

func TestTrimKeepsWhatWasUsedLast(t *testing.T) {
	c := &Cache{Dir: t.TempDir()}
	for i := range 10 {
		key, written := NewKey(fmt.Sprint(i)), time.Now().Add(time.Duration(i-24)*time.Hour)
		c.Put(key, make([]byte, 1000))
		if err := os.Chtimes(c.path(key), written, written); err != nil {
			t.Fatal(err)
		}
	}
	c.Get(NewKey("0"))
	c.Trim(3500)
	for i := range 10 {
		if _, kept := c.Get(NewKey(fmt.Sprint(i))); kept != (i == 0 || i >= 8) {
			t.Errorf("entry %d: kept is %v", i, kept)
		}
	}
}

func TestAnEntryUnderAnotherKeyIsAMiss(t *testing.T) {
	c, a, b := &Cache{Dir: t.TempDir()}, NewKey("a", "b"), NewKey("ab")
	c.Put(a, []byte("first"))
	c.Put(b, []byte("second"))
	if err := os.Rename(c.path(a), c.path(b)); err != nil {
		t.Fatal(err)
	}
	if data, ok := c.Get(b); ok {
		t.Errorf("got %q", data)
	}
}

func TestAnEntryThatWasCutShortIsAMiss(t *testing.T) {
	c, key := &Cache{Dir: t.TempDir()}, NewKey("a")
	c.Put(key, []byte("whole"))
	for size := int64(8); size >= 0; size-- {
		if err := os.Truncate(c.path(key), size); err != nil {
			t.Fatal(err)
		}
		if data, ok := c.Get(key); ok {
			t.Errorf("got %q from %d bytes", data, size)
		}
	}
}
