package mesh

import (
	"fmt"
	"slices"
	"sync"

	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

const mmPerMetre = 1000

// Mesh is a checked [Geometry] with all that follows from it. The slices that
// its methods return are shared: never write to them.
type Mesh struct {
	geometry Geometry
	*rest

	// What is costly is worked out when first needed.
	fullSize       func() *Mesh
	surfaceOfParts func() *surface.Surface
	capsules       func() []jointCapsule
	body           func() *body
	footing        func() footing
	atlases        weakCache[atlasKey, Atlas]
	variants       weakCache[string, Mesh] // by kinds or landmarks

	woundableCapsules func() []jointCapsule
	memo              memo.Slot
}

// rest is a mesh in its rest pose. Meshes that differ only in kinds share it.
type rest struct {
	restJoints    []vec.Affine
	restPositions []vec.Vec3
	restNormals   []vec.Vec3
	bounds        tree.Box
	// vertexJoints holds the joint with the most weight on each vertex.
	vertexJoints []uint16
	// grown is true if the rest pose shows what the joints scale away.
	grown bool

	restTree   func() (*tree.Tree, []tree.Box)
	skinBounds func() *skinBounds
	surface    func() *surface.Surface
}

// New checks a geometry against its own rules and the package's limits. The
// mesh keeps the geometry's slices, which must not change afterwards.
//
// Missing normals are derived from the triangles. A geometry without
// influences gets a further joint, "root", that carries all of it.
func New(geometry Geometry) (*Mesh, error) {
	if err := geometry.validate(); err != nil {
		return nil, err
	}
	if len(geometry.Influences) == 0 {
		geometry.bindToNewRoot()
	}
	if len(geometry.Parts) == 0 {
		geometry.Parts = []Part{{Triangles: len(geometry.Indices) / 3}}
	}
	m := &Mesh{geometry: geometry, rest: &rest{
		restPositions: make([]vec.Vec3, len(geometry.Positions)),
		restNormals:   make([]vec.Vec3, len(geometry.Positions)),
		vertexJoints:  make([]uint16, len(geometry.Positions)),
		bounds:        tree.Empty(),
	}}
	pose := m.RestPose()
	m.restJoints = pose.Joints
	m.Deform(pose, m.restPositions, m.restNormals)
	for vertex, position := range m.restPositions {
		if !withinLimit(position) {
			return nil, fmt.Errorf("vertex %d lies more than %g m from the origin in the rest pose", vertex, MaxCoordinate)
		}
		m.vertexJoints[vertex] = uint16(m.chiefJoint([3]uint32{uint32(vertex)}, [3]float32{1}))
	}
	for _, vertex := range geometry.Indices {
		m.bounds.Include(tree.Around(m.restPositions[vertex]))
	}
	m.restTree = sync.OnceValues(m.growTree)
	m.skinBounds = sync.OnceValue(m.measureSkinBounds)
	m.surface = sync.OnceValue(func() *surface.Surface { return surface.New(m.restPositions, geometry.Indices) })
	return m.deferWork(), nil
}

// deferWork sets up what depends on the kinds.
func (m *Mesh) deferWork() *Mesh {
	m.fullSize = sync.OnceValue(m.growToFullSize)
	m.surfaceOfParts = sync.OnceValue(m.joinParts)
	m.capsules = sync.OnceValue(func() []jointCapsule { return m.fitCapsules(everyTriangle) })
	m.woundableCapsules = sync.OnceValue(func() []jointCapsule { return m.fitCapsules(m.woundable) })
	m.body = sync.OnceValue(m.fitBody)
	m.footing = sync.OnceValue(m.findFooting)
	return m
}

func (g *Geometry) bindToNewRoot() {
	g.Binds = []Bind{{Joint: len(g.Joints), InverseBind: vec.Identity()}}
	g.Joints = append(slices.Clip(g.Joints),
		Joint{Name: "root", Parent: -1, Rotation: vec.Quat{W: 1}, Scale: vec.Vec3{X: 1, Y: 1, Z: 1}})
	g.Influences = slices.Repeat([]Influence{{Weights: [4]float32{1}}}, len(g.Positions))
}

// Geometry returns the mesh's data. It has at least one joint and one part,
// and an influence for every position.
func (m *Mesh) Geometry() Geometry { return m.geometry }

// TriangleCount returns the number of triangles.
func (m *Mesh) TriangleCount() int { return len(m.geometry.Indices) / 3 }

// Bounds returns the corners of the box round the triangles in the rest pose.
func (m *Mesh) Bounds() (low, high vec.Vec3) { return m.bounds.Low, m.bounds.High }

// RestPositions returns each vertex in the rest pose, in world space. True
// sizes are measured there.
func (m *Mesh) RestPositions() []vec.Vec3 { return m.restPositions }

// RestNormals returns each vertex's unit normal in the rest pose.
func (m *Mesh) RestNormals() []vec.Vec3 { return m.restNormals }

// TriangleJoint returns the joint with the most weight on a triangle.
func (m *Mesh) TriangleJoint(triangle int) int {
	return m.chiefJoint(m.vertices(triangle), [3]float32{1, 1, 1})
}

func (m *Mesh) vertices(triangle int) [3]uint32 { return [3]uint32(m.geometry.Indices[3*triangle:]) }

func (m *Mesh) corners(triangle int, positions []vec.Vec3) [3]vec.Vec3 {
	v := m.vertices(triangle)
	return [3]vec.Vec3{positions[v[0]], positions[v[1]], positions[v[2]]}
}

// chiefJoint returns the joint with the most weight on a blend of three
// vertices, and of equals the first.
func (m *Mesh) chiefJoint(vertices [3]uint32, shares [3]float32) int {
	var (
		joints  [12]int
		weights [12]float32
		count   int
	)
	for corner, vertex := range vertices {
		influence := &m.geometry.Influences[vertex]
		for i, weight := range influence.Weights {
			if weight == 0 || shares[corner] == 0 {
				continue
			}
			joint := m.geometry.Binds[influence.Binds[i]].Joint
			slot := slices.Index(joints[:count], joint)
			if slot < 0 {
				slot, joints[count] = count, joint
				count++
			}
			weights[slot] += float32(weight * shares[corner])
		}
	}
	chief := 0
	for i := range count {
		if weights[i] > weights[chief] || weights[i] == weights[chief] && joints[i] < joints[chief] {
			chief = i
		}
	}
	return joints[chief]
}
