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

	"litreport/internal/parallel"
)

// Ledger returns the results as JSON: the head indented, and each cell on a line of its own, which suits a line-by-line diff.
func (r *Results) Ledger() ([]byte, error) {
	cells := make([][]byte, len(r.Cells))
	err := parallel.For(context.Background(), len(cells), func(i int) (err error) {
		cells[i], err = encode(r.Cells[i], "")
		return err
	})
	if err != nil {
		return nil, err
	}
	withoutCells := *r
	withoutCells.Cells = nil
	head, err := encode(withoutCells, " ")
	if err != nil {
		return nil, err
	}
	var members [][]byte
	err = eachMember(bytes.NewReader(head), func(name string, value json.RawMessage) bool {
		if name == "cells" {
			value = fmt.Appendf(nil, "[\n  %s\n ]", bytes.Join(cells, []byte(",\n  ")))
		}
		members = append(members, fmt.Appendf(nil, " %q: %s", name, []byte(value)))
		return true
	})
	return fmt.Appendf(nil, "{\n%s\n}\n", bytes.Join(members, []byte(",\n"))), err
}

// Sum returns what Digest should be: the SHA-256 of a ledger that has these inputs and cells, and nothing else.
func (r *Results) Sum() (string, error) {
	ledger, err := (&Results{Inputs: r.Inputs, Cells: r.Cells}).Ledger()
	return FileOf("", ledger).SHA256, err
}

func encode(v any, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(v)
	return bytes.TrimSpace(text.Bytes()), err
}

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

// Tally counts the verdicts of the cells that have one.
func (r *Results) Tally() (ok, total int) {
	for _, c := range r.Cells {
		if c.Verdict != "" {
			if total++; c.Verdict.OK() {
				ok++
			}
		}
	}
	return ok, total
}
