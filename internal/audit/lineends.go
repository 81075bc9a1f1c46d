package audit

import (
	"bytes"
	"slices"

	"litreport/internal/result"
	"litreport/internal/source/project"
)

// noteLineEnds explains the commonest failure of an honest report: Git has converted its line ends.
func (t *Target) noteLineEnds(r *Report) {
	inputs, outputs := hashes(t.ledger.Inputs), hashes(t.ledger.Outputs)
	i := slices.IndexFunc(r.Findings, func(f Finding) bool {
		return f.Kind == OfFile && differsInLineEnds(t.build.Files, f.Name, inputs[f.Name]) ||
			f.Kind == OfOutput && differsInLineEnds(t.files, f.Name, outputs[f.Name])
	})
	if i >= 0 {
		r.note("%s differs only in its line ends. If Git converted them, put the line \"* -text\" in .gitattributes, "+
			"commit the files as they were built, and clone again.", r.Findings[i].Name)
	}
}

// differsInLineEnds reports whether a file has the given hash only once its line ends are converted.
func differsInLineEnds(files *project.Files, name, hash string) bool {
	content, err := readWhole(files, name, project.MaxSourceSize)
	matches := func(content []byte) bool { return result.FileOf(name, content).SHA256 == hash }
	if err != nil || matches(content) {
		return false
	}
	unix := bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return matches(unix) || matches(bytes.ReplaceAll(unix, []byte("\n"), []byte("\r\n")))
}
