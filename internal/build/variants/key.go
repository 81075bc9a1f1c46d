package variants

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"litreport/internal/build/publish"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/weave"
)

// KeyFile has a row of answers for each report. KeyLedger marks it as an output, which no bundle and no program then takes for data.
const (
	KeyFile   = "key.csv"
	KeyLedger = "key.ledger.json"
)

// HasKey reports whether any report collected an answer.
func (s *Set) HasKey() bool { return len(s.answerNames()) > 0 }

// answerNames lists the key's columns after the first, in the order in which they were first collected.
func (s *Set) answerNames() (names []string) {
	for _, b := range s.Builds {
		for _, answer := range b.Answers {
			if !slices.Contains(names, answer.Name) {
				names = append(names, answer.Name)
			}
		}
	}
	return names
}

// key returns the content of KeyFile, or nil if there is none to write.
func (s *Set) key() ([]byte, error) {
	names, first := s.answerNames(), s.NamingColumn()
	if names == nil {
		return nil, nil
	}
	columns := []result.Column{{Name: first, Texts: s.roster.names}}
	for _, name := range names {
		columns = append(columns, result.Column{Name: name, Texts: make([]string, len(s.Builds))})
	}
	for row, b := range s.Builds {
		for _, answer := range b.Answers {
			if answer.Name == first {
				return nil, diag.Errorf(answer.At, "the key already has the column %s, from the roster", first)
			}
			columns[1+slices.Index(names, answer.Name)].Texts[row] = answer.Text
		}
	}
	return weave.CSV(columns), nil
}

// publishKey writes the key or, if it is nil, removes an earlier one, which would not fit the new reports.
func publishKey(dir string, key []byte) error {
	files, listed := map[string][]byte{}, []result.File{}
	if key != nil {
		files[KeyFile], listed = key, append(listed, result.FileOf(KeyFile, key))
	} else if result.Published(dir, KeyLedger) == nil {
		return nil
	}
	files[KeyLedger], _ = json.Marshal(map[string]any{"outputs": listed}) // it is plain data
	if err := publish.Write(dir, files, KeyLedger); err != nil || key != nil {
		return err
	}
	return os.Remove(filepath.Join(dir, KeyLedger))
}
