// Package lang is the cell language: Starlark, made to read like NumPy. It parses a cell, says which names the cell
// reads and binds, and compiles it. The operators that Starlark lacks become calls of the names in this file,
// which no author can spell and which the engine supplies.
package lang

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/kernel"
	"litreport/internal/diag"
)

// The names that rewritten code calls. One of Comparisons or Operators calls "$" and its spelling, as in "$<=".
// A comparison has Condition before that if it is one. An augmented assignment calls "$+=" and the like.
const (
	Power     = "$**"
	Product   = "$@"
	Member    = "$in"
	Condition = "$if"        // the operand of if, while, not, and, or
	Witness   = "$witness"   // (operator, left, right): the comparison in holds(left < right)
	Discard   = "$discard"   // the value of a statement
	Indexed   = "$indexed"   // the x of x[i]
	Iterated  = "$iterated"  // the x of `for … in x`
	Sliced    = "$sliced"    // the x of x[a:b]
	Receiver  = "$receiver"  // the x of x.name
	NewDict   = "$dict"      // a dict that was written out
	Element   = "$element"   // (x, i) of x[i] += y, which gives (x, i, x[i]) for "$[]+=" to take with y
	Overwrite = "$overwrite" // (x, x ** y) of x **= y, and likewise for @=
	Thaw      = "$thaw"      // an earlier cell's value, whose name this cell updates
	Function  = "$function"  // (function, the globals that it names)
	// Last is the global that receives the value of a closing expression.
	Last = "$last"
)

var options = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true}

// A Unit is a parsed cell or .star file.
type Unit struct {
	kernel.Names
	// Hash covers the syntax tree, so comments, spacing and redundant parentheses do not change it.
	Hash string
	// IsExpression says that the code is one expression and nothing else.
	IsExpression bool
	LiteralCalls []LiteralCall

	at   diag.Pos
	file *syntax.File
	// updated holds the targets of augmented assignments.
	updated nameSet
	// instrumented is put off until Compile, since most units are parsed only to find their entry in the cache.
	instrumented func()
}

// Parse reads code whose first character stands at the given place.
func Parse(code string, at diag.Pos) (*Unit, diag.List) {
	u := &Unit{at: at, updated: nameSet{}}
	if len(code) > maxCodeSize {
		return nil, diag.List{diag.Errorf(at, "the code is longer than the limit of %d MB", maxCodeSize>>20)}
	}
	scanned := scan(code)
	var problems diag.List
	for _, p := range scanned.problems {
		problems.Add(diag.Errorf(u.place(p.at), "%s", p.message).WithHint(p.hint))
	}
	if problems != nil {
		return nil, problems
	}
	var err error
	if u.file, err = options.Parse(u.filename(), string(scanned.code), 0); err != nil {
		return nil, u.Explain(err)
	}
	if err := restoreOperators(u.file, scanned.swapped); err != nil {
		return nil, u.Explain(err)
	}
	u.Hash = hash(u.file)
	anything := func(string) bool { return true }
	if err := resolve.File(u.file, anything, anything); err != nil {
		return nil, u.Explain(err)
	}
	u.Names = findNames(u)
	u.LiteralCalls = u.findLiteralCalls()
	u.IsExpression = keepLast(u.file) && len(u.file.Stmts) == 1
	u.instrumented = sync.OnceFunc(func() {
		u.file.Stmts = withSteps(u.file.Stmts)
		instrument(u.file)
	})
	return u, nil
}

// Compile returns the unit's program, given the names that it will find defined. It is not safe for concurrent use.
func (u *Unit) Compile(defined func(name string) bool) (*starlark.Program, error) {
	u.instrumented()
	file := &syntax.File{Path: u.file.Path, Options: options}
	// Starlark hides an outer name from a cell that binds it, so `x = x` brings the earlier value in first.
	for _, read := range u.Reads {
		if u.Binds[read.Name] != nil && defined(read.Name) {
			start := syntax.MakePosition(&file.Path, 1, 1)
			var earlier syntax.Expr = &syntax.Ident{Name: read.Name, NamePos: start}
			if u.updated[read.Name] {
				earlier = call(Thaw, start, earlier)
			}
			file.Stmts = append(file.Stmts, assign(read.Name, earlier))
		}
	}
	file.Stmts = append(file.Stmts, u.file.Stmts...)
	return starlark.FileProgram(file, defined)
}

