package render

import (
	"math"

	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Thing is the kind of thing that a probe found.
type Thing uint8

// The things.
const (
	Nothing Thing = iota
	// OnSlab is the slab's face, lit or flat.
	OnSlab
	// OnSlabSide is a cut side or the back of the slab, which takes no hits.
	OnSlabSide
	OnCharacter
	// OnAtlas is a character's atlas in a flat view, which takes no shots.
	OnAtlas
	OnStrand
	OnLink
)

// Probe says what lies under a position in a picture.
type Probe struct {
	Thing Thing
	// Point is in world space. On a body, Normal is that of the intact skin.
	Point, Normal vec.Vec3

	// UV is set on the slab's face and on an atlas.
	UV vec.Vec2
	// Layer, DepthMM and Region describe the tissue that shows on a body.
	Layer   tissue.Layer
	DepthMM float32
	Region  tissue.Region
	// Joint is the one that moves a character's surface most, or −1.
	Joint int
	// Part and its Kind are set on a character.
	Part          int
	Kind          mesh.Kind
	garmentLeftMM float32
	// Piece is 0, or the number from 1 of a severed piece. Face is set on what closes a cut.
	Piece int
	Face  bool

	// Strand and Node, the nearest, are set on strands and links; Segment only
	// on a strand and Link only on a link.
	Strand, Node, Segment, Link int
}

// Probe returns the nearest thing under a position.
func (p *Picture) Probe(x, y float32) Probe {
	if guts := p.ProbeGuts(x, y); guts.Thing == OnStrand {
		return guts
	}
	return p.ProbeBody(x, y)
}

// ShowsBlood reports whether a position shows a pool, a stain or a drop, apart from the body.
func (p *Picture) ShowsBlood(x, y float32) bool {
	return p.body.at(x/float32(p.view.Size.X), y/float32(p.view.Size.Y)).loose && p.ProbeGuts(x, y).Thing == Nothing
}

// ProbeBody returns the slab or character under a position, ignoring guts.
func (p *Picture) ProbeBody(x, y float32) Probe {
	cell := p.body.at(x/float32(p.view.Size.X), y/float32(p.view.Size.Y))
	if cell.thing == Nothing {
		return Probe{}
	}
	probe := Probe{
		Thing:   cell.thing,
		Point:   p.view.Eye.Add(p.view.Direction(x, y).Scale(cell.distance)),
		Normal:  vec.Vec3{X: float32(cell.normal[0]), Y: float32(cell.normal[1]), Z: float32(cell.normal[2])}.UnitOr(vec.Vec3{Z: 1}),
		Layer:   cell.layer,
		DepthMM: float32(cell.depthSteps) / flay.StepsPerMM,
		Region:  cell.region,
		Joint:   int(cell.joint),
		Part:    int(cell.part),
		Kind:    cell.kind,
		Piece:   int(cell.piece),
		Face:    cell.face,

		garmentLeftMM: float32(cell.garmentSteps) / flay.StepsPerMM,
	}
	if cell.thing == OnSlab || cell.thing == OnAtlas {
		probe.UV = figure.SlabUV(probe.Point, p.body.slabEdge)
	}
	return probe
}

// ProbeGuts returns the visible strand or link at or close to a position.
func (p *Picture) ProbeGuts(x, y float32) Probe {
	const slackPixels = 4
	var best Probe
	var bestDistance float32
	for _, part := range p.guts {
		from, fromVisible := p.Project(part.from)
		to, toVisible := p.Project(part.to)
		if !fromVisible || !toVisible {
			continue
		}
		along, gapPixels := closestOnSegment(vec.Vec2{X: x, Y: y}, from, to)
		point := part.from.Lerp(part.to, along)
		_, distance := p.view.Project(point)
		gap := gapPixels * distance / p.view.FocalPixels
		if gap > part.radius && gapPixels > slackPixels {
			continue
		}
		// A tube bulges towards the eye, most along its middle. A near miss counts as further away.
		bulge := float32(math.Sqrt(float64(max(part.radius*part.radius-gap*gap, 0))))
		distance += gap - bulge
		if best.Thing == Nothing || distance < bestDistance {
			best, bestDistance = part.probe(along), distance
			best.Point, best.Normal = point, p.view.Forward.Neg()
		}
	}
	if body := p.ProbeBody(x, y); body.Thing != Nothing {
		if _, distance := p.view.Project(body.Point); distance < bestDistance {
			return Probe{}
		}
	}
	return best
}

// closestOnSegment returns how far along a segment its closest point to p is,
// in 0…1, and the gap between the two.
func closestOnSegment(p, from, to vec.Vec2) (along, gap float32) {
	span, offset := to.Sub(from), p.Sub(from)
	if lengthSquared := span.Dot(span); lengthSquared > 0 {
		along = min(max(offset.Dot(span)/lengthSquared, 0), 1)
	}
	return along, offset.Sub(span.Scale(along)).Len()
}

// gutPart is a whole segment of a strand, or a whole link.
type gutPart struct {
	from, to vec.Vec3
	// radius is that of a strand, and strain that of a link.
	radius, strain float32
	thing          Thing
	strand         int32
	// node is the one at from, and link the index of a link.
	node, link int32
}

func (g gutPart) probe(along float32) Probe {
	probe := Probe{Thing: g.thing, Strand: int(g.strand), Node: int(g.node), Link: int(g.link)}
	if g.thing == OnStrand {
		probe.Segment = probe.Node
		probe.Node += int(along + 0.5)
	}
	return probe
}

// listGutParts returns all that a pointer can pick in a scene.
func listGutParts(guts *viscera.Scene) []gutPart {
	var parts []gutPart
	for index := range guts.Len() {
		strand := guts.Strand(index)
		nodes := strand.Nodes()
		for node := range len(nodes) - 1 {
			// Nodes that are still inside the wound all lie in one place.
			if !strand.SegmentTorn(node) && nodes[node] != nodes[node+1] {
				parts = append(parts, gutPart{
					from: nodes[node], to: nodes[node+1], radius: strand.Radius(),
					thing: OnStrand, strand: int32(index), node: int32(node),
				})
			}
		}
		for i := range strand.LinkCount() {
			if link := strand.Link(i); !link.Torn && link.Node < len(nodes) {
				parts = append(parts, gutPart{
					from: nodes[link.Node], to: link.Point, strain: link.Strain,
					thing: OnLink, strand: int32(index), node: int32(link.Node), link: int32(i),
				})
			}
		}
	}
	return parts
}
