package workspace

import (
	"bytes"
	"encoding/binary"
	"os"
	"path"
	"syscall"
	"time"
)

// A watcher collects the files that are opened on one overlay. On the real folder it would see every process's opens.
// It calls inotify itself, since fsnotify does not report opens.
type watcher struct {
	fd      int
	events  *os.File
	folders map[int32]string
	opened  map[string]bool
	lost    bool
	done    chan struct{}
}

// watchOpens watches the project's folders below root. Folders that the program makes hold no inputs.
func watchOpens(root string, entries []Entry) *watcher {
	fd, err := syscall.InotifyInit1(syscall.IN_CLOEXEC | syscall.IN_NONBLOCK)
	if err != nil {
		return &watcher{lost: true}
	}
	w := &watcher{fd: fd, events: os.NewFile(uintptr(fd), "inotify"), done: make(chan struct{})}
	w.folders, w.opened = map[int32]string{}, map[string]bool{}
	w.add(root, ".")
	for _, entry := range entries {
		if entry.Mode.IsDir() {
			w.add(root, entry.Path)
		}
	}
	go func() {
		defer close(w.done)
		w.read(w.events.Read)
	}()
	return w
}

func (w *watcher) add(root, folder string) {
	id, err := syscall.InotifyAddWatch(w.fd, path.Join(root, folder), syscall.IN_OPEN|syscall.IN_ONLYDIR)
	w.folders[int32(id)] = folder
	w.lost = w.lost || err != nil
}

func (w *watcher) read(read func([]byte) (int, error)) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := read(buffer)
		if err != nil {
			return
		}
		w.note(buffer[:n])
	}
}

func (w *watcher) note(events []byte) {
	for len(events) > 0 {
		// The fields of inotify_event are the watch, the mask, a cookie and the length of the name that follows.
		field := func(i int) uint32 { return binary.NativeEndian.Uint32(events[4*i:]) }
		end := syscall.SizeofInotifyEvent + field(3)
		name := bytes.TrimRight(events[syscall.SizeofInotifyEvent:end], "\x00")
		w.opened[path.Join(w.folders[int32(field(0))], string(name))] = true
		w.lost = w.lost || field(1)&syscall.IN_Q_OVERFLOW != 0
		events = events[end:]
	}
}

// stop returns the files that were opened, or nil if some may have been missed.
func (w *watcher) stop() map[string]bool {
	if w.events == nil {
		return nil
	}
	defer w.events.Close()
	_ = w.events.SetReadDeadline(time.Now())
	<-w.done
	w.read(func(buffer []byte) (int, error) { return syscall.Read(w.fd, buffer) }) // what is still queued
	if w.lost {
		return nil
	}
	return w.opened
}
