package eval

// A layout says what the slots of a frame are for. The variables come first.
type layout struct {
	// initial has the constants, and an unset value in every other slot.
	initial     []Value
	temporaries []int
	outer       []outerVariable
}

// A compiler writes the programs of one function, or of one top-level statement.
type compiler struct {
	*Module
	layout
	thread *Thread
	isTop  bool
	// last is the latest instruction of the program at hand, and end the one that will end it, or a round of it.
	last *instruction
	end  instruction
	// used counts the temporaries that are taken now.
	used    int
	exposed map[int]*bool
}

func (c *compiler) addSlot(v Value) int {
	c.initial = append(c.initial, v)
	return len(c.initial) - 1
}

// program returns what write emits, and then end. If that jumps, it goes back to the start.
func (c *compiler) program(end instruction, write func()) program {
	defer func(last *instruction, end instruction) { c.last, c.end = last, end }(c.last, c.end)
	start := new(instruction)
	end.target = start
	c.last, c.end = start, end
	write()
	c.emit(end)
	return program{start, max(1, len(c.initial))}
}

func (c *compiler) emit(in instruction) *instruction {
	c.last.next = &in
	c.last = &in
	return &in
}

func computing(general expression) instruction { return instruction{op: opCompute, general: general} }

func moving(x operand) instruction {
	return instruction{op: opMove, x: x.slot, general: func(f *frame) Value { return x.in(f) }}
}

// put emits an instruction whose outcome goes to a variable or a temporary.
func (c *compiler) put(to operand, in instruction) {
	in.to = to.slot
	c.emit(in)
}

// perform emits an operation that has no value.
func (c *compiler) perform(do expression) { c.emit(instruction{op: opPerform, general: do}) }

// temporary takes a slot, until the expression or the statement at hand has been compiled.
func (c *compiler) temporary() operand {
	if c.used == len(c.temporaries) {
		c.temporaries = append(c.temporaries, c.addSlot(Value{}))
	}
	c.used++
	return operand{c.temporaries[c.used-1], unnamed}
}

// hold returns a temporary that write fills. Its operands may use that slot meanwhile, so few outlive their use.
func (c *compiler) hold(write func(to operand)) operand {
	used := c.used
	to := c.temporary()
	c.used = used
	write(to)
	c.used = used + 1
	return to
}

// jumps are instructions whose target is not written yet.
type jumps []*instruction

// land makes them go on with the next instruction to be emitted.
func (c *compiler) land(from jumps) {
	for _, jump := range from {
		jump.target = c.last
	}
}

// either emits two alternatives. The jumps lead to the second.
func (c *compiler) either(toSecond jumps, first, second func()) {
	first()
	toEnd := jumps{c.emit(instruction{op: opJump})}
	c.land(toSecond)
	second()
	c.land(toEnd)
}
