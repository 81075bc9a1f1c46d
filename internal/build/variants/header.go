package variants

import (
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/lazy"
)

// A roster that lacks its header would lose its first row, and nobody would miss it.

var (
	digit = lazy.Regexp(`\d`)
	// heading matches what people call a column that tells rows apart.
	heading = lazy.Regexp(`(?i)(^|[^\pL])((user|sur|first|last|full|student)?(names?|ids?)|students?|pupils?|participants?|number|` +
		`code|login|user|e-?mail|variant|version|group|team|class|school|site|region|country|city)($|[^\pL])|氏名|名前|番号|学生|生徒|地域`)
)

// checkHeader refuses a first line that starts with an id like the next, since that row would get no report.
func (r *roster) checkHeader() error {
	head := Name(r.written.Names[0])
	if !digit().MatchString(head) || digit().ReplaceAllString(head, "0") != digit().ReplaceAllString(r.names[0], "0") {
		return nil
	}
	return diag.Errorf(diag.Pos{}, "%s seems to have no header, so %q would get no report", r.path, head).
		WithHint("add a first line that names the columns, such as id,name")
}

// doubtHeader refuses a first line of which nothing shows that it is a header.
func (r *roster) doubtHeader(isParameter func(name string) bool) error {
	for j, head := range r.written.Names {
		if isParameter(head) || standsOut(head, r.written.Columns[j].Labels()) {
			return nil
		}
	}
	return diag.Errorf(diag.Pos{}, "%s may have no header: the report uses no column of its first line, and %q would get no report",
		r.path, Name(r.written.Names[0])).
		WithHint("add a first line that names the columns, such as id,name; if this is that line, call its first column id")
}

// standsOut reports whether a column's first field is unlike all that are below it, in a way that a heading is.
func standsOut(head string, fields []string) bool {
	if heading().MatchString(head) && !slices.ContainsFunc(fields, heading().MatchString) {
		return true
	}
	isWords := func(field string) bool { return !strings.ContainsAny(field, "0123456789@") }
	return isWords(head) && !slices.ContainsFunc(fields, isWords)
}
