package garment

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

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
			material := s.scene.At(hit.Triangle, hit.Weights)
			if !material.Hollow && !key.fromOutside && len(s.Layers) > 0 {
				return // it has got inside a limb, through an open end
			}
			met, key.repeat = append(met, key), count(met, key)
			above = s.note(key, material, hit, offsetMM, above)
			if !material.Hollow {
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
	const turn, pressed = 0.8, 0.03 // a share, and metres
	cast := func(way vec.Vec3) (mesh.Hit, bool) {
		return s.scene.Picker.PickWhere(vec.Ray{Origin: hit.Point.Sub(way.Scale(standOff)), Direction: way}, s.filter)
	}
	straight, ok := cast(direction)
	if s.scene.liveKind(int(s.scene.parts[hit.Triangle])) == mesh.Armor {
		return straight, ok
	}
	inward := hit.Normal
	if ok && straight.Distance < pressed {
		inward = inward.Lerp(straight.Normal, 0.5) // which has no pleats
	}
	if inward.Dot(direction) < 0 {
		inward = inward.Neg()
	}
	if next, found := cast(direction.Lerp(inward, turn).UnitOr(direction)); found && next.Distance < pressed {
		return next, true
	}
	return straight, ok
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
func (s *Stack) note(key layerKey, material Material, hit mesh.Hit, offsetMM vec.Vec2, above int) int {
	index := s.find(key)
	met := Layer{Material: material, At: hit, Start: hit, End: hit, OffsetMM: offsetMM, FromOutside: key.fromOutside, key: key}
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

func (l *Layer) isInnerWallOf(outer *Layer) bool {
	return l.key.shell == outer.key.shell && !l.FromOutside
}

// rank gives up after a few rounds on garments that each lie over the other somewhere.
func (s *Stack) rank() {
	for range min(len(s.Layers), 4) {
		for _, pair := range s.overlaps {
			over, under := &s.Layers[pair[0]], &s.Layers[pair[1]]
			if under.isInnerWallOf(over) {
				under.Rank = max(under.Rank, over.Rank)
			} else {
				under.Rank = max(under.Rank, over.Rank+1)
			}
		}
	}
	// However that ended, the walls of one garment count once, and flesh lies under all.
	deepest := 0
	for i := range s.Layers {
		deepest = max(deepest, s.Layers[i].Rank)
	}
	for _, pair := range s.overlaps {
		switch over, under := &s.Layers[pair[0]], &s.Layers[pair[1]]; {
		case !under.Hollow:
			under.Rank = deepest + 1
		case under.isInnerWallOf(over):
			under.Rank = over.Rank
		}
	}
	for i := range s.Others {
		s.Others[i].Rank = s.Layers[s.find(s.Others[i].key)].Rank
	}
}
