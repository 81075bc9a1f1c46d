package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/internal/diag"
)

// A Signature is the parsed form of a Func's.
type Signature struct {
	text       string
	Parameters []Parameter
	// Positional is how many of them may be given by position.
	Positional int
}

// A Parameter is one name in a signature.
type Parameter struct {
	Name    string
	Star    syntax.Token   // STAR, STARSTAR or zero
	Default starlark.Value // nil if the argument must be given
}

// ParseSignature reads a signature such as `sample(x, n=None)`.
func ParseSignature(text string) (*Signature, error) {
	file, err := (&syntax.FileOptions{}).Parse("", "def "+text+": pass", 0)
	if err != nil {
		return nil, fmt.Errorf("the signature does not parse: %w", err)
	}
	s := &Signature{text: text}
	for _, node := range file.Stmts[0].(*syntax.DefStmt).Params {
		p, err := parseParameter(node)
		if err != nil {
			return nil, err
		}
		if slices.Contains(s.names(), p.Name) {
			return nil, fmt.Errorf("two parameters are named %s", p.Name)
		}
		if p.Star == 0 && s.Positional == len(s.Parameters) {
			s.Positional++
		}
		s.Parameters = append(s.Parameters, p)
	}
	return s, nil
}

func parseParameter(node syntax.Expr) (p Parameter, err error) {
	switch n := node.(type) {
	case *syntax.BinaryExpr:
		node = n.X
		p.Default, err = starlark.EvalExprOptions(&syntax.FileOptions{}, &starlark.Thread{}, n.Y, nil)
		if err != nil {
			return p, fmt.Errorf("a default is not a constant: %w", err)
		}
		p.Default.Freeze()
	case *syntax.UnaryExpr:
		node, p.Star = n.X, n.Op
	}
	name, ok := node.(*syntax.Ident)
	if !ok {
		return p, errors.New("a * in the signature has no name")
	}
	p.Name = name.Name
	return p, nil
}

func (s *Signature) names() []string {
	var names []string
	for _, p := range s.Parameters {
		names = append(names, p.Name)
	}
	return names
}

// Match returns the argument for each parameter.
func (s *Signature) Match(args starlark.Tuple, kwargs []starlark.Tuple) ([]starlark.Value, error) {
	given := make([]starlark.Value, len(s.Parameters))
	return given, s.match(given, args, kwargs)
}

// match is Match for a given slice of nils.
func (s *Signature) match(given []starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) error {
	extra := args[copy(given[:s.Positional], args):]
	var options *value.Record
	for i, p := range s.Parameters {
		switch p.Star {
		case syntax.STAR:
			given[i], extra = slices.Clip(extra), nil
		case syntax.STARSTAR:
			options = &value.Record{Names: make([]string, 0, len(kwargs)), Values: make([]starlark.Value, 0, len(kwargs))}
			given[i] = options
		}
	}
	if len(extra) > 0 {
		return s.misuse("", "got %d arguments, want at most %d", len(args), s.Positional)
	}
	for _, pair := range kwargs {
		name := string(pair[0].(starlark.String))
		i := slices.IndexFunc(s.Parameters, func(p Parameter) bool { return p.Name == name && p.Star == 0 })
		switch {
		case i < 0 && options != nil:
			options.Names, options.Values = append(options.Names, name), append(options.Values, pair[1])
		case i < 0:
			return s.misuse(name, "there is no parameter %q", name)
		case given[i] != nil:
			return s.misuse("", "%s is given twice", name)
		default:
			given[i] = pair[1]
		}
	}
	for i, p := range s.Parameters {
		if given[i] == nil {
			given[i] = p.Default
		}
		if given[i] == nil {
			return s.misuse("", "the argument %s is missing", p.Name)
		}
	}
	return nil
}

func (s *Signature) misuse(misspelt, format string, args ...any) error {
	return value.Hinted(strings.TrimSpace(diag.DidYouMean(misspelt, s.names())+" usage: "+s.text), format, args...)
}
