package mesh

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// Skin lets package blood creep over the points that a filter keeps, in a pose
// that may change. Other packages have no use for it.
func (a internalAtlas) Skin(pose *Pose, keep Filter) terrain.Skin {
	return &posedSkin{atlas: a.Atlas, pose: pose, keep: keep}
}

type posedSkin struct {
	atlas *Atlas
	pose  *Pose
	keep  Filter
	// near lists the triangles round a line, and listed has a bit set for each of them.
	near   []int32
	listed []uint64
}

var middleWeights = [3]float32{1.0 / 3, 1.0 / 3, 1.0 / 3}

func (s *posedSkin) Triangles() int                   { return s.atlas.mesh.TriangleCount() }
func (s *posedSkin) Normal(at terrain.Place) vec.Vec3 { return s.atlas.surface.Normals[at.Triangle] }
func (s *posedSkin) Present(at terrain.Place) bool    { return s.keep(at.Triangle, middleWeights) }

func (s *posedSkin) PlaceOf(texel int) terrain.Place {
	point, _ := s.atlas.Locate(texel)
	triangle := s.atlas.Triangle(texel)
	corners := s.atlas.surface.Corners(triangle)
	return terrain.Place{Triangle: triangle, Point: blend(corners, nearestWeights(corners, point))}
}

// slopes returns a triangle's first corner, and how fast the shares of the other two rise over it.
func (s *posedSkin) slopes(triangle int) (corner, ofSecond, ofThird vec.Vec3) {
	joined := s.atlas.surface
	corners, normal := joined.Corners(triangle), joined.Normals[triangle]
	perArea := exact.FiniteOr(0.5/joined.Areas[triangle], 0)
	return corners[0], corners[2].Sub(corners[0]).Cross(normal).Scale(perArea), normal.Cross(corners[1].Sub(corners[0])).Scale(perArea)
}

func (s *posedSkin) TexelAt(at terrain.Place) int {
	corner, ofSecond, ofThird := s.slopes(at.Triangle)
	offset, size := at.Point.Sub(corner), s.atlas.size
	uv := s.atlas.UV(Hit{Triangle: at.Triangle, Weights: [3]float32{1: offset.Dot(ofSecond), 2: offset.Dot(ofThird)}}).Scale(float32(size))
	return min(int(uv.Y), size-1)*size + min(int(uv.X), size-1)
}

// vertex skins one point, which is cheaper than blending its transforms.
func (s *posedSkin) vertex(vertex uint32) (posed vec.Vec3) {
	m := s.atlas.mesh
	position, influence := m.geometry.Positions[vertex], &m.geometry.Influences[vertex]
	for i := range m.geometry.Morphs {
		morph := &m.geometry.Morphs[i]
		if at := int(vertex) - morph.FirstVertex; at >= 0 && at < len(morph.Offsets) {
			position = position.Add(morph.Offsets[at].Scale(m.morphWeightIn(*s.pose, i)))
		}
	}
	for i, weight := range influence.Weights {
		if weight != 0 {
			bind := &m.geometry.Binds[influence.Binds[i]]
			posed = posed.Add(s.pose.Joints[bind.Joint].Point(bind.InverseBind.Point(position)).Scale(weight))
		}
	}
	return posed
}

// frame returns a posed triangle: its normal in Z, its first corner, and the edges from there.
func (s *posedSkin) frame(triangle int) vec.Affine {
	m := s.atlas.mesh
	vertices := m.vertices(triangle)
	first := s.vertex(vertices[0])
	frame := vec.Affine{X: s.vertex(vertices[1]).Sub(first), Y: s.vertex(vertices[2]).Sub(first), Origin: first}
	frame.Z = frame.X.Cross(frame.Y).UnitOr(vec.Vec3{Y: 1})
	if m.mirrored(*s.pose, int(m.vertexJoints[vertices[0]])) {
		frame.Z = frame.Z.Neg()
	}
	return frame
}

func (s *posedSkin) Pose(at terrain.Place) terrain.Posed {
	corner, ofSecond, ofThird := s.slopes(at.Triangle)
	frame, offset := s.frame(at.Triangle), at.Point.Sub(corner)
	uphill := ofSecond.Scale(frame.X.Y).Add(ofThird.Scale(frame.Y.Y)).UnitOr(vec.Vec3{})
	return terrain.Posed{
		Point:    frame.Point(vec.Vec3{X: offset.Dot(ofSecond), Y: offset.Dot(ofThird)}),
		Normal:   frame.Z,
		Downhill: uphill.Scale(-vec.Vec2{X: frame.Z.X, Y: frame.Z.Z}.Len()),
	}
}

func (s *posedSkin) Turn(at terrain.Place, direction vec.Vec3) vec.Vec3 {
	_, ofSecond, ofThird := s.slopes(at.Triangle)
	frame := s.frame(at.Triangle)
	return frame.Direction(vec.Vec3{X: direction.Dot(ofSecond), Y: direction.Dot(ofThird), Z: direction.Dot(s.Normal(at))}).UnitOr(frame.Z)
}

func (s *posedSkin) Cast(from, step vec.Vec3) (terrain.Place, bool) {
	picker := Picker{mesh: s.atlas.mesh, pose: *s.pose}
	hit, ok := picker.PickWhere(vec.Ray{Origin: from, Direction: step}, s.keep)
	return terrain.Place{Triangle: hit.Triangle, Point: hit.RestPoint}, ok && hit.Distance <= step.Len()
}

func (s *posedSkin) Over(at terrain.Place) (terrain.Place, bool) {
	const widestGap, narrowestGap, alike = 0.025, 0.0002, 0.3
	joined, normal := s.atlas.surface, s.Normal(at)
	if joined.Shells == nil {
		return at, false
	}
	picker := Picker{mesh: s.atlas.mesh}
	inwards := vec.Ray{Origin: at.Point.Add(normal.Scale(widestGap)), Direction: normal.Neg()}
	hit, ok := picker.PickWhere(inwards, func(triangle int, weights [3]float32) bool {
		return joined.Normals[triangle].Dot(normal) > alike && s.keep(triangle, weights)
	})
	covered := ok && hit.Distance < widestGap-narrowestGap && joined.Shells[hit.Triangle] != joined.Shells[at.Triangle]
	return terrain.Place{Triangle: hit.Triangle, Point: hit.RestPoint}, covered
}

func (s *posedSkin) Beside(at terrain.Place, point vec.Vec3, reach float32) (nearest terrain.Place, found bool) {
	joined := s.atlas.surface
	if joined.Shells == nil {
		return at, false
	}
	shape, boxes := s.atlas.mesh.restTree()
	spot := tree.Around(point)
	shape.Search(func(node int) float64 {
		if gap := boxes[node].Gap(spot); gap <= reach {
			return float64(gap)
		}
		return math.Inf(1)
	}, func(triangle int) float64 {
		if joined.Shells[triangle] == joined.Shells[at.Triangle] || joined.Areas[triangle] == 0 {
			return float64(reach)
		}
		corners := joined.Corners(triangle)
		weights := nearestWeights(corners, point)
		on := blend(corners, weights)
		if distance := on.Sub(point).Len(); distance < reach && s.keep(triangle, weights) {
			nearest, found, reach = terrain.Place{Triangle: triangle, Point: on}, true, distance
		}
		return float64(reach)
	})
	return nearest, found
}
