// Package bib reads BibTeX and writes citations and references in Chicago's author-date style.
package bib

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/js"
)

// An Entry is one work, in the terms of CSL-JSON.
type Entry struct {
	Key     string `json:"id"`
	Type    string `json:"type"`
	Authors []Name `json:"author"`
	Editors []Name `json:"editor"`
	// Reading is how the authors' names are read, from the field yomi. It decides the entry's place in the list.
	Reading Text `json:"reading"`
	Issued  struct {
		Parts   [][]Text `json:"date-parts"`
		Literal Text     `json:"literal"`
	} `json:"issued"`
	Title     Text `json:"title"`
	Container Text `json:"container-title"`
	Volume    Text `json:"volume"`
	Issue     Text `json:"issue"`
	Number    Text `json:"number"`
	Pages     Text `json:"page"`
	Edition   Text `json:"edition"`
	Genre     Text `json:"genre"`
	Publisher Text `json:"publisher"`
	Place     Text `json:"publisher-place"`
	Note      Text `json:"note"`
	DOI       Text `json:"DOI"`
	URL       Text `json:"URL"`
	// Eprint names the work in an archive of the kind EprintType, such as arXiv.
	Eprint     Text `json:"eprint"`
	EprintType Text `json:"eprint-type"`
}

// Text is a field that CSL-JSON may write as a string, a number or a list. It may hold CSL's few tags, such as <i>.
type Text string

// UnmarshalJSON reads any of the three forms.
func (t *Text) UnmarshalJSON(data []byte) error {
	var list []string
	if json.Unmarshal(data, &list) == nil {
		*t = Text(strings.Join(list, " and "))
	} else if json.Unmarshal(data, (*string)(t)) != nil {
		*t = Text(data)
	}
	return nil
}

//go:embed parse.js
var script string

var parser = js.Library{
	Name: "citation-js", Timeout: 2 * time.Minute, Memory: 512 << 20,
	Source: func(packages fs.FS) (string, error) { return js.Bundle(packages, script, "node-fetch", "sync-fetch") },
}

// Parse reads the BibTeX, BibLaTeX or CSL-JSON file of that name. It leaves out, with a warning, each BibTeX entry
// that cannot be read. The cache may be nil.
func Parse(ctx context.Context, store *cache.Cache, name, text string) (entries []Entry, faults diag.List) {
	at := diag.Pos{File: name}
	if strings.EqualFold(path.Ext(name), ".json") {
		if err := json.Unmarshal([]byte(text), &entries); err != nil {
			return nil, diag.List{diag.Errorf(at, "cannot read the CSL-JSON: %v", err)}
		}
		return entries, nil
	}
	key := cache.NewKey("bibtex", text)
	data, ok := store.Get(key)
	if !ok {
		converted, err := parser.Call(ctx, store, "parse", text)
		if errors.Is(err, js.ErrLimit) {
			return nil, diag.List{diag.Errorf(at, "the bibliography is too large to read: %v", err)}
		} else if err != nil {
			return nil, diag.From(err, at)
		}
		data = []byte(converted)
		store.Put(key, data)
	}
	var parsed struct {
		Entries        []Entry
		Faults         []fault
		UndefinedNames []string
	}
	if err := json.Unmarshal(data, &parsed); err != nil {
		return nil, diag.List{diag.Errorf(at, "cannot read the BibTeX: %v", err)}
	}
	for _, f := range parsed.Faults {
		faults.Add(f.explain(name))
	}
	for _, undefined := range parsed.UndefinedNames {
		if use := regexp.MustCompile(`[=#]\s*` + regexp.QuoteMeta(undefined) + `\s*[,#})]`).FindStringIndex(text); use != nil {
			at.Line, at.Column = 1+strings.Count(text[:use[0]], "\n"), 1
		}
		faults.Add(diag.Warnf(at, "no @string above defines %s, so it shows as typed", undefined).
			WithHint("define it in this file, or put the text in braces"))
	}
	return parsed.Entries, faults
}

// A fault is in the entry that starts on Line, which a place in Message puts below Above other lines.
type fault struct {
	Line, Above int
	Message     string
}

var placePattern = regexp.MustCompile(` at line (\d+) col (\d+):?`)

func (f fault) explain(name string) diag.Diagnostic {
	at := diag.Pos{File: name, Line: f.Line, Column: 1}
	message, _, _ := strings.Cut(f.Message, "\n")
	if place := placePattern.FindStringSubmatch(message); place != nil {
		line, _ := strconv.Atoi(place[1])
		at.Line += line - 1 - f.Above
		at.Column, _ = strconv.Atoi(place[2])
		message = strings.Replace(message, place[0], "", 1)
	}
	return diag.Warnf(at, "cannot read this BibTeX entry, so it is left out: %s", message).WithHint("look for a missing comma or brace")
}
