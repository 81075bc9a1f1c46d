package value

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Binary is x op y, with Python's answer where Starlark has another. It does not format text.
func Binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if v, ok := x.(*Vector); ok && operators[op] != nil { // Starlark would try all its own types first
		if z, err := v.Binary(op, y, starlark.Left); z != nil || err != nil {
			return z, err
		}
	}
	if op != syntax.AMP && op != syntax.PIPE && isNumber(asInt(x)) && isNumber(asInt(y)) { // as in hits += x > 0
		x, y = asInt(x), asInt(y)
	}
	if quotient, ok := longQuotient(op, x, y); ok {
		return quotient, nil
	}
	z, err := starlark.Binary(op, x, y)
	if _, isFloat := z.(starlark.Float); isFloat && isNumber(x) && isNumber(y) {
		a, _ := Number(x)
		b, _ := Number(y)
		switch op {
		case syntax.SLASHSLASH:
			return starlark.Float(FloorDivide(a, b)), nil
		case syntax.PERCENT:
			return starlark.Float(Remainder(a, b)), nil
		}
	}
	return z, err
}

// longQuotient is x / y for ints that floats cannot hold, as in choose(2000, 1000) / 2**2000. It declines what is an error.
func longQuotient(op syntax.Token, x, y starlark.Value) (starlark.Float, bool) {
	a, firstIsInt := x.(starlark.Int)
	b, secondIsInt := y.(starlark.Int)
	if op != syntax.SLASH || !firstIsInt || !secondIsInt || b.Sign() == 0 || !TooLong(a) && !TooLong(b) {
		return 0, false
	}
	quotient, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a.BigInt()), new(big.Float).SetInt(b.BigInt())).Float64()
	return starlark.Float(quotient), !math.IsInf(quotient, 0)
}

// Remainder is a % b, which has the sign of b.
func Remainder(a, b float64) float64 {
	if quotient, ok := floorQuotient(a, b); ok {
		return math.Copysign(math.FMA(-quotient, b, a), b)
	}
	rest := math.Mod(a, b)
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return math.Copysign(rest, b)
}

// floorQuotient returns the floor of the exact a / b, unless that is huge, or b huge or tiny. It spares the usual numbers
// math.Mod, which takes a step for each bit of the quotient.
func floorQuotient(a, b float64) (quotient float64, ok bool) {
	quotient = math.Floor(a / b)
	if math.FMA(-quotient, b, a)*b < 0 { // the division rounded up to a whole number
		quotient--
	}
	return quotient, quotient*quotient < 0x1p100 && b*b > 0x1p-400 && b*b < 0x1p400
}

// FloorDivide is a // b. It agrees with the remainder, so 1 // 0.1 is 9, though 1 / 0.1 rounds to 10.
func FloorDivide(a, b float64) float64 {
	if quotient, ok := floorQuotient(a, b); ok {
		return quotient
	}
	if b == 0 {
		return a / b
	}
	rest := math.Mod(a, b)
	quotient := math.Round((a - rest) / b)
	if rest != 0 && (rest < 0) != (b < 0) {
		quotient--
	}
	return math.Copysign(quotient, a/b)
}

// Update is x op= y, given how to work out x op y. It returns what the target holds afterwards. As in Python and NumPy,
// an array, a list, a dict or a set changes in place, so that its other names see the change.
func Update(thread *starlark.Thread, op syntax.Token, x, y starlark.Value, combine func() (starlark.Value, error)) (starlark.Value, error) {
	if _, isList := x.(*starlark.List); isList && op == syntax.PLUS && storage(y) != nil {
		return nil, Hinted("write xs.extend(v) to join them, or vector(xs) + v to add them",
			"list += %s could join the two or, as in NumPy, add them", y.Type())
	}
	if name := growth(op, x, y); name != "" {
		grow, _ := x.(starlark.HasAttrs).Attr(name)
		_, err := starlark.Call(thread, grow, starlark.Tuple{y}, nil)
		return x, err
	}
	if set, ok := x.(*Set); ok && op == syntax.MINUS && y.Type() == "set" {
		return x, set.discardAll(y.(*Set))
	}
	z, err := combine()
	if err != nil {
		return nil, err
	}
	return overwrite(x, z)
}

// growth names the method that does x op= y without copying x, if there is one.
func growth(op syntax.Token, x, y starlark.Value) string {
	_, isList := x.(*starlark.List)
	_, isIterable := y.(starlark.Iterable)
	switch {
	case op == syntax.PLUS && isList && isIterable:
		return "extend"
	case op == syntax.PIPE && x.Type() == y.Type() && (x.Type() == "dict" || x.Type() == "set"):
		return "update"
	}
	return ""
}

// overwrite gives x the content of z and returns x, or returns z if values like x never change.
func overwrite(x, z starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case *Vector:
		if v, ok := z.(*Vector); ok {
			if err := x.overwrite(v.Data()); err != nil {
				return nil, err
			}
			x.Origin, x.whole = v.Origin, v.whole
			return x, nil
		}
	case *Matrix:
		if m, ok := z.(*Matrix); ok && m.Rows == x.Rows && m.Cols == x.Cols {
			return x, x.overwrite(m.Data())
		}
	case *starlark.List:
		if list, ok := z.(*starlark.List); ok {
			err := x.Clear()
			for i := 0; i < list.Len() && err == nil; i++ {
				err = x.Append(list.Index(i))
			}
			return x, err
		}
	case *Set:
		if set, ok := z.(*Set); ok {
			if err := x.mayChange("clear"); err != nil {
				return nil, err
			}
			x.table = set.table
			return x, nil
		}
	}
	return z, nil
}

// Thawed returns an array as a copy that may be changed, and any other value as it is.
func Thawed(v starlark.Value) (starlark.Value, error) {
	switch v := v.(type) {
	case *Vector:
		return v.Copy(), v.current()
	case *Matrix:
		return v.Copy(), v.current()
	}
	return v, nil
}
