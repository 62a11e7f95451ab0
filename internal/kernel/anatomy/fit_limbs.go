package anatomy

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// longBone is one bone of a limb. Its lengths are shares of the limb's radius.
type longBone struct {
	shaft, start, end float32
	// aside and ahead move it off the limb's axis, away from the other limb and to the front. At 1 it meets the skin.
	aside, ahead float32
	// condyles splits the far end into two knobs.
	condyles bool
}

var longBones = []struct {
	zone  string
	bones []longBone
}{
	{"upper_arm", []longBone{{shaft: 0.23, start: 0.44, end: 0.28, ahead: 0.15, condyles: true}}},
	{"forearm", []longBone{{shaft: 0.19, start: 0.22, end: 0.26, aside: 0.36}, {shaft: 0.18, start: 0.3, end: 0.18, aside: -0.36}}},
	{"thigh", []longBone{{shaft: 0.18, start: 0.32, end: 0.25, ahead: 0.24, condyles: true}}},
	{"shin", []longBone{{shaft: 0.26, start: 0.5, end: 0.34, ahead: 1}, {shaft: 0.12, start: 0.18, end: 0.17, aside: 0.5, ahead: -0.1}}},
}

func (f *fitter) fitLimbs() {
	left := vec.Vec3{Y: 1}.Cross(f.mesh.Facing())
	for _, limb := range longBones {
		if p, found := f.part(limb.zone + "_l"); found {
			f.fitLimb(&p, limb.bones, left)
		}
		if p, found := f.part(limb.zone + "_r"); found {
			f.fitLimb(&p, limb.bones, left.Neg())
		}
	}
}

// The stations at which a limb is measured. Bones run straight from one to the next.
var limbStations = [...]float32{0.07, 0.5, 0.94}

func (f *fitter) fitLimb(p *part, bones []longBone, outwards vec.Vec3) {
	limit := float32(2.2 * p.radius)
	var sections [len(limbStations)]section
	for i, share := range limbStations {
		sections[i] = f.section(p.at(share), p.axis, limit)
		strayed := sections[i].center.Sub(p.at(share)).Len() > float32(0.6*p.radius)
		if sections[i].clear == 0 || strayed {
			sections[i] = section{center: p.at(share), clear: float32(0.7 * p.radius)}
		}
	}
	side := p.side()
	if side.Dot(outwards) < 0 {
		side = side.Neg()
	}
	// A fat limb has the bones of a lean one, and a stubby one doesn't.
	radius := min(exact.Mix(p.radius, sections[1].clear, 0.5), float32(0.4*p.length))
	for _, bone := range bones {
		f.fitLongBone(p, &sections, bone, side, radius)
	}
}

func (f *fitter) fitLongBone(p *part, sections *[3]section, bone longBone, side vec.Vec3, radius float32) {
	limit := float32(2.2 * p.radius)
	radii := [3]float32{float32(bone.start * radius), float32(bone.shaft * radius), float32(bone.end * radius)}
	var points [3]vec.Vec3
	for i, s := range sections {
		// The shin's edge lies just under the skin.
		toFront := max(f.toSkin(s.center, p.front, limit), s.clear)
		ahead := float32(bone.ahead * max(float32(0.91*toFront)-radii[i], 0))
		points[i] = s.center.Add(side.Scale(float32(bone.aside * s.clear))).Add(p.front.Scale(ahead))
	}
	if bone.ahead < 1 {
		points[1] = points[1].Lerp(points[0].Lerp(points[2], 0.5), 0.7)
	}
	upper := f.confine(newRod(points[0], points[1], radii[1], radii[0], radii[1]), limit)
	lower := f.confine(newRod(points[1], points[2], radii[1], radii[1], radii[2]), limit)
	// The two halves grow alike, so that no step shows where they meet.
	room := min(upper.room[0], upper.room[2], lower.room[0], lower.room[1])
	upper.room[0], upper.room[2], lower.room[0], lower.room[1] = room, room, room, room
	f.add(upper, lower)
	if !bone.condyles {
		return
	}
	knob := min(float32(0.95*radii[2]), float32(0.4*sections[2].clear))
	for _, way := range [...]vec.Vec3{side, side.Neg()} {
		f.add(newBall(points[2].Add(way.Scale(float32(0.75*knob))).Add(p.axis.Scale(float32(0.2*knob))), knob))
	}
}
