package widgets

import (
	"image"
	"image/color"
	"image/draw"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"golang.org/x/exp/shiny/iconvg"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// Fill paints a rectangle.
func Fill(gtx layout.Context, r image.Rectangle, c color.NRGBA) {
	paint.FillShape(gtx.Ops, c, clip.Rect(r).Op())
}

// FillRounded paints a rectangle with the theme's corners.
func FillRounded(gtx layout.Context, r image.Rectangle, c color.NRGBA) {
	if c.A != 0 {
		paint.FillShape(gtx.Ops, c, rounded(gtx, r).Op(gtx.Ops))
	}
}

// Outline draws a thin line just inside a rectangle with the theme's corners.
func Outline(gtx layout.Context, r image.Rectangle, c color.NRGBA) {
	shape := rounded(gtx, r)
	defer shape.Push(gtx.Ops).Pop()
	paint.FillShape(gtx.Ops, c, clip.Stroke{Path: shape.Path(gtx.Ops), Width: float32(2 * gtx.Dp(1))}.Op())
}

// Stroke draws a line through the points, width pixels wide.
func Stroke(gtx layout.Context, c color.NRGBA, width float32, points ...f32.Point) {
	if len(points) < 2 {
		return
	}
	var path clip.Path
	path.Begin(gtx.Ops)
	path.MoveTo(points[0])
	for _, p := range points[1:] {
		path.LineTo(p)
	}
	paint.FillShape(gtx.Ops, c, clip.Stroke{Path: path.End(), Width: width}.Op())
}

// Disc paints a circle.
func Disc(gtx layout.Context, center image.Point, radius int, c color.NRGBA) {
	paint.FillShape(gtx.Ops, c, clip.Ellipse(image.Rectangle{Min: center, Max: center}.Inset(-radius)).Op(gtx.Ops))
}

// Opaque returns a preset's sRGB colour as one to draw with.
func Opaque(c [3]float32) color.NRGBA {
	level := func(v float32) uint8 { return uint8(min(max(v, 0), 1)*0xff + 0.5) }
	return color.NRGBA{R: level(c[0]), G: level(c[1]), B: level(c[2]), A: 0xff}
}

func rounded(gtx layout.Context, r image.Rectangle) clip.RRect {
	return clip.UniformRRect(r, min(gtx.Dp(theme.Radius), r.Dx()/2, r.Dy()/2))
}

type iconKey struct {
	data  *byte
	size  int
	color color.NRGBA
}

// Icon returns a widget that draws IconVG data, such as the Material Design icons.
func (k *Kit) Icon(data []byte, c color.NRGBA) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		id := iconKey{&data[0], gtx.Dp(theme.IconSize), c}
		picture, ok := k.icons[id]
		if !ok {
			picture = rasterizeIcon(data, id.size, c)
			k.icons[id] = picture
		}
		defer clip.Rect{Max: picture.Size()}.Push(gtx.Ops).Pop()
		picture.Add(gtx.Ops)
		paint.PaintOp{}.Add(gtx.Ops)
		return layout.Dimensions{Size: picture.Size()}
	}
}

func rasterizeIcon(data []byte, size int, c color.NRGBA) paint.ImageOp {
	pixels := image.NewRGBA(image.Rect(0, 0, size, size))
	var rasterizer iconvg.Rasterizer
	rasterizer.SetDstImage(pixels, pixels.Bounds(), draw.Src)
	palette := iconvg.DefaultPalette
	palette[0] = color.RGBAModel.Convert(c).(color.RGBA)
	if err := iconvg.Decode(&rasterizer, data, &iconvg.DecodeOptions{Palette: &palette}); err != nil {
		panic("widgets: a built-in icon is damaged: " + err.Error())
	}
	return paint.NewImageOp(pixels)
}

// Measure lays a widget out at its natural size, to be drawn later with [DrawAt].
func Measure(gtx layout.Context, w layout.Widget) (op.CallOp, image.Point) {
	gtx.Constraints.Min = image.Point{}
	macro := op.Record(gtx.Ops)
	size := w(gtx).Size
	return macro.Stop(), size
}

// DrawAt draws a measured widget.
func DrawAt(gtx layout.Context, at image.Point, call op.CallOp) {
	defer op.Offset(at).Push(gtx.Ops).Pop()
	call.Add(gtx.Ops)
}
