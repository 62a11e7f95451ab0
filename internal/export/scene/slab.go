package scene

import (
	"context"
	"image"
	"slices"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// addSlab adds the viewport's block.
func addSlab(ctx context.Context, file *glb.File, canvas *flay.Canvas, region tissue.Region, drawing *figure.Drawing) error {
	var slab figure.Slab
	var shape raster.Mesh
	slab.Update(canvas, region, drawing)
	slab.Shape(&shape, craterTriangles)
	node := glb.Group("slab", glb.NoParent)
	node.Translation = figure.SlabCenter
	if !canvas.Settings().PerPixel {
		file.SetMesh(file.AddNode(node), glb.Mesh{Primitives: canvasSlab(&slab, &shape, canvas, region)})
		return nil
	}
	baked, err := bakeSlab(ctx, &slab, &shape)
	if err != nil {
		return err
	}
	file.SetMesh(file.AddNode(node), glb.Mesh{Primitives: []*glb.Primitive{baked}})
	return nil
}

// canvasSlab has the canvas's own textures on the face, and the cut through its layers round the sides.
func canvasSlab(slab *figure.Slab, shape *raster.Mesh, canvas *flay.Canvas, region tissue.Region) []*glb.Primitive {
	settings, table := canvas.Settings(), canvas.Table(region)
	stripAlbedo, stripMaterial := texture.Strip(&settings, table)
	flesh := textured("flesh", model.WrapClamp, model.WrapClamp, canvas.Albedo(), opaque(canvas.Material()), canvas.Normal())
	front := &glb.Primitive{Material: flesh, Tangents: true}
	sides := &glb.Primitive{Material: textured("cut face", model.WrapClamp, model.WrapRepeat, stripAlbedo, opaque(stripMaterial), nil)}
	front.UVSets, sides.UVSets = make([][]vec.Vec2, 1), make([][]vec.Vec2, 1)

	type corner struct {
		vertex uint32
		normal vec.Vec3
	}
	added := map[corner]uint32{}
	for triangle := range len(shape.Indices) / 3 {
		place, into := slab.Locate(&studio.Fragment{Triangle: triangle}), front
		if place.Side {
			into = sides
		}
		for _, vertex := range facing(place.Normal, shape.Positions, shape.Indices[3*triangle:]) {
			key, point := corner{vertex, place.Normal}, shape.Positions[vertex]
			if _, known := added[key]; !known {
				uv, offset := figure.SlabUV(point, slab.Edge), point.Sub(figure.SlabCenter)
				if place.Side {
					level := place.Normal.Y * place.Normal.Y
					along := offset.Dot(vec.Vec3{X: level, Y: 1 - level})
					uv = vec.Vec2{X: -1000 * offset.Z / max(table.SpanMM(), 0.001), Y: 1000 * along / max(settings.TileMM, 0.001)}
				}
				added[key] = uint32(len(into.Positions))
				into.Positions = append(into.Positions, offset)
				into.Normals = append(into.Normals, place.Normal)
				into.UVSets[0] = append(into.UVSets[0], uv)
			}
			into.Indices = append(into.Indices, added[key])
		}
	}
	return []*glb.Primitive{front, sides}
}

// facing winds a triangle so that its front is on the side of a normal. The
// viewport draws both sides, and doesn't care.
func facing(normal vec.Vec3, positions []vec.Vec3, corners []uint32) [3]uint32 {
	a, b, c := corners[0], corners[1], corners[2]
	if positions[b].Sub(positions[a]).Cross(positions[c].Sub(positions[a])).Dot(normal) < 0 {
		b, c = c, b
	}
	return [3]uint32{a, b, c}
}

// opaque copies a material image without its alpha, since viewers that
// premultiply would lose the roughness of intact skin.
func opaque(material *image.RGBA) *image.RGBA {
	solid := *material
	solid.Pix = slices.Clone(material.Pix)
	for alpha := 3; alpha < len(solid.Pix); alpha += 4 {
		solid.Pix[alpha] = 255
	}
	return &solid
}
