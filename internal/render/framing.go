package render

import (
	"math"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// frame is what a camera looks at.
type frame struct {
	studio.Sphere
	// heading is the way that its front faces, in radians from +Z towards +X.
	heading float32
}

// turn takes a direction from the frame's space to the world.
func (f frame) turn(v vec.Vec3) vec.Vec3 {
	sin, cos := math.Sincos(float64(f.heading))
	return vec.Vec3{X: float32(cos)*v.X + float32(sin)*v.Z, Y: v.Y, Z: float32(cos)*v.Z - float32(sin)*v.X}
}

func (s *stage) frame(framing Framing) frame {
	switch framing {
	case FrameGuts:
		return s.frameGuts()
	case FrameStrands:
		return s.frameStrands()
	case FrameWounds:
		return s.frameWound()
	}
	return s.frameBody()
}

func (s *stage) frameBody() frame {
	if s.Model == nil {
		center := figure.SlabCenter
		center.Z -= min(s.slab.Thickness/2, s.slab.Edge/8)
		return frame{Sphere: studio.Sphere{Center: center, Radius: 0.72 * s.slab.Edge}}
	}
	return frame{Sphere: fit(s.bodyBox())}
}

// bodyBox returns the space that a character's clips take up, where the script
// has carried it by now. It keeps its size as the body turns, and so the camera its distance.
func (s *stage) bodyBox() studio.Box {
	box := s.clipBoxes.of(s.Model, s.Script, s.Actor.Mesh())
	motion := replay.Scene{Script: s.Script, Model: s.Model}.Internal(bridge.Key{}).Motion(s.Tick)
	center := box.Sphere().Center
	travel := motion.Placement(s.Tick).Transform().Point(center).Sub(center)
	return studio.Box{Min: box.Min.Add(travel), Max: box.Max.Add(travel)}
}

// fit returns a sphere that shows a box from any side. It lets the corners go,
// since bodies leave them empty.
func fit(box studio.Box) studio.Sphere {
	half := box.Max.Sub(box.Min).Scale(0.5)
	sphere := box.Sphere()
	sphere.Radius = max(1.12*half.Y, 1.1*half.X, 1.1*half.Z, 0.92*sphere.Radius)
	return sphere
}

// frameGuts follows from the script and not from where the strands are, and so
// stands still. It gives way only when they would otherwise leave the picture.
func (s *stage) frameGuts() frame {
	const longestDrop, stray = 3, 0.7
	box := studio.BoxOf([]vec.Vec3{figure.SlabCenter})
	if s.Model != nil {
		box = s.bodyBox()
		box.Max.Y -= 0.3 * (box.Max.Y - box.Min.Y)
	}
	guts := s.Actor.Guts()
	body, onlyNear := box.Sphere(), wanders(s.Script)
	for _, event := range s.Script.Events {
		atPoint := event.Type == script.Spill && !event.AtWound && event.Aim.At == ""
		if atPoint && (!onlyNear || event.Origin.Sub(body.Center).Len() < 2*body.Radius) {
			box = box.Union(reachOf(event, guts.Settings()))
		}
	}
	floor := box.Max
	floor.Y = min(max(guts.GroundY(floor), box.Max.Y-longestDrop), box.Max.Y+longestDrop)
	sphere := fit(box.With(floor))
	sphere.Radius = max(1.1*sphere.Radius, 0.4)

	if guts.Len() > 0 {
		nodes := guts.Strand(guts.Len() - 1).Nodes()
		away := studio.BoxOf(nodes).Sphere().Center.Sub(sphere.Center)
		if excess := away.Len() - 1.3*sphere.Radius; excess > 0 && away.Finite() {
			sphere.Center = sphere.Center.Add(away.Scale(min(excess+min(excess, stray*sphere.Radius), away.Len()) / away.Len()))
		}
	}
	return frame{Sphere: sphere}
}

// reachOf returns about the space that a spill's strands take up before they fall.
func reachOf(spill script.Event, settings viscera.Settings) studio.Box {
	const pouredThrow, longestThrow = 0.45, 2
	throw, width := float32(pouredThrow), float32(0)
	if !settings.Pour {
		throw = min(float32(settings.Segments)*settings.SegmentLength, longestThrow)
		width = throw * min(settings.SpreadDegrees/50, 1)
	}
	end, aside := spill.Origin.Add(spill.Direction.UnitOr(vec.Vec3{}).Scale(throw)), vec.Vec3{X: width, Y: width}
	return studio.BoxOf([]vec.Vec3{spill.Origin, end.Add(aside), end.Sub(aside)})
}

func (s *stage) frameStrands() frame {
	guts, box := s.Actor.Guts(), studio.BoxOf(nil)
	if guts.Len() == 0 {
		return s.frameGuts()
	}
	for strand := range guts.Len() {
		box = box.Union(studio.BoxOf(guts.Strand(strand).Nodes()))
	}
	sphere := fit(box)
	sphere.Radius = max(0.8*sphere.Radius, 1.15*(box.Max.Y-box.Min.Y)/2, 0.15)
	return frame{Sphere: sphere}
}

func (s *stage) frameWound() frame {
	body := s.frameBody()
	wound, wounded := s.Actor.LatestWound()
	if !wounded {
		return body
	}
	radius := body.Radius / 7
	if s.Model == nil {
		radius = min(max(0.05, body.Radius/8), body.Radius/2)
	}
	return frame{
		Sphere:  studio.Sphere{Center: wound.Position, Radius: radius},
		heading: float32(math.Atan2(float64(wound.Normal.X), float64(wound.Normal.Z))),
	}
}
