package viewport

import (
	"errors"
	"image"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/ui/internal/theme"
)

var errNoSevering = errors.New("this preset cuts nothing off: raise Most pieces, under Severing")

// beginBlade starts a [blow] that severs. It is in the script from the press on, so the picture previews it.
func (v *Viewport) beginBlade(s paneView, at f32.Point, slop float32) stroke {
	if v.doc.Preset().Sever.MaxPieces == 0 {
		v.kit.Complain(errNoSevering)
		return nil
	}
	return v.beginBlow(s, at, slop)
}

// asCut makes a shot into a cut along the same ray.
func asCut(shot script.Event) script.Event {
	shot.Type, shot.Weapon = script.Sever, ""
	return shot
}

// drawBlade tints what the cut would take off, and draws the line of a drag.
func (b *blow) drawBlade(gtx layout.Context, s paneView) {
	if s.usable() && s.Recording != nil {
		earlier := 0
		for _, piece := range s.Recording.Pieces {
			if piece.Tick < b.event.Tick {
				earlier++
			}
		}
		tintWhere(gtx, s, func(p render.Probe) bool { return p.Piece > earlier })
	}
	if b.event.Dragged {
		outlined(gtx, theme.Error, []f32.Point{b.from, b.to})
	}
}

// tintWhere covers each run of a row that passes a test. The picture knows things only to a few pixels.
func tintWhere(gtx layout.Context, s paneView, test func(render.Probe) bool) {
	const mostRows = 240
	size := s.Picture.Image.Rect.Size()
	step := 1 + size.Y/mostRows
	corner := func(x, y int) image.Point { return s.onScreen(vec.Vec2{X: float32(x), Y: float32(y)}).Round() }
	for y := 0; y < size.Y; y += step {
		for x := 0; x < size.X; x += step {
			start := x
			for test(s.Picture.ProbeBody(float32(x+step/2), float32(y+step/2))) {
				x += step
			}
			if x > start {
				paint.FillShape(gtx.Ops, theme.Alpha(theme.Error, 0x70), clip.Rect{Min: corner(start, y), Max: corner(x, y+step)}.Op())
			}
		}
	}
}
