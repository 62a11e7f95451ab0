package viewport

import (
	"image"
	"slices"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// tool is what the primary button does.
type tool int

const (
	woundTool tool = iota
	cutTool
	grabTool
	partTool
	selectTool
	bladeTool
)

// stroke is what happens between a press and its release.
type stroke interface {
	// move is called in every frame, with the latest picture of the pane that was pressed.
	move(s paneView, to f32.Point)
	finish()
	cancel()
}

type pointerState struct {
	at      f32.Point
	inside  bool
	stroke  stroke // nil between strokes
	pressed int    // index of the one that was pressed
}

// listen registers the area that takes presses. What is laid out later lies above it.
func (v *Viewport) listen(gtx layout.Context) {
	defer clip.Rect(image.Rectangle{Max: gtx.Constraints.Max}).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, &v.pointer)
	semantic.DescriptionOp("Viewport").Add(gtx.Ops)
	v.cursor().Add(gtx.Ops)
}

func (v *Viewport) cursor() pointer.Cursor {
	switch v.pointer.stroke.(type) {
	case *navigation:
		return pointer.CursorAllScroll
	case *selection:
		return pointer.CursorPointer
	case *grab:
		return pointer.CursorGrabbing
	}
	s, found := v.hovered()
	switch {
	case !found || !s.usable():
		return pointer.CursorDefault
	case v.tool == grabTool && s.Picture.ProbeGuts(s.inPicture(v.pointer.at)).Thing != render.Nothing:
		return pointer.CursorGrab
	case v.picksPart(s.Picture.ProbeBody(s.inPicture(v.pointer.at))):
		return pointer.CursorPointer
	case v.tool == cutTool || (v.tool == woundTool || v.tool == bladeTool) && woundable(s.Picture.ProbeBody(s.inPicture(v.pointer.at))):
		return pointer.CursorCrosshair
	}
	return pointer.CursorDefault
}

func (v *Viewport) viewAt(at f32.Point) int {
	return slices.IndexFunc(v.views, func(s paneView) bool { return at.Round().In(s.visible) })
}

func (v *Viewport) hovered() (paneView, bool) {
	if index := v.viewAt(v.pointer.at); index >= 0 && v.pointer.inside {
		return v.views[index], true
	}
	return paneView{}, false
}

func (v *Viewport) updatePointer(gtx layout.Context) {
	p := &v.pointer
	const kinds = pointer.Enter | pointer.Leave | pointer.Move | pointer.Press | pointer.Drag | pointer.Release | pointer.Scroll
	if p.stroke != nil && (!gtx.Enabled() || p.pressed >= len(v.views) || widgets.Pressed(gtx, widgets.Escape)) {
		v.endStroke(stroke.cancel)
	}
	for e := range widgets.PointerEvents(gtx, pointer.Filter{Target: p, Kinds: kinds, ScrollY: pointer.ScrollRange{Min: -1000, Max: 1000}}) {
		if e.Kind == pointer.Cancel {
			p.inside = false
			v.endStroke(stroke.cancel)
			continue
		}
		p.at, p.inside = e.Position, e.Kind != pointer.Leave
		switch index := v.viewAt(e.Position); {
		case e.Kind == pointer.Release:
			v.moveStroke()
			v.endStroke(stroke.finish)
		case e.Kind == pointer.Press && p.stroke != nil:
			v.endStroke(stroke.cancel)
		case e.Kind == pointer.Press && index >= 0:
			v.cameras.turning = false
			p.pressed, p.stroke = index, v.beginStroke(gtx, v.views[index], e)
		case e.Kind == pointer.Scroll && index >= 0:
			v.cameras.turning = false
			v.zoom(v.views[index], e.Position, e.Scroll.Y)
		}
	}
	v.moveStroke()
}

func (v *Viewport) moveStroke() {
	if p := &v.pointer; p.stroke != nil {
		p.stroke.move(v.views[p.pressed], p.at)
	}
}

func (v *Viewport) endStroke(how func(stroke)) {
	if ending := v.pointer.stroke; ending != nil {
		v.pointer.stroke = nil
		how(ending)
	}
}

// beginStroke uses the tool where it has something to work on. Any other click selects, and any other drag moves the camera.
func (v *Viewport) beginStroke(gtx layout.Context, s paneView, e pointer.Event) stroke {
	pans := e.Modifiers.Contain(key.ModShift)
	if e.Buttons != pointer.ButtonPrimary || pans || e.Modifiers.Contain(key.ModAlt) {
		return v.navigate(e.Position, pans)
	}
	if v.mode() != difference {
		v.doc.SetActive(s.pane)
	}
	if !s.usable() {
		return nil
	}
	slop := float32(gtx.Dp(slashSlopDp))
	body, guts := s.Picture.ProbeBody(s.inPicture(e.Position)), s.Picture.ProbeGuts(s.inPicture(e.Position))
	switch {
	case v.tool == woundTool && woundable(body) && guts.Thing != render.OnStrand:
		return v.beginBlow(s, e.Position, slop)
	case v.tool == bladeTool && v.doc.Script().Target.Model != "" && !v.flat():
		return v.beginBlade(s, e.Position, slop)
	case v.picksPart(body):
		return &partClick{v, body.Part}
	case v.tool == cutTool && !v.flat():
		return v.beginKnife(e.Position)
	case v.tool == grabTool && guts.Thing != render.Nothing:
		return v.beginGrab(s, guts)
	}
	return v.beginSelection(s, e.Position, slop)
}
