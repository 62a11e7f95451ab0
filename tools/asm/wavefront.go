package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wavefront emits the overlapping sweeps that package lanes describes.
func (k *kernel) wavefront() {
	lead, unfinished := k.GP64(), k.GP64()
	k.XORQ(lead, lead)
	k.MOVQ(k.rule("Iterations"), unfinished)
	k.Label("front")
	// A square root is a long wait, so all are started before any is needed.
	k.eachSweep(lead, unfinished, "measure", k.measureStretch, k.measureBend, nil)
	k.eachSweep(lead, unfinished, "solve", k.stretch, k.bend, k.finish)

	k.LEAQ(offset(lead, "Node__size"), lead)
	k.CMPQ(k.behind(lead, "const_LinkLag"), k.lastNode)
	k.JLE(operand.LabelRef("front"))
	k.MOVQ(k.behind(lead, "const_SweepLag"), lead)
	k.DECQ(unfinished)
	k.JNZ(operand.LabelRef("front"))
}

// eachSweep emits a loop over the sweeps that are under way, which visits the
// nodes that each has reached.
func (k *kernel) eachSweep(lead, unfinished reg.Register, label string, stretch, bend, finish func(node record)) {
	to := func(suffix string) operand.LabelRef { return operand.LabelRef(label + suffix) }
	at, waiting := k.GP64(), k.GP64()
	k.MOVQ(lead, at)
	k.MOVQ(unfinished, waiting)

	k.Label(label)
	k.CMPQ(at, k.lastNode)
	k.JGE(to("Bend"))
	k.inEachBlock(at, stretch)

	k.Label(label + "Bend")
	middle := k.behind(at, "const_BendLag")
	k.TESTQ(middle, middle)
	k.JLE(to("Done"))
	k.CMPQ(middle, k.lastNode)
	k.JGE(to("Finish"))
	k.inEachBlock(middle, bend)

	k.Label(label + "Finish")
	if finish != nil {
		last := k.behind(at, "const_LinkLag")
		k.TESTQ(last, last)
		k.JL(to("Done"))
		k.inEachBlock(last, finish)
	}
	k.DECQ(waiting)
	k.JZ(to("Done"))
	k.MOVQ(k.behind(at, "const_SweepLag"), at)
	k.TESTQ(at, at)
	k.JGE(to(""))
	k.Label(label + "Done")
}

// behind returns the offset of the node that is lag nodes before another.
func (k *kernel) behind(at reg.Register, lag string) reg.Register {
	result := k.GP64()
	k.LEAQ(offset(at, "(-%s*Node__size)", lag), result)
	return result
}
