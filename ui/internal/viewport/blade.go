package viewport

import (
	"errors"
	"slices"

	"gioui.org/f32"

	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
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

// cutBefore reports whether a part is lost before a tick. An aim knows only the whole body.
func (s paneView) cutBefore(tick int) bool {
	return s.Recording != nil && slices.ContainsFunc(s.Recording.Pieces, func(p replay.Piece) bool { return p.Tick < tick })
}
