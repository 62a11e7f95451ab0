package mesh

import "github.com/flaybench/flaybench/sim/vec"

// Geometry is the plain data of a character: one triangle list and the
// skeleton that moves it. It holds nothing about the model's own looks.
type Geometry struct {
	// Positions are in the space that the vertex's binds expect; without
	// Influences that is model space, in metres.
	Positions []vec.Vec3
	// Normals has one entry per position, or none.
	Normals []vec.Vec3
	// Indices lists three positions per triangle, anticlockwise seen from
	// outside in the rest pose.
	Indices []uint32
	// Influences has one entry per position, or none for a mesh that never bends.
	Influences []Influence
	Binds      []Bind
	// Joints lists parents before their children.
	Joints []Joint
	Morphs []Morph
	// Parts covers the triangles in order. Without any they are one part, of flesh.
	Parts []Part
	// Landmarks holds the joints that the artist has chosen for any of
	// [LandmarkNames]. The others are guessed.
	Landmarks map[string]int
}

// Influence says which binds move a vertex. The weights sum to 1.
type Influence struct {
	Binds   [4]uint16
	Weights [4]float32
}

// Bind ties vertices to a joint. A joint has several binds if several skins or
// rigid parts hang from it.
type Bind struct {
	Joint int
	// InverseBind takes a vertex into the joint's space.
	InverseBind vec.Affine
}

// Joint is a node of the skeleton, with its rest transform within its parent.
type Joint struct {
	Name string
	// Parent is an index into the joints, or −1.
	Parent      int
	Translation vec.Vec3
	Rotation    vec.Quat
	Scale       vec.Vec3
	// ShownScale is zero, or the scale at which clips show a joint that Scale hides.
	ShownScale vec.Vec3
}

// Morph is a blend shape over a run of vertices.
type Morph struct {
	FirstVertex int
	// Offsets are added to the positions, times the weight, before skinning.
	Offsets []vec.Vec3
	// NormalOffsets has one entry per offset, or none.
	NormalOffsets []vec.Vec3
	RestWeight    float32
}

// Clip is an animation. It loops, unless a [Motion] plays it once.
type Clip struct {
	Name     string
	Seconds  float32
	Channels []Channel
}

// Channel animates one property of one joint, or the weight of one morph.
type Channel struct {
	// Target is an index into the joints or, for MorphWeight, the morphs.
	Target        int
	Property      Property
	Interpolation Interpolation
	// Seconds holds the time of each key, in rising order.
	Seconds []float32
	// Values holds 3, 4, 3 or 1 numbers per key, by Property. Under CubicSpline
	// each key has three such groups: in-tangent, value and out-tangent.
	Values []float32
}

// Property is what a [Channel] animates.
type Property uint8

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
	MorphWeight
)

// Interpolation is how a [Channel] passes from key to key, as in glTF.
type Interpolation uint8

// The kinds of interpolation.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// Pose is where a character is at one moment.
type Pose struct {
	// Joints holds each joint's transform to world space.
	Joints []vec.Affine
	// MorphWeights holds one weight per morph.
	MorphWeights []float32
}
