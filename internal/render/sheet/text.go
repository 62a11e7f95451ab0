// Package sheet letters pictures, and joins them into contact sheets and films.
package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The colours of lettering, and of the ground that it is meant for.
var (
	Bright = color.NRGBA{0xec, 0xed, 0xef, 0xff}
	Dim    = color.NRGBA{0xa4, 0xa8, 0xb0, 0xff}
	Ground = color.NRGBA{0x17, 0x18, 0x1b, 0xff}
)

var typeface = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gomedium.TTF)) })

// must is for calls on the embedded font, which fail only if the build is broken.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Pen writes lines of text at one size. It serves one goroutine at a time.
type Pen struct{ face font.Face }

// NewPen returns a pen whose em is so many pixels.
func NewPen(pixels float64) Pen {
	return Pen{must(opentype.NewFace(typeface(), &opentype.FaceOptions{Size: pixels, DPI: 72}))}
}

// LineHeight returns the distance from one line to the next, in pixels.
func (p Pen) LineHeight() int { return p.face.Metrics().Height.Ceil() * 6 / 5 }

// Width returns the length of a text in pixels.
func (p Pen) Width(text string) int { return font.MeasureString(p.face, text).Ceil() }

// Write draws a line whose top left corner is at.
func (p Pen) Write(to draw.Image, at image.Point, text string, ink color.Color) {
	metrics := p.face.Metrics()
	baseline := at.Y + (p.LineHeight()+metrics.CapHeight.Ceil())/2
	drawer := font.Drawer{Dst: to, Src: image.NewUniform(ink), Face: p.face, Dot: fixed.P(at.X, baseline)}
	drawer.DrawString(text)
}

// Shorten ends a text with an ellipsis if it is longer than width.
func (p Pen) Shorten(text string, width int) string {
	if p.Width(text) <= width {
		return text
	}
	room := fixed.I(width - p.Width("…"))
	for i, letter := range text {
		advance, _ := p.face.GlyphAdvance(letter)
		room -= advance
		if room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Plate darkens part of a picture, so that lettering reads on it.
func Plate(to draw.Image, area image.Rectangle) {
	veil := Ground
	veil.A = 0xc8
	Fill(to, area, veil)
}

// Fill paints a rectangle.
func Fill(to draw.Image, area image.Rectangle, ink color.Color) {
	draw.Draw(to, area, image.NewUniform(ink), image.Point{}, draw.Over)
}
