package result

import (
	"math"
	"slices"
	"strconv"
)

// WithoutRows returns the cells with no rows of data in the evidence of their checks. The rows stay only where
// a reader could compute them: in a cell that rests on no file and no hidden code. It leaves the given cells as they are.
func WithoutRows(cells []*Cell) []*Cell {
	private := privateCells(cells)
	published := slices.Clone(cells)
	for i, c := range cells {
		if !private[c.ID] {
			continue
		}
		published[i] = new(*c)
		published[i].Outputs = slices.Clone(c.Outputs)
		alike := map[series]int{}
		for _, o := range c.Outputs {
			if o.Check != nil {
				alike[o.Check.series()]++
			}
		}
		for j, o := range c.Outputs {
			if o.Check != nil {
				published[i].Outputs[j].Check = o.Check.withoutRows(alike[o.Check.series()] > maxAlike)
			}
		}
	}
	return published
}

// privateCells returns the IDs of the cells that read a file or hide their code, and of all that depend on those.
func privateCells(cells []*Cell) map[string]bool {
	users := map[string][]string{}
	var waiting []string
	for _, c := range cells {
		for _, id := range c.Needs.Cells {
			users[id] = append(users[id], c.ID)
		}
		if c.Code == "" || len(c.Needs.Files) > 0 {
			waiting = append(waiting, c.ID)
		}
	}
	private := map[string]bool{}
	for i := 0; i < len(waiting); i++ {
		if id := waiting[i]; !private[id] {
			private[id] = true
			waiting = append(waiting, users[id]...)
		}
	}
	return private
}

// A series is what the checks of one loop over rows have in common. More than maxAlike of them in a cell are taken for such a loop.
type series struct {
	kind           CheckKind
	relation, name string
}

const maxAlike = 3

func (c *Check) series() series {
	if c.Kind == HoldsCheck { // whose names may be the rows' own
		return series{kind: c.Kind, relation: c.Relation}
	}
	return series{kind: c.Kind, name: c.Name}
}

func (c Check) withoutRows(inLoop bool) *Check {
	switch {
	case inLoop && c.Kind == HoldsCheck:
		c.Left, c.Right = nil, nil
	case inLoop && c.Kind == CloseCheck && c.N == 1:
		c.Left, c.Right, c.Gap, c.Allowed = nil, nil, twoDigits(c.Gap), twoDigits(c.Allowed)
	case c.Kind == HoldsCheck:
		c.Left, c.Right = c.Left.ifOneNumber(), c.Right.ifOneNumber()
	case c.Kind == MatchesCheck && c.Table != nil:
		c.Table = c.Table.onlyCompared()
	case c.Kind == CloseCheck && c.N > 1:
		// These two are an element's, or in proportion to one.
		c.Gap, c.Allowed = twoDigits(c.Gap), twoDigits(c.Allowed)
		switch c.Verdict {
		case Holds:
			c.Left, c.Right, c.Reason = c.Left.rootMeanSquare(), c.Right.rootMeanSquare(), BySize
		case Fails:
			c.Left, c.Right, c.Reason = nil, nil, ""
		default:
			c.Left, c.Right = nil, nil
		}
	}
	return &c
}

// BySize is the reason of a check that shows the size of each side in place of its elements.
const BySize = "each side's root mean square"

func (v *Value) ifOneNumber() *Value {
	if v == nil || len(v.Numbers) != 1 || len(v.Shape) > 0 {
		return nil
	}
	return v
}

func (v *Value) rootMeanSquare() *Value {
	if v == nil || len(v.Numbers) == 0 {
		return nil
	}
	var length float64
	for _, x := range v.Numbers {
		length = math.Hypot(length, x)
	}
	return &Value{Numbers: Floats{length / math.Sqrt(float64(len(v.Numbers)))}}
}

// twoDigits rounds x. The factor keeps round numbers off the ties, which a last bit could decide.
func twoDigits(x Float) Float {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x)*1.0000137, 'e', 1, 64), 64)
	return Float(rounded)
}

// onlyCompared drops the computed numbers of the cells that a published table leaves blank.
func (t Table) onlyCompared() *Table {
	t.Columns = slices.Clone(t.Columns)
	for j, column := range t.Columns {
		numbers := slices.Clone(column.Numbers)
		for i := range min(len(numbers), len(column.Verdicts)) {
			if column.Verdicts[i] == "" {
				numbers[i] = math.NaN()
			}
		}
		t.Columns[j].Numbers = numbers
	}
	return &t
}
