package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"litreport/internal/source/project"

	"github.com/fsnotify/fsnotify"

	"litreport/internal/litter"
)

// A watcher tells which changes in a project call for a build. It watches folders, since editors save by replacing files.
// Events are quick but not complete: none comes when a folder above the project moves, or from a network disk.
// So it also looks at the inputs now and then.
type watcher struct {
	*fsnotify.Watcher
	root    string
	log     io.Writer
	logFile fs.FileInfo // nil unless the log is a file
	// inputs are the files that the last build read, and the folders above them, as they were when it began.
	inputs map[string]stamp
	// After a failure, any file may be the one that was missing.
	failed bool
	// anyFile says that the project runs a program, which can list the files, or read them unseen.
	anyFile bool
	// passedOver are changes during a build, which matter if the build turns out to have read those files.
	passedOver []string
	// arrived says that a file which the text may name was created during a build, perhaps just after that had looked for it.
	arrived bool
	// saved are the chapters that have been saved, by their names in the project.
	saved []string
	// unwatched are the folders that give no events.
	unwatched map[string]bool
	// astray says that the watches may be on folders that have moved away.
	astray bool
}

const (
	// maxFolders keeps a note in a home folder from watching all of it. The folders of inputs are watched whatever their number.
	maxFolders   = 500
	lookInterval = time.Second
)

func watch(root string, log io.Writer) (*watcher, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	inner, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{Watcher: inner, root: root, log: log, inputs: map[string]stamp{root: {}}, unwatched: map[string]bool{}, astray: true}
	if file, ok := log.(fs.File); ok {
		w.logFile, _ = file.Stat()
	}
	return w, nil
}

// catchUp notes the state of the inputs before a build reads them, and moves the watches to the folders that are there now.
func (w *watcher) catchUp() {
	for name, before := range w.inputs {
		now := stampOf(name)
		w.astray = w.astray || now.isFolder() && before.replacedBy(now)
		w.inputs[name] = now
	}
	if !w.astray {
		return
	}
	w.astray = false
	for _, dir := range w.WatchList() {
		_ = w.Remove(dir) // the watch of a deleted folder has gone with it
	}
	for name, now := range w.inputs {
		if now.isFolder() {
			w.add(name)
		}
	}
	w.addBelow(w.root + string(filepath.Separator)) // the separator follows a link
}

func (w *watcher) add(dir string) {
	dir = filepath.Clean(dir)
	if slices.Contains(w.WatchList(), dir) {
		return // if another folder has taken the name, adding it again corrupts fsnotify's tables
	}
	err := w.Add(dir)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return // nothing there can be read
	}
	if len(w.unwatched) == 0 {
		fmt.Fprintf(w.log, "report: cannot watch %s (%v), so changes may take a second to show\n", dir, err)
	}
	w.unwatched[dir] = true
}

// addBelow watches a folder and those in it, and reports whether they hold a source.
func (w *watcher) addBelow(dir string) (holdsSource bool) {
	room := maxFolders - len(w.WatchList())
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case room <= 0:
			return fs.SkipAll
		case err != nil:
			return nil
		case !entry.IsDir():
			holdsSource = holdsSource || isSource(name)
			return nil
		case filepath.Clean(name) != w.root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		room--
		w.add(name)
		return nil
	})
	return holdsSource
}

// follow makes the watcher heed the files that a finished build has read. One that failed may not have come to them all.
func (w *watcher) follow(built outcome) {
	before := w.inputs
	w.failed = built.failed()
	if !w.failed {
		w.anyFile = built.AnyFile
		w.inputs = map[string]stamp{w.root: before[w.root]}
	}
	for _, file := range built.Read {
		w.heed(file, before)
		// A link's target changes without an event for the link.
		if target, inside := project.RealNameIn(w.root, filepath.Join(w.root, file)); inside {
			w.heed(target, before)
		}
	}
}

