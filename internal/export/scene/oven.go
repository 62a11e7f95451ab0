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

// oven bakes facets into textures. They are finer than the atlas, so that the
// model's own look stays sharp beside a wound.
type oven struct {
	painter
	size int
	// distances holds how far each texel is from the facet that painted it.
	distances                        []float32
	albedo, packed, normal, emissive *image.NRGBA
	// shared has the textures of all baked materials.
	shared    model.Material
	materials map[int]*model.Material
}

func newOven(b *body, actor *sim.Actor) (*oven, error) {
	atlas := actor.Atlas()
	if atlas == nil {
		var err error
		if atlas, err = b.Mesh.Atlas(maskAtlasSize, mesh.AtlasVersion); err != nil {
			return nil, err
		}
	}
	o := &oven{painter: newPainter(b, actor, atlas), size: min(max(2*atlas.Size(), 256), mesh.MaxAtlasSize), materials: map[int]*model.Material{}}
	o.distances = make([]float32, o.size*o.size)
	for i := range o.distances {
		o.distances[i] = reachTexels
	}
	blank := func() (*image.NRGBA, *model.Texture) {
		pixels := image.NewNRGBA(image.Rect(0, 0, o.size, o.size))
		return pixels, plainTexture(pixels, model.WrapClamp, model.WrapClamp)
	}
	o.shared = model.Material{BaseColor: [4]float32{1, 1, 1, 1}, Metallic: 1, Roughness: 1, Emissive: [3]float32{1, 1, 1}}
	o.albedo, o.shared.BaseColorTexture = blank()
	o.packed, o.shared.MetallicRoughnessTexture = blank()
	o.normal, o.shared.NormalTexture = blank()
	o.emissive, o.shared.EmissiveTexture = blank()
	return o, nil
}

// material returns the baked counterpart of one of the model's.
func (o *oven) material(index int) *model.Material {
	if o.materials[index] == nil {
		own, baked := o.body.materials[index], o.shared
		baked.Name, baked.DoubleSided, baked.Alpha, baked.AlphaCutoff = own.Name+" wounded", own.DoubleSided, own.Alpha, own.AlphaCutoff
		if own.OcclusionTexture != nil {
			baked.OcclusionTexture = baked.MetallicRoughnessTexture
		}
		if own.Emissive == [3]float32{} {
			baked.Emissive, baked.EmissiveTexture = own.Emissive, nil
		}
		o.materials[index] = &baked
	}
	return o.materials[index]
}

// outline returns a facet's corners in an image of the atlas, and the texels
// that they and the filter reach.
func (o *oven) outline(facet, size int) (corners [3]vec.Vec2, reached image.Rectangle) {
	for i, on := range o.body.carved.Facets[facet].Corners {
		corners[i] = atlasUV(o.atlas, o.body.source(facet), on).Scale(float32(size))
		x, y := corners[i].X, corners[i].Y
		reached = reached.Union(image.Rect(int(x-reachTexels), int(y-reachTexels), int(x+reachTexels)+1, int(y+reachTexels)+1))
	}
	return corners, reached.Intersect(image.Rect(0, 0, size, size))
}

// touched reports whether a wound or a mask may show on a facet.
func (o *oven) touched(facet int) bool {
	if o.wounds.material != nil {
		_, reached := o.outline(facet, o.atlas.Size())
		for y := reached.Min.Y; y < reached.Max.Y; y++ {
			for x := reached.Min.X; x < reached.Max.X; x++ {
				if o.wounds.material.RGBAAt(x, y).A > 0 {
					return true
				}
			}
		}
	}
	return o.masked(facet)
}

func (o *oven) masked(facet int) bool {
	positions, atRest := o.posed, o.masks.Settings().Mode == masks.RestPose
	if atRest {
		positions = o.body.Mesh.RestPositions()
	}
	var corners [3]vec.Vec3
	for i, on := range o.body.carved.Facets[facet].Corners {
		corners[i] = mix(blendOf(o.body.corners(o.body.source(facet)), on), positions, 0)
	}
	box := studio.BoxOf(corners[:])
	for _, mask := range o.masks.Masks() {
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
func (o *oven) bake(facet int, part *model.Part) {
	corners, reached := o.outline(facet, o.size)
	brush := o.brush(o.body.source(facet), o.body.materials[part.Material])
	for y := reached.Min.Y; y < reached.Max.Y; y++ {
		for x := reached.Min.X; x < reached.Max.X; x++ {
			center := vec.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5}
			if on, distance := nearestOn(corners, center); distance < o.distances[y*o.size+x] {
				o.distances[y*o.size+x] = distance
				o.store(x, y, brush.paint(o.body.carved.Facets[facet].OnSource(on), center.Scale(1/float32(o.size))))
			}
		}
	}
}

func (o *oven) store(x, y int, s swatch) {
	tilt := s.tilt.UnitOr(vec.Vec3{Z: 1})
	o.albedo.SetNRGBA(x, y, encodeSRGB(s.albedo, s.alpha))
	o.packed.SetNRGBA(x, y, encode(s.occlusion, s.roughness, s.metallic, 1))
	o.normal.SetNRGBA(x, y, encode(0.5+tilt.X/2, 0.5+tilt.Y/2, 0.5+tilt.Z/2, 1))
	o.emissive.SetNRGBA(x, y, encodeSRGB(s.emissive, 1))
}

func (o *oven) finish() {
	padding := texture.NewPadding(o.size, func(texel int) bool { return o.distances[texel] < reachTexels })
	for _, pixels := range []*image.NRGBA{o.albedo, o.packed, o.normal, o.emissive} {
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
	if on = (raster.Weights{A: weights[0] / area, B: weights[1] / area, C: weights[2] / area}); area != 0 && on.A >= 0 && on.B >= 0 && on.C >= 0 {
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
