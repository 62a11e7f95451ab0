package presets

// Severing says how parts are lost. With the zero value none is.
type Severing struct {
	// MaxPieces is how many cuts one actor can take. With 0 nothing is ever severed.
	MaxPieces int
	// BladeReach is how many times its depth a slashing weapon cuts clean through. With 0 none does.
	BladeReach float32
	// TearBelow is the share of a cross-section under which a part with a broken bone tears off.
	TearBelow float32
	// RaggedMM is how far a torn face strays from its plane.
	RaggedMM float32
	// LaunchSpeed is how fast a blow throws a light piece, in metres a second.
	LaunchSpeed float32
	// SpillCount is the number of strands that a cut through the belly lets out.
	SpillCount int
}
