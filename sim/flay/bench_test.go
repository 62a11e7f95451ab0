package flay

import (
	"image"
	"strconv"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// scattered returns the nth of a series of places, clear of the canvas's edge.
func scattered(n int) vec.Vec2 {
	return vec.Vec2{X: exact.Mix(0.1, 0.9, exact.Draw(1, uint32(n))), Y: exact.Mix(0.1, 0.9, exact.Draw(2, uint32(n)))}
}

// BenchmarkHit is one hit of radius 0.04 on 1024² texels, with shading and
// areas. Before it the canvas has taken between none and sixty like it.
func BenchmarkHit(b *testing.B) {
	const hitsPerCanvas = 60
	settings := DefaultSettings()
	settings.CanvasSize = 1024
	b.Run("plain", func(b *testing.B) {
		c := newPlainCanvas(settings, limb)
		for n := range hitsPerCanvas / 2 {
			c.hit(scattered(n), 0.04, 12)
		}
		for n := 0; b.Loop(); n++ {
			c.hit(scattered(n%(hitsPerCanvas/2)), 0.04, 0.1)
			c.shade()
			c.areas()
		}
	})
	b.Run("fast", func(b *testing.B) {
		c := NewCanvas(settings, limb)
		repeatOn(b, c, hitsPerCanvas, func(n int) {
			c.Hit(scattered(n), 0.04, 12, n)
			c.Shade()
			c.Areas()
		})
	})
}

// repeatOn times hits, and heals the canvas after each series of them.
func repeatOn(b *testing.B, c *Canvas, series int, hit func(n int)) {
	b.Helper()
	b.ReportAllocs()
	intact, _ := c.AppendBinary(nil)
	c.Shade()
	for n := 0; b.Loop(); n++ {
		if hit(n % series); n%series == series-1 {
			b.StopTimer()
			if err := c.UnmarshalBinary(intact); err != nil {
				b.Fatal(err)
			}
			c.Shade()
			b.StartTimer()
		}
	}
}

// BenchmarkDigest is the same hit, followed by the digest of all state.
func BenchmarkDigest(b *testing.B) {
	settings := DefaultSettings()
	settings.CanvasSize = 1024
	b.Run("plain", func(b *testing.B) {
		c := newPlainCanvas(settings, limb)
		for n := 0; b.Loop(); n++ {
			c.hit(scattered(n%30), 0.04, 0.1)
			plainDigest(c.depths)
		}
	})
	b.Run("fast", func(b *testing.B) {
		c := NewCanvas(settings, limb)
		repeatOn(b, c, 60, func(n int) {
			c.Hit(scattered(n), 0.04, 12, n)
			c.StateDigest()
		})
	})
}

// BenchmarkOption is a crater of 20 mm radius on texels of 0.5 mm, shaded and
// uploaded, with each option alone and with all of them.
func BenchmarkOption(b *testing.B) {
	run := func(name string, settings Settings, wound Wound) {
		b.Run(name, func(b *testing.B) {
			c, rects := NewCanvas(settings, limb), []image.Rectangle(nil)
			repeatOn(b, c, 20, func(n int) {
				c.Strike(Blow{Wound: wound, UV: scattered(n), Tick: n, Direction: vec.Vec3{X: 1, Z: -0.6}})
				rects = c.Upload(rects[:0])
			})
		})
	}
	reference, crater := DefaultSettings(), Wound{RadiusMM: 20, DepthMM: 14}
	reference.CanvasSize, reference.MMPerUnit = 512, 256
	run("reference", reference, crater)
	for _, option := range options {
		settings := reference
		option.switchOn(&settings)
		run(option.name, settings, crater)
	}
	run("all", lifelike(512, 256), crater)
	run("graze", reference, Wound{RadiusMM: 20, DepthMM: 14, Graze: 1})
	run("slash", reference, Wound{Shape: Slash, RadiusMM: 6, DepthMM: 12, LengthMM: 85})
	run("pellets", reference, Wound{Shape: Pellets, RadiusMM: 8, DepthMM: 9, Pellets: 14, SpreadMM: 42})
	run("blunt", reference, Wound{Shape: Blunt, RadiusMM: 45, DepthMM: 1.5})
}

// BenchmarkThirtyHits is what a slider asks of the slab: a new canvas, thirty
// pistol shots, and shading.
func BenchmarkThirtyHits(b *testing.B) {
	for _, test := range []struct {
		name     string
		settings Settings
	}{{"reference", DefaultSettings()}, {"lifelike", lifelike(512, 140)}} {
		b.Run(test.name, func(b *testing.B) {
			for b.Loop() {
				c := NewCanvas(test.settings, limb)
				for n := range 30 {
					c.Strike(Blow{Wound: Wound{RadiusMM: 12, DepthMM: 6}, UV: scattered(n), Tick: 20 * n})
				}
				c.Shade()
			}
		})
	}
}

// BenchmarkAtlasShot is a shaded crater of 20 texels' radius, which should cost
// the same on an atlas of any size.
func BenchmarkAtlasShot(b *testing.B) {
	p := newPillars(b)
	for _, size := range []int{512, 2048} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			c := p.canvas(size, DefaultSettings(), humanTables())
			repeatOn(b, c, 20, func(n int) {
				place := scattered(n)
				c.Strike(Blow{Wound: Wound{RadiusMM: 20 * c.MMPerTexel(), DepthMM: 14}, At: p.at(place.X, (place.Y-0.5)/4), Tick: n})
				c.Shade()
			})
		})
	}
	b.Run("lifelike", func(b *testing.B) {
		c := p.canvas(512, lifelike(0, 0), humanTables())
		repeatOn(b, c, 20, func(n int) {
			place := scattered(n)
			c.Strike(Blow{Wound: Wound{RadiusMM: 12, DepthMM: 6}, At: p.at(place.X, (place.Y-0.5)/4), Tick: n})
			c.Shade()
		})
	})
}
