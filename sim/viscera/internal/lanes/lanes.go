// Package lanes solves eight strands at once: one in each lane of an AVX2
// register, or interleaved in Go. Its arithmetic is that of the plain solver,
// operation for operation.
package lanes

//go:generate go run -C ../../../../tools/asm . -out ../../sim/viscera/internal/lanes/solve_amd64.s

const (
	// Width is the number of lanes.
	Width = 8
	// Most is the number of strands in a full set of [Blocks].
	Most = 2 * Width
)

// A sweep need not wait for the one before it to end, only to get clear of the
// nodes in hand. So in assembly, sweeps follow one another down a strand as a
// wavefront, and the processor always has several constraints to work on.
// These are distances, in nodes, behind a sweep's stretch constraint. Each
// leaves a gap, so that no constraint waits for the one just before it.
const (
	BendLag  = 2
	LinkLag  = 4 // and the floor
	SweepLag = 6 // the next sweep's stretch constraint
)

// Floats holds a number for each lane.
type Floats [Width]float32

// Mask holds On or 0 for each lane.
type Mask [Width]uint32

// On is true in a [Mask].
const On = 1<<32 - 1

// Node is one node of each strand, with the constraints that bear its number.
type Node struct {
	X, Y, Z                      Floats
	EarlierX, EarlierY, EarlierZ Floats
	Whole                        Mask // the segment after the node
	StretchPushed, BendPushed    Floats
	StretchLength, BendLength    Floats
	FirstLink, LinkCount         int
	_                            [16]byte // keeps the next node aligned
}

// Link is at most one link of each strand, all on nodes of the same number.
type Link struct {
	X, Y, Z, Slack Floats
	Holds          Mask
	Pushed         Floats
}

// Blocks is room for the most strands that are solved at once.
type Blocks [Most / Width]Block

// Block is a set of strands with their rules.
type Block struct {
	// The allocator puts a header before an object that holds pointers. Kept
	// apart from those, no vector straddles two cache lines.
	*Strands
	Links []Link
}

// Strands is all of a [Block] that has a fixed size.
type Strands struct {
	Nodes [32]Node

	Seconds, PerSecond, Keep, Fall              Floats
	RestLength, BendRest, Lowest                Floats
	SegmentLimit, LinkLimit                     Floats
	StretchSoftness, BendSoftness, LinkSoftness Floats
	StretchDivisor, BendDivisor, LinkDivisor    Floats // softness plus free ends

	Used       int // lanes, from the first
	Segments   int // of the longest strand
	Iterations int
}

// Points holds one for each lane.
type Points struct{ X, Y, Z Floats }

// Pairs holds two segments in each lane, and then where they come nearest.
type Pairs struct {
	StartA, EndA, StartB, EndB Points

	AlongA, AlongB, Distance Floats
	// Normal points from B to A. It is not a number where they meet.
	Normal Points
}
