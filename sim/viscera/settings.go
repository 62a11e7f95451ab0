package viscera

// Settings are the dials of a scene. A value that makes no sense is read as
// the nearest one that does.
type Settings struct {
	Substeps   int     // per tick, 1 to 64
	Iterations int     // sweeps over the constraints per substep, 1 to 64
	Gravity    float32 // m/s², downwards
	Damping    float32 // fraction of speed lost per substep
	// DampingPerSecond replaces Damping when above zero. Things then fall at
	// up to Gravity/DampingPerSecond, whatever the substeps.
	DampingPerSecond float32
	FloorY           float32
	// FloatingOrigin makes strands behave far from the world's origin as they do
	// near it. [Scene.Teleport] and [Scene.SetGround] have the same effect.
	FloatingOrigin bool

	// Compliance is the inverse of stiffness: 0 is rigid.
	StretchCompliance float32
	BendCompliance    float32
	LinkCompliance    float32
	// Curl, from 0 to 1, draws a strand into bends, as its mesentery would.
	Curl float32
	// Viscosity, from 0 to 1, deadens whipping and wobbling but not falling.
	Viscosity float32

	TearStrain       float32 // a link tears when stretched by this many segment lengths
	StrandTearStrain float32 // a segment tears when stretched by this many of its lengths
	// HangSeconds makes links weaken and tear, from a strand's free end to its
	// root, so that it is loose this long after it spilled. With 0 they last.
	HangSeconds float32

	// These shape the strands of later spills.
	MaxStrands    int     // per spill
	AnchorEvery   int     // nodes from one link to the next; 0 makes no links
	Segments      int     // per strand, 1 to 31
	SegmentLength float32 // m
	Radius        float32 // m
	OpeningRadius float32 // m: strands start within this distance of the origin
	SpreadDegrees float32 // half the angle of the cone that strands leave in
	LaunchSpeed   float32 // m/s
	// Pour makes strands slide out of the wound at LaunchSpeed, tied back to
	// it by links of about MesenteryLength. Otherwise they appear straight
	// and whole, with their links fixed where the nodes start.
	Pour            bool
	MesenteryLength float32 // m

	Collide       bool    // strands collide with themselves and each other
	Friction      float32 // coefficient against strands and colliders
	FloorFriction float32 // coefficient against the floor
	// RestSpeed, in m/s, is the speed below which a node that lies on
	// something stays put. A scene at rest sleeps until it is disturbed.
	RestSpeed float32

	// A Scene does not read these: they tell its owner when and how to spill.
	Seed             uint32  // of the first spill
	AutoSpillDepthMM float32 // a torso wound this deep spills by itself; 0 is never
	AutoSpillCount   int     // strands in such a spill
	FollowJoints     bool    // attach spills to the nearest joint
	CollideBody      bool    // pass the body's capsules to SetBody

	Look Look
}

// Look is how strands are drawn. It has no effect on how they move.
// Colours are sRGB, from 0 to 1.
type Look struct {
	Smooth      bool    // curved tubes with closed ends, in place of one ring per node
	Bulge       float32 // 0 to 1: how deeply a smooth tube is pinched between its pouches
	BulgeLength float32 // m from one pinch to the next
	Sheet       bool    // draw the mesentery as a membrane

	Color          [3]float32
	VeinColor      [3]float32
	MesenteryColor [3]float32
	Veins          float32 // 0 to 1: strength of vessels and mottling
	Wetness        float32 // 0 to 1: from matt to glistening
}

// DefaultSettings returns the reference model, with every extra off.
func DefaultSettings() Settings {
	return Settings{
		Substeps:          4,
		Iterations:        8,
		Gravity:           18,
		Damping:           0.02,
		StretchCompliance: 1e-6,
		BendCompliance:    5e-4,
		LinkCompliance:    6e-5,
		TearStrain:        defaultTearStrain,
		StrandTearStrain:  defaultStrandTearStrain,
		MaxStrands:        8,
		AnchorEvery:       4,
		Segments:          24,
		SegmentLength:     0.035,
		Radius:            0.02,
		OpeningRadius:     0.04,
		SpreadDegrees:     30,
		MesenteryLength:   0.25,
		Seed:              659918,
		AutoSpillCount:    3,
		Look: Look{
			BulgeLength:    0.06,
			Color:          [3]float32{0.8, 0.5, 0.48},
			VeinColor:      [3]float32{0.48, 0.07, 0.12},
			MesenteryColor: [3]float32{0.84, 0.62, 0.42},
		},
	}
}

const (
	defaultTearStrain       = 0.35
	defaultStrandTearStrain = 0.6
)
