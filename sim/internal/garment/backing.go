package garment

import (
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// The values of [fit.backings].
const (
	unknown = iota
	hollow
	// lined is a garment that stands for a limb.
	lined
)

// These are shares of the mesh's size, which is about 2.4 m for a person.
const (
	// loosest is the widest gap between a garment and what it is worn over.
	loosest = 0.06
	// A wall thinner than thinnestLimb is a sheet, and one thicker than thickestSheet is not.
	thinnestLimb, thickestSheet = 0.004, 0.02
	// clearance keeps a ray off the surface that it starts from.
	clearance = 2e-5
)

// Hollow reports whether a triangle, if it is a garment, tears to a real hole. It
// doesn't if any of it stands for a limb, as the hole would show the background.
// The answer is worked out when first asked for, on any goroutine.
func (f *fit) Hollow(triangle int) bool {
	found := f.backings[triangle].Load()
	if found == unknown {
		found = hollow
		for _, weights := range [...][3]float32{{0.8, 0.1, 0.1}, {0.1, 0.8, 0.1}, {0.1, 0.1, 0.8}} {
			if f.standsForLimb(f.mesh.HitAt(triangle, weights, mesh.Pose{})) {
				found = lined
				break
			}
		}
		f.backings[triangle].Store(found)
	}
	return found == hollow
}

// standsForLimb looks inwards from a point of the rest pose. A shirt finds the body, a
// helmet its own inner wall and a cape nothing, but a trouser leg finds its far side.
func (f *fit) standsForLimb(at mesh.Hit) bool {
	const slant = 0.6
	inward := at.Normal.Neg()
	straight, fromOutside, ok := f.cast(at.Point, inward)
	switch {
	case ok && fromOutside && straight.Distance < float32(loosest*f.size):
		return false
	case ok && !fromOutside && f.isSheet(at.Point.Lerp(straight.Point, 0.5), straight):
		return false
	}
	// So does a skirt, which finds the legs when it looks aslant.
	var farSides, others int
	across, along := inward.Frame()
	for _, aside := range [...]vec.Vec3{{}, across, across.Neg(), along, along.Neg()} {
		if aside != (vec.Vec3{}) {
			_, fromOutside, ok = f.cast(at.Point, inward.Add(aside.Scale(slant)).UnitOr(inward))
		}
		if fromOutside {
			others++
		} else if ok {
			farSides++
		}
	}
	return farSides >= 3 && others < 2
}

// isSheet tells a plate from a finger by its breadth, given its middle and its far wall.
func (f *fit) isSheet(middle vec.Vec3, wall mesh.Hit) bool {
	const leastBreadth = 4 // in thicknesses
	if thin := wall.Distance < float32(thinnestLimb*f.size); thin || wall.Distance > float32(thickestSheet*f.size) {
		return thin
	}
	across, along := wall.Normal.Frame()
	for _, axis := range [...]vec.Vec3{across, along} {
		forth, _, _ := f.cast(middle, axis)
		back, _, _ := f.cast(middle, axis.Neg())
		if forth.Distance+back.Distance < float32(leastBreadth*wall.Distance) {
			return false
		}
	}
	return true
}

func (f *fit) cast(from, direction vec.Vec3) (hit mesh.Hit, fromOutside, ok bool) {
	ray := vec.Ray{Origin: from.Add(direction.Scale(float32(clearance * f.size))), Direction: direction}
	hit, ok = mesh.NewPicker(f.mesh).PickWhere(ray, func(triangle int, _ [3]float32) bool { return f.part(triangle).Kind.Woundable() })
	return hit, ok && f.facesOut(hit, mesh.Pose{}), ok
}

// facesOut reports whether a hit is on the outer side of its triangle.
func (f *fit) facesOut(hit mesh.Hit, pose mesh.Pose) bool {
	return f.mesh.HitAt(hit.Triangle, hit.Weights, pose).Normal.Dot(hit.Normal) > 0
}
