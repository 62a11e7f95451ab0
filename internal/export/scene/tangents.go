package scene

import (
	"cmp"

	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/vec"
)

// Turn takes the X and Y of a normal from one tangent space to another, where they become these two.
type Turn struct{ X, Y vec.Vec2 }

// TurnsToModel returns, for each triangle, the turn from an atlas's tangent space to that of a
// standard material: that of its normal texture's UVs, or else of the first set. Without UVs it is none.
func TurnsToModel(scene replay.Scene, atlas *mesh.Atlas) []Turn {
	b := newBody(scene)
	rest, turns := b.Mesh.RestPositions(), make([]Turn, b.Mesh.TriangleCount())
	firstSet := plainTexture(nil, model.WrapRepeat, model.WrapRepeat)
	for _, part := range b.Parts {
		texture := cmp.Or(b.Materials[part.Material].NormalTexture, firstSet)
		for triangle := part.FirstTriangle; triangle < part.FirstTriangle+part.Triangles; triangle++ {
			corners, uvs := b.corners(triangle), atlas.CornerUVs()[3*triangle:]
			normal := areaNormal([3]vec.Vec3{rest[corners[0]], rest[corners[1]], rest[corners[2]]}).UnitOr(vec.Vec3{})
			from, fromOK := squared(figure.TangentsOf(rest, corners, uvs[0], uvs[1], uvs[2]), normal)
			to, toOK := squared(b.tangents(texture, corners), normal)
			turns[triangle] = Turn{X: vec.Vec2{X: 1}, Y: vec.Vec2{Y: 1}}
			if fromOK && toOK {
				turns[triangle].X = vec.Vec2{X: from.Right.Dot(to.Right), Y: from.Right.Dot(to.Up)}
				turns[triangle].Y = vec.Vec2{X: from.Up.Dot(to.Right), Y: from.Up.Dot(to.Up)}
			}
		}
	}
	return turns
}

// squared makes Up square to Right, as engines do. It fails for UVs without area.
func squared(t figure.Tangents, normal vec.Vec3) (figure.Tangents, bool) {
	const leastSine = 1e-3
	up := normal.Cross(t.Right)
	sine := up.Dot(t.Up)
	if sine < 0 {
		up = up.Neg()
	}
	return figure.Tangents{Right: t.Right, Up: up}, max(sine, -sine) > leastSine
}
