package bind

import (
	"image"

	"github.com/flaybench/flaybench/sim/draw"
)

// Images is textures that actors share. The zero value is none.
type Images struct {
	ID  Shared
	All []Image
}

// Image is RGBA bytes from the top row down: the whole, and then any mipmaps, each half as wide.
type Image struct {
	Width, Height int
	Levels        [][]byte
}

// mostTileTexels bounds a texture array, in which one large image makes all the tiles large.
const mostTileTexels = 1024

var (
	meshTextures      weakMap[draw.Textures, Images]
	ownSizes, oneSize weakMap[draw.Tiles, Images]
)

// texturesOf lists a material's images in the order of [Albedo], [Material] and [Normal].
func texturesOf(t *draw.Textures) Images {
	if t == nil {
		return Images{}
	}
	return meshTextures.of(t, func() Images {
		images := Images{ID: newShared()}
		for _, picture := range [...]*image.RGBA{Albedo: t.Albedo, Material: t.Material, Normal: t.Normal} {
			images.All = append(images.All, Image{picture.Rect.Dx(), picture.Rect.Dy(), [][]byte{picture.Pix}})
		}
		return images
	})
}

// tilesOf lists the images as FLAY_TILE numbers them.
func tilesOf(tiles *draw.Tiles, asArray bool) Images {
	switch {
	case tiles == nil:
		return Images{}
	case asArray:
		return oneSize.of(tiles, func() Images { return listTiles(tiles).atOneSize() })
	default:
		return ownSizes.of(tiles, func() Images { return listTiles(tiles) })
	}
}

func listTiles(tiles *draw.Tiles) Images {
	images := Images{ID: newShared()}
	for _, tile := range *tiles {
		images.All = append(images.All, Image{tile.Size, tile.Size, tile.Color}, Image{tile.Size, tile.Size, tile.Relief})
	}
	return images
}

func (images Images) atOneSize() Images {
	size := 1
	for _, tile := range images.All {
		size = min(max(size, tile.Width), mostTileTexels)
	}
	for i, tile := range images.All {
		for ; tile.Width > size; tile.Width /= 2 {
			tile.Levels = tile.Levels[1:]
		}
		for ; tile.Width < size; tile.Width *= 2 {
			tile.Levels = append([][]byte{doubled(tile.Levels[0], tile.Width)}, tile.Levels...)
		}
		images.All[i] = Image{size, size, tile.Levels}
	}
	return images
}

// doubled magnifies a tile, whose size is a power of two, as a bilinear filter with repeat would.
func doubled(pix []byte, size int) []byte {
	out := make([]byte, 0, 4*len(pix))
	neighbours := func(at int) (near, far int) { return at / 2, (at/2 + at%2*2 - 1) & (size - 1) }
	for y := range 2 * size {
		nearY, farY := neighbours(y)
		for x := range 2 * size {
			nearX, farX := neighbours(x)
			for channel := range 4 {
				at := func(x, y int) int { return int(pix[4*(y*size+x)+channel]) }
				out = append(out, byte((9*at(nearX, nearY)+3*at(farX, nearY)+3*at(nearX, farY)+at(farX, farY)+8)/16))
			}
		}
	}
	return out
}
