// Package label says what the prefix of a label means: fig-rents is a figure, and clm-sum a claim.
package label

import "strings"

// A Kind is a sort of numbered thing. Its prefix starts each of its labels.
type Kind struct {
	Prefix, Name string
	// Role is what a div with such a label is.
	Role Role
}

// Role is what a div stands for.
type Role int

const (
	Plain Role = iota
	Float
	Theorem
	Proof
	Solution
	Callout
	Tabset
	Tab
	Bibliography
)

// The kinds that have rules of their own.
var (
	Section  = Kind{"sec", "Section", Plain}
	Equation = Kind{"eq", "Equation", Plain}
	Claim    = Kind{"clm", "Claim", Plain}
	Figure   = Kind{"fig", "Figure", Float}
	Table    = Kind{"tbl", "Table", Float}
	Listing  = Kind{"lst", "Listing", Float}
	Exercise = Kind{"exr", "Exercise", Theorem}
	Note     = Kind{"nte", "Note", Callout}
)

// Kinds lists them all.
var Kinds = []Kind{
	Section, Equation, Claim, Figure, Table, Listing,
	{"thm", "Theorem", Theorem}, {"lem", "Lemma", Theorem}, {"cor", "Corollary", Theorem},
	{"prp", "Proposition", Theorem}, {"cnj", "Conjecture", Theorem}, {"def", "Definition", Theorem},
	{"exm", "Example", Theorem}, Exercise, {"rem", "Remark", Theorem},
	{"alg", "Algorithm", Theorem}, {"sol", "Solution", Solution},
	Note, {"tip", "Tip", Callout}, {"wrn", "Warning", Callout},
	{"imp", "Important", Callout}, {"cau", "Caution", Callout},
}

// KindOf returns the kind that a label's prefix picks, or the zero Kind.
func KindOf(label string) Kind {
	prefix, name, _ := strings.Cut(label, "-")
	for _, kind := range Kinds {
		if name != "" && strings.EqualFold(kind.Prefix, prefix) {
			return kind
		}
	}
	return Kind{}
}

// IsClaim reports whether a cell with that label is a claim.
func IsClaim(label string) bool { return KindOf(label) == Claim }
