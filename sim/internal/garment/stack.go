package garment

import (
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
	Stuff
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

func (f *fit) restNormal(triangle int) vec.Vec3 {
	corners, positions := f.mesh.Geometry().Indices[3*triangle:][:3], f.mesh.RestPositions()
	first := positions[corners[0]]
	return positions[corners[1]].Sub(first).Cross(positions[corners[2]].Sub(first)).UnitOr(vec.Vec3{})
}

func (s *Stack) begin(scene Scene) {
	s.scene, s.StartMM, s.EndMM = scene, 0, 0
	s.Layers, s.Others, s.overlaps = s.Layers[:0], s.Others[:0], s.overlaps[:0]
	if s.filter == nil {
		s.filter = func(triangle int, weights [3]float32) bool {
			return !slices.Contains(s.crossed, triangle) && s.scene.Stops(triangle, weights)
		}
	}
}

// follow notes the surfaces on a probe, from its first hit down to flesh.
func (s *Stack) follow(hit mesh.Hit, direction vec.Vec3, offsetMM vec.Vec2) {
	// Starting a little short finds a surface that lies right on the last.
	touching := float32(4 * clearance * s.scene.size)
	var room [mostCrossings]layerKey
	met, above := room[:0], -1
	s.crossed = s.crossed[:0]
	for ok := true; ok && len(s.crossed) < mostCrossings; {
		if !s.scene.liveKind(int(s.scene.parts[hit.Triangle])).Woundable() {
			return
		}
		key := layerKey{shell: s.scene.shells[hit.Triangle], fromOutside: s.scene.facesOut(hit, s.scene.Pose)}
		// On an edge, a probe meets both triangles.
		if again := len(met) > 0 && key == met[len(met)-1] && hit.Distance < float32(2*touching); !again {
			stuff := s.scene.At(hit.Triangle, hit.Weights)
			if !stuff.Hollow && !key.fromOutside && len(s.Layers) > 0 {
				return // it has got inside a limb, through an open end
			}
			met, key.repeat = append(met, key), count(met, key)
			above = s.note(key, stuff, hit, offsetMM, above)
			if !stuff.Hollow {
				return
			}
		}
		s.crossed = append(s.crossed, hit.Triangle)
		hit, ok = s.beneath(hit, direction, touching)
	}
}

// beneath returns the next surface on a probe. A blow presses cloth on to what lies
// close under it, so there the probe turns inwards, and the wound shows through the hole from all round.
func (s *Stack) beneath(hit mesh.Hit, direction vec.Vec3, standOff float32) (mesh.Hit, bool) {
	const pressed, turn = 0.03, 0.65
	cast := func(way vec.Vec3) (mesh.Hit, bool) {
		return s.scene.Picker.PickWhere(vec.Ray{Origin: hit.Point.Sub(way.Scale(standOff)), Direction: way}, s.filter)
	}
	if s.scene.liveKind(int(s.scene.parts[hit.Triangle])) == mesh.Armor {
		return cast(direction)
	}
	inward := hit.Normal
	if inward.Dot(direction) < 0 {
		inward = inward.Neg()
	}
	if next, ok := cast(direction.Lerp(inward, turn).UnitOr(direction)); ok && next.Distance < pressed {
		return next, true
	}
	return cast(direction)
}

func count(keys []layerKey, wanted layerKey) (times int) {
	for _, key := range keys {
		if key == wanted {
			times++
		}
	}
	return times
}

func (s *Stack) find(key layerKey) int {
	for i := range s.Layers {
		if s.Layers[i].key == key {
			return i
		}
	}
	return -1
}

// note returns the index of a hit's layer, or −1 if there is no room for it.
func (s *Stack) note(key layerKey, stuff Stuff, hit mesh.Hit, offsetMM vec.Vec2, above int) int {
	index := s.find(key)
	met := Layer{Stuff: stuff, At: hit, Start: hit, End: hit, OffsetMM: offsetMM, FromOutside: key.fromOutside, key: key}
	// A slash's probes come in order from its middle outwards.
	switch isSlash := s.StartMM != s.EndMM; {
	case index < 0 && len(s.Layers) == mostLayers:
		return -1
	case index < 0:
		index, s.Layers = len(s.Layers), append(s.Layers, met)
	case isSlash && offsetMM.X < s.Layers[index].OffsetMM.X:
		s.Layers[index].Start = hit
	case isSlash:
		s.Layers[index].End = hit
	default:
		s.Others = append(s.Others, met)
	}
	s.Layers[index].Exposed = s.Layers[index].Exposed || above < 0
	if pair := [2]int{above, index}; above >= 0 && !slices.Contains(s.overlaps, pair) {
		s.overlaps = append(s.overlaps, pair)
	}
	return index
}

// rank gives up after a few rounds on garments that each lie over the other somewhere.
func (s *Stack) rank() {
	for range min(len(s.Layers), 4) {
		for _, pair := range s.overlaps {
			over, under := &s.Layers[pair[0]], &s.Layers[pair[1]]
			if over.key.shell == under.key.shell && !under.key.fromOutside {
				under.Rank = max(under.Rank, over.Rank)
			} else {
				under.Rank = max(under.Rank, over.Rank+1)
			}
		}
	}
	for i := range s.Others {
		s.Others[i].Rank = s.Layers[s.find(s.Others[i].key)].Rank
	}
}
