// Package imagefile decodes PNG, JPEG and WebP files to the colours that other
// programs show.
package imagefile

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	_ "image/jpeg" // the formats of glTF
	_ "image/png"
	"io"

	_ "golang.org/x/image/webp" // for EXT_texture_webp
)

// Decode returns a file's pixels, in rows without padding. It allocates whatever
// size the file claims, so check that first with [image.DecodeConfig].
func Decode(ctx context.Context, file []byte) (*image.NRGBA, error) {
	decoded, format, err := image.Decode(cancellable{ctx, bytes.NewReader(file)})
	if err != nil {
		return nil, err
	}
	switch planes := decoded.(type) {
	case *image.NRGBA:
		return planes, nil
	case *image.NYCbCrA:
		return fromVideoRange(&planes.YCbCr, planes.A, planes.AStride), nil
	case *image.YCbCr:
		if format == "webp" {
			return fromVideoRange(planes, nil, 0), nil
		}
	}
	pixels := image.NewNRGBA(decoded.Bounds())
	var target draw.Image = pixels
	if solid, ok := decoded.(interface{ Opaque() bool }); ok && solid.Opaque() {
		// Without transparency the bytes are the same, and only RGBA has fast paths.
		target = &image.RGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: pixels.Rect}
	}
	draw.Draw(target, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	return pixels, nil
}

// fromVideoRange converts a lossy WebP. As in BT.601, its luma runs from 16 to
// 235 and its chroma from 16 to 240, where image/color expects JPEG's 0 to 255.
func fromVideoRange(planes *image.YCbCr, alpha []byte, alphaStride int) *image.NRGBA {
	// The standard's coefficients, with 16 bits after the point.
	const lumaGain, redPerCr, greenPerCb, greenPerCr, bluePerCb = 76309, 104597, 25675, 53279, 132201
	channel := func(fixed int32) uint8 { return uint8(min(max((fixed+1<<15)>>16, 0), 255)) }
	pixels := image.NewNRGBA(planes.Rect)
	for y := range planes.Rect.Dy() {
		for x := range planes.Rect.Dx() {
			luma, chroma := lumaGain*(int32(planes.Y[planes.YOffset(x, y)])-16), planes.COffset(x, y)
			cb, cr := int32(planes.Cb[chroma])-128, int32(planes.Cr[chroma])-128
			pixel := pixels.Pix[pixels.PixOffset(x, y):][:4]
			pixel[0] = channel(luma + redPerCr*cr)
			pixel[1] = channel(luma - greenPerCb*cb - greenPerCr*cr)
			pixel[2] = channel(luma + bluePerCb*cb)
			pixel[3] = 255
			if alpha != nil {
				pixel[3] = alpha[y*alphaStride+x]
			}
		}
	}
	return pixels
}

// cancellable stops a decoder, which takes no context, by cutting off its input.
type cancellable struct {
	ctx    context.Context
	source io.Reader
}

func (c cancellable) Read(into []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.source.Read(into)
}
