//go:build unix && !linux

package workspace

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

const surveyInterval = 250 * time.Millisecond

// processes lists the living processes. ps reads them all anyway, so none is skipped.
func processes(map[int]bool) (list []process, skipped map[int]bool, err error) {
	table, err := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "state=").Output()
	for line := range strings.Lines(string(table)) {
		var p process
		var state string
		_, err := fmt.Sscan(line, &p.pid, &p.parent, &p.group, &p.resident, &state)
		if err == nil && state[0] != 'Z' {
			p.resident <<= 10
			list = append(list, p)
		}
	}
	return list, map[int]bool{}, err
}

func (p process) share() int64 { return p.resident }
