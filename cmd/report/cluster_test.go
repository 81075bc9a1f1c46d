//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A site is a workspace whose builds have variables of their own, under a name that a shell would trip over.
type site struct {
	workspace
	env []string
}

func siteIn(w workspace) *site {
	w.dir = filepath.Join(w.dir, `研究 'a' $(b) %j "c"`)
	return &site{workspace: w}
}

// cells writes a chapter whose first cell starts on line 2.
func (s *site) cells(codes ...string) {
	s.write(map[string]string{"book/a.md": "```{calc}\n" + strings.Join(codes, "\n```\n\n```{calc}\n") + "\n```\n"})
}

// A running is a build under way.
type running struct {
	*site
	*exec.Cmd
	log string
}

func (s *site) start(args ...string) running {
	log, err := os.CreateTemp(s.TempDir(), "log")
	s.must(err)
	defer log.Close()
	command := s.command(args...)
	command.Env, command.Stdout, command.Stderr = append(command.Env, s.env...), log, log
	s.must(command.Start())
	return running{s, command, log.Name()}
}

// onSlurm starts a build that sends every study to the cluster.
func (s *site) onSlurm(flags ...string) running {
	return s.start(append([]string{"build", "book", "--on=slurm", "--keep-local=0s", "--jobs=1"}, flags...)...)
}

func (r running) said() string {
	text, err := os.ReadFile(r.log)
	r.must(err)
	return string(text)
}

// ends waits for the build, which must exit with the code and say something that matches each pattern.
func (r running) ends(code int, patterns ...string) string {
	r.Helper()
	_ = r.Wait()
	said := r.said()
	if r.ProcessState.ExitCode() != code {
		r.Fatalf("%v, want exit %d:\n%s", r.ProcessState, code, said)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(said) {
			r.Errorf("nothing matches %q in:\n%s", pattern, said)
		}
	}
	return said
}

// job waits for the first submission, and returns its ID.
func (r running) job() (id string) {
	r.Helper()
	r.until("a job is submitted", func() bool {
		_, rest, ok := strings.Cut(r.said(), "submitted job ")
		id, _, _ = strings.Cut(rest, ":")
		return ok
	})
	return id
}

func (s *site) until(what string, holds func() bool) {
	s.Helper()
	for start := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			s.Fatal("it never came about that", what)
		}
	}
}

func (s *site) find(pattern string) []string {
	names, err := filepath.Glob(filepath.Join(s.dir, pattern))
	s.must(err)
	return names
}

func (s *site) ranges() []string {
	return regexp.MustCompile(`(?m)^.*\.\d+\.\d+$`).FindAllString(strings.Join(s.find("cache/groups/*/*"), "\n"), -1)
}

func (s *site) leavesNoLitter() {
	s.Helper()
	if litter := append(append(s.find("cache/scratch/*"), s.find("*.out")...), s.find("book/*.out")...); litter != nil {
		s.Errorf("left behind: %q", litter)
	}
}

// mockSlurm stands in for Slurm with scripts. sbatch runs the shell code each for every task in turn, before it answers.
// There, run runs task $i of job $job, and $state and $reason are what squeue will say of it.
func mockSlurm(t *testing.T, each string) *site {
	s := siteIn(newWorkspace(t))
	mock := t.TempDir()
	for name, script := range map[string]string{
		"scontrol": `echo "MaxArraySize            = ${LIMIT:-1001}"`,
		"squeue":   `cat "$MOCK/listing"`,
		"scancel":  `echo "$*" >>"$MOCK/cancelled"`,
		"sbatch": `echo "$*" >>"$MOCK/submitted"
			job=$(($(wc -l <"$MOCK/submitted"))) i=0 last=$(echo "$*" | sed 's/.*--array=0-\([0-9]*\).*/\1/')
			cat >"$MOCK/script$job"
			run() { (cd / && SLURM_ARRAY_TASK_ID=$i SLURMD_NODENAME=n$i sh "$MOCK/script$job") </dev/null >/dev/null 2>&1 || state=FAILED; }
			while [ $i -le $last ]; do
				state=COMPLETED reason=None
				` + each + `
				echo "$job|$i|$state|n$i|$reason" >>"$MOCK/listing"
				i=$((i + 1))
			done
			echo $job`,
	} {
		// Written by another process, since a file that a forked copy of this one holds open cannot be run.
		install := exec.Command("sh", "-c", `cat >"$0" && chmod +x "$0"`, filepath.Join(mock, name))
		install.Stdin = strings.NewReader("#!/bin/sh\n" + script + "\n")
		s.must(install.Run())
	}
	s.env = []string{"MOCK=" + mock, "SITE=" + s.dir, "PATH=" + mock + ":" + os.Getenv("PATH")}
	return s
}

