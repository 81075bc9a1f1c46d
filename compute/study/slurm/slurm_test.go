package slurm

import (
	"reflect"
	"testing"
)

func TestMaxTasks(t *testing.T) {
	for config, want := range map[string]int{
		"MaxArraySize            = 1001\nMaxJobCount             = 10\n":                 1001,
		"MaxArraySize = 100001\nSchedulerParameters = bf_continue,max_array_tasks=500\n": 500,
		"MaxArraySize = 0\n": 0,
		"":                   0,
	} {
		if got, err := maxTasksIn(config); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: %d, %v; want %d", config, got, err, want)
		}
	}
}

func TestListing(t *testing.T) {
	jobs := parseListing("CLUSTER: east\n7|0|TIMEOUT|n1|TimeLimit\n7|1|PENDING||ReqNodeNotAvail, Reserved for maintenance\n8|N/A|RUNNING|n2|None\n")
	want := map[string]map[int]Task{"7": {0: {"TIMEOUT", "n1", "TimeLimit"}, 1: {"PENDING", "", "ReqNodeNotAvail, Reserved for maintenance"}}}
	if !reflect.DeepEqual(jobs, want) {
		t.Fatalf("got %v", jobs)
	}
	if tasks := jobs["7"]; !tasks[0].Ended() || tasks[1].Ended() || !tasks[2].Ended() {
		t.Error("only the pending task is yet to end")
	}
}
