package lang

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"litreport/internal/diag"
)

// Names says how a unit connects to the cells around it.
type Names struct {
	// Reads are the names that the unit may read before it has bound them, in order of appearance.
	Reads []Read
	Binds []*Bind
	Loads []Load
	// Params are the parameters read as params.name. AllParams says that params is also used in another way.
	Params    []Read
	AllParams bool

	binds map[string]*Bind
}

// A Read is the first use of a name.
type Read struct {
	Name string
	At   diag.Pos
	// Required says that the unit cannot have bound the name by then.
	Required bool
	// Called says that the unit calls the name.
	Called bool
}

// A Bind is a name that the unit binds at its top level.
type Bind struct {
	Name string
	// Always is false if the binding stands in a branch or a loop.
	Always bool
	// Captures are the outer names that the function of this name uses.
	Captures []string
	// updated says that the name is the target of an augmented assignment.
	updated bool
}

// A Load is one load statement.
type Load struct {
	Path  string
	At    diag.Pos
	Names []Read
}

// Bind returns the binding of a name, or nil.
func (n *Names) Bind(name string) *Bind { return n.binds[name] }

type nameSet = map[string]bool

// A flow follows the top-level statements in order, knowing at each which names are certainly bound.
type flow struct {
	Names
	unit *Unit
	read nameSet
}

func findNames(u *Unit) Names {
	f := flow{Names: Names{binds: map[string]*Bind{}}, unit: u, read: nameSet{}}
	bound := nameSet{}
	f.block(u.file.Stmts, bound)
	for _, b := range f.Binds {
		b.Always = bound[b.Name]
	}
	called := nameSet{}
	syntax.Walk(u.file, func(n syntax.Node) bool {
		if c, ok := n.(*syntax.CallExpr); ok {
			if id, ok := c.Fn.(*syntax.Ident); ok {
				called[id.Name] = true
			}
		}
		return true
	})
	for i, read := range f.Reads {
		f.Reads[i].Called = called[read.Name]
		f.Reads[i].Required = read.Required || f.Bind(read.Name) == nil
	}
	f.findParams()
	return f.Names
}

func (f *flow) block(stmts []syntax.Stmt, bound nameSet) {
	for _, stmt := range stmts {
		switch s := stmt.(type) {
		case *syntax.AssignStmt:
			f.use(s.RHS, bound)
			if s.Op != syntax.EQ {
				f.use(s.LHS, bound)
				if name, ok := s.LHS.(*syntax.Ident); ok && f.Bind(name.Name) == nil {
					f.Reads[slices.IndexFunc(f.Reads, func(r Read) bool { return r.Name == name.Name })].Required = true
				}
			}
			f.target(s.LHS, s.RHS, bound)
			if name, ok := s.LHS.(*syntax.Ident); ok && (s.Op != syntax.EQ || isRestoredUpdate(s)) {
				f.Bind(name.Name).updated = true
			}
		case *syntax.DefStmt:
			f.target(s.Name, s, bound)
			f.use(s, bound)
		case *syntax.LoadStmt:
			f.load(s, bound)
		case *syntax.IfStmt:
			f.use(s.Cond, bound)
			then, otherwise := maps.Clone(bound), maps.Clone(bound)
			f.block(s.True, then)
			f.block(s.False, otherwise)
			for name := range then {
				bound[name] = then[name] && otherwise[name]
			}
		case *syntax.ForStmt:
			f.use(s.X, bound)
			inLoop := maps.Clone(bound)
			f.target(s.Vars, nil, inLoop)
			f.block(s.Body, inLoop)
		case *syntax.WhileStmt:
			f.use(s.Cond, bound)
			f.block(s.Body, maps.Clone(bound))
		default:
			f.use(s, bound)
		}
	}
}

func (f *flow) use(n syntax.Node, bound nameSet) {
	for _, id := range outerNames(n) {
		if !bound[id.Name] && !f.read[id.Name] {
			f.read[id.Name] = true
			required := id.Binding.(*resolve.Binding).Scope == resolve.Predeclared
			f.Reads = append(f.Reads, Read{Name: id.Name, At: f.unit.pos(id.NamePos), Required: required})
		}
	}
}

func (f *flow) target(lhs syntax.Expr, value syntax.Node, bound nameSet) {
	switch lhs := lhs.(type) {
	case *syntax.Ident:
		b := f.Bind(lhs.Name)
		if b == nil {
			b = &Bind{Name: lhs.Name}
			f.Binds, f.binds[b.Name] = append(f.Binds, b), b
		}
		bound[lhs.Name], b.Captures = true, captures(value)
	case *syntax.ParenExpr, *syntax.TupleExpr, *syntax.ListExpr:
		for _, element := range slots(lhs) {
			f.target(*element, nil, bound)
		}
	default:
		f.use(lhs, bound)
	}
}

// captures returns the outer names in the body of a function. Those in its defaults are values already.
func captures(value syntax.Node) []string {
	var body []syntax.Node
	switch function := value.(type) {
	case *syntax.LambdaExpr:
		body = append(body, function.Body)
	case *syntax.DefStmt:
		for _, stmt := range function.Body {
			body = append(body, stmt)
		}
	}
	var names []string
	for _, n := range body {
		for _, id := range outerNames(n) {
			names = append(names, id.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *flow) load(s *syntax.LoadStmt, bound nameSet) {
	load := Load{Path: s.ModuleName(), At: f.unit.pos(s.Module.TokenPos)}
	for i, name := range s.From {
		load.Names = append(load.Names, Read{Name: name.Name, At: f.unit.pos(name.NamePos)})
		f.target(s.To[i], nil, bound)
	}
	f.Loads = append(f.Loads, load)
}

func (f *flow) findParams() {
	if !f.read["params"] {
		return
	}
	uses := slices.DeleteFunc(outerNames(f.unit.file), func(id *syntax.Ident) bool { return id.Name != "params" })
	syntax.Walk(f.unit.file, func(n syntax.Node) bool {
		if dot, ok := n.(*syntax.DotExpr); ok {
			if id, ok := dot.X.(*syntax.Ident); ok && slices.Contains(uses, id) {
				f.Params = append(f.Params, Read{Name: dot.Name.Name, At: f.unit.pos(dot.Name.NamePos)})
			}
		}
		return true
	})
	f.AllParams = len(f.Params) < len(uses)
}
