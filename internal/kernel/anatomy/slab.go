package anatomy

import (
	"cmp"

	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// slabRod is a bone that runs up and down a slab.
type slabRod struct{ leftMM, depthMM, radiusMM float32 }

// slabZones says how thick each standard zone's slab is, and what long bones it holds.
var slabZones = []struct {
	thicknessMM float32
	rods        []slabRod
}{
	headZone:     {thicknessMM: 40},
	neckZone:     {62, []slabRod{{0, 52, 14}}},
	chestZone:    {thicknessMM: 75},
	bellyZone:    {thicknessMM: 80},
	upperArmZone: {56, []slabRod{{0, 48, 11}}},
	forearmZone:  {40, []slabRod{{-14, 32, 7}, {14, 32, 7}}},
	handZone:     {20, []slabRod{{-27, 10, 5}, {-9, 10, 5}, {9, 10, 5}, {27, 10, 5}}},
	thighZone:    {85, []slabRod{{0, 74, 13.5}}},
	shinZone:     {60, []slabRod{{0, 18, 13}, {28, 50, 6}}},
	footZone:     {26, []slabRod{{-32, 12, 6}, {-16, 12, 6}, {0, 12, 6}, {16, 12, 6}, {32, 12, 6}}},
	tailZone:     {44, []slabRod{{0, 36, 12}}},
}

// An added zone's slab has the bones of one of these.
var slabOfRegion = [tissue.RegionCount]int{tissue.Limb: upperArmZone, tissue.Torso: chestZone, tissue.Head: headZone}

// NewSlab returns the anatomy of a level piece of one of some zones, at an adult's
// size. The middle of its face is the origin, and it looks along +Z.
func NewSlab(zone int, boneScale float32, layers [tissue.RegionCount]tissue.Thickness, zones []tissue.Zone) *Anatomy {
	like := zone
	if zone >= len(standardZones) {
		like = slabOfRegion[zones[zone].Region]
	}
	a := newAnatomy(slabBody(like).scaled(cmp.Or(boneScale, 1)), layers, zones)
	a.regions, a.zoneOfJoint, a.slabMM = []tissue.Region{zones[zone].Region}, []int{zone}, slabZones[like].thicknessMM
	return a
}

func slabBody(zone int) *Body {
	const halfLengthMM = 600
	body, up, front, side := new(Body), vec.Vec3{Y: 1}, vec.Vec3{Z: 1}, vec.Vec3{X: 1}
	for _, r := range slabZones[zone].rods {
		middle := vec.Vec3{X: r.leftMM, Z: -r.depthMM}
		bone := newRod(middle.Sub(up.Scale(halfLengthMM)), middle.Add(up.Scale(halfLengthMM)), r.radiusMM, r.radiusMM, r.radiusMM)
		bone.room = [3]float32{r.depthMM, r.depthMM, r.depthMM}
		body.rods = append(body.rods, bone)
	}
	trunkAt := func(leftMM, height float32) *trunk {
		hips := vec.Vec3{X: -leftMM, Y: -float32(height * adultTrunkMM), Z: -adultWaistMM}
		return &trunk{hips: hips, up: up, front: front, side: side, lean: up, length: adultTrunkMM, radius: adultWaistMM, unit: 1}
	}
	switch zone {
	case chestZone:
		body.trunk = trunkAt(90, 0.72)
	case bellyZone:
		body.trunk = trunkAt(20, 0.26)
	case headZone:
		body.skull = &skull{center: vec.Vec3{X: -30}, up: up, front: front, side: side, height: adultHeadMM, unit: 1}
	}
	return body
}
