package main

import (
	"errors"
	"time"

	"litreport/compute/study"
	"litreport/compute/study/slurm"
	"litreport/internal/cache"
	"litreport/internal/write/terminal"
)

// clusterFlags send long studies to Slurm. A project's files have no say in them.
type clusterFlags struct {
	On         string        `enum:"local,slurm" default:"local" placeholder:"slurm" help:"Run long studies on a Slurm cluster."`
	Partition  string        `placeholder:"NAME" help:"Submit to this partition."`
	Tasks      int           `placeholder:"N" help:"Split each long study into N tasks (default: by its length)."`
	TaskTime   time.Duration `placeholder:"TIME" help:"Ask for this much time for each task, such as 30m."`
	TaskMemory byteSize      `placeholder:"SIZE" help:"Ask for this much memory for each task, such as 2GiB."`
	KeepLocal  time.Duration `default:"5s" help:"Keep here a study that this machine finishes within this time."`
}

func (f clusterFlags) cluster() (*study.Cluster, error) {
	resources := slurm.Resources{Partition: f.Partition, Time: f.TaskTime, Memory: int64(f.TaskMemory)}
	switch {
	case f.Tasks < 0 || f.TaskTime < 0 || f.KeepLocal < 0:
		return nil, errors.New("--tasks, --task-time and --keep-local cannot be negative")
	case f.On != "slurm" && (f.Tasks > 0 || resources != slurm.Resources{}):
		return nil, errors.New("--partition, --tasks, --task-time and --task-memory need --on slurm")
	case f.On != "slurm":
		return nil, nil
	}
	if err := slurm.Check(); err != nil {
		return nil, err
	}
	shared, err := cache.Default()
	return &study.Cluster{Shared: shared, Resources: resources, Tasks: f.Tasks, KeepLocal: f.KeepLocal, Tell: terminal.Tell}, err
}
