package preview

import (
	"context"
	"io/fs"
	"mime"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"litreport/internal/build"
)

// A watcher tells which changes in a project call for a build. It watches folders, since editors save by replacing files.
type watcher struct {
	*fsnotify.Watcher
	root string
	log  fs.FileInfo // nil unless the log is a file
	// inputs are the files that the last build read. After a failure, any file may be the one that was missing.
	inputs map[string]bool
	failed bool
	// passedOver are changes during a build, which matter if the build turns out to have read those files.
	passedOver []string
}

// maxFolders keeps a note in a home folder from watching all of it. The folders of inputs are watched whatever their number.
const maxFolders = 500

func watch(root string) (*watcher, error) {
	inner, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{Watcher: inner, root: root}
	if err := w.Add(root); err != nil {
		inner.Close()
		return nil, err
	}
	w.addBelow(root)
	return w, nil
}

func (w *watcher) addBelow(dir string) {
	room := maxFolders - len(w.WatchList())
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case room <= 0:
			return fs.SkipAll
		case err != nil || !entry.IsDir():
			return nil
		case name != w.root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		room--
		_ = w.Add(name) // a folder that cannot be watched cannot be read either
		return nil
	})
}

// follow makes the watcher heed what a finished build has read.
func (w *watcher) follow(b *build.Build) {
	w.inputs, w.failed = map[string]bool{}, b.Problems.Failed()
	if b.Files == nil {
		return
	}
	for _, file := range b.Files.Seen() {
		name := filepath.Join(w.root, file.Path)
		// A link's target changes without an event for the link.
		if target, err := filepath.EvalSymlinks(name); err == nil {
			w.heed(target)
		}
		w.heed(name)
	}
}

func (w *watcher) heed(name string) {
	if dir := filepath.Dir(name); !w.inputs[dir] {
		w.inputs[dir] = true
		_ = w.Add(dir)
	}
	w.inputs[name] = true
}

func (w *watcher) matters(name string, building bool) bool {
	base := filepath.Base(name)
	if w.inputs[name] {
		return true
	}
	if strings.HasPrefix(base, ".") || strings.HasSuffix(base, "~") {
		return false // an editor's own file
	}
	return w.failed && !building || slices.Contains([]string{".md", ".qmd", ".star", ".yml"}, filepath.Ext(name))
}

// mayBeAwaited reports whether a new file may be a template, or an image or a download that the text already names.
func mayBeAwaited(name string) bool {
	return !strings.HasPrefix(filepath.Base(name), ".") && mime.TypeByExtension(filepath.Ext(name)) != ""
}

// isLog keeps a failed build, whose errors go to a file in the project, from starting the next.
func (w *watcher) isLog(name string) bool {
	file, err := os.Stat(name)
	return err == nil && w.log != nil && os.SameFile(file, w.log)
}

// waitForChange reports true once a change matters, or false when ctx ends or built, if a build is running, is closed.
func (w *watcher) waitForChange(ctx context.Context, built <-chan struct{}) bool {
	var settled <-chan time.Time
	earlier := w.passedOver
	if w.passedOver = nil; built == nil && slices.ContainsFunc(earlier, func(name string) bool { return w.matters(name, true) }) {
		return true
	}
	for {
		select {
		case <-ctx.Done():
			return false
		case <-built:
			return settled != nil
		case <-settled:
			return true
		case <-w.Errors: // events were lost
			return true
		case event := <-w.Events:
			name := filepath.Clean(event.Name)
			if event.Has(fsnotify.Create) {
				w.addBelow(name)
			}
			switch {
			case event.Op == fsnotify.Chmod || w.isLog(name):
			case w.matters(name, built != nil) || event.Has(fsnotify.Create) && built == nil && mayBeAwaited(name):
				settled = time.After(8 * time.Millisecond) // one save is several events
			case built != nil && !slices.Contains(w.passedOver, name):
				w.passedOver = append(w.passedOver, name)
			}
		}
	}
}
