package mesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/unwrap"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// AtlasVersion is the default layout of the wound atlas, in which all is flesh.
	AtlasVersion = 1
	// PartsAtlasVersion is the first version in which parts have kinds. Only
	// woundable parts have texels, and wounds cross gaps and overlapping shells.
	PartsAtlasVersion = 2
	// MaxAtlasSize is the longest edge of an atlas, in texels.
	MaxAtlasSize = 4096
)

// Atlas gives every part of a mesh's surface texels of its own, all of about
// the same true size. It has nothing to do with the model's own UVs.
//
// Texel (x, y) has the index y·Size + x. Round each chart lies a gutter of two
// texels that continues its surface: paint and shade them like any other, and
// filtering shows no seams.
type Atlas struct {
	mesh    *Mesh
	surface *surface.Surface
	layout  *unwrap.Layout
	size    int

	// These hold one entry per texel.
	triangles []int32
	areasMM2  []float32
	joints    []uint16

	surfaceTexels int
	// runs holds each triangle's texels, in storage order.
	runs lists.Lists[texelRun]
	// planes has an entry for each triangle.
	planes []texelPlane
	memo   memo.Slot
}

type atlasKey struct{ size, version int }

// Atlas returns the mesh's wound atlas with a given edge in texels. The first
// call makes it, and later ones share it. Each version keeps its layout for
// good, and sizes from 1024 up have the same UVs.
func (m *Mesh) Atlas(size, version int) (*Atlas, error) {
	switch {
	case version != AtlasVersion && version != PartsAtlasVersion:
		return nil, fmt.Errorf("there is no atlas version %d; the newest is %d", version, PartsAtlasVersion)
	case size < 1 || size > MaxAtlasSize:
		return nil, fmt.Errorf("an atlas has 1 to %d texels along its edge, not %d", MaxAtlasSize, size)
	case version == PartsAtlasVersion && !slices.ContainsFunc(m.Parts(), func(part Part) bool { return part.Kind.Woundable() }):
		return nil, errors.New("no part of the mesh is flesh, cloth or armor, so there is nothing to wound")
	}
	joined := m.surface
	if version == PartsAtlasVersion {
		m = m.fullSize()
		joined = m.surfaceOfParts
	}
	if joined().Area < 1e-18 {
		return nil, errors.New("the mesh's triangles have no area to wound")
	}
	return m.atlases.get(atlasKey{size, version}, func() *Atlas {
		a := &Atlas{mesh: m, surface: joined(), layout: unwrap.New(joined().Apart(), size), size: size}
		a.findPlanes()
		a.assignTexels()
		return a
	}), nil
}

// joinParts shrinks the triangles that can't be wounded to points, which take no room.
func (m *Mesh) joinParts() *surface.Surface {
	indices, labels := slices.Clone(m.geometry.Indices), make([]surface.Label, m.TriangleCount())
	for number, part := range m.Parts() {
		for triangle := part.FirstTriangle; triangle < part.FirstTriangle+part.Triangles; triangle++ {
			labels[triangle] = surface.Label{Part: int32(number), Layer: uint8(part.Kind)}
			if !part.Kind.Woundable() {
				indices[3*triangle+1], indices[3*triangle+2] = indices[3*triangle], indices[3*triangle]
			}
		}
	}
	return surface.NewOfParts(m.restPositions, indices, labels)
}

// AtlasSizeFor returns about the least edge, in steps of 256, at which an atlas's
// texels are no wider than a given length. It takes far less time than an atlas.
func (m internalMesh) AtlasSizeFor(texelMM float32, version int) int {
	// Charts fill about this share of an atlas.
	const fill, step = 0.55, 256
	area := m.surface().Area
	if version >= PartsAtlasVersion {
		area = m.fullSize().surfaceOfParts().Area
	}
	edgeMM := float32(exact.Sqrt(float32(area/fill)) * mmPerMetre)
	return step * (int(exact.Clamp(edgeMM/texelMM, 0, MaxAtlasSize-1))/step + 1)
}

// Mesh returns the mesh that the atlas covers. From version 2 on that is [internalMesh.AtFullSize].
func (a *Atlas) Mesh() *Mesh { return a.mesh }

// Version returns the version that the atlas was made in.
func (a *Atlas) Version() int {
	if a.surface.Shells != nil {
		return PartsAtlasVersion
	}
	return AtlasVersion
}

// Size returns the atlas's edge in texels.
func (a *Atlas) Size() int { return a.size }

// MMPerTexel returns the mean width of a texel on the surface.
func (a *Atlas) MMPerTexel() float32 {
	return float32(float64(a.layout.MetresPerUV*mmPerMetre) / float64(a.size))
}

