package compute

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A workerProcess is a running child.
type workerProcess struct {
	command *exec.Cmd
	stdin   io.WriteCloser
	stderr  bytes.Buffer
	events  chan event
	// briefed is closed once the job has been sent.
	briefed chan struct{}
}

func startWorker(j job, jobs int) (*workerProcess, error) {
	if os.Getenv(workerVariable) != "" {
		// Otherwise each copy would start another.
		return nil, errors.New("this program does not call ServeIfWorker first")
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	w := &workerProcess{command: exec.Command(self), events: make(chan event, 64), briefed: make(chan struct{})}
	w.command.Env, w.command.Stderr = append(os.Environ(), workerVariable+"=1"), &w.stderr
	if jobs > 0 {
		w.command.Env = append(w.command.Env, fmt.Sprint("GOMAXPROCS=", jobs))
	}
	stdin, inErr := w.command.StdinPipe()
	stdout, outErr := w.command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := w.command.Start(); err != nil {
		return nil, err
	}
	w.stdin = stdin
	go w.converse(j, stdin, stdout)
	return w, nil
}

// converse sends the job and passes on the events. It leaves stdin open, since the worker ends when that closes.
func (w *workerProcess) converse(j job, stdin io.Writer, stdout io.Reader) {
	defer close(w.events)
	orders, _ := marshal(j)    // a job is plain data
	_, _ = stdin.Write(orders) // a worker that cannot read has died, which the next read shows
	close(w.briefed)
	for receive := receiver(stdout); ; {
		var e event
		if receive(&e) != nil {
			return
		}
		w.events <- e
	}
}

// retire tells the worker to start no further cell.
func (w *workerProcess) retire() {
	<-w.briefed
	_, _ = io.WriteString(w.stdin, "true\n") // if it has ended, so much the better
}

// stop tells the worker to end, and kills it once grace has passed. It returns the events that were still to come.
func (w *workerProcess) stop(grace time.Duration) (last []event) {
	_ = w.stdin.Close()
	kill := time.AfterFunc(grace, func() { _ = w.command.Process.Kill() })
	defer kill.Stop()
	for e := range w.events {
		last = append(last, e)
	}
	_ = w.command.Wait()
	return last
}

// causeOfDeath reads the Go runtime's last words, which are never shown as they are.
func (w *workerProcess) causeOfDeath() error {
	w.stop(0)
	words := w.stderr.String()
	switch {
	case strings.Contains(words, "stack overflow"):
		return errors.New("nests values or calls too deeply")
	case strings.Contains(words, "out of memory"), strings.Contains(words, "cannot allocate"):
		return errors.New("needs more memory than this machine allows")
	case words == "":
		return fmt.Errorf("%w (%s), perhaps for lack of memory", errKilled, w.command.ProcessState)
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(words, "panic: "), "\n")
	return fmt.Errorf("met an internal error: %s", first)
}
