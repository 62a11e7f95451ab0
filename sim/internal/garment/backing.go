package garment

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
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

// areas are those of a shell or a part.
type areas struct{ whole, lined float32 }

func (a areas) plus(b areas) areas { return areas{a.whole + b.whole, a.lined + b.lined} }

func (a areas) linedShare() float32 { return a.lined / a.whole }

// hollow reports whether a triangle, if it is a garment, tears to a real hole.
func (f *fit) hollow(triangle int) bool {
	return !f.lined[f.parts[triangle]]()[triangle-f.part(triangle).FirstTriangle]
}

// findLined says of each triangle of a part whether any of it stands for a limb. A hole
// there would show the background.
func (f *fit) findLined(part *mesh.Part) []bool {
	var all areas
	lined, shells := make([]bool, part.Triangles), map[int32]areas{}
	for i := range lined {
		triangle := part.FirstTriangle + i
		for _, weights := range [...][3]float32{{0.9, 0.05, 0.05}, {0.05, 0.9, 0.05}, {0.05, 0.05, 0.9}} {
			lined[i] = lined[i] || f.standsForLimb(f.mesh.HitAt(triangle, weights, mesh.Pose{}))
		}
		own := areas{whole: float32(f.restFacing(triangle).Len() / 2)}
		if lined[i] {
			own.lined = own.whole
		}
		all, shells[f.shells[triangle]] = all.plus(own), shells[f.shells[triangle]].plus(own)
	}
	// The odd fold of a collar or a crest passes for a limb, but never most of one as large as a glove.
	const few, most = 0.1, 0.6
	glove := float32(0.004 * float32(f.size*f.size))
	for i := range lined {
		shell := shells[f.shells[part.FirstTriangle+i]]
		lined[i] = lined[i] && (shell.linedShare() > most && shell.whole > glove || min(shell.linedShare(), all.linedShare()) > few)
	}
	return lined
}

// standsForLimb looks inwards from a point of the rest pose. A shirt finds the body, a
// helmet its own inner wall and a cape nothing, but a trouser leg finds its far side.
func (f *fit) standsForLimb(at mesh.Hit) bool {
	const slant = 0.6
	inward := at.Normal.Neg()
	straight, fromOutside, ok := f.cast(at.Point, inward)
	switch {
	case ok && fromOutside && straight.Distance < float32(loosest*f.size) && straight.Normal.Dot(at.Normal) > 0.6:
		return false
	case ok && !fromOutside && f.isSheet(at.Point.Lerp(straight.Point, 0.5), straight):
		return false
	}
	// So does a skirt, which finds a leg on either side when it looks aslant.
	farSides := 0
	if ok && !fromOutside {
		farSides++
	}
	across, along := inward.Frame()
	for _, axis := range [...]vec.Vec3{across, along} {
		legs := 0
		for _, aside := range [...]float32{-slant, slant} {
			_, fromOutside, ok = f.cast(at.Point, inward.Add(axis.Scale(aside)).UnitOr(inward))
			if fromOutside {
				legs++
			} else if ok {
				farSides++
			}
		}
		if legs == 2 {
			return false
		}
	}
	return farSides >= 2
}

// isSheet tells a plate or a button, also seen edge on, from a finger. It takes a
// chord through it, by its middle and the wall where it ends.
func (f *fit) isSheet(middle vec.Vec3, wall mesh.Hit) bool {
	const leastBreadth = 4 // in thicknesses
	if wall.Distance < float32(thinnestLimb*f.size) {
		return true
	}
	across, along := wall.Normal.Frame()
	spans := [3]float32{wall.Distance, f.span(middle, across), f.span(middle, along)}
	slices.Sort(spans[:])
	thin := spans[0] < float32(thickestSheet*f.size)
	return spans[0] < float32(thinnestLimb*f.size) || thin && spans[1] > float32(leastBreadth*spans[0])
}

// span returns the length of the chord through a point.
func (f *fit) span(through, axis vec.Vec3) float32 {
	forth, _, endsForth := f.cast(through, axis)
	back, _, endsBack := f.cast(through, axis.Neg())
	if !endsForth || !endsBack {
		return f.size
	}
	return forth.Distance + back.Distance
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