// SurfaceMM2 returns the true area of the woundable surface, in the rest pose.
func (a *Atlas) SurfaceMM2() float64 { return float64(a.surface.Area * (mmPerMetre * mmPerMetre)) }

// SurfaceTexels returns how many texels lie on the surface, wholly or in part.
func (a *Atlas) SurfaceTexels() int { return a.surfaceTexels }

// Bytes returns about how much memory the atlas takes.
func (a *Atlas) Bytes() int {
	const perTexel, perRun, perTriangle = 10, 6, 120
	return perTexel*len(a.triangles) + perRun*a.runs.Len() + perTriangle*a.mesh.TriangleCount()
}

// CornerUVs returns three coordinates for each triangle, in the order of the
// mesh's indices. No chart is mirrored: seen from outside, v runs downwards when
// u runs to the right. The slice is shared: never write to it.
func (a *Atlas) CornerUVs() []vec.Vec2 { return a.layout.UVs }

// UV returns where a hit lies in the atlas.
func (a *Atlas) UV(hit Hit) vec.Vec2 {
	uvs := a.layout.UVs[3*hit.Triangle:][:3]
	uv := uvs[0].Add(uvs[1].Sub(uvs[0]).Scale(hit.Weights[1])).Add(uvs[2].Sub(uvs[0]).Scale(hit.Weights[2]))
	return vec.Vec2{X: exact.Saturate(uv.X), Y: exact.Saturate(uv.Y)}
}

// Joined reports whether a wound would run from one hit to another nearby: they
// lie on one shell, or on two that meet between them. Version 1 does not know, and says true.
func (a internalAtlas) Joined(from, to Hit) bool {
	s := a.surface
	if s.Shells == nil || s.Shells[from.Triangle] == s.Shells[to.Triangle] {
		return true
	}
	u := unfolders.Take()
	defer unfolders.Return(u)
	apart := blend(s.Corners(from.Triangle), from.Weights).Sub(blend(s.Corners(to.Triangle), to.Weights)).Len()
	u.reset(s, float32(2*apart)+widestSeamOffset, a.MMPerTexel()/mmPerMetre)
	u.addHit(from)
	u.spread()
	return u.latest[to.Triangle] > 0
}

var unfolders spare.Stock[unfolder]

// Triangle returns the triangle that covers most of a texel, the one that a
// gutter texel continues, or −1 for an unused texel.
func (a *Atlas) Triangle(texel int) int { return int(a.triangles[texel]) }

// AreaMM2 returns the true area of the surface within a texel. It is 0 for a
// gutter or an unused texel.
func (a *Atlas) AreaMM2(texel int) float32 { return a.areasMM2[texel] }

// Joint returns the joint with the most weight on a texel, or 0 for an unused one.
func (a *Atlas) Joint(texel int) int { return int(a.joints[texel]) }

// Locate returns where a texel's centre lies in the rest pose, and its
// triangle's unit normal there. Both are zero for an unused texel.
func (a *Atlas) Locate(texel int) (restPoint, restNormal vec.Vec3) {
	triangle := a.Triangle(texel)
	if triangle < 0 {
		return vec.Vec3{}, vec.Vec3{}
	}
	plane := a.planeOf(triangle)
	return plane.corner.Add(plane.toTexel(texel%a.size, texel/a.size)), a.surface.Normals[triangle]
}

// texelPlane is the grid of texels in the plane of one triangle.
type texelPlane struct {
	// corner is the triangle's first, and cornerAt its place among the texels' centres.
	corner     vec.Vec3
	cornerAt   vec.Vec2
	perX, perY vec.Vec3
}

func (a *Atlas) findPlanes() {
	size := float32(a.size)
	a.planes = make([]texelPlane, len(a.surface.Areas))
	for triangle, area := range a.surface.Areas {
		if area == 0 {
			continue // it is on no chart
		}
		perU, perV := a.layout.Slopes(triangle, a.surface.Normals[triangle])
		a.planes[triangle] = texelPlane{
			corner:   a.surface.Positions[a.surface.Indices[3*triangle]],
			cornerAt: a.layout.UVs[3*triangle].Scale(size).Sub(vec.Vec2{X: 0.5, Y: 0.5}),
			perX:     perU.Div(size), perY: perV.Div(size),
		}
	}
}

func (a *Atlas) planeOf(triangle int) *texelPlane { return &a.planes[triangle] }

// toTexel returns the step from the corner to a texel's centre.
func (p *texelPlane) toTexel(x, y int) vec.Vec3 {
	return p.perX.Scale(float32(x) - p.cornerAt.X).Add(p.perY.Scale(float32(y) - p.cornerAt.Y))
}
