package viewport

import (
	"math"
	"time"

	"gioui.org/f32"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Until it is touched, the camera sways to both sides, since the slab's back is dull.
const (
	swayRadians          = 0.55
	swayRadiansPerSecond = 0.3
)

type cameras struct {
	lit, flat render.Camera
	model     string // that the lit camera was framed for

	turning  bool
	phase    float64
	lastTurn time.Time
}

func (v *Viewport) flat() bool { return v.options.Texture != render.Lit }

func (v *Viewport) camera() *render.Camera {
	if v.flat() {
		return &v.cameras.flat
	}
	return &v.cameras.lit
}

func (v *Viewport) framing() render.Framing { return v.cameras.lit.Framing }

// FramesGuts reports whether the camera looks at the guts, and not at the body.
func (v *Viewport) FramesGuts() bool {
	return v.framing() == render.FrameGuts || v.framing() == render.FrameStrands
}

// Frame shows the lit scene, from the home position of a framing.
func (v *Viewport) Frame(framing render.Framing) {
	v.cameras = cameras{
		lit: render.NewCamera(framing), flat: render.NewCamera(render.FrameSlab).Facing(),
		model: v.doc.Script().Target.Model,
	}
	v.options.Texture = render.Lit
}

// FrameScript frames what the active pane's script is about.
func (v *Viewport) FrameScript() { v.SetCamera(render.HomeCamera(v.doc.Script())) }

// Camera returns the point of view of the lit scene.
func (v *Viewport) Camera() render.Camera { return v.cameras.lit }

// SetCamera shows the lit scene from a point of view.
func (v *Viewport) SetCamera(camera render.Camera) {
	v.Frame(camera.Framing)
	v.cameras.lit = camera
}

// FrameBody frames the slab or the character.
func (v *Viewport) FrameBody() {
	if v.onCharacter() {
		v.Frame(render.FrameCharacter)
	} else {
		v.Frame(render.FrameSlab)
	}
}

func (v *Viewport) resetCamera() {
	texture := v.options.Texture
	if v.FramesGuts() {
		v.Frame(render.FrameGuts)
	} else {
		v.FrameBody()
	}
	v.options.Texture = texture
}

// closeIn frames the latest wound, or the strands if the guts are on show.
func (v *Viewport) closeIn() {
	if v.FramesGuts() {
		v.Frame(render.FrameStrands)
	} else {
		v.Frame(render.FrameWounds)
	}
}

// followTarget frames afresh when the body changes, by an undo for instance.
func (v *Viewport) followTarget() {
	if v.doc.Script().Target.Model != v.cameras.model {
		v.FrameScript()
	}
}

// turn moves the camera only during playback, so that a paused window is idle.
func (v *Viewport) turn(gtx layout.Context) {
	c := &v.cameras
	elapsed := min(gtx.Now.Sub(c.lastTurn), time.Second/10)
	c.lastTurn = gtx.Now
	if c.turning && v.session.Clock.Playing() {
		before := math.Cos(c.phase)
		c.phase += elapsed.Seconds() * swayRadiansPerSecond
		c.lit = c.lit.Turn(float32(swayRadians*(math.Cos(c.phase)-before)), 0)
	}
}

// navigation is a drag that orbits or pans.
type navigation struct {
	v    *Viewport
	pans bool
	from render.Camera
	last f32.Point
}

func (v *Viewport) navigate(at f32.Point, pans bool) stroke {
	return &navigation{v: v, pans: pans || v.flat(), from: *v.camera(), last: at}
}

func (n *navigation) move(_ paneView, to f32.Point) {
	camera, by := n.v.camera(), to.Sub(n.last)
	n.last = to
	if n.pans {
		*camera = camera.Pan(by.X, by.Y, n.v.size)
	} else {
		*camera = camera.Orbit(by.X, by.Y, n.v.size)
	}
}

func (n *navigation) finish() {}

func (n *navigation) cancel() { *n.v.camera() = n.from }

// zoom goes towards the skin under the pointer, so that the eye never passes through it, and an orbit keeps it in sight.
func (v *Viewport) zoom(s paneView, at f32.Point, scrollPixels float32) {
	if s.usable() && !v.flat() {
		if probe := s.Picture.ProbeBody(s.inPicture(at)); probe.Thing == render.OnCharacter {
			v.cameras.lit = s.Picture.PivotOn(v.cameras.lit, probe.Point)
		}
	}
	at = at.Sub(layout.FPt(s.bounds.Min))
	*v.camera() = v.camera().ZoomAt(float32(widgets.WheelZoom(scrollPixels)), at.X, at.Y, v.size)
}
