package masks

// Limits on [Settings.PerTarget].
const (
	DefaultPerTarget = 6
	MaxPerTarget     = 32
)

// Settings says how a [Target] keeps its masks.
type Settings struct {
	// PerTarget is how many masks a target keeps, from 1 to MaxPerTarget.
	PerTarget int
	Mode      Mode
	// Bake asks the target's owner to paint an overwritten mask into the
	// wound atlas, if there is one.
	Bake bool
}

// DefaultSettings returns six spheres that follow their joints.
func DefaultSettings() Settings { return Settings{PerTarget: DefaultPerTarget} }

// Mode is the space in which a surface point is tested against the masks.
type Mode uint8

// The modes.
const (
	// JointSpheres tests the posed point against spheres that move with their
	// joints. A limb that passes through a sphere is stained while it does.
	JointSpheres Mode = iota
	// RestPose tests where the point lies in the rest pose, so a stain stays
	// on the skin that was hit.
	RestPose
)

// Channel is the material that a mask blends to.
type Channel uint8

// The channels.
const (
	// None leaves no mask.
	None Channel = iota
	// Gore is the red channel, for gunshots and blades.
	Gore
	// Bruise is the green channel, for blunt blows.
	Bruise
)
