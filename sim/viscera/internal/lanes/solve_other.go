//go:build !amd64 || purego

package lanes

// Available reports whether this processor can run [Substep].
const Available = false

// Substep exists only in assembly.
func Substep(*Blocks) { panic("lanes: not available") }

// SubstepBoth exists only in assembly.
func SubstepBoth(*Blocks) { panic("lanes: not available") }

// Measure exists only in assembly.
func Measure(*Pairs) { panic("lanes: not available") }
