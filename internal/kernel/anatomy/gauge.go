package anatomy

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// gauge measures a mesh from the inside, with rays.
type gauge struct {
	mesh      *mesh.Mesh
	picker    *mesh.Picker
	crossings []crossing
}

type crossing struct {
	distance       float32
	leaving, flesh bool
}

// toSkin returns how far a ray runs until it has left all the shells of flesh that
// overlap where it starts. Where there is no flesh, clothes stand for it. It
// returns 0 if nothing lies within a limit.
func (g *gauge) toSkin(from, direction vec.Vec3, limit float32) float32 {
	g.cross(from, direction, limit)
	var distance float32
	shells, most := 0, 0
	for _, c := range g.crossings {
		switch {
		case !c.flesh:
		case !c.leaving:
			shells--
		default:
			shells++
		}
		if shells > most {
			distance, most = c.distance, shells
		}
	}
	if most > 0 || len(g.crossings) == 0 {
		return distance
	}
	first := slices.IndexFunc(g.crossings, func(c crossing) bool { return c.leaving })
	return g.crossings[max(first, 0)].distance
}

// cross lists all the woundable surfaces on a ray, the nearest first.
func (g *gauge) cross(from, direction vec.Vec3, limit float32) {
	positions, indices := g.mesh.RestPositions(), g.mesh.Geometry().Indices
	g.crossings = g.crossings[:0]
	g.picker.PickWhere(vec.Ray{Origin: from.Div(mmPerMetre), Direction: direction}, func(triangle int, weights [3]float32) bool {
		kind, first := g.mesh.TriangleKind(triangle), positions[indices[3*triangle]]
		second, third := positions[indices[3*triangle+1]].Sub(first), positions[indices[3*triangle+2]].Sub(first)
		point := first.Add(second.Scale(weights[1])).Add(third.Scale(weights[2]))
		distance := point.Scale(mmPerMetre).Sub(from).Dot(direction)
		if kind.Woundable() && distance <= limit {
			g.crossings = append(g.crossings, crossing{distance, second.Cross(third).Dot(direction) > 0, kind == mesh.Flesh})
		}
		return distance > limit // which ends the search there
	})
	slices.SortStableFunc(g.crossings, func(a, b crossing) int { return cmp.Compare(a.distance, b.distance) })
	// A ray through an edge meets the triangles on both sides.
	g.crossings = slices.CompactFunc(g.crossings, func(a, b crossing) bool {
		return exact.Abs(a.distance-b.distance) < 0.01 && a.leaving == b.leaving && a.flesh == b.flesh
	})
}

// section is the outline of a limb in a plane across it.
type section struct {
	center vec.Vec3
	// clear is the distance from the centre to the nearest skin, or 0 if the outline is open.
	clear float32
	// wide is the way in which it is widest, and halfWidth how wide.
	wide      vec.Vec3
	halfWidth float32
}

// section measures round a point, which it first moves to the middle.
func (g *gauge) section(point, axis vec.Vec3, limit float32) section {
	u, v := axis.Frame()
	for _, way := range [...]vec.Vec3{u, v, u} {
		ahead, behind := g.toSkin(point, way, limit), g.toSkin(point, way.Neg(), limit)
		if ahead > 0 && behind > 0 {
			point = point.Add(way.Scale(float32(0.5 * (ahead - behind))))
		}
	}
	return g.around(point, axis, limit)
}

// around measures round a point as it lies. Rays that run on into the body don't count.
func (g *gauge) around(point, axis vec.Vec3, limit float32) section {
	const spokes, mostOpen = 6, 2
	s, open := section{center: point, clear: limit}, 0
	u, v := axis.Frame()
	for spoke := range spokes {
		sin, cos := exact.SinCosDegrees(float32(spoke * 180 / spokes))
		way := u.Scale(cos).Add(v.Scale(sin))
		ahead, behind := g.toSkin(point, way, limit), g.toSkin(point, way.Neg(), limit)
		s.clear = min(s.clear, cmp.Or(ahead, limit), cmp.Or(behind, limit))
		if ahead == 0 || behind == 0 {
			open++
		} else if half := float32(0.5 * (ahead + behind)); half > s.halfWidth {
			s.wide, s.halfWidth = way, half
		}
	}
	if open > mostOpen {
		s.clear = 0
	}
	return s
}

// confine notes how thick a rod can be and stay under the skin.
func (g *gauge) confine(r rod, limit float32) rod {
	const filled = 0.88
	for i, share := range [...]float32{0.5, 0, 1} {
		free := g.around(r.at(share), r.axis, limit).clear
		if free > 0 {
			r.room[i] = float32(filled * free)
		}
	}
	return r
}
