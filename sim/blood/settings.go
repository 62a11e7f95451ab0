package blood

// Settings say how wounds bleed. Start from [DefaultSettings].
type Settings struct {
	// Flow replaces the runs that a blow paints with blood that moves.
	Flow bool
	// MLPerSecond is the first rate of a wound in the chest that is 40 mm wide and 16 mm deep.
	MLPerSecond float32
	// ThicknessMM is the depth of a pool. Thicker blood also runs slower and wider.
	ThicknessMM float32
	// ClottingSeconds is the time in which a wound's rate halves.
	ClottingSeconds float32
	// SprayML is what the blow that makes such a wound throws into the air, at up to SpraySpeed m/s.
	SprayML, SpraySpeed float32
	// Pulse is the share of an artery's blood that leaves in spurts.
	Pulse float32
	// MaxDrops and MaxStains are caps. Without stains there are no pools either,
	// and the ground is left to a game's own decals: see [Landing].
	MaxDrops, MaxStains int
	// HueDegrees turns fresh and dried blood round the colour wheel.
	HueDegrees float32
}

// DefaultSettings returns those of an adult human, with Flow off.
func DefaultSettings() Settings {
	return Settings{
		MLPerSecond: 2, ThicknessMM: 2.5, ClottingSeconds: 30,
		SprayML: 2.5, SpraySpeed: 5, Pulse: 0.6, MaxDrops: 128, MaxStains: 320,
	}
}

// The greatest values of the caps in [Settings].
const (
	MaxDrops  = 1024
	MaxStains = 1024
)
