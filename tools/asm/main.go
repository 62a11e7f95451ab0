// Command asm writes the AVX2 strand solver of sim/viscera/internal/lanes.
// Run it with go generate in that package.
//
// It follows sim/viscera/plain.go operation for operation. Sizes, offsets and
// constants come from the package itself, through go_asm.h.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// kernel holds the registers that live through the whole function.
type kernel struct {
	*build.Context
	strands, links reg.Register
	lastNode       reg.Register // offset in bytes

	sign, noDirection operand.Mem
}

func main() {
	line := flag.NewFlagSet("asm", flag.ExitOnError)
	flags := build.NewFlags(line)
	_ = line.Parse(os.Args[1:]) // exits on an error

	k := kernel{Context: build.NewContext()}
	k.ConstraintExpr("!purego")
	k.sign = k.constant("sign", operand.U32(1<<31))
	k.noDirection = k.constant("noDirection", operand.F32(1e-9))
	k.substep()

	if file, err := k.Result(); err == nil { // otherwise Main reports it
		file.Includes = append(file.Includes, "go_asm.h")
	}
	os.Exit(build.Main(flags.Config(), k.Context))
}

func (k *kernel) constant(name string, value operand.Constant) operand.Mem {
	address := k.StaticGlobal(name)
	k.DataAttributes(attr.RODATA | attr.NOPTR)
	for range 8 {
		k.AppendDatum(value)
	}
	return address
}

// offset is the address that lies a constant expression past a register.
func offset(base reg.Register, format string, args ...any) operand.Mem {
	return operand.Mem{Base: base, Symbol: operand.Symbol{Name: fmt.Sprintf(format, args...)}}
}

func (k *kernel) rule(name string) operand.Mem { return offset(k.strands, "Strands_%s", name) }

func (k *kernel) substep() {
	k.Function("Substep")
	k.Attributes(attr.NOSPLIT)
	k.SignatureExpr("func(block *struct{})")
	block := k.Load(k.Param("block"), k.GP64())
	k.strands, k.links, k.lastNode = k.GP64(), k.GP64(), k.GP64()
	k.MOVQ(offset(block, "Block_Strands"), k.strands)
	k.MOVQ(offset(block, "Block_Links"), k.links)
	k.XORQ(k.lastNode, k.lastNode)
	k.LEAQ(offset(k.lastNode, "Node__size"), k.lastNode)
	k.IMULQ(k.rule("Segments"), k.lastNode)

	at := k.GP64()
	k.XORQ(at, at)
	k.Label("advance")
	k.advance(k.nodeAt(at))
	k.LEAQ(offset(at, "Node__size"), at)
	k.CMPQ(at, k.lastNode)
	k.JLE(operand.LabelRef("advance"))

	k.wavefront()
	k.VZEROUPPER()
	k.RET()
}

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
	stretch(k.nodeAt(at))

	k.Label(label + "Bend")
	middle := k.behind(at, "const_BendLag")
	k.TESTQ(middle, middle)
	k.JLE(to("Done"))
	k.CMPQ(middle, k.lastNode)
	k.JGE(to("Finish"))
	bend(k.nodeAt(middle))

	k.Label(label + "Finish")
	if finish != nil {
		last := k.behind(at, "const_LinkLag")
		k.TESTQ(last, last)
		k.JL(to("Done"))
		finish(k.nodeAt(last))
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

// record is a Node or a Link in memory.
type record struct {
	base   reg.Register
	prefix string
}

func (k *kernel) nodeAt(at reg.Register) record {
	address, node := k.rule("Nodes"), k.GP64()
	address.Index, address.Scale = at, 1
	k.LEAQ(address, node)
	return record{node, "Node_"}
}

func (r record) field(name string) operand.Mem { return offset(r.base, "%s%s", r.prefix, name) }
func (r record) next() record                  { return record{r.base, "Node__size+" + r.prefix} }
func (r record) previous() record              { return record{r.base, "-Node__size+" + r.prefix} }

// eachLink repeats body for every link on a node.
func (k *kernel) eachLink(node record, label string, body func(link record)) {
	link, left := k.GP64(), k.GP64()
	k.MOVQ(node.field("LinkCount"), left)
	k.TESTQ(left, left)
	k.JZ(operand.LabelRef(label + "Done"))
	k.XORQ(link, link)
	k.LEAQ(offset(link, "Link__size"), link)
	k.IMULQ(node.field("FirstLink"), link)
	k.ADDQ(k.links, link)
	k.Label(label)
	body(record{link, "Link_"})
	k.LEAQ(offset(link, "Link__size"), link)
	k.DECQ(left)
	k.JNZ(operand.LabelRef(label))
	k.Label(label + "Done")
}
