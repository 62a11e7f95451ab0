package viewport

import (
	"errors"

	"gioui.org/f32"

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
