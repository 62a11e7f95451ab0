package viewport

import (
	"image"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// paneView is one pane's picture in its place. Positions are the viewport's.
type paneView struct {
	session.Result
	pane    int
	bounds  image.Rectangle
	visible image.Rectangle // less than bounds under a wipe
}

// placement takes the picture's pixels to the viewport's. It is a plain shift
// but while a picture of a former size stands in.
func (s paneView) placement() f32.Affine2D {
	have, want := layout.FPt(s.Picture.Image.Rect.Size()), layout.FPt(s.bounds.Size())
	scale := min(want.X, want.Y) / min(have.X, have.Y)
	corner := layout.FPt(s.bounds.Min).Add(want.Sub(have.Mul(scale)).Div(2))
	return f32.NewAffine2D(scale, 0, corner.X, 0, scale, corner.Y)
}

func (s paneView) inPicture(at f32.Point) (x, y float32) {
	at = s.placement().Invert().Transform(at)
	return at.X, at.Y
}

func (s paneView) onScreen(pixel vec.Vec2) f32.Point {
	return s.placement().Transform(f32.Pt(pixel.X, pixel.Y))
}

// usable reports whether there is a picture to point at.
func (s paneView) usable() bool { return s.Picture != nil && s.Err == nil }

// imageCache keeps a picture's operation, so that Gio uploads it only once.
type imageCache struct {
	picture *render.Picture
	op      paint.ImageOp
}

func (s paneView) draw(gtx layout.Context, cache *imageCache) {
	defer clip.Rect(s.visible).Push(gtx.Ops).Pop()
	if !s.usable() || s.Picture.Image.Rect.Size() != s.bounds.Size() {
		widgets.Fill(gtx, s.visible, theme.Well)
	}
	if !s.usable() {
		return
	}
	if cache.picture != s.Picture {
		*cache = imageCache{picture: s.Picture, op: paint.NewImageOp(s.Picture.Image)}
		cache.op.Filter = paint.FilterNearest
	}
	defer op.Affine(s.placement()).Push(gtx.Ops).Pop()
	cache.op.Add(gtx.Ops)
	paint.PaintOp{}.Add(gtx.Ops)
}
