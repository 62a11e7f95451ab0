package flay

import (
	"image"
	"image/color"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// framed is the edge of a tile with a border of one texel.
const framed = tileSize + 2

// shader draws textures, a tile at a time. Copies can work side by side.
type shader struct {
	*Canvas
	palette tissue.Palette
	spanMM  float32
	clock   int
	// The dials, limited to their ranges.
	bloodiness, cavity, relief float32
	skin                       skin
	// The colours of fresh blood, and of dried.
	thinBlood, thickBlood [2]rgb.Color
	// heightsMM holds the surface round the tile in hand, for its normals.
	heightsMM [framed * framed]float32
}

func (s *shader) setUp(c *Canvas) {
	set := &c.settings
	*s = shader{
		Canvas:     c,
		palette:    tissue.NewPalette(set.Look, set.Seed, set.TileMM, c.mmPerTexel),
		spanMM:     0.001,
		clock:      c.dryingClock(),
		bloodiness: float32(exact.Saturate(set.Blood) * (1.25 / 255)),
		cavity:     exact.Saturate(set.Cavity),
		relief:     exact.Clamp(set.Relief, 0, 100),
		skin:       c.newSkin(),
		thinBlood:  [2]rgb.Color{thinned(set.BloodColor), thinned(set.DriedBloodColor)},
		thickBlood: [2]rgb.Color{rgb.From(set.BloodColor).Tint(0.6), rgb.From(set.DriedBloodColor).Tint(0.7)},
	}
	for region := range c.strata {
		s.spanMM = max(s.spanMM, c.strata[region].table.SpanMM())
	}
}

// shadeTile draws a whole tile, filling what is plain intact skin.
func (s *shader) shadeTile(index int32) {
	whole, marked := s.tiles.whole(index), s.tiles.all[index].marked
	if s.skin.detailed {
		s.shade(whole)
		return
	}
	intact, t := s.skin.plain, s.textures
	fill(t.albedo, whole, intact.color.Opaque())
	fill(t.material, whole, color.RGBA{G: exact.Byte(intact.roughness)})
	if t.normal != nil {
		fill(t.normal, whole, encodeNormal(0, 0))
	}
	if !marked.empty() {
		s.shade(s.tiles.rect(index, marked))
	}
}

func fill(img *image.RGBA, r image.Rectangle, with color.RGBA) {
	first := img.Pix[img.PixOffset(r.Min.X, r.Min.Y):][:4*r.Dx()]
	for x := range r.Dx() {
		put(first, x, with)
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(img.Pix[img.PixOffset(r.Min.X, y):], first)
	}
}

func put(pixels []uint8, index int, c color.RGBA) {
	*(*[4]uint8)(pixels[4*index:]) = [4]uint8{c.R, c.G, c.B, c.A}
}

// shade draws a rectangle no larger than a tile.
func (s *shader) shade(r image.Rectangle) {
	t, sampled := s.textures, r
	if t.normal != nil {
		sampled = r.Inset(-1).Intersect(s.bounds())
	}
	for y := sampled.Min.Y; y < sampled.Max.Y; y++ {
		for x := sampled.Min.X; x < sampled.Max.X; x++ {
			surface := s.surfaceAt(x, y)
			s.heightsMM[(y-r.Min.Y+1)*framed+x-r.Min.X+1] = surface.heightMM
			if image.Pt(x, y).In(r) {
				s.store(y*s.size+x, &surface)
			}
		}
	}
	if t.normal != nil {
		s.shadeNormals(r)
	}
}

func (s *shader) store(index int, surface *surface) {
	material := color.RGBA{G: exact.Byte(surface.roughness)}
	if depth := s.depths[index]; depth > 0 {
		material.R, material.A = exact.Byte(toMM(depth)/s.spanMM), 255
	}
	put(s.textures.albedo.Pix, index, surface.color.Opaque())
	put(s.textures.material.Pix, index, material)
}

func (s *shader) shadeNormals(r image.Rectangle) {
	perMM := exact.FiniteOr(0.5/s.mmPerTexel, 0)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		// At the canvas's edge a texel stands in for its missing neighbour.
		up, down := framed*count(y > 0), framed*count(y < s.size-1)
		for x := r.Min.X; x < r.Max.X; x++ {
			at := (y-r.Min.Y+1)*framed + x - r.Min.X + 1
			leftwards := s.heightsMM[at-count(x > 0)] - s.heightsMM[at+count(x < s.size-1)]
			downwards := s.heightsMM[at+down] - s.heightsMM[at-up]
			put(s.textures.normal.Pix, y*s.size+x, encodeNormal(float32(leftwards*perMM), float32(downwards*perMM)))
		}
	}
}

// encodeNormal takes how steeply the surface rises leftwards and down the image.
func encodeNormal(leftwards, downwards float32) color.RGBA {
	normal := vec.Vec3{X: leftwards, Y: downwards, Z: 1}.UnitOr(vec.Vec3{Z: 1}).Scale(0.5)
	return rgb.Color{R: normal.X + 0.5, G: normal.Y + 0.5, B: normal.Z + 0.5}.Opaque()
}
