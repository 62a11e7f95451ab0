package flay

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// plainCanvas is the reference model with nothing cached: every read-out goes
// over the whole canvas. It is the oracle of tests and the baseline of benchmarks.
type plainCanvas struct {
	settings         Settings
	table            tissue.Table
	depths           []uint16
	albedo, material *image.RGBA
}

func newPlainCanvas(settings Settings, table tissue.Table) *plainCanvas {
	bounds := image.Rect(0, 0, settings.CanvasSize, settings.CanvasSize)
	return &plainCanvas{settings, table, make([]uint16, bounds.Dx()*bounds.Dy()), image.NewRGBA(bounds), image.NewRGBA(bounds)}
}

func (p *plainCanvas) hit(uv vec.Vec2, radiusUV, depthMM float32) {
	size := p.settings.CanvasSize
	centerX, centerY := min(int(uv.X*float32(size)), size-1), min(int(uv.Y*float32(size)), size-1)
	radius := float32(radiusUV * float32(size))
	reach, ceiling := int(exact.Clamp(exact.Round(radius), 0, float32(size))), toSteps(p.table.SpanMM())
	for y := max(centerY-reach, 0); y <= min(centerY+reach, size-1) && radius > 0; y++ {
		for x := max(centerX-reach, 0); x <= min(centerX+reach, size-1); x++ {
			distance := vec.Vec2{X: float32(x - centerX), Y: float32(y - centerY)}.Len()
			weight := int(exact.Byte(exact.Smoothstep(1 - distance/max(radius, 1e-6))))
			p.depths[y*size+x] = uint16(min(int(p.depths[y*size+x])+toSteps(depthMM)*weight/255, ceiling))
		}
	}
}

func (p *plainCanvas) areas() (texels [tissue.LayerCount]int) {
	for _, depth := range p.depths {
		layer, _ := p.table.At(toMM(depth))
		texels[layer]++
	}
	return texels
}

func (p *plainCanvas) shade() {
	s := &p.settings
	pitch := s.MMPerUnit / float32(s.CanvasSize)
	skin, skinMaterial := rgb.From(s.SkinColor).Opaque(), color.RGBA{G: exact.Byte(s.SkinRoughness)}
	for index, depth := range p.depths {
		albedo, material := skin, skinMaterial
		if depth > 0 {
			layer, fraction := p.table.At(toMM(depth))
			at := vec.Vec2{X: float32(index % s.CanvasSize), Y: float32(index / s.CanvasSize)}.Scale(pitch)
			flesh, roughness := plainSpot{at, s.TileMM, s.Seed}.sample(layer, fraction)
			albedo = flesh.Opaque()
			material = color.RGBA{R: exact.Byte(toMM(depth) / max(p.table.SpanMM(), 0.001)), G: exact.Byte(roughness), A: 255}
		}
		put(p.albedo.Pix, index, albedo)
		put(p.material.Pix, index, material)
	}
}

func plainDigest(depths []uint16) uint64 {
	hash := fnv.Empty
	for _, depth := range depths {
		hash = hash.Uint16(depth)
	}
	return uint64(hash)
}

func TestCanvasAgreesWithThePlainModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		settings, table := DefaultSettings(), drawTable(t)
		settings.CanvasSize, settings.MMPerUnit = rapid.IntRange(1, largestTestSize()).Draw(t, "size"), dial(t, 0.001, 100, 1e6)
		fast, plain := NewCanvas(settings, table), newPlainCanvas(settings, table)
		for tick := range 4 {
			uv, radius, depthMM := drawUV(t), dial(t, 0, 0.3, 4), dial(t, 0, 20, 1000)
			fast.Hit(uv, radius, depthMM, tick)
			plain.hit(uv, radius, depthMM)
			plain.shade()
			switch {
			case !slices.Equal(fast.Depths(), plain.depths):
				t.Fatal("the depths differ")
			case fast.Areas() != plain.areas() || fast.Digest() != plainDigest(plain.depths):
				t.Fatal("the areas or the digest differ")
			case !bytes.Equal(fast.Albedo().Pix, plain.albedo.Pix) || !bytes.Equal(fast.Material().Pix, plain.material.Pix):
				t.Fatal("the textures differ")
			}
		}
	})
}
