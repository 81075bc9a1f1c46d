package files

import (
	"bytes"
	"io"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/internal/frame"
	"litreport/internal/source/project"
)

// A File is one that a script wrote. It exists only as a value.
type File struct {
	Name, SHA256 string
	Content      []byte
}

var fileType = bind.Type[File]{
	Name: "file",
	Doc:  "A file that a script wrote.",
	Fields: []bind.Field[File]{
		{Name: "name", Doc: "its name", Get: func(f File) any { return f.Name }},
		{Name: "size", Doc: "its length in bytes", Get: func(f File) any { return len(f.Content) }},
	},
}

// A Path is a parameter that takes the name of one of the project's files, or a File.
type Path = frame.File

func asPath(r *bind.Run, v starlark.Value) (Path, error) {
	if file, ok := bind.DataOf[File](v); ok {
		open := func(read func(io.Reader, int64) error) error {
			return read(bytes.NewReader(file.Content), int64(len(file.Content)))
		}
		return Path{Name: file.Name, Path: file.SHA256, Open: open}, nil
	}
	name, err := bind.As[string](r, v)
	resolved, _ := project.Resolve(r.Place().File, name) // Open reports a bad path
	return Path{Name: name, Path: resolved, Open: func(read func(io.Reader, int64) error) error {
		return r.ReadFile(name, func(_ string, content io.Reader, size int64) error { return read(content, size) })
	}}, err
}
