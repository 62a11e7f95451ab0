package scene

import (
	"context"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// bakeSlab bakes all of a slab under the per-pixel look, since its skin is part of that.
func bakeSlab(ctx context.Context, slab *figure.Slab, shape *raster.Mesh) (*glb.Primitive, error) {
	const mostTexels = maxBakeSize / 2 // across the face, which leaves room for walls and sides
	texelMetres := max(woundTexelMetres, slab.Edge/mostTexels)
	faces := slabFaces(slab, shape, texelMetres)
	// One chart can then hold all that is level, wherever it starts.
	baker, err := newBaker(faces, int(slab.Edge/texelMetres)+mipBlock)
	if err != nil {
		return nil, err
	}
	baker.bake(ctx, 0, func(face int, on raster.Weights, texelMetres float32) swatch {
		var m studio.Material
		slab.Paint(&studio.Fragment{Triangle: face, Point: between(faces[face].corners, on), PixelMetres: texelMetres}, &m)
		return swatch{albedo: m.Albedo, roughness: m.Roughness, metallic: m.Metal, normal: m.Normal, alpha: 1, occlusion: 1}
	})

	flesh := baker.material
	flesh.Name, flesh.EmissiveTexture = "flesh", nil
	p := &glb.Primitive{Material: &flesh, UVSets: make([][]vec.Vec2, 1), Tangents: true}
	added := map[vertex]uint32{}
	for i := range faces {
		for corner, point := range faces[i].corners {
			v := vertex{position: point.Sub(figure.SlabCenter), normal: faces[i].normals[corner], uv: faces[i].uvs[corner]}
			if _, known := added[v]; !known {
				added[v] = uint32(len(p.Positions))
				p.Positions = append(p.Positions, v.position)
				p.Normals = append(p.Normals, v.normal)
				p.UVSets[0] = append(p.UVSets[0], v.uv)
			}
			p.Indices = append(p.Indices, added[v])
		}
	}
	return p, ctx.Err()
}

// slabFaces returns a face for each of the shape's triangles.
func slabFaces(slab *figure.Slab, shape *raster.Mesh, texelMetres float32) []face {
	const coarserBack = 4
	faces := make([]face, len(shape.Indices)/3)
	for triangle := range faces {
		normal := slab.Locate(&studio.Fragment{Triangle: triangle}).Normal
		f := face{flat: normal, normals: [3]vec.Vec3{normal, normal, normal}, texelMetres: texelMetres}
		for corner, index := range facing(normal, shape.Positions, shape.Indices[3*triangle:]) {
			f.corners[corner] = shape.Positions[index]
		}
		if normal.Z < 0 {
			f.texelMetres *= coarserBack
		}
		faces[triangle] = f
	}
	return faces
}
