package scene

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// wounds is a character's facets, sorted into those to bake and the rest.
type wounds struct {
	body   *body
	mirror *shade.Mirror
	// marked has the facet of each of faces, whose groups are the model's materials.
	marked []facet
	faces  []face
	// intact and facesOf are by part.
	intact  [][]facet
	facesOf [][]int
}

// addWounded gives the rig the body of a draw list. glTF cannot lay one material over
// another, so marked facets get one that is baked, and all others keep the model's own.
func (r *rig) addWounded(ctx context.Context, actor *sim.Actor, mirror *shade.Mirror) error {
	w := wounds{body: newBody(r.scene), mirror: mirror}
	w.sort(ctx, actor)
	materials, err := w.bake(ctx)
	if err != nil {
		return err
	}
	// A meshNode with nothing to draw goes, so that no clip morphs a node without a mesh.
	var drawn []*meshNode
	for _, h := range r.meshNodes {
		var primitives []*glb.Primitive
		for _, part := range h.parts {
			primitives = append(primitives, w.primitives(part, noPiece, materials[part.Material])...)
		}
		if slices.ContainsFunc(primitives, func(p *glb.Primitive) bool { return len(p.Indices) > 0 }) {
			r.setMesh(h, primitives)
			drawn = append(drawn, h)
		}
	}
	r.meshNodes = drawn
	for i, at := range mirror.Pieces {
		var piece glb.Mesh
		for index := range w.body.Parts {
			part := &w.body.Parts[index]
			piece.Primitives = append(piece.Primitives, w.primitives(part, i, materials[part.Material])...)
		}
		r.file.SetMesh(r.file.AddNode(placed(fmt.Sprint("piece ", i), at)), piece)
	}
	return ctx.Err()
}

// texelSizes returns how far apart to look for marks, and how wide a texel to bake each kind with.
func texelSizes(actor *sim.Actor) (spacingMetres float32, texelMetres [wounded + 1]float32) {
	const stepsPerBody = 1000
	low, high := actor.Mesh().Bounds()
	spacingMetres = high.Sub(low).Len() / stepsPerBody
	if canvas := actor.Canvas(); canvas != nil {
		spacingMetres = canvas.MMPerTexel() / 1000
	}
	spacingMetres = max(spacingMetres, 1e-6)
	if !actor.Preset().Flay.PerPixel {
		// Finer than the atlas, so that the model's own look stays sharp beside a wound.
		return spacingMetres, [...]float32{stained: spacingMetres / 2, wounded: spacingMetres / 2}
	}
	return spacingMetres, [...]float32{stained: min(stainTexelMetres, spacingMetres/2), wounded: min(woundTexelMetres, spacingMetres/2)}
}

func (w *wounds) sort(ctx context.Context, actor *sim.Actor) {
	spacingMetres, texelMetres := texelSizes(actor)
	w.intact, w.facesOf = make([][]facet, len(w.body.Parts)), make([][]int, len(w.body.Parts))
	for part, facets := range facetsByPart(w.mirror, actor) {
		marks := make([]mark, len(facets))
		if actor.PartKind(part).Woundable() {
			const batch = 256
			parallel.Runs(ctx, len(facets), batch, func(first, end int) {
				for i := first; i < end; i++ {
					marks[i] = facets[i].survey(w.mirror, spacingMetres)
				}
			})
		}
		for i, f := range facets {
			if marks[i] == unmarked {
				w.intact[part] = append(w.intact[part], f)
				continue
			}
			made := f.face()
			made.group, made.texelMetres = w.body.Parts[part].Material, texelMetres[marks[i]]
			w.facesOf[part] = append(w.facesOf[part], len(w.faces))
			w.marked, w.faces = append(w.marked, f), append(w.faces, made)
		}
	}
}

// bake returns the baked counterpart of each of the model's materials, or nil for one without marks.
func (w *wounds) bake(ctx context.Context) ([]*model.Material, error) {
	const chartReach = 192
	baker, err := newBaker(w.faces, chartReach)
	if err != nil {
		return nil, err
	}
	materials := make([]*model.Material, len(w.body.materials))
	for _, c := range baker.charts {
		if materials[c.group] != nil {
			continue
		}
		p := newPainter(w.body, w.mirror, w.body.materials[c.group])
		baker.bake(ctx, c.group, func(face int, on raster.Weights, texelMetres float32) swatch {
			return p.paint(&w.marked[face], on, texelMetres)
		})
		materials[c.group] = p.baked(baker)
	}
	return materials, ctx.Err()
}

const noPiece = -1

func liesOn(m *draw.Mesh, piece int) bool {
	return m.OnPiece && m.Piece == piece || !m.OnPiece && piece == noPiece
}

// primitives returns the intact and the baked triangles that a part has on a severed piece, or on the body for noPiece.
func (w *wounds) primitives(part *model.Part, piece int, bakedMaterial *model.Material) []*glb.Primitive {
	index := w.body.Mesh.TrianglePart(part.FirstTriangle)
	plain, baked := w.body.newPrimitive(part, w.body.materials[part.Material]), w.body.newPrimitive(part, w.body.materials[part.Material])
	baked.Material, baked.ownUVSets = bakedMaterial, 0
	baked.hasUV, baked.baked, baked.Tangents = true, true, true
	if piece != noPiece {
		plain.loose, plain.Morphs = true, nil
		baked.loose, baked.Morphs = true, nil
	}
	for _, f := range w.intact[index] {
		if liesOn(f.mesh, piece) {
			plain.addFacet(&f, nil)
		}
	}
	for _, face := range w.facesOf[index] {
		if liesOn(w.marked[face].mesh, piece) {
			baked.addFacet(&w.marked[face], &w.faces[face])
		}
	}
	return []*glb.Primitive{&plain.Primitive, &baked.Primitive}
}

// placed returns a node at the top of the scene, with a rigid transform.
func placed(name string, at vec.Affine) mesh.Joint {
	turn := mgl32.Mat4ToQuat(mgl32.Mat3{at.X.X, at.X.Y, at.X.Z, at.Y.X, at.Y.Y, at.Y.Z, at.Z.X, at.Z.Y, at.Z.Z}.Mat4()).Normalize()
	node := glb.Group(name, glb.NoParent)
	node.Translation, node.Rotation = at.Origin, vec.Quat{X: turn.X(), Y: turn.Y(), Z: turn.Z(), W: turn.W}
	return node
}
