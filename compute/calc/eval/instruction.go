package eval

import (
	"go.starlark.net/syntax"
)

// An instruction is one operation, on values that those before it have put in slots.
type instruction struct {
	op opcode
	// general does the whole of the work, for any values. The op says which cases can do without it.
	general expression
	// These are the slots of its operands and of its outcome. Those that it lacks are 0, so every frame has a slot.
	x, y, to int
	next     *instruction

	// A jump goes on after target. It does so if a test comes out as when, or if a comparison finds one of these orders.
	target *instruction
	when   bool
	orders order

	token   syntax.Token          // of opOnInts
	ofFloat func(float64) float64 // of opOfFloat
	takes   kind                  // the numbers that ofFloat may get
	step    int                   // the slot by which opCount counts
}

// An expression gives the outcome of one operation.
type expression func(*frame) Value

type opcode uint8

const (
	// These put a value in to.
	opCompute opcode = iota
	opMove
	opAdd
	opSubtract
	opMultiply
	opDivide
	opPower
	opNegate
	opOnInts
	opOfFloat
	opPick // y if x stands to it in one of the orders, and otherwise x
	opIs   // whether x stands to y in one of the orders
	opElement
	opLength // of a list
	opAppend // to a list

	// These keep no value.
	opPerform
	opDrop  // has nothing to do for None
	opStore // x[y] = to

	// These end the program, or may.
	opEnd
	opBreak
	opReturn
	opLoop  // general runs one, which may return
	opCount // starts the next round over a range, if there is one

	// These jump, or may.
	opJump
	opAsk  // on the Boolean that general gives
	opTest // on the truth of x
	opCompare
)

// A program is the compiled body of a function or a loop, or one top-level statement. It runs what follows start.
type program struct {
	start *instruction
	// slots is how many its frame must have.
	slots int
}

// A program ends with the value that it returns. If it returns none, it ends with one of these, which are unset.
var (
	onward   = Value{}
	breaking = Value{bits: 1}
)

// endsLoop reports whether a loop ends after a round that ended with v.
func (v Value) endsLoop() bool { return v.kind != unset || v.bits != 0 }
