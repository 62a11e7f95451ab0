package flay

import (
	"bytes"
	"image"
	"image/draw"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/tissue"
)

// fight is a flat canvas or an atlas, with any settings, and what happens to it.
type fight struct {
	fresh func() *Canvas
	blows []Blow
}

func drawFight(t *rapid.T, p pillars) (f fight) {
	settings, tables := drawSettings(t), [tissue.RegionCount]tissue.Table{drawTable(t), limb, drawTable(t)}
	settings.PerPixel = rapid.Bool().Draw(t, "per pixel")
	f.fresh = func() *Canvas { return NewCanvas(settings, tables[0]) }
	if rapid.Bool().Draw(t, "atlas") {
		f.fresh = func() *Canvas { return p.canvas(largestTestSize(), settings, tables) }
	}
	for i := range 3 {
		blow := drawBlow(t, 40*i)
		blow.At, blow.End = p.at(blow.UV.X, (blow.UV.Y-0.5)/4), p.at(blow.EndUV.X, (blow.EndUV.Y-0.5)/4)
		f.blows = append(f.blows, blow)
	}
	return f
}

func (f fight) play(c *Canvas, i int) Report {
	blow := f.blows[i]
	if blow.Exit {
		c.Bake(masks.Mask{RestCenter: blow.End.RestPoint, Radius: blow.SpreadMM / 1000, Channel: masks.Channel(i)}, blow.Tick)
	}
	defer c.Advance(blow.Tick + 30)
	return c.Strike(blow)
}

func pictures(c *Canvas) []*image.RGBA {
	return slices.DeleteFunc([]*image.RGBA{c.Albedo(), c.Material(), c.Normal()}, func(img *image.RGBA) bool { return img == nil })
}

func samePictures(a, b []*image.RGBA) bool {
	return slices.EqualFunc(a, b, func(a, b *image.RGBA) bool { return bytes.Equal(a.Pix, b.Pix) })
}

func sameState(a, b *Canvas) bool {
	digestA, _ := a.StateDigest()
	digestB, _ := b.StateDigest()
	sameRims := slices.Equal(a.marks.Rims.Dense(), b.marks.Rims.Dense())
	return digestA == digestB && a.Digest() == b.Digest() && a.tally == b.tally && sameRims && samePictures(pictures(a), pictures(b))
}

func TestNothingHealsAndTalliesHold(t *testing.T) {
	p := newPillars(t)
	rapid.Check(t, func(t *rapid.T) {
		f := drawFight(t, p)
		c := f.fresh()
		var announced [tissue.RegionCount]int
		for i := range f.blows {
			before := slices.Clone(c.Depths())
			report := f.play(c, i)
			var areas [tissue.LayerCount]int
			for index, depth := range c.Depths() {
				table := c.Table(c.region(index))
				if depth < before[index] || int(depth) > toSteps(table.SpanMM()) {
					t.Fatalf("texel %d went from %d to %d", index, before[index], depth)
				}
				layer, _ := table.At(toMM(depth))
				areas[layer] += count(c.cover(index) > 0)
			}
			if !report.Landed || areas != c.Areas() || c.Digest() != plainDigest(c.Depths()) {
				t.Fatalf("after %+v the areas are %v, and by counting %v", report, c.Areas(), areas)
			}
			for region, bared := range report.BoneIn {
				if announced[region] += count(bared); announced[region] != count(c.tally.bone[region] > 0) {
					t.Fatalf("bone was announced %v times", announced)
				}
			}
		}
		var top texelLook
		c.Shade()
		for index := range c.Depths() {
			c.textures.shader.lookAt(&top, index%c.size, index/c.size)
			if !exact.Finite(top.color.R + top.color.G + top.color.B + top.roughness + top.opacity + top.bumpMM) {
				t.Fatalf("texel %d is %+v", index, top)
			}
		}
	})
}

func TestUploadsAddUpToTheWholePicture(t *testing.T) {
	p := newPillars(t)
	rapid.Check(t, func(t *rapid.T) {
		f := drawFight(t, p)
		stepwise, atOnce := f.fresh(), f.fresh()
		gpu := pictures(f.fresh())
		stepwise.Shade()
		for i := range f.blows {
			f.play(stepwise, i)
			f.play(atOnce, i)
			stepwise.StateDigest()
			for _, due := range Due(nil, []*Canvas{stepwise}, 1) {
				for _, r := range due.Upload(nil) {
					for n, picture := range pictures(due) {
						draw.Draw(gpu[n], r, picture, r.Min, draw.Src)
					}
				}
			}
		}
		if !sameState(stepwise, atOnce) || !samePictures(gpu, pictures(atOnce)) {
			t.Fatal("shading after each blow differs from shading once")
		}
	})
}

func TestRestoredCanvasGoesOnAlike(t *testing.T) {
	p := newPillars(t)
	rapid.Check(t, func(t *rapid.T) {
		f := drawFight(t, p)
		straight, rewound := f.fresh(), f.fresh()
		f.play(straight, 0)
		saved, _ := straight.AppendBinary(nil)
		f.play(rewound, 2)
		rewound.Shade()
		rewound.StateDigest()
		if err := rewound.UnmarshalBinary(saved); err != nil || !sameState(straight, rewound) {
			t.Fatalf("restoring gives another state: %v", err)
		}
		if f.play(straight, 1) != f.play(rewound, 1) || !sameState(straight, rewound) {
			t.Fatal("the restored canvas goes another way")
		}

		saved[rapid.IntRange(0, len(saved)-1).Draw(t, "place")] ^= rapid.Uint8Min(1).Draw(t, "damage")
		saved = saved[:len(saved)-rapid.IntRange(0, 1).Draw(t, "lost")]
		if err := rewound.UnmarshalBinary(saved); err != nil && !sameState(straight, rewound) {
			t.Fatal("refused bytes changed the canvas")
		}
		f.play(rewound, 2)
		rewound.Shade()
	})
}

func TestWarmCanvasAllocatesNothing(t *testing.T) {
	p := newPillars(t)
	for _, c := range []*Canvas{NewCanvas(lifelike(64, 200), limb), p.canvas(96, lifelike(0, 0), humanTables())} {
		at, end, tick := p.at(0, 0), p.at(0.1, 0.05), 0
		rects := make([]image.Rectangle, 0, 64)
		if allocations := testing.AllocsPerRun(3, func() {
			for shape := range Shape(shapeCount) {
				wound := Wound{Shape: shape, RadiusMM: 15, DepthMM: 2, Pellets: 5, SpreadMM: 30}
				c.Strike(Blow{Wound: wound, Tick: tick, UV: middle, At: at, End: end, HasEnd: shape == Slash})
			}
			c.Bake(masks.Mask{RestCenter: at.RestPoint, Radius: 0.03, Channel: masks.Gore}, tick)
			tick += 100
			c.Advance(tick)
			rects = c.Upload(rects[:0])
			c.StateDigest()
			c.Digest()
		}); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	}
}
