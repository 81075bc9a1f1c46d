package weave

import (
	"bytes"
	"unicode/utf8"

	"litreport/internal/diag"
)

// Find returns where some text is first typed in a chapter's file, or in any chapter's if file is empty. It may find nothing.
func (s *Sources) Find(text, file string) diag.Pos {
	for _, c := range s.Chapters {
		if file != "" && c.File != file {
			continue
		}
		source, _ := s.Files.Text(c.File)
		if before, _, found := bytes.Cut(source, []byte(text)); found {
			column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
			return diag.Pos{File: c.File, Line: bytes.Count(before, []byte("\n")) + 1, Column: column}
		}
	}
	return diag.Pos{}
}
