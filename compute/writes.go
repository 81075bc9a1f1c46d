package compute

import (
	"path"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/cell"
)

// WriteHint says what to do about a file that R or Python cells write and something else reads.
const WriteHint = `what R and Python cells write is thrown away; put that code in a script, and read its files with run("script.R").file("name")`

// checkWrites adds a problem wherever a session wrote a file that something else read in the project's version,
// and explains the problems that come of such a file not being in the project at all.
func (p *Plan) checkWrites(entries []*entry, problems diag.List) diag.List {
	for i, writer := range p.nodes {
		if writer.Kind != cell.Session || entries[i] == nil {
			continue
		}
		for _, file := range entries[i].written() {
			for j, problem := range problems {
				if !problem.Warning && strings.Contains(problem.Message, path.Base(file.Path)) {
					problems[j].Hint = WriteHint
				}
			}
			if at, ok := p.staleReader(writer, file, entries); ok {
				const message = "%s is read as the project has it, not as the %s code of %s writes it"
				problems.Add(diag.Errorf(at, message, file.Path, writer.Language, writer.chapter.File).WithHint(WriteHint))
			}
		}
	}
	return problems
}

func (e *entry) written() (files []result.File) {
	for _, program := range e.Programs {
		files = append(files, program.Written...)
	}
	return files
}

// staleReader returns the place of something that read a written file with other bytes.
func (p *Plan) staleReader(writer *node, file result.File, entries []*entry) (diag.Pos, bool) {
	if hash, err := p.files.Hash(file.Path); err != nil || hash == file.SHA256 {
		return diag.Pos{}, false
	}
	isFile := func(other result.File) bool { return other.Path == file.Path }
	for i, n := range p.nodes {
		e := entries[i]
		isWriter := n.chapter == writer.chapter && n.Language == writer.Language
		if e == nil || isWriter || slices.ContainsFunc(e.written(), isFile) {
			continue
		}
		// What a trusted session opened is unknown, so its naming the file has to do.
		isTrusted := slices.ContainsFunc(e.Programs, func(program programRun) bool { return program.Trusted })
		step := slices.IndexFunc(n.steps, func(step *node) bool { return strings.Contains(step.Code, path.Base(file.Path)) })
		switch {
		case step >= 0 && (isTrusted || slices.ContainsFunc(e.Files, isFile)):
			return n.steps[step].At, true
		case slices.ContainsFunc(e.Files, isFile):
			return n.At, true
		}
	}
	return writer.At, slices.ContainsFunc(p.files.Inputs(nil), isFile) // an image, or an include
}
