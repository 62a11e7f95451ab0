package render

import (
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/vec"
)

// Picture is a finished image that can say what it shows. It never changes and
// keeps no hold on the actor, so any goroutine may use it.
//
// Positions are in pixels from the image's top left corner.
type Picture struct {
	// Image has the size that was asked for, whatever the quality.
	Image *image.RGBA
	// Landmarks are a character's, if the options asked for them.
	Landmarks []Landmark

	view studio.View
	// framing and framed are those of the camera. A flat view has no frame.
	framing Framing
	framed  frame
	body    bodyMap
	guts    []gutPart
	// anatomy may be nil.
	anatomy *anatomy.Anatomy
	// intactTwin is nil unless garments are layered.
	intactTwin func() *sim.Actor
}

// HasAnatomy reports whether the body has fitted bones and zones.
func (p *Picture) HasAnatomy() bool { return p.anatomy != nil }

// Under returns the zone at a position, and what lay under its skin before any
// wound. Both are empty off the body, and without anatomy.
func (p *Picture) Under(x, y float32) (zone string, strata []anatomy.Stratum) {
	cell := p.body.at(x/float32(p.view.Size.X), y/float32(p.view.Size.Y))
	if p.anatomy == nil || cell.thing != OnCharacter && cell.thing != OnSlab {
		return "", nil
	}
	stack := p.anatomy.StackAt(max(int(cell.joint), 0), cell.rest)
	return p.anatomy.Zones()[stack.Zone].Name, p.anatomy.Strata(stack, int(cell.triangle), cell.rest)
}

// Ray returns the ray from the eye through a position, as a shot needs it.
func (p *Picture) Ray(x, y float32) vec.Ray {
	return vec.Ray{Origin: p.view.Eye, Direction: p.view.Direction(x, y).UnitOr(p.view.Forward)}
}

// Project returns where a point appears, or false if it is behind the eye.
func (p *Picture) Project(point vec.Vec3) (vec.Vec2, bool) {
	pixel, distance := p.view.Project(point)
	return pixel, distance > p.view.Near()
}

// Unproject returns the point under a position that is as far away as another
// point: where that one goes when it is dragged.
func (p *Picture) Unproject(x, y float32, asFarAs vec.Vec3) vec.Vec3 {
	_, distance := p.view.Project(asFarAs)
	return p.view.Eye.Add(p.view.Direction(x, y).Scale(distance))
}

// Ring returns the closed outline of a brush lying on the skin at a probe, or
// nil if part of it is behind the eye.
func (p *Picture) Ring(at Probe, radiusMM float32) []vec.Vec2 {
	const corners = 64
	u, v := at.Normal.Frame()
	ring := make([]vec.Vec2, corners)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		spoke := u.Scale(float32(cos)).Add(v.Scale(float32(sin)))
		var visible bool
		ring[i], visible = p.Project(at.Point.Add(spoke.Scale(radiusMM / 1000)))
		if !visible {
			return nil
		}
	}
	return ring
}
