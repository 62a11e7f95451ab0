package main

import "github.com/mmcloughlin/avo/operand"

// value is eight floats, in a register or in memory.
type value = operand.Op

func (k *kernel) load(v value) value {
	if operand.IsRegister(v) {
		return v
	}
	register := k.YMM()
	k.VMOVUPS(v, register)
	return register
}

// apply emits an instruction with its operands in the order of mathematics.
func (k *kernel) apply(instruction func(...operand.Op), a, b value) value {
	result := k.YMM()
	instruction(b, k.load(a), result)
	return result
}

func (k *kernel) add(a, b value) value { return k.apply(k.VADDPS, a, b) }
func (k *kernel) sub(a, b value) value { return k.apply(k.VSUBPS, a, b) }
func (k *kernel) mul(a, b value) value { return k.apply(k.VMULPS, a, b) }
func (k *kernel) div(a, b value) value { return k.apply(k.VDIVPS, a, b) }
func (k *kernel) and(a, b value) value { return k.apply(k.VANDPS, a, b) }

// max gives b unless a is greater, so zeros of either sign stay as they are.
func (k *kernel) max(a, b value) value { return k.apply(k.VMAXPS, a, b) }

// above returns the mask of the lanes in which a > b.
func (k *kernel) above(a, b value) value {
	const greaterThan = operand.U8(0x1e)
	mask := k.YMM()
	k.VCMPPS(greaterThan, b, k.load(a), mask)
	return mask
}
