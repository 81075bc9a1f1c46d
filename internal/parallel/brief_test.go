package parallel

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBrieflyTakesEachIndexOnceAlsoInsideAnotherLoop(t *testing.T) {
	Each(2000, func(round int) {
		calls := make([]int, round%9)
		Briefly(len(calls), func(i int) { calls[i]++ })
		if slices.ContainsFunc(calls, func(n int) bool { return n != 1 }) {
			t.Errorf("the calls of each index are %v", calls)
		}
	})
}

func TestBrieflyPanicsOnItsCallersGoroutine(t *testing.T) {
	defer func() {
		if cause := recover(); !strings.Contains(fmt.Sprint(cause), "no room") {
			t.Errorf("the panic is %v", cause)
		}
	}()
	Briefly(100, func(int) { panic("no room") })
}
