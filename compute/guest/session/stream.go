package session

import (
	"bytes"
	"crypto/rand"
)

// A stream splits a process's output into what the code printed and the driver's events.
//
// The driver writes each event as JSON to a file in the exchange folder. It then prints a line with the token and that
// file's name, on the pipe that the code prints to. So the order is exact, and the line is too short to be torn by a child.
type stream struct {
	token   string
	pending []byte
	printed func(text []byte)
	event   func(file string)
}

const maxFileName = 64

func newToken() string { return "\x01" + rand.Text() }

func (s *stream) Write(data []byte) (int, error) {
	s.pending = append(s.pending, data...)
	for {
		at := bytes.Index(s.pending, []byte(s.token))
		if at < 0 {
			s.release(len(s.pending) - len(s.token)) // the rest may begin a token
			return len(data), nil
		}
		s.release(at)
		name, rest, whole := bytes.Cut(s.pending[len(s.token):], []byte("\n"))
		switch {
		case len(name) > maxFileName:
			s.release(len(s.token))
		case whole:
			s.event(string(bytes.TrimSpace(name)))
			s.pending = rest
		default:
			return len(data), nil
		}
	}
}

// release passes on the first n bytes as printed text.
func (s *stream) release(n int) {
	if n > 0 {
		s.printed(s.pending[:n])
		s.pending = s.pending[n:]
	}
}

func (s *stream) flush() { s.release(len(s.pending)) }
