package preview

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed reload.js
var reloadScript string

// A server holds the last good report, and tells open pages when there is a newer one or an error.
type server struct {
	mu      sync.Mutex
	current *state
}

// A state never changes. Its exported fields go to the page.
type state struct {
	Version  string
	Problems string

	files map[string][]byte
	front string
	// outdated is closed when the next state takes over.
	outdated chan struct{}
}

func newServer() *server { return &server{current: &state{outdated: make(chan struct{})}} }

func (s *server) state() *state {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

func (s *server) update(change func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := *s.current
	next.outdated = make(chan struct{})
	change(&next)
	close(s.current.outdated)
	s.current = &next
}

func (s *server) publish(files map[string][]byte, front string) {
	s.update(func(next *state) {
		if !maps.EqualFunc(next.files, files, bytes.Equal) {
			next.Version = rand.Text()
		}
		next.files, next.front, next.Problems = files, front, ""
	})
}

func (s *server) fail(problems string) { s.update(func(next *state) { next.Problems = problems }) }

const emptyPage = `<!doctype html><html lang="en"><meta charset="utf-8"><title>report</title><link rel="icon" href="data:,"><body><p>%s</p></body></html>`

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site could point its own name at this machine, and so read an unpublished report.
	if host, _, _ := net.SplitHostPort(r.Host); !slices.Contains([]string{"127.0.0.1", "localhost"}, host) {
		http.Error(w, "the preview answers only to 127.0.0.1 and localhost", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	current, name := s.state(), strings.TrimPrefix(r.URL.Path, "/")
	if name == ".events" {
		s.sendEvents(w, r)
		return
	}
	if name == "" {
		name = current.front
	}
	content, found := current.files[name]
	switch {
	case current.files == nil:
		name, content = "wait.html", fmt.Appendf(nil, emptyPage, "The report has not been built yet.")
	case !found && path.Ext(name) == ".html":
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(current.withScript(fmt.Appendf(nil, emptyPage, `The report has no such page. <a href="/">Go to its front page.</a>`)))
		return
	case !found:
		http.NotFound(w, r)
		return
	}
	if path.Ext(name) == ".html" {
		content = current.withScript(content)
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func (s *state) withScript(page []byte) []byte {
	return fmt.Appendf(slices.Clip(page), "<script data-version=%q>%s</script>", s.Version, reloadScript)
}

func (s *server) sendEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		current := s.state()
		data, _ := json.Marshal(current)
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-current.outdated:
		case <-r.Context().Done():
			return
		}
	}
}