// filename gives Starlark the place where the code starts, so that any later position leads back to the sources,
// whichever cell it is in and however far that cell is indented.
func (u *Unit) filename() string { return fmt.Sprintf("%d %d %s", u.at.Line, u.at.Column, u.at.File) }

// Place returns the place in the sources of a position in running code. It reports false for a built-in function.
func Place(p syntax.Position) (diag.Pos, bool) {
	var u Unit
	fields := strings.SplitN(p.Filename(), " ", 3)
	if _, err := fmt.Sscan(p.Filename(), &u.at.Line, &u.at.Column); err != nil || len(fields) < 3 {
		return diag.Pos{}, false
	}
	u.at.File = fields[2]
	return u.place(spot{p.Line, p.Col}), true
}

func (u *Unit) place(s spot) diag.Pos {
	return diag.Pos{File: u.at.File, Line: max(u.at.Line, 1) + int(max(s.line, 1)) - 1, Column: max(u.at.Column, 1) + int(max(s.column, 1)) - 1}
}

func (u *Unit) pos(p syntax.Position) diag.Pos { return u.place(spot{p.Line, p.Col}) }

// Explain turns an error from parsing, compiling or running the unit into diagnostics.
func (u *Unit) Explain(err error) diag.List {
	var problems diag.List
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		for _, e := range list {
			problems.Add(reword(u.pos(e.Pos), e.Msg))
		}
		return problems
	}
	if e, ok := errors.AsType[syntax.Error](err); ok {
		return diag.List{reword(u.pos(e.Pos), e.Msg)}
	}
	return diag.List{u.explainRun(err)}
}

// explainRun places an error at the innermost line of the author's code, and names the line of this cell that led there.
func (u *Unit) explainRun(err error) diag.Diagnostic {
	inner, caller := u.at, u.at
	message := err.Error()
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range e.CallStack {
			if at, ok := Place(frame.Pos); ok {
				if inner = at; frame.Pos.Filename() == u.filename() {
					caller = at
				}
			}
		}
	}
	d := reword(inner, message)
	if cause, ok := errors.AsType[diag.Diagnostic](err); ok && cause.Hint != "" {
		d.Hint = cause.Hint
	}
	if caller != inner {
		d.Message += fmt.Sprintf(" (called from %s)", caller)
	}
	return d
}

func hash(file *syntax.File) string {
	var text []byte
	var closers []string
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			text, closers = append(text, closers[len(closers)-1]...), closers[:len(closers)-1]
		} else if _, ok := n.(*syntax.ParenExpr); ok {
			closers = append(closers, "")
		} else {
			text, closers = append(text, "("+reflect.TypeOf(n).String()+" "+detail(n)...), append(closers, ")")
		}
		return true
	})
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// detail returns what tells a node from another of its type that has the same children.
func detail(n syntax.Node) string {
	switch n := n.(type) {
	case *syntax.Ident:
		return n.Name
	case *syntax.Literal:
		return fmt.Sprintf("%s %q", n.Token, fmt.Sprint(n.Value))
	case *syntax.AssignStmt:
		return n.Op.String()
	case *syntax.BranchStmt:
		return n.Token.String()
	case *syntax.UnaryExpr:
		return n.Op.String()
	case *syntax.BinaryExpr:
		return n.Op.String()
	case *syntax.IfStmt:
		return fmt.Sprint(len(n.True))
	case *syntax.Comprehension:
		return fmt.Sprint(n.Curly)
	case *syntax.SliceExpr:
		return fmt.Sprint(n.Lo != nil, n.Hi != nil, n.Step != nil)
	}
	return ""
}
