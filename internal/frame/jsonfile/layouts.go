package jsonfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
	"litreport/internal/large"
)

// A draft is a column whose cells are not yet read.
type draft struct {
	name  string
	cells []span
}

// areRecords reports whether there are objects, and nothing else but nulls.
func (r *reader) areRecords(elements []span) bool {
	return slices.ContainsFunc(elements, func(s span) bool { return r.first(s) == '{' }) &&
		!slices.ContainsFunc(elements, func(s span) bool { return r.first(s) != '{' && r.first(s) != 'n' })
}

// A gatherer sorts the members of records into columns. Those of an inner object are named as in "address.city".
type gatherer struct {
	*reader
	rows    int
	columns []draft
	places  map[string]int
	// nested are the names under which objects stood.
	nested map[string]bool
	name   []byte
	next   int // the column after the latest, which is most often the one that is named
	stack  []span
}

func (r *reader) records(records []span, place string) (any, error) {
	g := gatherer{reader: r, rows: len(records), places: map[string]int{}, nested: map[string]bool{}}
	lines := make([]int32, len(records))
	for row, record := range records {
		g.next, lines[row] = 0, int32(r.lineOf(int(record.start)))
		if r.first(record) != '{' {
			continue
		}
		if err := g.add(record, row); err != nil {
			return nil, diag.Errorf(diag.Pos{}, "%s, line %d: %v", r.file.Name, lines[row], err).WithHint("raw=True reads it as dicts and lists")
		}
	}
	// A null in the place of an object is no column of its own.
	columns := slices.DeleteFunc(g.columns, func(c draft) bool {
		return g.nested[c.name] && !slices.ContainsFunc(c.cells, func(s span) bool { return r.first(s) != 'n' })
	})
	return r.frame(columns, lines, place)
}

func (g *gatherer) add(object span, row int) error {
	prefix, from := len(g.name), len(g.stack)
	g.stack = g.appendElements(g.stack, object)
	for i := from; i < len(g.stack); i += 2 {
		key, value := g.stack[i], g.stack[i+1]
		if quoted := g.bytes(key); slices.Contains(quoted, '\\') {
			g.name = append(g.name[:prefix], g.text(key)...)
		} else {
			g.name = append(g.name[:prefix], quoted[1:len(quoted)-1]...)
		}
		var err error
		if g.first(value) == '{' {
			g.nested[string(g.name)], g.name = true, append(g.name, '.')
			err = g.add(value, row)
		} else {
			err = g.set(value, row)
		}
		if err != nil {
			return err
		}
	}
	g.name, g.stack = g.name[:prefix], g.stack[:from]
	return nil
}

func (g *gatherer) set(value span, row int) error {
	j, known := g.next, g.next < len(g.columns) && g.columns[g.next].name == string(g.name)
	if !known {
		j, known = g.places[string(g.name)]
	}
	if !known {
		j = len(g.columns)
		if j >= tabular.MaxColumns || frame.CheckSize(j+1, g.rows) != nil {
			return fmt.Errorf("the records have more than %d different names", j)
		}
		g.places[string(g.name)], g.columns = j, append(g.columns, draft{string(g.name), large.Make[span](g.rows)})
	}
	if g.columns[j].cells[row] != (span{}) {
		return fmt.Errorf("two values would be named %q", g.name)
	}
	g.columns[j].cells[row], g.next = value, j+1
	return nil
}

// columnsOf returns the columns of an object that is laid out as a table, or nil. Deeper in a file, a few lists of one length
// may be anything, so only the outermost object is read by columns.
func (r *reader) columnsOf(names []string, values []span, outermost bool) []draft {
	if columns := r.headAndRows(names, values); columns != nil || !outermost || len(names) == 0 {
		return columns
	}
	var columns []draft
	var labels []span
	for j, value := range values {
		if kind := r.first(value); kind != r.first(values[0]) || kind != '[' && kind != '{' {
			return nil
		}
		cells := r.elements(value)
		if r.first(value) == '{' {
			var keys []span
			keys, cells = unzip(cells)
			if j == 0 {
				labels = keys
			}
			if !slices.EqualFunc(keys, labels, r.sameRowNumber) {
				return nil
			}
		}
		if len(cells) == 0 || j > 0 && len(cells) != len(columns[0].cells) || slices.ContainsFunc(cells, r.isNested) {
			return nil
		}
		columns = append(columns, draft{names[j], cells})
	}
	return r.withLabels(labels, columns)
}

// headAndRows reads {"columns": […], "data": [[…], …]}, which is what pandas calls split.
func (r *reader) headAndRows(names []string, values []span) []draft {
	parts := map[string][]span{}
	for j, name := range names {
		if name != "columns" && name != "data" && name != "index" || r.first(values[j]) != '[' {
			return nil
		}
		parts[name] = r.elements(values[j])
	}
	rows, labels := parts["data"], parts["index"]
	if rows == nil || labels != nil && len(labels) != len(rows) {
		return nil
	}
	var columns []draft
	for _, head := range parts["columns"] {
		columns = append(columns, draft{name: r.text(head)})
	}
	for _, row := range rows {
		if r.first(row) != '[' {
			return nil
		}
		cells := r.elements(row)
		if len(cells) != len(columns) {
			return nil
		}
		for j, cell := range cells {
			columns[j].cells = append(columns[j].cells, cell)
		}
	}
	return r.withLabels(labels, columns)
}

// withLabels puts the labels of the rows first, unless they only count from 0.
func (r *reader) withLabels(labels []span, columns []draft) []draft {
	for i, label := range labels {
		if r.text(label) != strconv.Itoa(i) {
			name := "index"
			for slices.ContainsFunc(columns, func(c draft) bool { return c.name == name }) {
				name += "_"
			}
			return slices.Insert(columns, 0, draft{name, labels})
		}
	}
	return columns
}

func (r *reader) isNested(s span) bool { return r.first(s) == '[' || r.first(s) == '{' }

func (r *reader) sameRowNumber(a, b span) bool {
	return slices.Equal(r.bytes(a), r.bytes(b)) && strings.Trim(r.text(a), "0123456789") == ""
}

func unzip(members []span) (names, values []span) {
	for pair := range slices.Chunk(members, 2) {
		names, values = append(names, pair[0]), append(values, pair[1])
	}
	return names, values
}
