//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// Available reports whether this processor can run [Substep].
var Available = cpu.X86.HasAVX2

// Substep advances the nodes, clears the multipliers and makes every sweep.
//
//go:noescape
func Substep(block *Block)
