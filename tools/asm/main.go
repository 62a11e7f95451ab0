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
	blocks   []block
	block                 // the one that instructions are being emitted for
	lastNode reg.Register // offset in bytes
	labels   int

	sign, noDirection operand.Mem
}

type block struct{ strands, links reg.Register }

func main() {
	line := flag.NewFlagSet("asm", flag.ExitOnError)
	flags := build.NewFlags(line)
	_ = line.Parse(os.Args[1:]) // exits on an error

	k := kernel{Context: build.NewContext()}
	k.ConstraintExpr("!purego")
	k.sign = k.constant("sign", operand.U32(1<<31))
	k.noDirection = k.constant("noDirection", operand.F32(1e-9))
	one := k.constant("one", operand.F32(1))
	k.substep("Substep", 1)
	k.substep("SubstepBoth", 2)
	k.measure(one)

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

// substep emits a function that works on the first so many blocks.
func (k *kernel) substep(name string, blocks int) {
	k.Function(name)
	k.Attributes(attr.NOSPLIT)
	k.SignatureExpr("func(blocks *struct{})")
	first := k.Load(k.Param("blocks"), k.GP64())
	k.blocks = nil
	for i := range blocks {
		k.block = block{k.GP64(), k.GP64()}
		k.MOVQ(offset(first, "%d*Block__size+Block_Strands", i), k.strands)
		k.MOVQ(offset(first, "%d*Block__size+Block_Links", i), k.links)
		k.blocks = append(k.blocks, k.block)
	}
	k.lastNode = k.GP64()
	k.XORQ(k.lastNode, k.lastNode)
	k.LEAQ(offset(k.lastNode, "Node__size"), k.lastNode)
	k.IMULQ(k.rule("Segments"), k.lastNode)

	at := k.GP64()
	k.XORQ(at, at)
	k.Label("advance")
	k.inEachBlock(at, k.advance)
	k.LEAQ(offset(at, "Node__size"), at)
	k.CMPQ(at, k.lastNode)
	k.JLE(operand.LabelRef("advance"))

	k.wavefront()
	k.VZEROUPPER()
	k.RET()
}

// label returns a name that no other has.
func (k *kernel) label(name string) operand.LabelRef {
	k.labels++
	return operand.LabelRef(fmt.Sprint(name, k.labels))
}

// inEachBlock emits a step for the node at an offset, once for each block.
func (k *kernel) inEachBlock(at reg.Register, step func(node record)) {
	for _, k.block = range k.blocks {
		step(k.nodeAt(at))
	}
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
func (k *kernel) eachLink(node record, body func(link record)) {
	link, left, next, done := k.GP64(), k.GP64(), k.label("link"), k.label("linked")
	k.MOVQ(node.field("LinkCount"), left)
	k.TESTQ(left, left)
	k.JZ(done)
	k.XORQ(link, link)
	k.LEAQ(offset(link, "Link__size"), link)
	k.IMULQ(node.field("FirstLink"), link)
	k.ADDQ(k.links, link)
	k.Label(string(next))
	body(record{link, "Link_"})
	k.LEAQ(offset(link, "Link__size"), link)
	k.DECQ(left)
	k.JNZ(next)
	k.Label(string(done))
}
