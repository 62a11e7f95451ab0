package sheet

import (
	"image"
	"image/color"
	"image/gif"
	"io"

	"github.com/soniakeys/quant/median"
)

const (
	// TicksPerFrame gives 20 frames a second, which a GIF's clock, in
	// hundredths of a second, keeps exactly.
	TicksPerFrame   = 3
	frameHundredths = 5
	// maxFrames bounds a GIF's time and memory.
	maxFrames = 400
	// holdHundredths is how long the last frame stays before the loop.
	holdHundredths = 120

	// unchanged is the transparent palette entry that lets the last frame show.
	unchanged = 0
	// unnoticed is the squared distance between two colours that look the same.
	unnoticed = 12
	// paletteSamples is the number of pixels that a palette is fitted to.
	paletteSamples = 16384
)

// FrameStep returns the ticks between the frames of a GIF of a replay so many
// ticks long. One of over twenty seconds is sped up to fit in that time.
func FrameStep(ticks int) int { return max(TicksPerFrame, (ticks+maxFrames-1)/maxFrames) }

// GIF is a looping animation. The zero value has no frames.
//
// A frame holds only the pixels that changed, in a palette fitted to them. So
// what stands still doesn't flicker, and what moves gets all 255 colours.
type GIF struct {
	// Seamless starts the loop over with no pause on the last frame.
	Seamless bool

	animation gif.GIF
	// shown holds the true colour that each pixel last had when it was written.
	shown *image.RGBA
}

// Add appends a frame, which must be opaque and of the first one's size.
func (g *GIF) Add(frame *image.RGBA) {
	if g.shown == nil {
		g.shown = image.NewRGBA(frame.Rect)
	}
	changed, area := g.takeChanges(frame)
	if len(changed) == 0 {
		g.animation.Delay[len(g.animation.Delay)-1] += frameHundredths
		return
	}
	palette := fitPalette(frame, changed)
	patch := image.NewPaletted(area, append(color.Palette{unchanged: color.RGBA{}}, palette...))
	indices := map[color.RGBA]uint8{}
	for _, at := range changed {
		pixel := frame.RGBAAt(at.X, at.Y)
		index, known := indices[pixel]
		if !known {
			index = uint8(1 + palette.Index(pixel))
			indices[pixel] = index
		}
		patch.SetColorIndex(at.X, at.Y, index)
	}
	g.animation.Image = append(g.animation.Image, patch)
	g.animation.Delay = append(g.animation.Delay, frameHundredths)
	g.animation.Disposal = append(g.animation.Disposal, gif.DisposalNone)
}

// Encode writes the file.
func (g *GIF) Encode(w io.Writer) error {
	if delays := g.animation.Delay; len(delays) > 0 && !g.Seamless {
		delays[len(delays)-1] = max(delays[len(delays)-1], holdHundredths)
	}
	return gif.EncodeAll(w, &g.animation)
}

// takeChanges returns the pixels in which a frame differs from what is shown,
// with their bounds, and notes them as shown.
func (g *GIF) takeChanges(frame *image.RGBA) (changed []image.Point, area image.Rectangle) {
	for y := g.shown.Rect.Min.Y; y < g.shown.Rect.Max.Y; y++ {
		for x := g.shown.Rect.Min.X; x < g.shown.Rect.Max.X; x++ {
			was, is := g.shown.RGBAAt(x, y), frame.RGBAAt(x, y)
			red, green, blue := int(was.R)-int(is.R), int(was.G)-int(is.G), int(was.B)-int(is.B)
			if was.A == 0 || red*red+green*green+blue*blue > unnoticed {
				g.shown.SetRGBA(x, y, is)
				changed, area = append(changed, image.Pt(x, y)), area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return changed, area
}

func fitPalette(frame *image.RGBA, pixels []image.Point) color.Palette {
	samples := image.NewRGBA(image.Rect(0, 0, min(len(pixels), paletteSamples), 1))
	for i := range samples.Rect.Dx() {
		at := pixels[i*len(pixels)/samples.Rect.Dx()]
		samples.SetRGBA(i, 0, frame.RGBAAt(at.X, at.Y))
	}
	return median.Quantizer(255).Palette(samples).ColorPalette()
}
