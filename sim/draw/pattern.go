package draw

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// grain is the parameters that shape the built-in tiles. Their size and colours
// are the shader's, and change no tile.
type grain struct{ fibres, mottling float32 }

// pattern is how a built-in tile is made.
type pattern struct {
	// widthMM is that of the tile at a grain scale of 1.
	widthMM float32
	paint   func(grain) (color, relief *image.RGBA)
}

// texel is one point of a tissue's pattern. All run from 0 to 1.
type texel struct {
	// The colour is the tint times twice shade, mixed towards that of connective
	// tissue by pale, and then towards that of blood vessels by red.
	shade, pale, red          float32
	crease, roughness, height float32
}

var patterns = [layout.TileCount]pattern{
	tissue.Skin:      newPattern(18, 0.45, dermis),
	tissue.Fat:       newPattern(26, 1.25, fat),
	tissue.Muscle:    newPattern(26, 1.5, muscle),
	tissue.Cortex:    newPattern(24, 0.45, cortex),
	tissue.Marrow:    newPattern(18, 0.9, marrow),
	layout.BloodTile: {widthMM: 40, paint: paintLevelBlood},
	layout.SkinTile:  newPattern(30, 0.16, intactSkin),
	layout.NoiseTile: {widthMM: noiseWidthMM, paint: paintNoise},

	layout.OrganTiles + anatomy.Lung:  newPattern(60, 1.1, lung),
	layout.OrganTiles + anatomy.Liver: newPattern(60, 0.9, liver),
	layout.OrganTiles + anatomy.Bowel: newPattern(60, 0.9, bowel),
	layout.OrganTiles + anatomy.Brain: newPattern(100, 3.2, brain),
}

// newPattern takes the range of the heights as reliefMM.
func newPattern(widthMM, reliefMM float32, weave func(grain) func(vec.Vec2) texel) pattern {
	return pattern{widthMM, func(g grain) (color, relief *image.RGBA) {
		color, relief = newTileImage(builtInSize), newTileImage(builtInSize)
		heights, texelAt := new(field), weave(g)
		for i := range heights {
			t := texelAt(tilePoint(i))
			heights[i] = t.height
			copy(color.Pix[4*i:], []byte{toByte(t.shade), toByte(t.pale), toByte(t.red), toByte(t.crease)})
			relief.Pix[4*i+2], relief.Pix[4*i+3] = toByte(t.roughness), toByte(t.height)
		}
		for i := range heights {
			slope := heights.slope(i).Scale(reliefMM / widthMM)
			normal := unit(vec.Vec3{X: -slope.X, Y: slope.Y, Z: 1})
			relief.Pix[4*i], relief.Pix[4*i+1] = toByte(0.5+0.5*normal.X), toByte(0.5+0.5*normal.Y)
		}
		return color, relief
	}}
}

func newTileImage(size int) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, size, size)) }

func tilePoint(index int) vec.Vec2 {
	return vec.Vec2{X: float32(index%builtInSize) + 0.5, Y: float32(index/builtInSize) + 0.5}.Scale(1.0 / builtInSize)
}

// field is a number for each texel of a built-in tile.
type field [builtInSize * builtInSize]float32

// slope returns how fast a field rises to the right and downwards, per tile.
func (f *field) slope(index int) vec.Vec2 {
	const last = builtInSize - 1
	x, y := index%builtInSize, index/builtInSize
	at := func(x, y int) float32 { return f[y&last*builtInSize+x&last] }
	return vec.Vec2{X: at(x+1, y) - at(x-1, y), Y: at(x, y+1) - at(x, y-1)}.Scale(builtInSize / 2)
}

// paintLevelBlood is what an artist's images for blood leave out.
func paintLevelBlood(grain) (color, relief *image.RGBA) {
	color, relief = newTileImage(1), newTileImage(1)
	copy(relief.Pix, []byte{128, 128, toByte(layout.WetRoughness), 128})
	return color, relief
}

// The noise tile frays edges. Its colour holds tatters, splashes, streaks and
// blotches, and its relief the slopes of the first two.
const noiseWidthMM = 72

func paintNoise(grain) (color, relief *image.RGBA) {
	color, relief = newTileImage(builtInSize), newTileImage(builtInSize)
	var (
		tears, shreds, fuzz = newLattice(1, 17, 17), newLattice(2, 41, 41), newLattice(3, 90, 90)
		lobes, frills       = newLattice(4, 6, 4), newLattice(5, 19, 12)
		drops, specks       = newLattice(6, 11, 9), newLattice(7, 36, 32)
		wipes, threads      = newLattice(8, 21, 3), newLattice(9, 64, 7)
		tatters, splashes   = new(field), new(field)
	)
	for i := range tatters {
		at := tilePoint(i)
		shred, lobe, frill, grit := shreds.smooth(at), lobes.smooth(at), frills.smooth(at), fuzz.smooth(at)
		// Skin tears to points, which ridged noise has.
		tatters[i] = 0.68 - 0.5*exact.Abs(tears.smooth(at)) + 0.16*shred + 0.07*grit
		bent := at.Add(vec.Vec2{X: shred, Y: grit}.Scale(0.0025))
		drop, speck := drops.cells(bent), specks.cells(bent)
		large := drop.own * drop.own * drop.own * (1 - 30*drop.nearest*drop.nearest)
		small := speck.own * speck.own * (1 - 13*speck.nearest*speck.nearest)
		splashes[i] = layout.SplashLevel - 0.03 + 0.19*lobe + 0.12*frill + 0.045*shred + 0.62*exact.Saturate(max(large, small))
		streak := 0.5 + 0.26*wipes.smooth(at) + 0.16*threads.smooth(at) + 0.06*grit
		blotch := 0.5 + 0.25*lobe + 0.14*frill + 0.1*shred
		copy(color.Pix[4*i:], []byte{toByte(tatters[i]), toByte(splashes[i]), toByte(streak), toByte(blotch)})
	}
	encode := func(perTile float32) uint8 { return toByte(0.5 + perTile/(noiseWidthMM*layout.NoiseSlopes)) }
	for i := range tatters {
		tatter, splash := tatters.slope(i), splashes.slope(i)
		copy(relief.Pix[4*i:], []byte{encode(tatter.X), encode(-tatter.Y), encode(splash.X), encode(-splash.Y)})
	}
	return color, relief
}
