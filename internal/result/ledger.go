package result

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"litreport/internal/parallel"
)

// LedgerName is ledger.json for a book, and note.ledger.json for the single file note.md.
func LedgerName(source string, single bool) string {
	if single {
		return strings.TrimSuffix(path.Base(source), path.Ext(source)) + "." + BookLedger
	}
	return BookLedger
}

// BookLedger is the name of a book's ledger.
const BookLedger = "ledger.json"

// IsLedgerName reports whether a path ends in a name that LedgerName gives. macOS leaves ._ files beside those.
func IsLedgerName(file string) bool {
	name := path.Base(filepath.ToSlash(file))
	return name == BookLedger || strings.HasSuffix(name, "."+BookLedger) && !strings.HasPrefix(name, "._")
}

// Ledger returns the results as JSON: the head indented, and each sentence, exhibit and cell on a line of its own,
// which suits a line-by-line diff.
func (r *Results) Ledger() ([]byte, error) {
	short := *r
	short.Sentences, short.Exhibits, short.Cells = nil, nil, nil
	var head bytes.Buffer
	encoder := json.NewEncoder(&head) // which knows the json.Number in the parameters of a ledger that was read
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(short)
	if err != nil {
		return nil, err
	}
	pieces := [][]byte{[]byte("{\n")}
	err = eachMember(&head, func(name string, value json.RawMessage) bool {
		if name != "cells" {
			pieces = append(pieces, fmt.Appendf(nil, " %q: %s,\n", name, value))
		}
		return true
	})
	sentences, sentencesErr := inLines(` "sentences": `, r.Sentences, ",\n")
	exhibits, exhibitsErr := inLines(` "exhibits": `, r.Exhibits, ",\n")
	cells, cellsErr := inLines(` "cells": `, r.Cells, "\n}\n")
	if len(r.Sentences) > 0 {
		pieces = append(pieces, sentences...)
	}
	if len(r.Exhibits) > 0 {
		pieces = append(pieces, exhibits...)
	}
	return bytes.Join(append(pieces, cells...), nil), errors.Join(err, sentencesErr, exhibitsErr, cellsErr)
}

// inLines returns the pieces of a list that has a line for each item, and stands between before and after.
func inLines[T any](before string, items []T, after string) ([][]byte, error) {
	lines := make([][]byte, len(items))
	err := parallel.For(context.Background(), len(items), func(i int) (err error) {
		lines[i], err = jsonv2.Marshal(&items[i], spelling)
		return err
	})
	pieces, separator := [][]byte{[]byte(before + "[\n  ")}, []byte(",\n  ")
	for i, line := range lines {
		if i > 0 {
			pieces = append(pieces, separator)
		}
		pieces = append(pieces, line)
	}
	return append(pieces, []byte("\n ]"+after)), err
}

// Sum returns what Digest should be: the SHA-256 of a ledger that has these inputs and cells, and nothing else.
func (r *Results) Sum() (string, error) {
	ledger, err := (&Results{Inputs: r.Inputs, Cells: r.Cells}).Ledger()
	return FileOf("", ledger).SHA256, err
}

// spelling is that of encoding/json, which reads ledgers, but leaves < and > as they are.
var spelling = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false))

// eachMember visits the members of a JSON object in order, and reads no further once visit returns false.
func eachMember(object io.Reader, visit func(name string, value json.RawMessage) bool) error {
	decoder := json.NewDecoder(object)
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return fmt.Errorf("%v: %w", name, err)
		}
		if !visit(fmt.Sprint(name), value) {
			break
		}
	}
	return nil
}

// ReadOutputs returns a ledger's list of output files, without reading the results that follow it.
func ReadOutputs(ledger io.Reader) (files []File, err error) {
	var outputs json.RawMessage
	err = eachMember(ledger, func(name string, value json.RawMessage) bool {
		if name == "outputs" {
			outputs = value
		}
		return outputs == nil
	})
	switch {
	case err != nil:
		return nil, err
	case outputs == nil:
		return nil, errors.New("it lists no outputs")
	}
	err = json.Unmarshal(outputs, &files)
	return files, err
}

// Published returns the paths, below root, of a ledger and of the files that it lists.
// It returns none for a file of data that is only named like a ledger.
func Published(root, ledger string) (names []string) {
	file, err := os.Open(filepath.Join(root, ledger))
	if err != nil {
		return nil
	}
	defer file.Close()
	outputs, _ := ReadOutputs(file)
	if len(outputs) == 0 {
		return nil
	}
	for _, output := range outputs {
		names = append(names, path.Join(path.Dir(ledger), output.Path))
	}
	return append(names, ledger)
}
