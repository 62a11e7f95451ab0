package figure

import (
	"math"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// The textures that a material has besides its base colour.
const (
	metalRoughnessMap = iota
	normalMap
	occlusionMap
	glowMap
	mapCount
)

func mapsOf(m *model.Material) [mapCount]*model.Texture {
	return [mapCount]*model.Texture{m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
}

// maps is those textures of a model, made ready for sampling.
type maps struct {
	indices []uint32
	// facets has an entry for each triangle, or is nil if no material has maps.
	facets []mapFacet
	// tangents has two for each vertex, in the pose: the way in which the normal
	// map's u rises on the triangles round it that aren't mirrored, and that are.
	tangents [][2]vec.Vec3
}

type mapFacet struct {
	samplers       *[mapCount]*sampler
	texelsPerMetre [mapCount]float32
	// mirrored is 1 if the normal map is seen mirrored from outside, and else 0.
	mirrored uint8
}

// sampler is a texture with its pixels, and with the UVs of every vertex.
type sampler struct {
	*model.Texture
	pyramid  texel.Pyramid
	uvs      []vec.Vec2
	sin, cos float32
}

func newMaps(m *model.Model) maps {
	p, pyramids := maps{indices: m.Mesh.Geometry().Indices}, decodeMaps(m.Materials)
	if len(pyramids) == 0 {
		return p
	}
	rest := m.Mesh.RestPositions()
	p.facets = make([]mapFacet, m.Mesh.TriangleCount())
	for _, part := range m.Parts {
		facets, samplers := p.facets[part.FirstTriangle:][:part.Triangles], new([mapCount]*sampler)
		for i := range facets {
			facets[i].samplers = samplers
		}
		for kind, texture := range mapsOf(&m.Materials[part.Material]) {
			if texture == nil || pyramids[texture.Image] == nil || texture.UVSet >= part.UVSets {
				continue
			}
			sin, cos := math.Sincos(float64(texture.RotationRadians))
			s := &sampler{texture, pyramids[texture.Image], m.UVSets[texture.UVSet], float32(sin), float32(cos)}
			samplers[kind] = s
			tiles := float32(math.Sqrt(math.Abs(float64(s.Scale.X * s.Scale.Y))))
			for i := range facets {
				facets[i].texelsPerMetre[kind] = tiles * density(rest, s.uvs, p.indices[3*(part.FirstTriangle+i):], s.pyramid[0].Size)
			}
		}
		if samplers[normalMap] != nil && p.tangents == nil {
			p.tangents = make([][2]vec.Vec3, len(rest))
		}
	}
	return p
}

// transform applies the texture's scale, rotation and offset.
func (s *sampler) transform(uv vec.Vec2) vec.Vec2 {
	u, v := uv.X*s.Scale.X, uv.Y*s.Scale.Y
	return vec.Vec2{X: u*s.cos + v*s.sin + s.Offset.X, Y: v*s.cos - u*s.sin + s.Offset.Y}
}

// pose averages the tangents at each vertex, as the bakers of normal maps do.
// With each triangle's own, a smooth surface would show facets.
func (p *maps) pose(positions, normals []vec.Vec3) {
	if p.tangents == nil {
		return
	}
	clear(p.tangents)
	for triangle := range p.facets {
		facet, corners := &p.facets[triangle], p.indices[3*triangle:][:3]
		s := facet.samplers[normalMap]
		if s == nil {
			continue
		}
		a, b, c := s.transform(s.uvs[corners[0]]), s.transform(s.uvs[corners[1]]), s.transform(s.uvs[corners[2]])
		face := TangentsOf(positions, corners, a, b, c)
		facet.mirrored = 0
		if face.Right.Cross(face.Up).Dot(blend3(normals, corners, raster.Weights{A: 1, B: 1, C: 1})) < 0 {
			facet.mirrored = 1
		}
		for _, vertex := range corners {
			sum := &p.tangents[vertex][facet.mirrored]
			*sum = sum.Add(face.Right)
		}
	}
}

// apply multiplies a material's factors by its maps, and bends its normal.
func (p *maps) apply(triangle int, on raster.Weights, pixelMetres float32, m *studio.Material) {
	if p.facets == nil {
		return
	}
	facet, corners := &p.facets[triangle], p.indices[3*triangle:][:3]
	for kind, s := range facet.samplers {
		if s == nil {
			continue
		}
		uv := s.transform(blend2(s.uvs[corners[0]], s.uvs[corners[1]], s.uvs[corners[2]], on))
		texelsPerPixel := facet.texelsPerMetre[kind] * pixelMetres
		sample := SampleTexture(s.Texture, s.pyramid.For(texelsPerPixel), uv, s.Nearest && texelsPerPixel < 1)
		switch kind {
		case metalRoughnessMap:
			m.Roughness, m.Metal = m.Roughness*share(sample.G()), m.Metal*share(sample.B())
		case normalMap:
			tilt := decodeNormal(sample)
			frame := p.frame(corners, facet.mirrored, on, m.Normal)
			m.Normal = frame.bump(m.Normal, vec.Vec3{X: tilt.X * s.Strength, Y: tilt.Y * s.Strength, Z: max(tilt.Z, 1)})
		case occlusionMap:
			m.Occluded = s.Strength * (1 - share(sample.R()))
		case glowMap:
			m.Glow = m.Glow.Mul(studio.FromTexel(sample))
		}
	}
}

// frame returns the tangents at a point, square to its unit normal.
func (p *maps) frame(corners []uint32, mirrored uint8, on raster.Weights, normal vec.Vec3) Tangents {
	a, b, c := p.tangents[corners[0]][mirrored], p.tangents[corners[1]][mirrored], p.tangents[corners[2]][mirrored]
	up := studio.Unit(normal.Cross(a.Scale(on.A).Add(b.Scale(on.B)).Add(c.Scale(on.C))))
	frame := Tangents{Right: up.Cross(normal), Up: up}
	if mirrored == 1 {
		frame.Up = up.Neg()
	}
	return frame
}
