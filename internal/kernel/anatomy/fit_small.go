package anatomy

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// jointSkin is the skin of one joint, seen along its length.
type jointSkin struct {
	vertices     []uint32
	center, axis vec.Vec3
	// It reaches from low to high along the axis, and no ray within it is longer than limit.
	low, high, limit float32
}

func (l *jointSkin) at(share float32) vec.Vec3 {
	return l.center.Add(l.axis.Scale(exact.Mix(l.low, l.high, share)))
}

// fitSmallBones gives bones to each joint of a hand, a foot, a tail, or anything that is no landmark.
func (f *fitter) fitSmallBones() {
	directions, leaves := BoneDirections(f.mesh), slices.Repeat([]bool{true}, len(f.carried))
	for joint, vertices := range f.carried {
		if above := f.carrierAbove(joint); len(vertices) > 0 && above >= 0 {
			leaves[above] = false
		}
	}
	for joint, vertices := range f.carried {
		origin := f.origins[joint].Div(mmPerMetre)
		landmark, outlying := f.mesh.LandmarkAt(joint, origin)
		zone := zoneAt(f.mesh, joint, origin)
		if len(vertices) == 0 || landmark >= 0 && !outlying || zone == headZone {
			continue
		}
		l := f.skinOfJoint(joint, directions[joint])
		switch {
		case zone != handZone && zone != footZone:
			f.fitChain(&l)
		case !leaves[joint] || !f.fitDigits(&l):
			f.fitAbreast(&l)
		}
	}
}

func (f *fitter) skinOfJoint(joint int, axis vec.Vec3) jointSkin {
	l := jointSkin{vertices: f.carried[joint], axis: axis}
	for _, vertex := range l.vertices {
		l.center = l.center.Add(f.position(vertex).Div(float32(len(l.vertices))))
	}
	// A foot without toes runs on from its shin by the joints, and forwards by its flesh.
	if outwards := l.center.Sub(f.origins[joint]).UnitOr(axis); outwards.Dot(axis) < 0.8 {
		l.axis = outwards
	}
	for _, vertex := range l.vertices {
		offset := f.position(vertex).Sub(l.center)
		l.low, l.high, l.limit = min(l.low, offset.Dot(l.axis)), max(l.high, offset.Dot(l.axis)), max(l.limit, float32(2*offset.Len()))
	}
	return l
}

// fitChain lays vertebrae along a tail or a tentacle, each about as long as that is thick.
func (f *fitter) fitChain(l *jointSkin) {
	const most = 12
	middle := f.section(l.at(0.5), l.axis, l.limit)
	if middle.clear == 0 {
		return
	}
	links := int(exact.Clamp((l.high-l.low)/float32(1.3*middle.clear), 1, most))
	from := f.section(l.at(0.03), l.axis, l.limit)
	for link := range links {
		to := f.section(l.at(exact.Mix(0.03, 0.97, float32(link+1)/float32(links))), l.axis, l.limit)
		if radius := float32(0.26 * min(from.clear, to.clear)); radius > 0 {
			start, end := from.center.Lerp(to.center, 0.15), from.center.Lerp(to.center, 0.85)
			f.add(f.confine(newRod(start, end, radius, float32(1.3*radius), float32(1.3*radius)), l.limit))
		}
		from = to
	}
}

// fitAbreast fits one bone or, in what is flat as a palm is, several side by side.
func (f *fitter) fitAbreast(l *jointSkin) {
	const most = 5
	middle := f.section(l.at(0.5), l.axis, l.limit)
	if middle.clear == 0 {
		return
	}
	from, to := l.at(0.18), l.at(0.82)
	if start, end := f.section(from, l.axis, l.limit), f.section(to, l.axis, l.limit); start.clear > 0 && end.clear > 0 {
		from, to = start.center, end.center
	}
	radius := min(float32(0.36*middle.clear), float32(0.3*(l.high-l.low)))
	abreast := int(exact.Clamp(float32(2.2*middle.halfWidth)/middle.clear-2, 1, most))
	for i := range abreast {
		aside := middle.wide.Scale(float32(middle.halfWidth*float32(2*i+1-abreast)) / float32(float32(abreast)*1.35))
		f.add(f.confine(newRod(from.Add(aside.Scale(0.6)), to.Add(aside), radius, float32(1.35*radius), float32(1.3*radius)), l.limit))
	}
}

// knuckle is a point in the middle of the flesh, which is clear of the skin by a radius.
type knuckle struct {
	center vec.Vec3
	radius float32
}

// fitDigits follows fingers that have no joints of their own. It finds knuckles in
// bands across the hand, and joins each to the nearest in the band before. It
// reports false for a mesh that is too coarse.
func (f *fitter) fitDigits(l *jointSkin) bool {
	const bands, fewestVertices = 5, 150
	if len(l.vertices) < fewestVertices {
		return false
	}
	before := len(f.body.rods)
	var last []knuckle
	for band := range bands {
		knuckles := f.knucklesAt(l, exact.Mix(0.1, 0.92, float32(band)/(bands-1)))
		for _, k := range knuckles {
			f.joinKnuckle(k, last, l.limit)
		}
		last = knuckles
	}
	return len(f.body.rods) > before
}

func (f *fitter) knucklesAt(l *jointSkin, share float32) (knuckles []knuckle) {
	const halfBand, most = 0.05, 6
	var all []knuckle
	for _, vertex := range l.vertices {
		inward := f.skin.vertices[vertex]
		center := f.position(vertex).Add(inward.Direction.Scale(inward.MiddleMM))
		if exact.Abs(center.Sub(l.at(share)).Dot(l.axis)) < float32(halfBand*(l.high-l.low)) {
			all = append(all, knuckle{center, inward.MiddleMM})
		}
	}
	// Rays that only graze a finger, or run on through a palm, find no middle.
	slices.SortStableFunc(all, func(a, b knuckle) int { return cmp.Compare(a.radius, b.radius) })
	for _, k := range all[len(all)/8 : len(all)*2/3] {
		crowds := func(other knuckle) bool {
			return other.center.Sub(k.center).Len() < float32(0.75*(k.radius+other.radius))
		}
		if len(knuckles) < most && !slices.ContainsFunc(knuckles, crowds) {
			knuckles = append(knuckles, k)
		}
	}
	return knuckles
}

// joinKnuckle adds a bone to the nearest of some others that can be reached within the flesh.
func (f *fitter) joinKnuckle(k knuckle, others []knuckle, limit float32) {
	slices.SortStableFunc(others, func(a, b knuckle) int {
		return cmp.Compare(a.center.Sub(k.center).Len(), b.center.Sub(k.center).Len())
	})
	for _, other := range others {
		way := other.center.Sub(k.center)
		if f.toSkin(k.center, way.UnitOr(vec.Vec3{Y: 1}), limit) > way.Len() {
			radius := float32(0.38 * min(k.radius, other.radius))
			f.add(f.confine(newRod(other.center, k.center, radius, float32(1.3*radius), float32(1.3*radius)), limit))
			return
		}
	}
}
