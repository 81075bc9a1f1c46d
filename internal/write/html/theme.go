package html

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"litreport/internal/diag"
	"litreport/internal/source/project"
	"litreport/templates"
)

// Limits on an author's template, which may loop.
const (
	templateTimeout = 30 * time.Second
	mostInPage      = 1 << 30
)

// A theme is the templates of the pages, with those that the author replaced.
type theme struct {
	templates *template.Template
	folder    string // of the author's templates
}

var builtInTemplates = sync.OnceValue(parseTemplates)

func parseTemplates() *template.Template {
	return template.Must(template.ParseFS(templates.Theme, "html/*.html"))
}

func (w *Writer) readTheme() (faults diag.List) {
	for _, sheet := range w.sources.CSS {
		_, err := w.styleSheet(sheet.Path, newOutput(false), nil)
		faults.Add(diag.From(err, sheet.At)...)
	}
	folder := w.sources.Templates
	if folder.Path == "" {
		w.theme = &theme{templates: builtInTemplates()}
		return faults
	}
	w.theme = &theme{parseTemplates(), folder.Path}
	entries, err := w.sources.Files.List(folder.Path)
	if err != nil {
		faults.Add(diag.Errorf(folder.At, "there is no folder %s", folder.Path))
	}
	var ours []string
	for _, t := range w.theme.templates.Templates() {
		ours = append(ours, t.Name())
	}
	for _, entry := range entries {
		name, file := entry.Name(), path.Join(folder.Path, entry.Name())
		if path.Ext(name) != ".html" || name[0] == '.' {
			continue
		}
		if name[0] != '_' && !slices.Contains(ours, name) {
			slices.Sort(ours)
			faults.Add(diag.Warnf(diag.Pos{File: file}, "this file replaces no template").
				WithHint("the templates are " + strings.Join(ours, ", ") + "; start the name of one of your own with _"))
		}
		text, err := w.sources.Files.Text(file)
		if err == nil {
			// An empty template would leave the built-in one in place.
			_, err = w.theme.templates.New(name).Parse(string(text) + `{{if false}}{{end}}`)
		}
		faults.Add(diag.From(w.theme.explain(err), diag.Pos{File: file})...)
	}
	return faults
}

var templateFault = regexp.MustCompile(`(?s)template: ?([^:]+):(\d+):(?:\d+:)? (.*)`)

func (t *theme) explain(err error) error {
	if err == nil {
		return nil
	}
	parts := templateFault.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	line, _ := strconv.Atoi(parts[2])
	return diag.Errorf(diag.Pos{File: path.Join(t.folder, parts[1]), Line: line}, "%s", parts[3])
}

// execute fills in a template, in about size bytes.
func (t *theme) execute(ctx context.Context, name string, data any, size int) ([]byte, error) {
	out := boundedBuffer{bytes.NewBuffer(make([]byte, 0, size))}
	done := make(chan error, 1)
	go func() { done <- t.templates.ExecuteTemplate(out, name, data) }()
	select {
	case err := <-done:
		return out.buffer.Bytes(), t.explain(err)
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(templateTimeout):
		return nil, fmt.Errorf("the template %s has not finished in %v", name, templateTimeout)
	}
}

type boundedBuffer struct{ buffer *bytes.Buffer }

func (b boundedBuffer) Write(data []byte) (int, error) {
	if b.buffer.Len()+len(data) > mostInPage {
		return 0, errors.New("a page is larger than the limit of 1 GB")
	}
	return b.buffer.Write(data)
}

var cssAddress = regexp.MustCompile(`(?s)/\*.*?\*/|(@import\s+)(?:"([^"]*)"|'([^']*)')|url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"')]*))\s*\)`)

// styleSheet returns one of the author's style sheets, and publishes the project's files that it names. The sheet
// and those files keep their places, below files/. Importers are the sheets that led here.
func (w *Writer) styleSheet(name string, out *output, importers []string) (string, error) {
	if slices.Contains(importers, name) || len(importers) > 4 {
		return "", fmt.Errorf("%s imports itself, or is more than 4 imports deep", name)
	}
	text, err := w.sources.Files.Text(name)
	css := cssAddress.ReplaceAllStringFunc(string(text), func(match string) string {
		parts := cssAddress.FindStringSubmatch(match)
		target, bad := url.Parse(strings.Join(parts[2:], ""))
		if err != nil || bad != nil || target.Scheme != "" || target.Host != "" || target.Path == "" {
			return match
		}
		var published string
		if published, err = w.publishForSheet(target.Path, out, append(importers, name)); err != nil {
			before, _, _ := strings.Cut(string(text), match)
			err = diag.From(err, diag.Pos{File: name, Line: 1 + strings.Count(before, "\n")})
		}
		if !out.onePage {
			published = strings.Repeat("../", strings.Count(name, "/")+1) + published
		}
		return parts[1] + `url("` + published + (&url.URL{Fragment: target.Fragment}).String() + `")`
	})
	return css, err
}

func (w *Writer) publishForSheet(target string, out *output, sheets []string) (string, error) {
	name, err := project.Resolve(sheets[len(sheets)-1], target)
	if err != nil {
		return "", err
	}
	if path.Ext(name) == ".css" {
		css, err := w.styleSheet(name, out, sheets)
		return out.offer("files/"+name, []byte(css)), err
	}
	data, err := w.sources.Files.Read(name)
	return out.offer("files/"+name, data), err
}

// joined returns the theme's files that match a pattern, in name order, each between before and after.
func joined(pattern, before, after string, except ...string) string {
	names, _ := fs.Glob(templates.Theme, pattern)
	var all []string
	for _, name := range names {
		if slices.Contains(except, name) {
			continue
		}
		text, _ := templates.Theme.ReadFile(name)
		all = append(all, before, string(text), after)
	}
	return strings.Join(all, "")
}
