package script

import (
	"math"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	maxMetres      = 1e6
	maxRadiusUV    = 4
	maxRadiusMM    = 10_000
	maxDepthMM     = 1000
	maxCount       = 1024
	maxAnchorEvery = 64
	maxIndex       = math.MaxUint16
)

func (s *Script) readEvent(value *jsonfile.Value) Event {
	object := value.Object()
	tick, kind := object.Required("tick"), object.Required("type")
	e := Event{Tick: int(tick.Int(0, MaxTicks)), Type: Type(kind.Choice(typeNames))}
	if e.Tick >= s.Ticks {
		tick.Failf("tick %d is past the end: with \"ticks\": %d the last is %d", e.Tick, s.Ticks, s.Ticks-1)
	}
	if !kind.OK() {
		return e // the other keys cannot be judged
	}
	onModel := s.Target.Model != ""
	switch e.Type {
	case Hit:
		if onModel {
			kind.Failf(`a "hit" needs the slab's UVs; on a model use a "shot" with "from" and "direction"`)
		}
		e.readHit(object)
		e.readSize(value, object, onModel)
	case Shot:
		e.readShot(object)
		e.readSize(value, object, onModel)
	case Spill:
		e.readSpill(object)
	case CutStrand, CutLink, Grab:
		e.Strand = int(object.Required("strand").Int(0, maxIndex))
		e.Index = int(object.Required(e.Type.indexKey()).Int(0, maxIndex))
		if e.Type == Grab {
			e.To = readVec3(object.Required("to"), maxMetres)
		}
	}
	object.Close()
	return e
}

func (e *Event) readHit(object *jsonfile.Object) {
	e.UV = readUV(object.Required("uv"))
	end := object.Optional("end_uv")
	e.EndUV, e.Dragged = readUV(end), end != nil
}

func (e *Event) readShot(object *jsonfile.Object) {
	e.Origin = readVec3(object.Required("from"), maxMetres)
	e.Direction = readRayDirection(object.Required("direction"))
	end := object.Optional("end_direction")
	e.EndDirection, e.Dragged = readRayDirection(end), end != nil
}

func (e *Event) readSize(event *jsonfile.Value, object *jsonfile.Object, onModel bool) {
	if weapon := object.Optional("weapon"); weapon != nil {
		object.Forbid(`the size comes from the "weapon": give one or the other`, "radius_uv", "radius_mm", "depth_mm")
		if e.Weapon, e.weaponPlace = weapon.Text(), weapon.Place(); e.Weapon == "" && weapon.OK() {
			weapon.Failf("expected the name of a weapon")
		}
		return
	}
	inUV, inMM, depth := object.Optional("radius_uv"), object.Optional("radius_mm"), object.Optional("depth_mm")
	e.DepthMM = depth.Float(0, maxDepthMM)
	switch {
	case inUV != nil && inMM != nil:
		inMM.Failf(`give "radius_uv" or "radius_mm", not both`)
	case inUV != nil && onModel:
		inUV.Failf(`a model has no UV radius; give a "shot" a "radius_mm"`)
	case depth == nil || inUV == nil && inMM == nil:
		event.Failf(`the size is missing: give a "weapon", or "depth_mm" with "radius_mm" or "radius_uv"`)
	case inUV != nil:
		e.Radius, e.RadiusInUV = inUV.Float(0, maxRadiusUV), true
	default:
		e.Radius = inMM.Float(0, maxRadiusMM)
	}
}

func (e *Event) readSpill(object *jsonfile.Object) {
	if e.AtWound = object.Optional("at_wound").Bool(); e.AtWound {
		object.Forbid(`with "at_wound" this comes from the wound`, "origin", "direction")
	} else {
		e.Origin = readVec3(object.Required("origin"), maxMetres)
		e.Direction = readVec3(object.Required("direction"), maxMetres)
	}
	count, seed := object.Required("count"), object.Optional("seed")
	e.Count = int(count.Int(0, maxCount))
	e.Seed, e.HasSeed = uint32(seed.Int(0, math.MaxUint32)), seed != nil

	spacing := func(value *jsonfile.Value) int { return int(value.Int(0, maxAnchorEvery)) }
	switch anchors := object.Optional("anchor_every"); {
	case anchors.IsList():
		if e.AnchorEvery = readList(anchors, maxCount, spacing); len(e.AnchorEvery) != e.Count && count.OK() && anchors.OK() {
			anchors.Failf("expected one number, or a list of %d, one for each strand; found a list of %d", e.Count, len(e.AnchorEvery))
		}
	case anchors != nil:
		e.AnchorEvery = []int{spacing(anchors)}
	}
}

func readUV(value *jsonfile.Value) vec.Vec2 {
	uv := value.Floats(2, 0, 1)
	return vec.Vec2{X: uv[0], Y: uv[1]}
}

func readVec3(value *jsonfile.Value, limit float32) vec.Vec3 {
	xyz := value.Floats(3, -limit, limit)
	return vec.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}
}

func readRayDirection(value *jsonfile.Value) vec.Vec3 {
	direction := readVec3(value, maxMetres)
	if direction == (vec.Vec3{}) && value.OK() {
		value.Failf("a ray needs a direction other than [0, 0, 0]")
	}
	return direction
}
