//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// Available reports whether this processor can run [Substep].
var Available = cpu.X86.HasAVX2

// Substep advances the first block's nodes, clears its multipliers and makes every sweep.
//
//go:noescape
func Substep(blocks *Blocks)

// SubstepBoth is [Substep] for both blocks, which must agree in their segments
// and iterations. Together they keep the divider busier.
//
//go:noescape
func SubstepBoth(blocks *Blocks)

// Measure fills in where the segments come nearest.
//
//go:noescape
func Measure(pairs *Pairs)
