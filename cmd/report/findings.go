package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// findings are what verify, diff and trace answer with.
type findings interface {
	WriteSummary(io.Writer) error
	WriteHTML(io.Writer) error
}

// writeFindings prints their summary, or all of them as JSON. It also writes them as a page, if one is named.
func writeFindings(f findings, asJSON bool, page string) error {
	if !asJSON {
		return errors.Join(f.WriteSummary(os.Stdout), writePage(page, f.WriteHTML))
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return errors.Join(encoder.Encode(f), writePage(page, f.WriteHTML))
}

func writePage(name string, write func(io.Writer) error) error {
	if name == "" {
		return nil
	}
	var page bytes.Buffer
	if err := errors.Join(write(&page), os.MkdirAll(filepath.Dir(name), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(name, page.Bytes(), 0o666)
}
