package viewport

import (
	"fmt"
	"image/color"
	"strings"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// pointedAt returns the place in a pane that matches the pointer's on the
// hovered one, so that all panes report on the same spot.
func (v *Viewport) pointedAt(s paneView) (f32.Point, bool) {
	hovered, found := v.hovered()
	_, moving := v.pointer.stroke.(*navigation)
	if selecting, is := v.pointer.stroke.(*selection); is {
		moving = selecting.dragged
	}
	if !found || moving || !s.usable() {
		return f32.Point{}, false
	}
	return v.pointer.at.Add(layout.FPt(s.bounds.Min.Sub(hovered.bounds.Min))), true
}

// drawAids draws the brush ring, the knife's trail, or a dot on what would be cut or grabbed.
func (v *Viewport) drawAids(gtx layout.Context, s paneView) {
	defer clip.Rect(s.visible).Push(gtx.Ops).Pop()
	if k, cutting := v.pointer.stroke.(*knife); cutting {
		outlined(gtx, theme.Error, k.trail)
	}
	if b, striking := v.pointer.stroke.(*blow); striking && v.tool == bladeTool {
		b.drawBlade(gtx, s)
	}
	at, pointing := v.pointedAt(s)
	if !pointing || v.pointer.stroke != nil || v.tool == partTool || v.tool == bladeTool {
		return
	}
	if v.tool == woundTool {
		v.drawBrush(gtx, s, s.Picture.ProbeBody(s.inPicture(at)))
	} else if guts := s.Picture.ProbeGuts(s.inPicture(at)); guts.Thing != render.Nothing {
		pixel, _ := s.Picture.Project(guts.Point)
		widgets.Disc(gtx, s.onScreen(pixel).Round(), gtx.Dp(5), theme.Shade)
		widgets.Disc(gtx, s.onScreen(pixel).Round(), gtx.Dp(4), theme.Bright)
	}
}

func (v *Viewport) drawBrush(gtx layout.Context, s paneView, probe render.Probe) {
	weapon, err := v.doc.Pane(s.pane).Preset.Weapon(*v.weapon)
	if err != nil || !woundable(probe) {
		return
	}
	radiusMM := weapon.RadiusMM
	if weapon.Shape == flay.Pellets {
		radiusMM += weapon.SpreadMM
	}
	var ring []f32.Point
	for _, pixel := range s.Picture.Ring(probe, radiusMM) {
		ring = append(ring, s.onScreen(pixel))
	}
	if len(ring) > 0 {
		outlined(gtx, theme.Alpha(theme.Bright, 0xe0), append(ring, ring[0]))
	}
}

// outlined draws a line that reads on both skin and shadow.
func outlined(gtx layout.Context, c color.NRGBA, points []f32.Point) {
	widgets.Stroke(gtx, color.NRGBA{A: 0x70}, 3*gtx.Metric.PxPerDp, points...)
	widgets.Stroke(gtx, c, 1.25*gtx.Metric.PxPerDp, points...)
}

// readOut says what lies under the pointer, or "".
func (v *Viewport) readOut(s paneView) (string, render.Probe) {
	at, pointing := v.pointedAt(s)
	if !pointing {
		return "", render.Probe{}
	}
	probe := s.Picture.Probe(s.inPicture(at))
	if guts := s.Picture.ProbeGuts(s.inPicture(at)); v.tool != woundTool && guts.Thing != render.Nothing {
		probe = guts
	}
	switch probe.Thing {
	case render.Nothing:
		return "", probe
	case render.OnStrand:
		return fmt.Sprintf("strand %d, node %d", probe.Strand, probe.Node), probe
	case render.OnLink:
		return fmt.Sprintf("strand %d, link %d", probe.Strand, probe.Link), probe
	}
	if probe.Thing == render.OnCharacter && s.Model != nil && (v.tool == partTool || !probe.Kind.Woundable()) {
		if parts := s.Model.Mesh.Parts(); probe.Part < len(parts) {
			return parts[probe.Part].Node + " · " + probe.Kind.String(), probe
		}
	}
	parts := []string{fmt.Sprintf("%s, %.1f mm", probe.Layer, probe.DepthMM)}
	if zone, strata := s.Picture.Under(s.inPicture(at)); zone != "" {
		return strings.Join(append(parts, zone, garmentsAt(s, probe)+wordStrata(strata)), " · "), probe
	}
	if probe.Thing == render.OnCharacter && s.Model != nil {
		parts = append(parts, probe.Region.String())
		if joints := s.Model.Mesh.Geometry().Joints; probe.Joint >= 0 && probe.Joint < len(joints) {
			parts = append(parts, joints[probe.Joint].Name)
		}
	}
	return garmentsAt(s, probe) + strings.Join(parts, " · "), probe
}
