package programs

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/files"
	"litreport/compute/calc/value"
	"litreport/compute/guest/session"
	"litreport/compute/guest/workspace"
	"litreport/internal/diag"
	"litreport/internal/source/project"
)

// A Job is what a script printed and wrote. The files are named from its working folder.
type Job struct {
	Script, Output string
	Files          []files.File
}

var runFunc = bind.Func{
	Signature: "run(path, using=None, dir=None)",
	Doc: "Runs a script as it is: `.R`, `.py`, `.sh`, or any other with the program named by `using`. " +
		"It works in the folder `dir`, by default that of the calling file, and what it writes goes into the result and not into the project.",
	Example:      `read_csv(run("analysis.R").file("table1.csv"))`,
	NeedsProgram: true,
	Do:           run,
}

var jobType = bind.Type[Job]{
	Name: "job",
	Doc:  "What a script printed and wrote.",
	Fields: []bind.Field[Job]{
		{Name: "output", Doc: "all that it printed", Get: func(j Job) any { return j.Output }},
		{Name: "files", Doc: "the names of the files that it wrote", Get: func(j Job) any { return j.names() }},
	},
	Methods: []bind.Func{{
		Signature: "file(name)",
		Doc:       "A file that the script wrote. It goes wherever a path does, as in `read_csv` and `image`.",
		Do:        Job.file,
	}},
}

func run(r *bind.Run, script, using, dir string) (Job, error) {
	if r.Programs == nil {
		r.WasRefused = true
		return Job{}, errors.New("a replicate cannot run a script; run it once, before replicate")
	}
	at := r.Place()
	name, nameErr := project.Resolve(at.File, script)
	dir, dirErr := project.Resolve(at.File, cmp.Or(dir, "."))
	if err := cmp.Or(nameErr, dirErr); err != nil {
		return Job{}, err
	}
	outcome, err := r.Programs.RunScript(session.Script{Setting: session.Setting{Dir: dir}, Path: name, Using: using, At: at})
	if cause, ok := errors.AsType[diag.Diagnostic](err); ok {
		return Job{}, value.Hinted(cause.Hint, "%s", cause.Message) // the caller gives the place
	} else if err != nil {
		return Job{}, err
	}
	job := Job{Script: script, Output: outcome.Printed()}
	for _, file := range outcome.Written {
		if file.TooLarge {
			return Job{}, fmt.Errorf("%s wrote more than the limit of %d MB, by the time of %s", script, workspace.MaxContent>>20, file.Path)
		}
		relative, _ := filepath.Rel(dir, file.Path) // both are relative to the root
		job.Files = append(job.Files, files.File{Name: filepath.ToSlash(relative), SHA256: file.SHA256, Content: file.Content})
	}
	return job, nil
}

func (j Job) names() []string {
	names := make([]string, len(j.Files))
	for i, file := range j.Files {
		names[i] = file.Name
	}
	return names
}

func (j Job) file(name string) (files.File, error) {
	names := j.names()
	if i := slices.Index(names, path.Clean(strings.ReplaceAll(name, `\`, "/"))); i >= 0 {
		return j.Files[i], nil
	}
	hint := cmp.Or(diag.DidYouMean(name, names), fmt.Sprintf("it wrote %q", names[:min(len(names), 20)]))
	return files.File{}, value.Hinted(hint, "%s wrote no file %s", j.Script, name)
}

// Printed is how a job shows.
func (j Job) Printed() string {
	return cmp.Or(strings.ToValidUTF8(j.Output, "�"), j.Script+" printed nothing\n")
}