// calls returns the arguments of each call that was "submitted" or "cancelled".
func (s *site) calls(kind string) []string {
	text, _ := os.ReadFile(filepath.Join(strings.TrimPrefix(s.env[0], "MOCK="), kind))
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

func (s *site) submitted(want int) {
	s.Helper()
	if calls := s.calls("submitted"); len(calls) != want {
		s.Errorf("%d submissions, want %d: %q", len(calls), want, calls)
	}
}

const smallStudy = "estimate(replicate(500, lambda: normal().sample(1)[0]))"

func TestEveryKindOfStudyMatchesLocal(t *testing.T) {
	s := mockSlurm(t, "run")
	s.cells(
		`order_study(ar_model([0.5]), 50, 60, 3, "aic")`,
		`nested_study(20, 2, 3, 60).overfits("aic")`,
		`gain_paths(2, 1, 30, 20).overfits("aic", 10, 20)`,
		`bootstrap(vector([1, 4, 2, 8, 5]), lambda x: mean(x), 60)`,
		`kl_study(mixture("binomial", [0.4, 0.6], [[0.2], [0.8]], trials=5), 100, 6)`,
		`replicate(9, lambda: {"zero": -0.0, "x": uniform().sample(1)[0], "inner": mean(replicate(3, lambda: uniform().sample(1)[0]))})`,
		// This one's tolerance comes from the cancellations in a few replicates.
		`replicate(40, lambda: (1e6 + 0.1) - (1e6 + 0.1 - 1e-8) if uniform().sample(1)[0] < 0.1 else 0.0)`,
		`replicate(5, lambda: yule_walker(normal().sample(30), 1))[4]`)
	s.onSlurm("--tasks=2").ends(0, "2 of 2 tasks done")
	s.submitted(8)
	s.sameAsClean()
	s.leavesNoLitter()
	if ranges := s.ranges(); ranges != nil {
		t.Errorf("ranges outlive their cells: %q", ranges)
	}
}

func TestStudiesInALoopAndBehindAFunction(t *testing.T) {
	for _, flag := range []string{"--timings", "--no-cache"} {
		t.Run(flag, func(t *testing.T) {
			s := mockSlurm(t, "run")
			s.write(map[string]string{"book/d.csv": "x\n1\n2\n", "book/lib.star": "def draw(m):\n    return normal(m, 1).sample(1)[0]\n"})
			s.cells(
				"load('lib.star', 'draw')\nm = mean(read_csv('d.csv')['x'])\nfor i in range(2):\n    m = mean(replicate(100, lambda: draw(m)))\ndef next():\n    return draw(m)",
				"estimate(replicate(100, next))")
			s.onSlurm("--tasks=3", flag).ends(0)
			s.submitted(3)
			s.sameAsClean()
			s.leavesNoLitter()
			if kept := append(s.cacheEntries(), s.ranges()...); flag == "--no-cache" && kept != nil {
				t.Errorf("the cache holds %q", kept)
			}
		})
	}
}

func TestRequestsComeFromFlagsWithinTheArrayLimit(t *testing.T) {
	s := mockSlurm(t, "run")
	s.env = append(s.env, "LIMIT=3")
	s.cells(smallStudy)
	s.onSlurm("--tasks=50", "--partition=long", "--task-time=90s", "--task-memory=1GiB").ends(0)
	if call := s.calls("submitted")[0]; !regexp.MustCompile(`^--partition=long --time=2 --mem=1024M .*--array=0-2 `).MatchString(call) {
		t.Errorf("sbatch %s", call)
	}
	s.sameAsClean()
}

func TestShortStudyStaysLocal(t *testing.T) {
	s := mockSlurm(t, "run")
	s.cells(smallStudy)
	s.start("build", "book", "--on=slurm").ends(0)
	s.submitted(0)
}

func TestUnstorableReplicatesStayLocal(t *testing.T) {
	s := mockSlurm(t, "run")
	s.cells("len(replicate(100, lambda: abs))",
		"[x for x in replicate(400, lambda: abs if uniform().sample(1)[0] < 0.02 else uniform().sample(1)[0]) if x != abs][-1]")
	s.onSlurm("--tasks=2").ends(0, "a.md:2: a study stays on this machine", "this machine takes over")
	s.submitted(1)
	s.sameAsClean()
}

func TestBulkyReplicatesStayLocal(t *testing.T) {
	s := mockSlurm(t, "run")
	s.cells("big = ['x' * 10**7 + str(i) for i in range(10)]\nlen(replicate(1000, lambda: {'texts': big}))")
	s.onSlurm().ends(0, "take longer to store than to compute")
	s.submitted(0)
}

// failing is a study in which many replicates fail, each with a message of its own.
const failing = "def trial():\n    x = uniform().sample(1)[0]\n    if x < 0.01:\n        fail('drew', x)\n    return x\nreplicate(2000, trial)"

func (s *site) failsAsLocally() {
	s.Helper()
	s.cells(failing)
	local := s.start("build", "book", "--no-cache").ends(2, `a\.md:5:\d+: .*drew`)
	s.onSlurm("--tasks=2").ends(2, "submitted job", regexp.QuoteMeta(local)+"$")
}

func TestFirstErrorWinsThoughItsTaskIsLate(t *testing.T) {
	s := mockSlurm(t, `if [ $job$i = 10 ]; then state=NODE_FAIL; else run; fi`)
	s.failsAsLocally()
	s.submitted(2)
}

func TestResubmissionIsBoundedAndKeepsFinishedRanges(t *testing.T) {
	s := mockSlurm(t, `if [ $job$i = 11 ] || [ $job -gt 4 ]; then run; else state=TIMEOUT; fi`)
	s.cells("#| error: true\n" + smallStudy)
	s.onSlurm("--tasks=2").ends(2, "gave up on the cluster at attempt 4: task 4_0 on n0 ended as TIMEOUT", "raise --task-time")
	s.submitted(4)
	s.onSlurm("--tasks=3").ends(0, "job 5: 248 replicates in 3 tasks") // of 500, less two probes and task 1_1
	s.sameAsClean()
}

// interruptedAfterTask leaves the ranges of a probe and of the second of two tasks.
func interruptedAfterTask(t *testing.T, code string) *site {
	s := mockSlurm(t, `if [ $job$i = 10 ]; then state=PENDING; else run; fi`)
	s.write(map[string]string{"book/d.csv": "x\n1\n"})
	s.cells(code)
	build := s.onSlurm("--tasks=2")
	build.job()
	s.must(build.Process.Signal(os.Interrupt))
	build.ends(130)
	return s
}

func TestStoredRangesAreNeverStale(t *testing.T) {
	const code = "m = read_csv('d.csv')['x'][0]\nestimate(replicate(500, lambda: normal(m, 1).sample(1)[0]))"
	for name, c := range map[string]struct {
		change func(*site)
		flags  []string
		want   int
	}{
		"no change": {func(*site) {}, nil, 248},
		"no cache":  {func(*site) {}, []string{"--no-cache"}, 499},
		"data":      {func(s *site) { s.write(map[string]string{"book/d.csv": "x\n2\n"}) }, nil, 499},
		"damage": {func(s *site) {
			for _, name := range s.ranges() {
				s.must(os.Truncate(name, 20))
			}
		}, nil, 499},
	} {
		t.Run(name, func(t *testing.T) {
			s := interruptedAfterTask(t, code)
			c.change(s)
			s.onSlurm(append(c.flags, "--tasks=3")...).ends(0, fmt.Sprintf("job 2: %d replicates", c.want))
			s.sameAsClean()
		})
	}
}

func TestVerifyRecomputesEverythingOnNodesWithTheirOwnTmp(t *testing.T) {
	s := mockSlurm(t, `mv "$TMPDIR" "$SITE/hidden"; run; mv "$SITE/hidden" "$TMPDIR"`)
	s.env = append(s.env, "TMPDIR="+filepath.Join(s.dir, "tmp"))
	s.write(map[string]string{"book/d.csv": "x\n1\n", "tmp/other": ""})
	s.cells("m = read_csv('d.csv')['x'][0]\ndef draw():\n    return normal(m, 1).sample(1)[0]\nmean(replicate(500, draw))")
	s.onSlurm().ends(0) // its ranges stay, for the sake of the function
	s.run("bundle", "book", "-o", "book.zip")
	for _, target := range []string{"book", "book.zip"} {
		s.start("verify", target, "--on=slurm", "--keep-local=0s", "--jobs=1").ends(0, ": 499 replicates")
	}
}

func TestSqueueMayFailForAWhile(t *testing.T) {
	// The mock's squeue fails while it has no listing.
	s := mockSlurm(t, `(sleep 3; run) </dev/null >/dev/null 2>&1 & echo $job; exit`)
	s.cells(smallStudy)
	s.onSlurm("--tasks=1").ends(0)
	s.submitted(1)
}

func TestABusyControllerIsAskedAgain(t *testing.T) {
	s := mockSlurm(t, `[ $job = 2 ] || { echo "sbatch: error: Batch job submission failed: Socket timed out on send/recv operation" >&2; exit 1; }; run`)
	s.cells(smallStudy)
	s.onSlurm("--tasks=2").ends(0, "submitted job 2")
	s.sameAsClean()
}

func TestTasksThatSlurmFailsToLaunchAreSubmittedAgain(t *testing.T) {
	s := mockSlurm(t, `if [ $job = 1 ]; then state=FAILED reason=JobLaunchFailure; else run; fi`)
	s.cells(smallStudy)
	s.onSlurm("--tasks=2").ends(0, `could not launch it\); submitting what is left again`)
	s.submitted(2)
}

func TestEveryReasonToWaitIsTold(t *testing.T) {
	s := mockSlurm(t, `case $i in 0) run ;; 1) state=PENDING reason=Resources ;; 2) state=PENDING reason=QOSMaxJobsPerUserLimit ;; esac`)
	s.cells(smallStudy)
	build := s.onSlurm("--tasks=3")
	s.until("the last task's reason is told", func() bool { return strings.Contains(build.said(), "(QOSMaxJobsPerUserLimit)") })
	s.must(build.Process.Signal(os.Interrupt))
	build.ends(130, `waits in the queue \(Resources\)`)
}

func TestTasksThatCannotTakePart(t *testing.T) {
	edit := func(file, how string) string {
		return fmt.Sprintf(`for f in %s; do sed '%s' "$f" >"$f.new" && mv "$f.new" "$f"; done; run`, file, how)
	}
	const order = `"$SITE"/cache/scratch/*/*/*/order.json`
	for name, c := range map[string]struct{ each, want string }{
		"unseen cache":   {`mv "$SITE/cache" "$SITE/hidden"; run; mv "$SITE/hidden" "$SITE/cache"`, `on n0 cannot see the cache in (?s:.*)REPORT_CACHE`},
		"unseen project": {`mv "$SITE/book" "$SITE/hidden"; run; mv "$SITE/hidden" "$SITE/book"`, "on node n0: cannot see the project"},
		"fingerprint":    {edit(order, `s/"Float":"/&0/`), "on node n0: the floating-point fingerprint is"},
		"binary":         {edit(order, `s/"Build":"/&0/`), "on node n0: the program is another build"},
		"changed data":   {edit(`"$SITE/book/d.csv"`, "s/1/2/"), "on node n0: .*d.csv changed during the build"},
		"refusal":        {`echo "sbatch: error: invalid partition specified: x" >&2; exit 1`, "sbatch failed: invalid partition specified: x"},
	} {
		t.Run(name, func(t *testing.T) {
			s := mockSlurm(t, c.each)
			s.write(map[string]string{"book/d.csv": "x\n1\n"})
			// If the failure to read went unnoticed, the task would draw around 0.
			s.cells("#| error: true\nm = 0\ndef draw():\n    return normal(m, 1).sample(1)[0]\nm = read_csv('d.csv')['x'][0]", "#| error: true\nreplicate(50, draw)")
			s.onSlurm("--tasks=1").ends(2, `a\.md:1\d:\d+: `, c.want)
			s.submitted(1)
			s.leavesNoLitter()
			if ranges := s.ranges(); len(ranges) != 1 {
				t.Errorf("more than the probe is stored: %q", ranges)
			}
		})
	}
}

func TestTimeLimitSparesTheQueueButNotATask(t *testing.T) {
	s := mockSlurm(t, "[ $job = 2 ] || sleep 3; run")
	s.cells(smallStudy)
	s.onSlurm("--tasks=1", "--time-limit=2s").ends(0)
	s.cells("def trial():\n    if uniform().sample(1)[0] < 0.02:\n        while True: pass\nreplicate(1000, trial)")
	s.onSlurm("--tasks=1", "--time-limit=1s").ends(2, `a\.md:5:\d+: .*on node n0: the cell ran longer than the time limit of 1s`)
	s.submitted(2)
}

func TestKilledBuildCancelsItsJobs(t *testing.T) {
	s := mockSlurm(t, "state=PENDING")
	s.cells(smallStudy)
	build := s.onSlurm()
	build.job()
	s.must(build.Process.Kill())
	build.ends(-1)
	s.until("scancel is called", func() bool { return len(s.calls("cancelled")) > 0 })
	name := regexp.MustCompile(`--job-(name=\S+)`).FindStringSubmatch(s.calls("submitted")[0])[1]
	if call := s.calls("cancelled")[0]; !strings.Contains(call, name) {
		t.Errorf("scancel %s, want %s", call, name)
	}
}

func TestMissingSbatch(t *testing.T) {
	s := siteIn(newWorkspace(t))
	s.cells("1")
	s.env = []string{"PATH=" + t.TempDir()}
	s.onSlurm().ends(2, "needs Slurm's sbatch")
	s.start("build", "book", "--tasks=4").ends(2, "need --on slurm")
}

func TestInterruptedLocalStudyResumes(t *testing.T) {
	// A study without end leaves ranges on any machine. The mock's job shows how much a later build finds missing.
	const n = 2_000_000
	s := mockSlurm(t, "state=PENDING")
	s.cells(fmt.Sprintf("replicate(%d, lambda: mean(normal().sample(100000)))", n))
	build := s.start("build", "book", "--jobs=1")
	s.until("a range is stored", func() bool { return s.ranges() != nil })
	s.must(build.Process.Signal(os.Interrupt))
	build.ends(130)
	stored := 0
	for _, name := range s.ranges() {
		to, err := strconv.Atoi(filepath.Ext(name)[1:])
		s.must(err)
		stored = max(stored, to)
	}
	build = s.onSlurm()
	build.job()
	s.must(build.Process.Signal(os.Interrupt))
	build.ends(130, fmt.Sprintf(": %d replicates", n-stored-1))
}

func TestLocalBuildFinishesWhatTasksBegan(t *testing.T) {
	s := interruptedAfterTask(t, smallStudy)
	s.run("build", "book")
	s.sameAsClean()
}
