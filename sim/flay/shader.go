package flay

import (
	"encoding/binary"
	"image"
	"image/color"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// framed is the edge of a tile with a border of one texel.
const framed = tileSize + 2

// shader draws textures, a tile at a time. Copies can work side by side.
type shader struct {
	*Canvas
	depths  []uint16
	palette tissue.Palette
	spanMM  float32
	clock   int
	// The dials, limited to their ranges.
	bloodiness, cavity, relief float32
	skin                       skin
	plainAlbedo, plainMaterial color.RGBA
	// The colours of fresh blood, and of dried.
	thinBlood, thickBlood [2]rgb.Color
	// bumpsMM holds the grain's relief round the tile in hand, for its normals.
	bumpsMM [framed * framed]float32
}

func (s *shader) setUp(c *Canvas) {
	set := &c.settings
	*s = shader{
		Canvas:     c,
		depths:     c.Depths(),
		palette:    tissue.NewPalette(set.Look, set.Seed, set.TileMM, c.mmPerTexel),
		spanMM:     c.SpanMM(),
		clock:      c.dryingClock(),
		bloodiness: float32(exact.Saturate(set.Blood) * (1.25 / 255)),
		cavity:     exact.Saturate(set.Cavity),
		relief:     exact.Clamp(set.Relief, 0, 100),
		skin:       c.newSkin(),
		thinBlood:  [2]rgb.Color{thinned(set.BloodColor), thinned(set.DriedBloodColor)},
		thickBlood: [2]rgb.Color{rgb.From(set.BloodColor).Tint(0.6), rgb.From(set.DriedBloodColor).Tint(0.7)},
	}
	s.plainAlbedo, s.plainMaterial = s.skin.plain.color.Opaque(), color.RGBA{G: exact.Byte(set.SkinRoughness)}
}

// shadeTile draws a whole tile, filling what is plain intact skin.
func (s *shader) shadeTile(index int32) {
	whole, marked := s.tiles.whole(index), s.tiles.all[index].marked
	if s.skin.detailed {
		s.shade(whole)
		return
	}
	t := s.textures
	fill(t.albedo, whole, s.plainAlbedo)
	fill(t.material, whole, s.plainMaterial)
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
	binary.LittleEndian.PutUint32(pixels[4*index:], uint32(c.R)|uint32(c.G)<<8|uint32(c.B)<<16|uint32(c.A)<<24)
}

// shade draws a rectangle no larger than a tile.
func (s *shader) shade(r image.Rectangle) {
	var top texelLook
	t := s.textures
	for y := r.Min.Y; y < r.Max.Y; y++ {
		bumpsMM := s.bumpsMM[(y-r.Min.Y+1)*framed+1:][:r.Dx()]
		for i := range bumpsMM {
			if index := y*s.size + r.Min.X + i; s.plain(index) {
				put(t.albedo.Pix, index, s.plainAlbedo)
				put(t.material.Pix, index, s.plainMaterial)
				bumpsMM[i] = 0
			} else {
				s.lookAt(&top, r.Min.X+i, y)
				s.store(index, &top)
				bumpsMM[i] = top.bumpMM
			}
		}
	}
	if t.normal != nil {
		s.frame(r)
		s.shadeNormals(r)
	}
}

// frame finds the bumps of the texels that border a rectangle. At the canvas's
// edge a texel stands in for its missing neighbour.
func (s *shader) frame(r image.Rectangle) {
	var top texelLook
	find := func(x, y int) {
		s.lookAt(&top, min(max(x, 0), s.size-1), min(max(y, 0), s.size-1))
		s.bumpsMM[(y-r.Min.Y+1)*framed+x-r.Min.X+1] = top.bumpMM
	}
	for _, y := range [...]int{r.Min.Y - 1, r.Max.Y} {
		for x := r.Min.X; x < r.Max.X; x++ {
			find(x, y)
		}
	}
	for _, x := range [...]int{r.Min.X - 1, r.Max.X} {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			find(x, y)
		}
	}
}

// plain reports whether a texel is unmarked skin without detail.
func (s *shader) plain(index int) bool {
	return s.depths[index] == 0 && !s.skin.detailed &&
		s.marks.Blood.At(index) == 0 && s.marks.Bruises.At(index) == 0 && s.marks.Baked.At(index) == 0
}

func (s *shader) store(index int, surface *texelLook) {
	material := color.RGBA{G: exact.Byte(surface.roughness)}
	if depth := s.depths[index]; depth > 0 {
		material.R, material.A = exact.Byte(toMM(depth)/s.spanMM), 255
	} else if s.body != nil {
		material.A = exact.Byte(surface.opacity)
	}
	put(s.textures.albedo.Pix, index, surface.color.Opaque())
	put(s.textures.material.Pix, index, material)
}

func (s *shader) shadeNormals(r image.Rectangle) {
	perMM := exact.FiniteOr(0.5/s.mmPerTexel, 0)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			at := (y-r.Min.Y+1)*framed + x - r.Min.X + 1
			left, right, above, below := s.neighbours(x, y)
			slope := vec.Vec2{X: float32(right - left), Y: float32(above - below)}.Scale(perMM / StepsPerMM)
			grain := vec.Vec2{X: s.bumpsMM[at-1] - s.bumpsMM[at+1], Y: s.bumpsMM[at+framed] - s.bumpsMM[at-framed]}
			// Grain stands out from a wall, not from the skin, or it would flatten on steep ones.
			wall := vec.Vec3{X: slope.X, Y: slope.Y, Z: 1}.Len()
			slope = slope.Add(grain.Scale(float32(float32(s.relief*perMM) * wall)))
			put(s.textures.normal.Pix, y*s.size+x, encodeNormal(slope.X, slope.Y))
		}
	}
}

// encodeNormal takes how steeply the surface rises leftwards and down the image.
func encodeNormal(leftwards, downwards float32) color.RGBA {
	half := 127.5 / vec.Vec3{X: leftwards, Y: downwards, Z: 1}.Len()
	if !(half > 0) {
		leftwards, downwards, half = 0, 0, 127.5
	}
	return color.RGBA{R: uint8(float32(leftwards*half) + 128), G: uint8(float32(downwards*half) + 128), B: uint8(half + 128), A: 255}
}
