package garment

import (
	"hash/maphash"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// These bound the work of one blow.
const (
	// mostLayers is how many surfaces it marks.
	mostLayers = 12
	// mostCrossings is how many a probe is followed through.
	mostCrossings = 8
)

// Scene is a character in the pose that is hit.
type Scene struct {
	*Outfit
	Picker *mesh.Picker
	Pose   mesh.Pose // the zero value at rest
	// Stops accepts what a blow lands on.
	Stops mesh.Filter
}

// Stack is the surfaces under one blow, as probes along its path found them. All
// have a place in one flat frame, so that a wound drawn there lines up on them.
type Stack struct {
	// Layers begins with those under the middle of the blow, from the outside in.
	Layers []Layer
	// Base is the index of the layer that the frame lies along.
	Base int
	// Others holds the other points at which a shot's probes met those layers.
	Others []Layer
	// X and Y are the frame's axes, in the space of the pose.
	X, Y vec.Vec3
	// A slash runs along X from StartMM to EndMM.
	StartMM, EndMM float32

	scene Scene
	// direction is that of the probes.
	direction vec.Vec3
	// overlaps holds pairs of layers, of which some probe met the first just before the second.
	overlaps [][2]int
	// crossed lists the triangles that the probe in hand has passed.
	crossed []int
	filter  mesh.Filter
}

// Layer is one surface of a [Stack].
type Layer struct {
	Material
	// At is its point nearest to the middle of the blow, which lies at OffsetMM in the frame.
	At       mesh.Hit
	OffsetMM vec.Vec2
	// Under a slash it runs from Start to End.
	Start, End mesh.Hit
	// Rank is greater than that of any layer over it. Both walls of a thick garment have the same.
	Rank int
	// FromOutside is unset for an inner wall, and for the back of a sheet.
	FromOutside bool
	// Exposed is set if some probe met it first.
	Exposed bool

	key layerKey
}

// Holds reports whether one of [Stack.Others] is on the layer.
func (l *Layer) Holds(other *Layer) bool { return l.key == other.key }

// IsRibbon reports whether the layer lies under a stretch of a slash.
func (l *Layer) IsRibbon() bool { return l.Start.Point != l.End.Point }

// layerKey tells apart the walls of a shell, and the times that one probe meets it.
type layerKey struct {
	shell       int32
	fromOutside bool
	repeat      int
}

// Dressed reports whether the blow may meet a garment.
func (s *Stack) Dressed() bool {
	for i := range s.Layers {
		if s.Worn(&s.Layers[i]) {
			return true
		}
	}
	return false
}

// Worn reports whether a layer is a garment, or may have one painted on it.
func (s *Stack) Worn(layer *Layer) bool {
	return layer.Kind != mesh.Flesh || s.scene.part(layer.At.Triangle).Mask != nil
}

// Describe adds to a hash all that a blow can learn from the stack.
func (s *Stack) Describe(hash *maphash.Hash) {
	maphash.WriteComparable(hash, [...]vec.Vec3{s.X, s.Y})
	for _, layers := range [...][]Layer{s.Layers, s.Others} {
		maphash.WriteComparable(hash, len(layers))
		for i := range layers {
			toX, toY, _ := s.Projection(&layers[i])
			maphash.WriteComparable(hash, [...]vec.Vec3{toX, toY})
			maphash.WriteComparable(hash, layers[i])
		}
	}
}

// Release lets go of the actor.
func (s *Stack) Release() { s.scene = Scene{} }

// Claims reports whether a triangle that a layer's patch has run on to is not better left to another layer.
func (s *Stack) Claims(layer *Layer, triangle int) bool {
	shell, fit := s.scene.shells[triangle], s.scene.fit
	for i := range s.Layers {
		if other := &s.Layers[i]; shell != layer.key.shell && shell == other.key.shell && other.Kind != mesh.Flesh {
			return false
		}
	}
	// Round the edge of a collar or a brim, offsets would run backwards.
	if !layer.Hollow {
		return true
	}
	normal := fit.restNormal(triangle)
	facing := func(hit *mesh.Hit) bool { return normal.Dot(fit.restNormal(hit.Triangle)) > -0.2 }
	return facing(&layer.At) || layer.IsRibbon() && (facing(&layer.Start) || facing(&layer.End))
}

func (f *fit) restNormal(triangle int) vec.Vec3 { return f.restFacing(triangle).UnitOr(vec.Vec3{}) }

// restFacing is a triangle's normal, twice as long as its area.
func (f *fit) restFacing(triangle int) vec.Vec3 {
	corners, positions := f.mesh.Geometry().Indices[3*triangle:][:3], f.mesh.RestPositions()
	first := positions[corners[0]]
	return positions[corners[1]].Sub(first).Cross(positions[corners[2]].Sub(first))
}

func (s *Stack) begin(scene Scene) {
	s.scene, s.Base, s.StartMM, s.EndMM = scene, 0, 0, 0
	s.Layers, s.Others, s.overlaps = s.Layers[:0], s.Others[:0], s.overlaps[:0]
	if s.filter == nil {
		s.filter = func(triangle int, weights [3]float32) bool {
			return !slices.Contains(s.crossed, triangle) && s.scene.Stops(triangle, weights)
		}
	}
}
