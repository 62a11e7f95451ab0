package presets

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"maps"
	"sync"
	"weak"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// maxImageSide is the most pixels that an image may have across or down.
const maxImageSide = 4096

// Image is a tiling picture. Do not change one that a preset holds.
type Image struct {
	// Path is the image's file. An image without one is left out when its preset is saved.
	Path string
	// Pixels start at (0, 0). Files with the same bytes share them, so the
	// pointer can be the key of a cache.
	Pixels *image.NRGBA

	absolute bool // as its author wrote it
}

// LoadImage reads a PNG or JPEG file of at most 4096 pixels a side.
func LoadImage(path string) (*Image, error) {
	return readImage(link{target: absolute(path)}, jsonfile.ReadLinked)
}

func readImage(from link, read readFunc) (*Image, error) {
	data, err := read(from.target)
	if err != nil {
		return nil, err
	}
	pixels, err := decodeOnce(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from.target, err)
	}
	return &Image{Path: from.target, Pixels: pixels, absolute: from.fixed}, nil
}

func (i *Image) equal(other *Image) bool {
	return i == other || i != nil && other != nil && i.Path == other.Path && i.Pixels == other.Pixels
}

// decoded finds the pixels of a file that some preset still holds. Forty
// variations then share their parent's images, and a reload decodes only what changed.
var decoded = struct {
	sync.Mutex
	bySum map[[sha256.Size]byte]weak.Pointer[image.NRGBA]
}{bySum: map[[sha256.Size]byte]weak.Pointer[image.NRGBA]{}}

func decodeOnce(data []byte) (*image.NRGBA, error) {
	sum := sha256.Sum256(data)
	decoded.Lock()
	defer decoded.Unlock()
	if pixels := decoded.bySum[sum].Value(); pixels != nil {
		return pixels, nil
	}
	pixels, err := decode(data)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(decoded.bySum, func(_ [sha256.Size]byte, held weak.Pointer[image.NRGBA]) bool { return held.Value() == nil })
	decoded.bySum[sum] = weak.Make(pixels)
	return pixels, nil
}

// decode avoids [image.Decode], whose formats depend on what else a program imports.
func decode(data []byte) (*image.NRGBA, error) {
	readHeader, readPixels := png.DecodeConfig, png.Decode
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		readHeader, readPixels = jpeg.DecodeConfig, jpeg.Decode
	case !bytes.HasPrefix(data, []byte("\x89PNG")):
		return nil, errors.New("not a PNG or JPEG image")
	}
	header, err := readHeader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image cannot be decoded: %w", err)
	}
	if err := checkImageSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	picture, err := readPixels(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image cannot be decoded: %w", err)
	}
	return toNRGBA(picture), nil
}

func checkImageSize(width, height int) error {
	switch {
	case min(width, height) < 1:
		return errors.New("the image has no pixels")
	case max(width, height) > maxImageSide:
		return fmt.Errorf("%d × %d pixels is over the limit of %d a side: scale the image down", width, height, maxImageSide)
	}
	return nil
}

func toNRGBA(picture image.Image) *image.NRGBA {
	if pixels, ok := picture.(*image.NRGBA); ok {
		return pixels
	}
	pixels := image.NewNRGBA(picture.Bounds())
	if deep, ok := picture.(*image.NRGBA64); ok {
		// Drawing would multiply by alpha, and lose the colour of clear pixels.
		for i := range pixels.Pix {
			pixels.Pix[i] = deep.Pix[2*i]
		}
		return pixels
	}
	var target draw.Image = pixels
	if solid, ok := picture.(interface{ Opaque() bool }); ok && solid.Opaque() {
		target = (*image.RGBA)(pixels) // the same bytes, and only RGBA has fast paths
	}
	draw.Draw(target, pixels.Rect, picture, image.Point{}, draw.Src)
	return pixels
}
