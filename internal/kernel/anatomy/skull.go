package anatomy

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// An adult's head, from chin to crown. The lengths below are for that size, and heights are shares of it.
const (
	adultHeadMM = 228
	// scalpMM covers the vault, which is vaultMM thick.
	scalpMM, vaultMM = 5, 7
	// The skin is measured from a point at this height.
	skullCenter = 0.58
)

// skull is a shell under the skin of the head, with a face cut into it and the brain inside.
type skull struct {
	center, up, front, side vec.Vec3
	height, unit            float32
	// skin has rows from the crown down. It is nil for a slab, which is level.
	skin *shell
	// reach is the greatest of its radii, and ahead and behind those to the face and the nape.
	reach, ahead, behind float32
	face                 face

	scalp, vault float32
}

func (f *fitter) fitSkull() {
	head, found := f.part("head")
	if !found {
		return
	}
	k := &skull{center: head.at(skullCenter), up: head.axis, front: head.front, side: head.side(), height: head.length, skin: new(shell)}
	k.unit = min(head.length, float32(3*head.radius)) / adultHeadMM
	limit := float32(2 * max(head.length, head.radius))
	for row := range k.skin {
		outwards, upwards := exact.SinCosDegrees(float32(180*float32(row)) / (shellRows - 1))
		for column := range k.skin[row] {
			sin, cos := shellAngle(column)
			way := k.front.Scale(cos).Add(k.side.Scale(sin)).Scale(outwards).Add(k.up.Scale(upwards))
			// A ray down the neck ends at the level of the chin.
			toChin := float32(skullCenter*head.length) / max(-upwards, 1e-3)
			k.skin[row][column] = min(f.toSkin(k.center, way, limit), toChin)
		}
	}
	if !k.skin.fill() {
		return
	}
	k.skin.wear(func(row int, radius float32) (perRow, perColumn float32) {
		outwards, _ := exact.SinCosDegrees(float32(180*float32(row)) / (shellRows - 1))
		return float32(0.11 * radius), float32(float32(0.09*radius) * (outwards + 0.02))
	})
	for _, ring := range k.skin {
		for _, radius := range ring {
			k.reach = max(k.reach, radius)
		}
	}
	k.ahead, k.behind = k.skin.at(0.6, 0), k.skin.at(0.5, 1)
	k.placeFace()
	f.body.skull = k
	f.leadIntoSkull(k)
}

// leadIntoSkull lets a wound go on through a nose or a lip, where the way straight in would end in its middle.
func (f *fitter) leadIntoSkull(k *skull) {
	const thinMM = 22
	for vertex := range f.skin.vertices {
		inward, position := &f.skin.vertices[vertex], f.position(uint32(vertex))
		way := k.center.Sub(position)
		if inward.MiddleMM == 0 || inward.MiddleMM > float32(thinMM*k.unit) || way.Len() > float32(1.3*k.reach) {
			continue
		}
		direction := way.UnitOr(k.up)
		if f.toSkin(position.Add(direction), direction, float32(3*k.reach)) > way.Len() {
			*inward = Inward{direction, way.Len()}
		}
	}
}

func (k skull) scaled(scale float32) *skull {
	k.scalp, k.vault = float32(scalpMM*k.unit)/scale, float32(float32(vaultMM*k.unit)*scale)
	return &k
}

// depth takes a point as seen from the centre: to the left, up and ahead.
func (k *skull) depth(at vec.Vec3) float32 {
	if k.skin == nil {
		return k.reach - at.Z
	}
	return k.skin.at(halfTurns(at.Y, hypot(at.X, at.Z)), halfTurns(at.Z, at.X)) - at.Len()
}

func (k *skull) sample(point vec.Vec3, s *Sample) {
	offset := point.Sub(k.center)
	if k.skin != nil && !(offset.Dot(offset) < square(k.reach+farMM)) {
		return
	}
	at := vec.Vec3{X: offset.Dot(k.side), Y: offset.Dot(k.up), Z: offset.Dot(k.front)}
	depth := k.depth(at)
	toBone, toCavity, shadow := k.scalp-depth, k.scalp+k.vault-depth, float32(0)
	if k.skin != nil {
		// The brain's floor and the jaw's edge both slope.
		height, backwards := skullCenter+at.Y/k.height, (k.ahead-at.Z)/(k.ahead+k.behind)
		belowBrain := float32((exact.Mix(0.66, 0.42, ramp(backwards, 0.15, 0.75)) - height) * k.height)
		belowJaw := float32((exact.Mix(0.03, 0.36, ramp(backwards, 0.25, 0.8)) - height) * k.height)
		toCavity = roundedMax(toCavity, belowBrain, float32(12*k.unit))
		toCavity = greater(toCavity, k.vault-k.face.socket.distance(vec.Vec3{X: exact.Abs(at.X), Y: at.Y, Z: at.Z}))
		toBone, shadow = k.carveFace(at, roundedMax(toBone, belowJaw, float32(10*k.unit)))
	}
	toBone = greater(toBone, -toCavity)
	if toBone < s.BoneMM {
		s.BoneMM = toBone
		s.Shadow = greater(s.Shadow, shadow)
	}
	if toCavity < s.CavityMM {
		s.CavityMM = toCavity
		k.sampleBrain(at, s)
	}
}

// sampleBrain leaves its folds to the shader, which draws finer than texels.
func (k *skull) sampleBrain(at vec.Vec3, s *Sample) {
	const gapMM = 4
	relief := float32(0.5 * cleft(float32(2.5*exact.Abs(at.X))/k.unit))
	below := -s.CavityMM/k.unit - gapMM
	s.Organ, s.OrganMM = Brain, float32((relief-below)*k.unit)
	if s.CavityMM < 0 {
		s.Shadow = exact.Saturate(lesser(relief, below) / (cleftMM / 2))
	}
}
