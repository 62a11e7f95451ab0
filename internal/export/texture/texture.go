// Package texture prepares images for files.
package texture

import (
	"bytes"
	"context"
	"image"
	"image/png"

	"github.com/flaybench/flaybench/internal/base/imagefile"
	"github.com/flaybench/flaybench/sim/model"
)

// Straight returns one of the runtime's textures as what it is: an image whose
// alpha is not premultiplied. The two share their pixels.
func Straight(texture *image.RGBA) *image.NRGBA {
	return &image.NRGBA{Pix: texture.Pix, Stride: texture.Stride, Rect: texture.Rect}
}

// EncodePNG returns an image as a file.
func EncodePNG(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}

// Pixels decodes an image of a model, unless the loader has.
func Pixels(picture *model.Image) (*image.NRGBA, error) {
	if picture.Pixels != nil {
		return picture.Pixels, nil
	}
	return imagefile.Decode(context.Background(), picture.Encoded)
}
