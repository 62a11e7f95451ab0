package figure

import (
	"bytes"
	"context"
	"image"
	"runtime"
	"sync"
	"weak"

	"github.com/flaybench/flaybench/internal/base/imagefile"
	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/sim/model"
)

// maxMapPixels caps what is decoded of one model's maps. The loader limits only
// base colours, since a game has no need to decode the rest.
const maxMapPixels = 16 * 4096 * 4096

// decodeMaps returns the pixels of the materials' maps. It leaves out those that
// are damaged or over the cap, as viewers do.
func decodeMaps(materials []model.Material) map[*model.Image]texel.Pyramid {
	pyramids, room := map[*model.Image]texel.Pyramid{}, maxMapPixels
	for i := range materials {
		for _, texture := range mapsOf(&materials[i]) {
			if texture == nil || pyramids[texture.Image] != nil {
				continue
			}
			header, _, _ := image.DecodeConfig(bytes.NewReader(texture.Image.Encoded)) // a damaged one has no pixels
			if pixels := header.Width * header.Height; pixels <= room {
				room -= pixels
				pyramids[texture.Image] = sharedPyramid(texture.Image)
			}
		}
	}
	return pyramids
}

// decoded leads from a weak pointer to an image to a function that returns its
// pyramid. Panes and a sweep's workers share one copy, which goes with its model.
var decoded sync.Map

func sharedPyramid(picture *model.Image) texel.Pyramid {
	key, file, pixels := weak.Make(picture), picture.Encoded, picture.Pixels
	decode, known := decoded.LoadOrStore(key, sync.OnceValue(func() texel.Pyramid {
		if pixels == nil {
			pixels, _ = imagefile.Decode(context.Background(), file) // nil if damaged
		}
		if pixels == nil {
			return nil
		}
		return texel.NewPyramid(pixels.Pix, pixels.Rect.Size())
	}))
	if !known {
		runtime.AddCleanup(picture, decoded.Delete, any(key))
	}
	return decode.(func() texel.Pyramid)()
}
