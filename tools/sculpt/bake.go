package main

import (
	"image"
	"image/color"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// finish is the look of one point.
type finish struct {
	color               vec.Vec3 // sRGB
	roughness, metallic float32
}

// baked unwraps shells into one square, and bakes their normals and their paint into textures of that size.
func baked(m material, size int, shells ...shell) piece {
	m.mmPerUV = unwrap(shells, size)
	bounds := image.Rect(0, 0, size, size)
	colors, normals, finishes := image.NewRGBA(bounds), image.NewRGBA(bounds), image.NewRGBA(bounds)
	sites := locateTexels(shells, size)
	for texel, site := range sites {
		if site.shell == nil {
			continue
		}
		x, y := texel%size, texel/size
		p, normal := site.bake(m.mmPerUV / float32(size))
		normals.SetRGBA(x, y, toRGBA(normal.Add(at(1, 1, 1)).Scale(0.5)))
		if site.shell.paint != nil {
			f := site.shell.paint(p)
			colors.SetRGBA(x, y, toRGBA(f.color))
			finishes.SetRGBA(x, y, toRGBA(at(1, f.roughness, f.metallic)))
		}
	}
	m.normals = bleed(normals)
	if shells[0].paint != nil {
		m.colors, m.finishes = bleed(colors), halve(bleed(finishes))
		m.roughness, m.metallic = 1, 1
	}
	return piece{m, shells}
}

// unwrap gives the shells the UVs of a wound atlas, and returns the width of the square where nothing is magnified.
func unwrap(shells []shell, size int) (mmPerUV float32) {
	var geometry mesh.Geometry
	for i, s := range shells {
		for _, t := range s.triangles {
			scale := float32(1)
			if s.magnify != nil {
				scale = s.magnify(s.points[t[0]].Add(s.points[t[1]]).Add(s.points[t[2]]).Div(3))
			}
			for _, point := range t {
				apart := at(0, 0, float32(i%8)/2) // so that shells that touch are not joined
				geometry.Indices = append(geometry.Indices, uint32(len(geometry.Positions)))
				geometry.Positions = append(geometry.Positions, s.points[point].Scale(scale/1000).Add(apart))
			}
		}
	}
	whole, err := mesh.New(geometry)
	check(err)
	atlas, err := whole.Atlas(size*2/3, 1) // a coarser atlas has wider gutters
	check(err)
	uvs := atlas.CornerUVs()
	for i := range shells {
		corners := 3 * len(shells[i].triangles)
		shells[i].uvs, uvs = uvs[:corners], uvs[corners:]
	}
	return atlas.MMPerTexel() * float32(atlas.Size())
}

// A site is where a texel lies on a triangle, or just beyond its edge.
type site struct {
	shell         *shell
	triangle      int
	weights       [3]float32
	outsideTexels float32
}

func locateTexels(shells []shell, size int) []site {
	const margin = 1.5
	sites := make([]site, size*size)
	for i := range shells {
		for triangle := range shells[i].triangles {
			uvs := shells[i].uvs[3*triangle:]
			var corners [3]vec.Vec3
			for k := range corners {
				corners[k] = at(uvs[k].X, uvs[k].Y, 0).Scale(float32(size))
			}
			low, high := corners[0].Min(corners[1]).Min(corners[2]), corners[0].Max(corners[1]).Max(corners[2])
			for y := max(int(low.Y-margin), 0); y < min(int(high.Y+margin)+1, size); y++ {
				for x := max(int(low.X-margin), 0); x < min(int(high.X+margin)+1, size); x++ {
					weights, outside := barycentric(corners, at(float32(x)+0.5, float32(y)+0.5, 0))
					if old := &sites[y*size+x]; outside <= margin && (old.shell == nil || outside < old.outsideTexels) {
						*old = site{&shells[i], triangle, weights, outside}
					}
				}
			}
		}
	}
	return sites
}

// barycentric also returns how far outside the triangle the point is.
func barycentric(corners [3]vec.Vec3, p vec.Vec3) (weights [3]float32, outside float32) {
	area := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Z
	if abs(area) < 0.05 {
		return weights, far
	}
	outside = far
	for k := range weights {
		a, b := corners[(k+1)%3], corners[(k+2)%3]
		weights[k] = a.Sub(p).Cross(b.Sub(p)).Z / area
		outside = min(outside, p.Sub(a.Lerp(b, along(a, b, p))).Len())
	}
	if min(weights[0], weights[1], weights[2]) >= 0 {
		outside = 0
	}
	return weights, outside
}

// bake returns the site's point, and its true normal in glTF's tangent space.
func (s site) bake(texelMM float32) (p, normal vec.Vec3) {
	t, uvs := s.shell.triangles[s.triangle], s.shell.uvs[3*s.triangle:]
	var smooth vec.Vec3
	for k, point := range t {
		p = p.Add(s.shell.points[point].Scale(s.weights[k]))
		smooth = smooth.Add(s.shell.normals[point].Scale(saturate(s.weights[k])))
	}
	smooth = smooth.UnitOr(at(0, 1, 0))
	if s.shell.magnify != nil {
		texelMM /= s.shell.magnify(p)
	}
	normal = smooth
	if s.shell.solid != nil {
		exact := s.shell.solid.slope(p, texelMM/2).UnitOr(smooth)
		normal = smooth.Lerp(exact, ramp(0.3, 0.7, exact.Dot(smooth))) // in a crease the field belongs to the other wall
	}
	if s.shell.relief != nil {
		slope := s.shell.relief.slope(p, texelMM/3)
		normal = normal.Sub(slope.Sub(normal.Scale(slope.Dot(normal))))
	}
	first, second := s.shell.points[t[1]].Sub(s.shell.points[t[0]]), s.shell.points[t[2]].Sub(s.shell.points[t[0]])
	right := second.Scale(uvs[1].Y - uvs[0].Y).Sub(first.Scale(uvs[2].Y - uvs[0].Y))
	up := smooth.Cross(right).UnitOr(vec.Vec3{})
	return p, at(normal.Dot(up.Cross(smooth)), normal.Dot(up), normal.Dot(smooth)).UnitOr(at(0, 0, 1))
}

// slope is the gradient from four samples.
func (f field) slope(p vec.Vec3, step float32) (sum vec.Vec3) {
	for _, corner := range [...]vec.Vec3{{X: 1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: -1, Y: -1, Z: 1}} {
		sum = sum.Add(corner.Scale(f(p.Add(corner.Scale(step)))))
	}
	return sum.Div(4 * step)
}

// bleed spreads the charts over the clear texels between them, so that mipmaps show no seams.
func bleed(picture *image.RGBA) *image.RGBA {
	if picture.Rect.Dx() == 1 {
		return picture
	}
	coarse := bleed(halve(picture))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y).A == 0 {
				picture.SetRGBA(x, y, coarse.RGBAAt(x/2, y/2))
			}
		}
	}
	return picture
}

// halve averages the texels that are not clear.
func halve(picture *image.RGBA) *image.RGBA {
	half := image.NewRGBA(image.Rectangle{Max: picture.Rect.Max.Add(image.Pt(1, 1)).Div(2)})
	for y := range half.Rect.Dy() {
		for x := range half.Rect.Dx() {
			var sum vec.Vec3
			var alpha float32
			for i := range 4 {
				c := picture.RGBAAt(2*x+i%2, 2*y+i/2)
				sum, alpha = sum.Add(at(float32(c.R), float32(c.G), float32(c.B))), alpha+float32(c.A)
			}
			if alpha > 0 {
				half.SetRGBA(x, y, toRGBA(sum.Div(alpha)))
			}
		}
	}
	return half
}

func toRGBA(c vec.Vec3) color.RGBA {
	level := func(x float32) uint8 { return uint8(255*saturate(x) + 0.5) }
	return color.RGBA{level(c.X), level(c.Y), level(c.Z), 255}
}
