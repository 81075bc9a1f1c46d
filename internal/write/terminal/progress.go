package terminal

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Tell prints a line on standard error. It takes the place of the bar, which is drawn again below it.
func Tell(line string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		line = "\r\x1b[K" + line
	}
	fmt.Fprintln(os.Stderr, line)
}

// Progress returns a function that draws a bar on standard error, if that is a terminal and the work proves long,
// and one that wipes it.
func Progress() (update func(done float64, total int), finish func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	const steps = 1000
	start := time.Now()
	var bar *progressbar.ProgressBar
	update = func(done float64, total int) {
		if bar == nil && time.Since(start) > 400*time.Millisecond {
			bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("running cells"),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true), progressbar.OptionClearOnFinish())
		}
		if bar != nil {
			_ = bar.Set(min(int(steps*done/float64(total)), steps-1))
		}
	}
	return update, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
