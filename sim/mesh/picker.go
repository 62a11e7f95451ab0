package mesh

import (
	"math"

	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostCrossings is how many layers of skin, clothes and armour a shot is followed through.
const mostCrossings = 32

// Picker finds where rays strike a posed mesh, from either side. It is
// watertight: no ray slips between triangles that share an edge or a vertex,
// and no triangle is too small.
//
// It skins only the triangles that a ray comes near, so a new pose costs next
// to nothing, and a picker holds no more than its pose.
type Picker struct {
	mesh *Mesh
	pose Pose // empty at rest
}

// Filter says whether a point of the surface counts. The weights are those of a [Hit].
type Filter func(triangle int, weights [3]float32) bool

// NewPicker returns a picker for a mesh in its rest pose.
func NewPicker(m *Mesh) *Picker { return &Picker{mesh: m} }

// SetPose copies a pose.
func (p *Picker) SetPose(pose Pose) {
	p.pose.Joints = append(p.pose.Joints[:0], pose.Joints...)
	p.pose.MorphWeights = append(p.pose.MorphWeights[:0], pose.MorphWeights...)
}

// Pick returns the first point of the surface on a ray. Of triangles at the same
// distance it takes one that faces the ray, and then the first listed.
func (p *Picker) Pick(ray vec.Ray) (Hit, bool) { return p.PickWhere(ray, nil) }

// PickWhere is [Picker.Pick] on the points that a filter keeps. Nil keeps all.
func (p *Picker) PickWhere(ray vec.Ray, keep Filter) (Hit, bool) {
	s, ok := newShot(ray)
	if !ok {
		return Hit{}, false
	}
	return p.hit(p.search(&s, -1, keep), s.heading.Neg())
}

// Exit returns where a ray that struck at entry comes out again, past all that
// overlaps there, such as a body within its armour. It reports false for a
// surface with no far side.
func (p *Picker) Exit(ray vec.Ray, entry Hit) (Hit, bool) { return p.ExitWhere(ray, entry, nil) }

// ExitWhere is [Picker.Exit] on the points that a filter keeps. Nil keeps all.
func (p *Picker) ExitWhere(ray vec.Ray, entry Hit, keep Filter) (Hit, bool) {
	s, ok := newShot(ray)
	if !ok {
		return Hit{}, false
	}
	exit, first := noCrossing, p.search(&s, math.Nextafter32(entry.Distance, -1), keep)
	last := first
	for depth, crossings := 1, 0; depth > 0 && last.triangle >= 0 && crossings < mostCrossings; crossings++ {
		last = p.search(&s, last.distance, keep)
		if last.front == first.front {
			depth++
		} else if last.triangle >= 0 {
			depth, exit = depth-1, last
		}
	}
	return p.hit(exit, s.heading)
}

func (p *Picker) hit(c crossing, side vec.Vec3) (Hit, bool) {
	if c.triangle < 0 {
		return Hit{}, false
	}
	hit := p.mesh.hitAt(c.triangle, c.weights, c.corners)
	hit.Distance = c.distance
	hit.Normal = hit.Normal.UnitOr(side)
	if hit.Normal.Dot(side) < 0 {
		hit.Normal = hit.Normal.Neg()
	}
	return hit, true
}

// search returns the first crossing that is farther than a given distance.
func (p *Picker) search(s *shot, beyond float32, keep Filter) crossing {
	if len(p.pose.Joints) == 0 && len(p.pose.MorphWeights) == 0 {
		return p.mesh.searchAtRest(s, beyond, keep)
	}
	var skin skinner
	skin.start(p.mesh, p.pose)
	shape, _ := p.mesh.restTree()
	ray, first := tree.NewRay(s.ray), noCrossing
	shape.Search(func(node int) float64 {
		box, bounded := skin.box(node)
		if !bounded {
			return 0
		}
		return ray.Entry(&box, s.slack(box))
	}, func(triangle int) float64 {
		s.improve(&first, triangle, skin.corners(triangle), beyond, keep)
		return s.lengthsTo(first.distance)
	})
	return first
}

func (m *Mesh) searchAtRest(s *shot, beyond float32, keep Filter) crossing {
	shape, boxes := m.restTree()
	ray, slack := tree.NewRay(s.ray), s.slack(boxes[0])
	first := noCrossing
	shape.Search(func(node int) float64 { return ray.Entry(&boxes[node], slack) }, func(triangle int) float64 {
		s.improve(&first, triangle, m.corners(triangle, m.restPositions), beyond, keep)
		return s.lengthsTo(first.distance)
	})
	return first
}

func (m *Mesh) growTree() (*tree.Tree, []tree.Box) {
	boxOf := func(triangle int) tree.Box { return m.boxOf(triangle, m.restPositions) }
	shape := tree.New(m.TriangleCount(), boxOf)
	return shape, shape.Fit(boxOf)
}

func (m *Mesh) boxOf(triangle int, positions []vec.Vec3) tree.Box {
	v := m.geometry.Indices[3*triangle:][:3]
	return tree.AroundTriangle(&positions[v[0]], &positions[v[1]], &positions[v[2]])
}
