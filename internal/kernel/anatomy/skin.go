package anatomy

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// skin knows the way into the body from each vertex.
type skin struct {
	mesh     *mesh.Mesh
	vertices []Inward
}

// Inward leads from a point of the skin to the middle of the flesh under it.
type Inward struct {
	Direction vec.Vec3
	MiddleMM  float32
}

// deepestMM is deeper than wounds go.
const deepestMM = 300

func (f *fitter) measureSkin() *skin {
	m := f.mesh
	positions, indices := m.RestPositions(), m.Geometry().Indices
	// The model's own normals play no part: exporters change their last bits, and so would change digests.
	inwardAt := func(at int) vec.Vec3 {
		corners := indices[at/3*3:][:3]
		own := positions[corners[at%3]]
		toNext, toLast := positions[corners[(at+1)%3]].Sub(own), positions[corners[(at+2)%3]].Sub(own)
		// Its length is the sine of the corner's angle, so that slivers count for little.
		return toLast.UnitOr(vec.Vec3{}).Cross(toNext.UnitOr(vec.Vec3{}))
	}
	// Vertices in one place go in together, also across a crease.
	sums := make(map[vec.Vec3]vec.Vec3, len(positions))
	for at, vertex := range indices {
		sums[positions[vertex]] = sums[positions[vertex]].Add(inwardAt(at))
	}
	s := &skin{m, make([]Inward, len(positions))}
	for at, vertex := range indices {
		kind := m.TriangleKind(at / 3)
		if !kind.Woundable() || s.vertices[vertex].MiddleMM > 0 {
			continue
		}
		// The ray starts past the lining of a garment.
		start := float32(0.2)
		if kind != mesh.Flesh {
			start = 8
		}
		direction := sums[positions[vertex]].UnitOr(inwardAt(at).UnitOr(vec.Vec3{Z: -1}))
		through := f.toSkin(positions[vertex].Scale(mmPerMetre).Add(direction.Scale(start)), direction, 2*deepestMM)
		if through == 0 {
			through = 2 * deepestMM
		}
		s.vertices[vertex] = Inward{direction, float32(0.5 * (through + start))}
	}
	return s
}

// Inward returns the way in from a point on a triangle, or just beside it. On a slab there is one way.
func (a *Anatomy) Inward(triangle int, point vec.Vec3) Inward {
	if a.skin == nil {
		return Inward{vec.Vec3{Z: -1}, a.slabMM}
	}
	m := a.skin.mesh
	corners, positions := a.indices[3*triangle:][:3], m.RestPositions()
	first := positions[corners[0]]
	toSecond, toThird, toPoint := positions[corners[1]].Sub(first), positions[corners[2]].Sub(first), point.Sub(first)
	normal := toSecond.Cross(toThird)
	perArea := 1 / normal.Dot(normal)
	second := exact.Saturate(float32(toPoint.Cross(toThird).Dot(normal) * perArea))
	third := exact.Clamp(float32(toSecond.Cross(toPoint).Dot(normal)*perArea), 0, 1-second)

	var sum Inward
	for i, share := range [...]float32{1 - second - third, second, third} {
		own := &a.skin.vertices[corners[i]]
		sum.Direction, sum.MiddleMM = sum.Direction.Add(own.Direction.Scale(share)), sum.MiddleMM+float32(share*own.MiddleMM)
	}
	sum.Direction = sum.Direction.UnitOr(vec.Vec3{Z: -1})
	return sum
}
