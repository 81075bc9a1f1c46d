package session

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"litreport/internal/diag"
)

var update = flag.Bool("update", false, "write what the transcripts in testdata give now")

// A transcript is one chapter. Its sections are files ("file NAME"), and steps ("KIND OPTIONS"), each followed by what it gives
// ("gives"). Every step begins at line 1. The language is the first word of the transcript's name.
type transcript struct {
	archive *txtar.Archive
	files   map[string]string
	steps   []Step
	wants   []*txtar.File
}

func readTranscript(t *testing.T, path string) transcript {
	archive, err := txtar.ParseFile(path)
	must(t, err)
	tr := transcript{archive: archive, files: map[string]string{"part/chapter.qmd": ""}}
	for i, section := range archive.Files {
		kind, rest, _ := strings.Cut(section.Name, " ")
		switch kind {
		case "file":
			tr.files[rest] = string(section.Data)
		case "gives":
			tr.wants[len(tr.wants)-1] = &archive.Files[i]
		default:
			step := Step{Kind: StepKind(kind), Code: strings.TrimSuffix(string(section.Data), "\n"), At: diag.Pos{File: path, Line: 1}}
			if rest != "" {
				must(t, json.Unmarshal([]byte(rest), &step.Options))
			}
			step.Parameters = step.Options["tags"] == "parameters"
			tr.steps, tr.wants = append(tr.steps, step), append(tr.wants, &txtar.File{})
		}
	}
	return tr
}

func TestTranscripts(t *testing.T) {
	if testing.Short() {
		t.Skip("these test the drivers, and take long")
	}
	t.Setenv("MPLCONFIGDIR", t.TempDir()) // the user's list of fonts may be older than the fonts
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			language, _, _ := strings.Cut(name, "-")
			tr := readTranscript(t, path)
			var runs [][]Result
			bothWays(t, tr.files, func(t *testing.T, s Setting) {
				s.Dir, s.Locale, s.TimeZone = "part", "C.UTF-8", "Asia/Tokyo"
				runs = append(runs, tr.check(t, cells(t, s, language)))
			})
			if len(runs) == 2 {
				sameImages(t, runs[0], runs[1])
			}
			if *update {
				must(t, os.WriteFile(path, txtar.Format(tr.archive), 0o644))
			}
		})
	}
}

func (tr transcript) check(t *testing.T, job Job) []Result {
	job.Steps = tr.steps
	job.Params = map[string]any{"k": 3, "rate": 2.0, "name": "é \"q\" \\\n", "sizes": []any{1, 2.5}, "items": true, "none": nil}
	started := 0
	job.Started = func(step int) {
		if step == started {
			started++
		}
	}
	outcome := run(t, job)
	if started != len(job.Steps) {
		t.Errorf("%d of %d steps were announced in order", started, len(job.Steps))
	}
	for i, result := range outcome.Results {
		got := describe(result)
		if got != string(tr.wants[i].Data) {
			t.Errorf("%s\ngives\n%swant\n%s", tr.steps[i].Code, got, tr.wants[i].Data)
		}
		if *update {
			tr.wants[i].Data = []byte(got)
		}
	}
	return outcome.Results
}

func sameImages(t *testing.T, first, second []Result) {
	for i := range first {
		for j, output := range first[i].Outputs {
			if j < len(second[i].Outputs) && !reflect.DeepEqual(output.Image, second[i].Outputs[j].Image) {
				t.Errorf("an image of step %d differs between two runs", i)
			}
		}
	}
}
