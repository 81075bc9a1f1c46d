package workspace

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

const surveyInterval = 50 * time.Millisecond

// processes lists the living processes other than those in skip, and returns those of skip that still exist.
func processes(skip map[int]bool) (list []process, skipped map[int]bool, err error) {
	entries, err := os.ReadDir("/proc")
	skipped = map[int]bool{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if skip[pid] {
			skipped[pid] = true
			continue
		}
		// After the name in brackets come the state, the parent and the group, and as the 22nd the resident pages.
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) < 22 || fields[0] == "Z" {
			continue
		}
		p := process{pid: pid}
		p.parent, _ = strconv.Atoi(fields[1])
		p.group, _ = strconv.Atoi(fields[2])
		pages, _ := strconv.ParseInt(fields[21], 10, 64)
		p.resident = pages * int64(os.Getpagesize())
		list = append(list, p)
	}
	return list, skipped, err
}

// share is the process's memory, with each page divided among the processes that hold it.
func (p process) share() int64 {
	rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.pid))
	_, rest, _ := strings.Cut(string(rollup), "\nPss:")
	var kibibytes int64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return p.resident
	}
	return kibibytes << 10
}
