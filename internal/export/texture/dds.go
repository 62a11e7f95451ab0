package texture

import (
	"encoding/binary"
	"image"
)

// EncodeDDS returns a grey image and its mipmaps as a DirectDraw surface of 8-bit luminance.
func EncodeDDS(levels []*image.Gray) ([]byte, error) {
	const (
		hasCapsSizePitchFormatAndMipmaps = 0x1 | 0x2 | 0x4 | 0x8 | 0x1000 | 0x20000
		luminance                        = 0x20000
		complexTextureWithMipmaps        = 0x8 | 0x1000 | 0x400000
	)
	type pixelFormat struct {
		Size, Flags, FourCC, BitsPerTexel uint32
		Masks                             [4]uint32
	}
	size := levels[0].Rect.Size()
	header := struct {
		Size, Flags, Height, Width, Pitch, Depth, Levels uint32
		_                                                [11]uint32
		Format                                           pixelFormat
		Caps                                             [5]uint32
	}{
		Size: 124, Flags: hasCapsSizePitchFormatAndMipmaps,
		Height: uint32(size.Y), Width: uint32(size.X), Pitch: uint32(size.X), Levels: uint32(len(levels)),
		Format: pixelFormat{Size: 32, Flags: luminance, BitsPerTexel: 8, Masks: [4]uint32{0xff}},
		Caps:   [5]uint32{complexTextureWithMipmaps},
	}
	file, err := binary.Append([]byte("DDS "), binary.LittleEndian, header)
	for _, level := range levels {
		file = append(file, level.Pix...)
	}
	return file, err
}