// heed makes an input of one of the project's files, and of each folder above it.
func (w *watcher) heed(file string, before map[string]stamp) {
	for name := filepath.Join(w.root, file); !w.isInput(name); name = filepath.Dir(name) {
		known, ok := before[name]
		if !ok {
			known = stampOf(name)
		}
		if !ok && known.isFolder() {
			w.add(name)
		}
		w.inputs[name] = known
	}
}

func (w *watcher) isInput(name string) bool {
	_, ok := w.inputs[name]
	return ok
}

// inputChanged looks for a change that no event has told of.
func (w *watcher) inputChanged() bool {
	for name, before := range w.inputs {
		now := stampOf(name)
		// A folder is edited by every editor's swap file, which events can tell from a new chapter.
		if before.replacedBy(now) || before.editedIn(now) && (!now.isFolder() || w.unwatched[name]) {
			return true
		}
	}
	return false
}

func isEditorsOwn(name string) bool {
	return strings.HasPrefix(filepath.Base(name), ".") || litter.InProject(filepath.Base(name))
}

func isSource(name string) bool {
	return !isEditorsOwn(name) && (project.IsChapter(name) || slices.Contains([]string{".star", ".yml"}, filepath.Ext(name)))
}

// noteSaved remembers a chapter. Names that start with _ are for what chapters include.
func (w *watcher) noteSaved(file string) {
	name, _ := filepath.Rel(w.root, file)
	name = filepath.ToSlash(name)
	isChapter := isSource(file) && project.IsChapter(file) && !strings.Contains("/"+name, "/_") && !strings.HasPrefix(name, "README")
	if isChapter && !slices.Contains(w.saved, name) {
		w.saved = append(w.saved, name)
	}
}

func (w *watcher) matters(name string, building bool) bool {
	return w.isInput(name) || isSource(name) || (w.anyFile || w.failed && !building) && !isEditorsOwn(name)
}

// mayBeAwaited reports whether a new file may be a template, or an image or a download that the text already names.
func mayBeAwaited(name string) bool {
	return !strings.HasPrefix(filepath.Base(name), ".") && mime.TypeByExtension(filepath.Ext(name)) != ""
}

// isLog keeps a failed build, whose errors go to a file in the project, from starting the next.
func (w *watcher) isLog(name string) bool {
	file, err := os.Stat(name)
	return err == nil && w.logFile != nil && os.SameFile(file, w.logFile)
}

// waitForChange reports true once a change matters, or false when ctx ends or built, if a build is running, is closed.
func (w *watcher) waitForChange(ctx context.Context, built <-chan struct{}) bool {
	var settled <-chan time.Time
	missed := w.arrived || slices.ContainsFunc(w.passedOver, func(name string) bool { return w.matters(name, true) })
	w.passedOver, w.arrived = nil, false
	if built == nil && missed {
		return true
	}
	look := time.NewTicker(lookInterval)
	defer look.Stop()
	for {
		select {
		case <-ctx.Done():
			return false
		case <-built:
			return settled != nil
		case <-settled:
			return true
		case <-look.C:
			if w.inputChanged() {
				return true
			}
		case err := <-w.Errors:
			fmt.Fprintf(w.log, "report: changes may have been missed (%v), so the report is built again\n", err)
			w.astray = true
			return true
		case event := <-w.Events:
			name := filepath.Clean(event.Name)
			newSources := event.Has(fsnotify.Create) && w.addBelow(name)
			awaited := event.Has(fsnotify.Create) && mayBeAwaited(name)
			switch {
			case event.Op == fsnotify.Chmod || w.isLog(name):
			case newSources || w.matters(name, built != nil) || awaited && built == nil:
				settled = time.After(8 * time.Millisecond) // one save is several events
				w.noteSaved(name)
			case awaited:
				w.arrived = true
			case built != nil && !slices.Contains(w.passedOver, name):
				w.passedOver = append(w.passedOver, name)
			}
		}
	}
}
