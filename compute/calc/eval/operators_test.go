package eval

import (
	"fmt"
	"math"
	"testing"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"pgregory.net/rapid"

	"litreport/compute/calc/value"
	_ "litreport/internal/testkit/seeded"
)

// A listener is a host that hears of close numbers and of NaN.
type listener struct {
	Host
	heard bool
}

func (l *listener) NoteSubtraction(_, _ Value)         { l.heard = true }
func (l *listener) NoteComparison(_, _ starlark.Value) { l.heard = true }

// anyNumber favours the edges of what is held unboxed.
var anyNumber = rapid.Custom(func(t *rapid.T) starlark.Value {
	edge := rapid.SampledFrom([]int64{0, 1 << 31, 1 << 32, 1 << 53, 1 << 62, -1 << 53, -1 << 62, math.MinInt64}).Draw(t, "edge")
	near := edge + rapid.Int64Range(-3, 3).Draw(t, "offset")
	return rapid.SampledFrom([]starlark.Value{
		starlark.MakeInt64(near), starlark.MakeInt64(near), starlark.MakeInt64(rapid.Int64().Draw(t, "int")),
		starlark.MakeInt(rapid.IntRange(-70, 70).Draw(t, "small")), starlark.Float(near), starlark.Float(rapid.Float64().Draw(t, "float")),
		starlark.Float(math.NaN()), starlark.Float(math.Inf(-1)), starlark.Float(1 + 1e-9), starlark.True,
	}).Draw(t, "number")
})

func outcomeOf(host *listener, write func(c *compiler, to operand)) string {
	module := &Module{resolved: new(resolve.Module)}
	return spelt(module.atTop(NewThread(host), func(c *compiler) {
		to := c.temporary()
		write(c, to)
		c.give(to)
	}))
}

func spelt(v starlark.Value, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(v.Type(), " ", v)
}

func TestUnboxedArithmeticIsTheGeneralOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			x, y := anyNumber.Draw(t, "x"), anyNumber.Draw(t, "y")
			for _, op := range operatorOfUpdate {
				host := &listener{}
				got := outcomeOf(host, func(c *compiler, to operand) { c.put(to, (&operator{op: op}).on(c.constant(x), c.constant(y))) })
				z, err := NewThread(&listener{}).binary(op, x, y)
				if got != spelt(z, err) {
					t.Fatalf("%v %v %v is %s, want %s", x, op, y, got, spelt(z, err))
				}
				a, _ := value.Number(x)
				if d, ok := z.(starlark.Float); ok && op == syntax.MINUS && math.Abs(float64(d)) < Close*math.Abs(a) && !host.heard {
					t.Fatalf("the host did not hear of %v - %v", x, y)
				}
			}
		}
	})
}

func TestUnboxedComparisonIsTheGeneralOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			x, y := anyNumber.Draw(t, "x"), anyNumber.Draw(t, "y")
			for _, op := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
				host, when := &listener{}, rapid.Bool().Draw(t, "when")
				got := outcomeOf(host, func(c *compiler, to operand) {
					link := comparing{&comparator{BinaryExpr: &syntax.BinaryExpr{Op: op}, accepted: acceptedBy(op)}, c.constant(x), c.constant(y)}
					jump := c.jumpIf(link, when, func(_ *frame, outcome Value) bool { return outcome.bits != 0 })
					give := func(b bool) func() { return func() { c.put(to, moving(c.constant(starlark.Bool(b)))) } }
					c.either(jumps{jump}, give(!when), give(when))
				})
				if want := spelt(value.Compare(op, x, y)); got != want {
					t.Fatalf("%v %v %v is %s, want %s", x, op, y, got, want)
				}
				if (x != x || y != y) && !host.heard { //nolint:staticcheck // NaN
					t.Fatalf("the host did not hear of %v %v %v", x, op, y)
				}
			}
		}
	})
}
