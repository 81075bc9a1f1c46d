package variants

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
	"litreport/internal/lazy"
	"litreport/internal/source/cell"
	"litreport/theory/column"
)

// MaxRows bounds a roster.
const MaxRows = 5000

// A roster is the table that has a row for each report.
type roster struct {
	path string
	// written has each field as it stands in the file. read has numbers as numbers, or is nil if the file leaves a doubt about them.
	written, read *frame.Frame
	// names are those of the rows, and of their folders.
	names []string
}

func readRoster(ctx context.Context, path string) (*roster, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the roster: %w", err)
	}
	file := frame.FileOf(path, content)
	reader := tabular.ReadCSV
	if strings.EqualFold(filepath.Ext(path), ".xlsx") {
		reader = tabular.ReadXLSX
	}
	written, err := reader(ctx, file, tabular.Options{Header: new(true), Totals: "keep", Text: true})
	if err != nil {
		return nil, withoutOptions(err)
	}
	r := &roster{path: path, written: written.Frame}
	if read, err := reader(ctx, file, tabular.Options{Header: new(true), Totals: "keep"}); err == nil && read.Len() == written.Len() {
		r.read = read.Frame
	}
	if written.Len() == 0 || written.Len() > MaxRows {
		return nil, diag.Errorf(diag.Pos{}, "%s has %d rows below its header, and a roster has from 1 to %d", path, written.Len(), MaxRows).
			WithHint("its first line names the columns, and each further line is one report")
	}
	if err := r.nameRows(); err != nil {
		return nil, err
	}
	return r, r.checkHeader()
}

// withoutOptions replaces a reader's hint to give it an option, which a roster cannot take.
func withoutOptions(err error) error {
	problems := diag.From(err, diag.Pos{})
	for i, problem := range problems {
		if strings.Contains(problem.Hint, "=") {
			problems[i].Hint = `keep only the header and its rows, and save them as .xlsx or as "CSV UTF-8"`
		}
	}
	return problems
}

// roundedID is how a spreadsheet saves a long number.
var roundedID = lazy.Regexp(`^\d[.,]\d+E\+\d+$`)

// place says where a row stands in the file.
func (r *roster) place(row int) string {
	return fmt.Sprintf("%s, line %d", r.path, r.written.Columns[0].Origin.Lines[row])
}

func (r *roster) nameRows() error {
	var problems diag.List
	rowOf := map[string]int{}
	for row, field := range r.written.Columns[0].Labels() {
		name := Name(field)
		r.names = append(r.names, name)
		folded := cases.Fold().String(name) // as on a disk that ignores case
		if why := UnfitForFolder(name); why != "" {
			problems.Add(diag.Errorf(diag.Pos{}, "%s: %q cannot name a folder: %s", r.place(row), name, why).
				WithHint("the first column names each report's folder, so put a column of ids first"))
		} else if roundedID().MatchString(name) {
			problems.Add(diag.Errorf(diag.Pos{}, "%s: %s is an id that a spreadsheet has rounded", r.place(row), name).
				WithHint("format the column as text and enter the ids again, or give the .xlsx file"))
		} else if earlier, taken := rowOf[folded]; taken {
			problems.Add(diag.Errorf(diag.Pos{}, "%s: %q would share a folder with %q at %s", r.place(row), name, r.names[earlier], r.place(earlier)).
				WithHint("the first column must tell the rows apart"))
		}
		rowOf[folded] = row
	}
	return problems.Err()
}

// Name returns the one spelling of a variant's name, so that its draws do not depend on how it was typed or saved.
func Name(typed string) string { return norm.NFC.String(strings.TrimSpace(typed)) }

// UnfitForFolder says why a name would not be one plain folder on every system, or nothing if it would.
func UnfitForFolder(name string) string {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	isDevice := slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem) ||
		len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && unicode.IsDigit(rune(stem[3]))
	switch {
	case name == "":
		return "it is empty"
	case strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return `it holds a line break or one of / \ : * ? " < > |`
	case strings.HasPrefix(name, ".") || strings.HasSuffix(name, "."):
		return "it starts or ends with a full stop"
	case strings.HasPrefix(name, "-"):
		return "it starts with a hyphen, as an option does"
	case len(name) > 200:
		return "it is too long"
	case isDevice:
		return "Windows reserves it"
	case strings.EqualFold(name, KeyFile) || strings.EqualFold(name, KeyLedger):
		return "the answer key has that name"
	}
	return ""
}

// checkColumns refuses a column that would fail to set the parameter that it is meant for.
func (r *roster) checkColumns(declared cell.Params, overrides []string) error {
	bare := func(name string) string {
		return strings.NewReplacer(" ", "", "_", "", "-", "").Replace(strings.ToLower(name))
	}
	for _, name := range r.written.Names {
		for param := range declared {
			if bare(param) == bare(name) && !r.written.Has(param) {
				return diag.Errorf(diag.Pos{}, "%s has the column %q, but the parameter is %q", r.path, name, param).
					WithHint("spell them alike, or every report would get the default")
			}
		}
		if slices.ContainsFunc(overrides, func(override string) bool { return strings.HasPrefix(override, name+":") }) {
			return fmt.Errorf("-P sets %s, which is also a column of %s", name, r.path)
		}
	}
	return nil
}

// nearMisses warns of a column that may be meant for a parameter which has none.
func (r *roster) nearMisses(declared cell.Params) (warnings diag.List) {
	unset := slices.DeleteFunc(slices.Collect(maps.Keys(declared)), r.written.Has)
	for _, name := range r.written.Names {
		_, isDeclared := declared[name]
		if hint := diag.DidYouMean(name, unset); hint != "" && !isDeclared {
			warnings.Add(diag.Warnf(diag.Pos{}, "the column %q of %s sets no declared parameter", name, r.path).
				WithHint(hint + " Every report now has its default"))
		}
	}
	return warnings
}

// checkBlanks refuses an empty field where the parameter is no text.
func (r *roster) checkBlanks(declared cell.Params) error {
	var problems diag.List
	for j, name := range r.written.Names {
		if _, isText := declared[name].(string); isText || declared[name] == nil {
			continue
		}
		for row, field := range r.written.Columns[j].Labels() {
			if strings.TrimSpace(field) == "" {
				problems.Add(diag.Errorf(diag.Pos{}, "%s: %s has nothing in the column %q", r.place(row), r.names[row], name).
					WithHint("fill it in; the default serves only where the roster has no such column"))
			}
		}
	}
	return problems.Err()
}

// overrides returns a row as -P would give it. A column that no parameter declares is spelt as YAML, so that it keeps its type.
func (r *roster) overrides(row int, declared cell.Params) (overrides []string) {
	for j, name := range r.written.Names {
		if strings.ContainsAny(name, ":=") {
			continue // no parameter can have such a name
		}
		preset, isDeclared := declared[name]
		_, wantsText := preset.(string)
		text := strings.TrimSpace(r.written.Columns[j].Label(row))
		kind := column.Texts
		if r.read != nil && !wantsText {
			kind = r.read.Columns[j].Kind
		}
		switch {
		case kind == column.Numbers || kind == column.Booleans:
			text = r.read.Columns[j].Label(row)
		case !isDeclared:
			text = fmt.Sprintf("%q", text)
		}
		overrides = append(overrides, name+":"+text)
	}
	slices.Sort(overrides) // so that the order of the columns changes no report
	return overrides
}
