package eval

import (
	"unsafe"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// run spells out the commonest cases, since a call would cost more than they do.
// After any call it looks its slots up again: what lives across one, Go stores before every instruction.
func (p program) run(f *frame) Value {
	_ = f.slots[p.slots-1]
	for in := p.start.next; ; in = in.next {
		x, y, to := f.slot(in.x), f.slot(in.y), f.slot(in.to)
		both := x.kind & y.kind
		switch in.op {
		case opMove:
			if x.kind != unset {
				*to = *x
				continue
			}
		case opAdd:
			if both == float {
				to.setFloat(x.float() + y.float())
				continue
			}
			if both == integer && areSmall(x, y) {
				to.setInt(x.int() + y.int())
				continue
			}
			if areMixed(x, y) {
				to.setFloat(x.widened() + y.widened())
				continue
			}
		case opSubtract:
			if both == float && !areClose(x.float(), y.float()) {
				to.setFloat(x.float() - y.float())
				continue
			}
			if both == integer && areSmall(x, y) {
				to.setInt(x.int() - y.int())
				continue
			}
			if areMixed(x, y) && !areClose(x.widened(), y.widened()) {
				to.setFloat(x.widened() - y.widened())
				continue
			}
		case opMultiply:
			if both == float {
				to.setFloat(x.float() * y.float())
				continue
			}
			if both == integer && areSmall(x, y) {
				to.setInt(x.int() * y.int())
				continue
			}
			if areMixed(x, y) {
				to.setFloat(x.widened() * y.widened())
				continue
			}
		case opDivide:
			if x.isExact() && y.isExact() && y.widened() != 0 {
				to.setFloat(x.widened() / y.widened())
				continue
			}
		case opPower:
			if x.kind == float && y.kind == integer && y.int() == 2 {
				to.setFloat(x.float() * x.float())
				continue
			}
			if both == float || areMixed(x, y) && x.isExact() && y.isExact() {
				z, _ := onFloats(Power, x.widened(), y.widened())
				f.slots[in.to].setFloat(z)
				continue
			}
		case opNegate:
			if x.kind == float {
				to.setFloat(-x.float())
				continue
			}
		case opOnInts:
			if both == integer {
				if n, ok := onInts(in.token, x.int(), y.int()); ok {
					f.slots[in.to].setInt(n)
					continue
				}
			}
		case opOfFloat:
			if x.kind&in.takes != 0 {
				z := in.ofFloat(x.widened())
				f.slots[in.to].setFloat(z)
				continue
			}
		case opElement:
			if vector, ok := x.boxed.(*value.Vector); ok && y.kind == integer {
				if element, ok := vector.PlainAt(y.int()); ok {
					to.setFloat(element)
					continue
				}
			} else if list, ok := x.boxed.(*starlark.List); ok && y.kind == integer {
				if i, ok := value.Within(y.int(), list.Len()); ok {
					element := Unbox(list.Index(i))
					f.slots[in.to] = element
					continue
				}
			} else if tuple, ok := x.boxed.(starlark.Tuple); ok && y.kind == integer && y.bits < uint64(len(tuple)) {
				element := Unbox(tuple[y.bits])
				f.slots[in.to] = element
				continue
			} else if dict, ok := x.boxed.(*value.Dict); ok && y.kind != unset {
				if v, found, _ := dict.Get(y.Box()); found {
					element := Unbox(v)
					f.slots[in.to] = element
					continue
				}
			}
		case opLength:
			if list, ok := x.boxed.(*starlark.List); ok {
				to.setInt(int64(list.Len()))
				continue
			}
		case opAppend:
			if list, ok := x.boxed.(*starlark.List); ok && y.kind != unset && list.Append(y.Box()) == nil {
				f.slots[in.to] = none
				continue
			}
		case opStore:
			if vector, ok := x.boxed.(*value.Vector); ok && y.kind == integer && to.kind == float && vector.SetFloat(y.int(), to.float()) {
				continue
			} else if list, ok := x.boxed.(*starlark.List); ok && y.kind == integer && y.bits < uint64(list.Len()) && to.kind != unset {
				if i := int(y.bits); list.SetIndex(i, to.Box()) == nil {
					continue
				}
			}
		case opDrop:
			if _, isNone := x.boxed.(starlark.NoneType); isNone {
				continue
			}
		case opCompare, opIs, opPick:
			var found order
			if both == float {
				found = orderOf(x.float(), y.float())
			} else if both == integer {
				found = orderOf(x.int(), y.int())
			} else if x.isExact() && y.isExact() {
				found = orderOf(x.widened(), y.widened())
			}
			if found == 0 {
				break
			}
			switch holds := found&in.orders != 0; {
			case in.op == opCompare:
				if f.thread.Vacuous = false; holds {
					in = in.target
				}
			case in.op == opIs:
				f.thread.Vacuous = false
				to.set(boolean, Bool(holds).bits)
			case holds:
				*to = *y
			default:
				*to = *x
			}
			continue
		case opTest:
			if x.kind&(boolean|integer) != 0 {
				if (x.bits != 0) == in.when {
					in = in.target
				}
				continue
			} else if list, ok := x.boxed.(*starlark.List); ok {
				if (list.Len() > 0) == in.when {
					in = in.target
				}
				continue
			}
		case opJump:
			if f.thread.isDropped != nil && f.thread.isDropped.Load() {
				panic(&Error{cause: errDropped})
			}
			in = in.target
			continue
		case opCount:
			if x.kind == unset || x.bits == y.bits {
				return onward
			}
			x.bits += f.slots[in.step].bits
			to.setInt(x.int())
			in = in.target
			continue
		case opEnd:
			return onward
		case opBreak:
			return breaking
		case opReturn:
			if x.kind != unset {
				return *x
			}
		}

		outcome := in.general(f)
		switch {
		case in.op < opPerform:
			f.slots[in.to] = outcome
		case in.op >= opAsk && (outcome.bits != 0) == in.when:
			in = in.target
		case in.op == opLoop && outcome.kind != unset:
			return outcome
		}
	}
}

// slot is &f.slots[i], for a slot of a program that has checked its last. A check of each would cost a loop a tenth of its time.
func (f *frame) slot(i int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(f.slots)), uintptr(i)*unsafe.Sizeof(Value{}))) //nolint:gosec // see above
}

// areSmall reports whether two ints have 32 bits each, so that their product cannot overflow.
func areSmall(x, y *Value) bool { return (x.bits+1<<31)|(y.bits+1<<31) < 1<<32 }

// areMixed reports whether x and y are a float and an int.
func areMixed(x, y *Value) bool { return x.kind|y.kind == float|integer }
