package scene

import (
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// maskAtlasSize is the layout that masks are baked in if the preset has no atlas.
	maskAtlasSize = 1024
	// reachTexels is how far filtering reads beyond a facet.
	reachTexels = 1.5
)

// baker bakes facets into textures. They are finer than the atlas, so that the
// model's own look stays sharp beside a wound.
type baker struct {
	painter
	size int
	// distances holds how far each texel is from the facet that painted it.
	distances                        []float32
	albedo, packed, normal, emissive *image.NRGBA
	// shared has the textures of all baked materials.
	shared    model.Material
	materials map[int]*model.Material
}

func newBaker(of *body, actor *sim.Actor) (*baker, error) {
	atlas := actor.Atlas()
	if atlas == nil {
		var err error
		if atlas, err = of.Mesh.Atlas(maskAtlasSize, mesh.AtlasVersion); err != nil {
			return nil, err
		}
	}
	size := min(max(2*atlas.Size(), 256), mesh.MaxAtlasSize)
	b := &baker{painter: newPainter(of, actor, atlas), size: size, materials: map[int]*model.Material{}}
	b.distances = make([]float32, b.size*b.size)
	for i := range b.distances {
		b.distances[i] = reachTexels
	}
	blank := func() (*image.NRGBA, *model.Texture) {
		pixels := image.NewNRGBA(image.Rect(0, 0, b.size, b.size))
		return pixels, plainTexture(pixels, model.WrapClamp, model.WrapClamp)
	}
	b.shared = model.Material{BaseColor: [4]float32{1, 1, 1, 1}, Metallic: 1, Roughness: 1, Emissive: [3]float32{1, 1, 1}}
	b.albedo, b.shared.BaseColorTexture = blank()
	b.packed, b.shared.MetallicRoughnessTexture = blank()
	b.normal, b.shared.NormalTexture = blank()
	b.emissive, b.shared.EmissiveTexture = blank()
	return b, nil
}

// material returns the baked counterpart of one of the model's.
func (b *baker) material(index int) *model.Material {
	if b.materials[index] == nil {
		own, baked := b.body.materials[index], b.shared
		baked.Name, baked.DoubleSided, baked.Alpha, baked.AlphaCutoff = own.Name+" wounded", own.DoubleSided, own.Alpha, own.AlphaCutoff
		if own.OcclusionTexture != nil {
			baked.OcclusionTexture = baked.MetallicRoughnessTexture
		}
		if own.Emissive == [3]float32{} {
			baked.Emissive, baked.EmissiveTexture = own.Emissive, nil
		}
		b.materials[index] = &baked
	}
	return b.materials[index]
}

// outline returns a facet's corners in an image of the atlas, and the texels
// that they and the filter reach.
func (b *baker) outline(facet, size int) (corners [3]vec.Vec2, reached image.Rectangle) {
	for i, on := range b.body.carved.Facets[facet].Corners {
		corners[i] = atlasUV(b.atlas, b.body.source(facet), on).Scale(float32(size))
		x, y := corners[i].X, corners[i].Y
		reached = reached.Union(image.Rect(int(x-reachTexels), int(y-reachTexels), int(x+reachTexels)+1, int(y+reachTexels)+1))
	}
	return corners, reached.Intersect(image.Rect(0, 0, size, size))
}

// touched reports whether a wound or a mask may show on a facet.
func (b *baker) touched(facet int) bool {
	if b.wounds.material != nil {
		_, reached := b.outline(facet, b.atlas.Size())
		for y := reached.Min.Y; y < reached.Max.Y; y++ {
			for x := reached.Min.X; x < reached.Max.X; x++ {
				if b.wounds.material.RGBAAt(x, y).A > 0 {
					return true
				}
			}
		}
	}
	return b.masked(facet)
}

func (b *baker) masked(facet int) bool {
	positions, atRest := b.posed, b.masks.Settings().Mode == masks.RestPose
	if atRest {
		positions = b.body.Mesh.RestPositions()
	}
	var corners [3]vec.Vec3
	for i, on := range b.body.carved.Facets[facet].Corners {
		corners[i] = mix(blendOf(b.body.corners(b.body.source(facet)), on), positions, 0)
	}
	box := studio.BoxOf(corners[:])
	for _, mask := range b.masks.Masks() {
		center := mask.Center
		if atRest {
			center = mask.RestCenter
		}
		if center.Max(box.Min).Min(box.Max).Sub(center).Len() < mask.Radius {
			return true
		}
	}
	return false
}

// bake paints the texels to which a facet is nearer than any before it.
func (b *baker) bake(facet int, part *model.Part) {
	corners, reached := b.outline(facet, b.size)
	brush := b.brush(b.body.source(facet), b.body.materials[part.Material])
	for y := reached.Min.Y; y < reached.Max.Y; y++ {
		for x := reached.Min.X; x < reached.Max.X; x++ {
			center := vec.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5}
			on, distance := nearestOn(corners, center)
			if distance < b.distances[y*b.size+x] {
				b.distances[y*b.size+x] = distance
				b.store(x, y, brush.paint(b.body.carved.Facets[facet].OnSource(on), center.Scale(1/float32(b.size))))
			}
		}
	}
}

func (b *baker) store(x, y int, s swatch) {
	tilt := s.tilt.UnitOr(vec.Vec3{Z: 1})
	b.albedo.SetNRGBA(x, y, encodeSRGB(s.albedo, s.alpha))
	b.packed.SetNRGBA(x, y, encode(s.occlusion, s.roughness, s.metallic, 1))
	b.normal.SetNRGBA(x, y, encode(0.5+tilt.X/2, 0.5+tilt.Y/2, 0.5+tilt.Z/2, 1))
	b.emissive.SetNRGBA(x, y, encodeSRGB(s.emissive, 1))
}

func (b *baker) finish() {
	padding := texture.NewPadding(b.size, func(texel int) bool { return b.distances[texel] < reachTexels })
	for _, pixels := range []*image.NRGBA{b.albedo, b.packed, b.normal, b.emissive} {
		padding.Fill(pixels)
	}
}

// nearestOn returns the point of a triangle that is nearest to p, and how near.
func nearestOn(corners [3]vec.Vec2, p vec.Vec2) (on raster.Weights, distance float32) {
	var weights [3]float32
	for i := range corners {
		from, to := corners[(i+1)%3].Sub(p), corners[(i+2)%3].Sub(p)
		weights[i] = from.X*to.Y - from.Y*to.X
	}
	area := weights[0] + weights[1] + weights[2]
	on = raster.Weights{A: weights[0] / area, B: weights[1] / area, C: weights[2] / area}
	if area != 0 && on.A >= 0 && on.B >= 0 && on.C >= 0 {
		return on, 0
	}
	distance = math.MaxFloat32
	for i, from := range corners {
		edge := corners[(i+1)%3].Sub(from)
		t := studio.Saturate(p.Sub(from).Dot(edge) / edge.Dot(edge))
		if d := from.Add(edge.Scale(t)).Sub(p).Len(); d < distance {
			distance, weights = d, [3]float32{}
			weights[i], weights[(i+1)%3] = 1-t, t
		}
	}
	return raster.Weights{A: weights[0], B: weights[1], C: weights[2]}, distance
}
