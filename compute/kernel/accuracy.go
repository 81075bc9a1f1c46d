package kernel

import "maps"

// Looseness says how far numbers may move between processors, beyond the default tolerance.
type Looseness struct {
	// Relative is set by fits that cannot reach the default tolerance.
	Relative float64
	// Noise is the size below which a number may be nothing but the rounding error of a cancellation.
	Noise float64
	// Doubt is the rounding error of a small difference of large numbers, which keeps some digits but fewer than nine.
	Doubt float64
}

// Looser returns the looser of the two in each respect.
func (a Looseness) Looser(b Looseness) Looseness {
	return Looseness{max(a.Relative, b.Relative), max(a.Noise, b.Noise), max(a.Doubt, b.Doubt)}
}

// Accuracy is the looseness of the statement that is running, and of the names that have any.
// It passes from name to name, so one value's cancellation leaves the others as sharp as they were.
type Accuracy struct {
	Looseness
	Names map[string]Looseness
}

// Join returns the accuracy of a cell that reads the names of both.
func (a Accuracy) Join(b Accuracy) Accuracy {
	joined := Accuracy{a.Looser(b.Looseness), map[string]Looseness{}}
	maps.Copy(joined.Names, a.Names)
	for name, looseness := range b.Names {
		joined.Names[name] = looseness.Looser(joined.Names[name])
	}
	return joined
}
