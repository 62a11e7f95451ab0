package export

import (
	"image"
	"image/color"

	"github.com/flaybench/flaybench/internal/export/scene"
	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/sim/replay"
)

const coverageMipmapsName = "coverage.dds"

// forAtlas lists the images that only a character needs.
func (s canvasSheet) forAtlas(played replay.Scene, engine Engine) []output {
	mipmapped := output{
		File: File{
			Name: coverageMipmapsName, About: "Coverage, with mipmaps in which no wound shows on another chart.",
			ColorSpace: linear, Channels: Channels{Grey: coverage},
		},
		encode: func() ([]byte, error) {
			full, _ := s.grey(s.coverageAt)().(*image.Gray)
			return texture.EncodeDDS(texture.CoverageMipmaps(full, s.canvas.Atlas()))
		},
	}
	const about = "Normals in the layout of the atlas, but in the tangent space of the model's own UVs, as a standard material has it."
	normals := png("normal_model", about, linear, normalChannels(engine), func() image.Image { return s.modelNormals(played, engine) })
	return []output{mipmapped, normals}
}

func (s canvasSheet) modelNormals(played replay.Scene, engine Engine) image.Image {
	const level = 128
	atlas := s.canvas.Atlas()
	turns := scene.TurnsToModel(played, atlas)
	channel := func(lean float32) uint8 { return uint8(min(max(level+lean+0.5, 0), 255)) }
	return s.color(func(x, y int) color.NRGBA {
		normal := s.normal.NRGBAAt(x, y)
		triangle := atlas.Triangle(y*atlas.Size() + x)
		if triangle >= 0 {
			turn := &turns[triangle]
			lean := turn.X.Scale(float32(normal.R) - level).Add(turn.Y.Scale(float32(normal.G) - level))
			normal.R, normal.G = channel(lean.X), channel(lean.Y)
		}
		return engine.normal(normal)
	})()
}
