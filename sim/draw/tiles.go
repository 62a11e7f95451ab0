package draw

import (
	"image"
	"math/bits"
	"sync"

	"golang.org/x/image/draw"

	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/tissue"
)

// Tiles holds the tiling textures of a look. A later release may have more of them.
type Tiles []*Tile

// Tile is two square, linear RGBA textures with their mipmaps, to be sampled with
// repeat. Each level is half as wide as the one before, down to one texel.
type Tile struct {
	// Size is the edge of the first level, a power of two.
	Size int
	// Color holds a colour, or how to mix one from the preset's, and the grain's creases.
	// Relief holds two channels of a normal map, roughness and height.
	Color, Relief [][]byte
	// colored is set if Color is an artist's image.
	colored bool
}

// builtInSize is the edge of a built-in tile, and mostTileTexels that of an artist's.
const builtInSize, mostTileTexels = 256, 2048

// tileKey is all that a tile depends on.
type tileKey struct {
	index int
	grain grain
	// An artist's images, and the turn of hue that goes into the first.
	color, normal, roughness *image.NRGBA
	hueDegrees               float32
	// unused is set for an organ of a body that has none.
	unused bool
}

// A look in use, one that it is compared with, and one that a slider has just left.
const fewLooks = 3

var (
	recentTiles memo.Recent[tileKey, *Tile]
	recentSets  memo.Recent[[layout.TileCount]tileKey, *Tiles]
)

func tilesFor(preset *presets.Preset) *Tiles {
	var keys [layout.TileCount]tileKey
	for index := range keys {
		own := ownTexture(preset, index)
		key := tileKey{index: index, color: pixelsOf(own.Color), normal: pixelsOf(own.Normal), roughness: pixelsOf(own.Roughness)}
		key.unused = index >= layout.OrganTiles && !preset.Anatomy.Fitted
		if index < tissue.LayerCount || index >= layout.OrganTiles {
			key.grain.mottling = preset.Flay.Mottling
		}
		if index == int(tissue.Muscle) || index == int(tissue.Cortex) {
			key.grain.fibres = preset.Flay.Fibres
		}
		if key.color != nil {
			key.hueDegrees = preset.Flay.HueDegrees
		}
		keys[index] = key
	}
	// A game may have many kinds of creature.
	const manyLooks = 16
	return recentSets.Get(keys, manyLooks, func() *Tiles {
		tiles := make(Tiles, layout.TileCount)
		var workers sync.WaitGroup
		for index, key := range keys {
			workers.Go(func() { tiles[index] = recentTiles.Get(key, fewLooks*layout.TileCount, key.paint) })
		}
		workers.Wait()
		return &tiles
	})
}

func ownTexture(preset *presets.Preset, index int) presets.Texture {
	switch {
	case index < tissue.LayerCount:
		return preset.Textures.Layers[index]
	case index == layout.BloodTile:
		return preset.Textures.Blood
	case index >= layout.OrganTiles:
		return preset.Textures.Organs[index-layout.OrganTiles]
	}
	return presets.Texture{}
}

func pixelsOf(i *presets.Image) *image.NRGBA {
	if i == nil {
		return nil
	}
	return i.Pixels
}

func hasImages(t presets.Texture) bool {
	return t.Color != nil || t.Normal != nil || t.Roughness != nil
}

func tileWidthMM(preset *presets.Preset, index int) float32 {
	own := ownTexture(preset, index)
	switch {
	case hasImages(own) && own.SizeMM > 0:
		return own.SizeMM
	case index < tissue.LayerCount:
		return patterns[index].widthMM * preset.Flay.GrainScale
	}
	return patterns[index].widthMM
}

func (k tileKey) paint() *Tile {
	if k.unused {
		return &Tile{Size: 1, Color: [][]byte{make([]byte, 4)}, Relief: [][]byte{make([]byte, 4)}}
	}
	color, relief := patterns[k.index].paint(k.grain)
	size := color.Rect.Dx()
	for _, own := range [...]*image.NRGBA{k.color, k.normal, k.roughness} {
		if own != nil {
			size = max(size, min(1<<bits.Len(uint(max(own.Rect.Dx(), own.Rect.Dy())-1)), mostTileTexels))
		}
	}
	colors, reliefs := resized(color, size), resized(relief, size)
	k.overlay(colors, reliefs, size)
	return &Tile{Size: size, Color: mipmaps(colors, size), Relief: mipmaps(reliefs, size), colored: k.color != nil}
}

// overlay puts an artist's images in place of the built-in channels.
func (k tileKey) overlay(colors, reliefs []byte, size int) {
	each := func(own *image.NRGBA, put func(at int, texel []byte)) {
		if own == nil {
			return
		}
		// Alpha plays no part, so the channels are scaled as they are.
		pix := resized(&image.RGBA{Pix: own.Pix, Stride: own.Stride, Rect: own.Rect}, size)
		for at := 0; at < len(pix); at += 4 {
			put(at, pix[at:])
		}
	}
	each(k.color, func(at int, texel []byte) {
		turned := turnHue([3]float32{float32(texel[0]) / 255, float32(texel[1]) / 255, float32(texel[2]) / 255}, k.hueDegrees)
		colors[at], colors[at+1], colors[at+2] = toByte(turned[0]), toByte(turned[1]), toByte(turned[2])
	})
	each(k.normal, func(at int, texel []byte) { reliefs[at], reliefs[at+1] = texel[0], texel[1] })
	each(k.roughness, func(at int, texel []byte) { reliefs[at+2] = texel[1] })
}

// resized returns the texels of a square copy of four unrelated channels.
func resized(source *image.RGBA, size int) []byte {
	square := image.Rect(0, 0, size, size)
	if source.Rect == square && source.Stride == 4*size {
		return source.Pix
	}
	// The scaler would hold the colours under their alpha, so each goes on its own.
	pix := make([]byte, 4*size*size)
	from, scaled := image.NewGray(source.Rect), image.NewRGBA(square)
	for channel := range 4 {
		for i := range from.Pix {
			from.Pix[i] = source.Pix[i/from.Stride*source.Stride+i%from.Stride*4+channel]
		}
		draw.BiLinear.Scale(scaled, square, from, from.Rect, draw.Src, nil)
		for i := range size * size {
			pix[4*i+channel] = scaled.Pix[4*i]
		}
	}
	return pix
}

func mipmaps(first []byte, size int) [][]byte {
	levels := [][]byte{first}
	for ; size > 1; size /= 2 {
		last, half := levels[len(levels)-1], size/2
		next := make([]byte, 4*half*half)
		for i := range next {
			at := i/(4*half)*8*size + i/4%half*8 + i%4
			next[i] = uint8((int(last[at]) + int(last[at+4]) + int(last[at+4*size]) + int(last[at+4*size+4]) + 2) / 4)
		}
		levels = append(levels, next)
	}
	return levels
}
