package render

import (
	"image"
	"image/color"

	"github.com/flaybench/flaybench/internal/render/sheet"
)

// legend explains a picture's colours.
type legend struct {
	keys  []legendKey
	notes []string
}

// legendKey is a line of text after a patch, which is striped if its colours differ.
type legendKey struct {
	colors [2]color.NRGBA
	text   string
}

// drawLegend writes into a picture's bottom right corner.
func drawLegend(to *image.RGBA, scale float32, l legend) {
	pen := sheet.NewPen(float64(12 * scale))
	line, margin := pen.LineHeight(), int(8*scale)
	width := 0
	for _, key := range l.keys {
		width = max(width, line+margin/2+pen.Width(key.text))
	}
	for _, note := range l.notes {
		width = max(width, pen.Width(note))
	}
	far := to.Rect.Max.Sub(image.Pt(2*margin, 2*margin))
	at := far.Sub(image.Pt(width, line*(len(l.keys)+len(l.notes))))
	sheet.Plate(to, image.Rectangle{Min: at, Max: far}.Inset(-margin))
	for _, key := range l.keys {
		patch := image.Rect(0, 0, line, line).Add(at).Inset(line / 8)
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			for x := patch.Min.X; x < patch.Max.X; x++ {
				to.Set(x, y, key.colors[(x+y)*4/line&1])
			}
		}
		pen.Write(to, at.Add(image.Pt(line+margin/2, 0)), key.text, sheet.Bright)
		at.Y += line
	}
	for _, note := range l.notes {
		pen.Write(to, at, note, sheet.Dim)
		at.Y += line
	}
}
