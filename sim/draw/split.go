package draw

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/sever"
)

// splitter makes one cut in patches. Whatever shares an edge is cut there to the same bits.
type splitter struct {
	*faceMaker
	// heights and crossings hold what was first found for a vertex that patches share, and for an edge of the skin.
	heights   map[anchor]float32
	crossings map[[2]anchor]Source
}

// divide makes one cut in the patches of its parent, and closes both sides. Skin comes before faces.
func divide(patches []*patch, faces *faceMaker) (divided []*patch) {
	s := splitter{faces, map[anchor]float32{}, map[[2]anchor]Source{}}
	for _, p := range patches {
		if p.piece != s.cut.Parent {
			divided = append(divided, p)
			continue
		}
		if side := s.sideOf(p); side != sever.Split {
			s.takeWhole(p, side)
			divided = append(divided, p)
			continue
		}
		for _, h := range s.split(p) {
			if len(h.triangles) > 0 {
				divided = append(divided, h.patch)
			}
		}
	}
	return faces.appendFaces(divided)
}

// sideOf returns Split unless all of a patch is on one side. A face goes by its rim.
func (s *splitter) sideOf(p *patch) sever.Side {
	var has [sever.Split + 1]bool
	if p.face {
		for i := range p.vertices {
			if v := &p.vertices[i]; !v.inner || v.shared && s.knows(v) {
				has[sideAt(s.heightOf(v, true))] = true
			}
		}
	} else {
		for _, source := range p.triangles {
			has[s.cut.Side(int(source))] = true
		}
	}
	switch {
	case has[sever.Split] || has[sever.Stays] == has[sever.Goes]:
		return sever.Split
	case has[sever.Goes]:
		return sever.Goes
	}
	return sever.Stays
}

func (s *splitter) knows(v *vertex) bool {
	_, known := s.heights[v.anchor]
	return known
}

// takeWhole puts a patch on one side, and with it the rims of the later faces that meet it.
func (s *splitter) takeWhole(p *patch, side sever.Side) {
	if side == sever.Goes {
		p.piece = s.piece
	}
	for i := range p.vertices {
		if v := &p.vertices[i]; v.shared && !s.knows(v) {
			s.heights[v.anchor] = onSide(s.cut.BentHeight(v.drawn, &v.influence), side)
		}
	}
}

// onSide turns a height over if need be.
func onSide(height float32, side sever.Side) float32 {
	switch side {
	case sever.Stays:
		return -exact.Abs(height)
	case sever.Goes:
		return exact.AtLeast(exact.Abs(height), math.SmallestNonzeroFloat32)
	}
	return height
}

func sideAt(height float32) sever.Side {
	if height > 0 {
		return sever.Goes
	}
	return sever.Stays
}

// half is one side of a patch that is being split.
type half struct {
	*patch
	whole *patch
	// numbers holds, for each of the whole's vertices, its own plus 1.
	numbers []uint32
}

func (h *half) number(index uint32) uint32 {
	if h.numbers[index] == 0 {
		h.numbers[index] = h.addVertex(&h.whole.vertices[index]) + 1
	}
	return h.numbers[index] - 1
}

func (h *half) copyTriangle(triangle int) {
	corners := h.whole.indices[3*triangle:]
	h.addTriangle(h.number(corners[0]), h.number(corners[1]), h.number(corners[2]), h.whole.triangles[triangle])
}

// split returns the halves by their [sever.Side].
func (s *splitter) split(p *patch) (halves [2]half) {
	for side, piece := range [...]int{sever.Stays: p.piece, sever.Goes: s.piece} {
		halves[side] = half{&patch{part: p.part, piece: piece, face: p.face}, p, make([]uint32, len(p.vertices))}
	}
	for triangle, source := range p.triangles {
		if side := s.cut.Side(int(source)); side == sever.Split || p.face {
			s.splitTriangle(p, triangle, &halves)
		} else {
			halves[side].copyTriangle(triangle)
		}
	}
	return halves
}

func (s *splitter) heightOf(v *vertex, onFace bool) float32 {
	if v.inner && !v.shared {
		return s.cut.BentHeight(v.drawn, &v.influence)
	}
	height, known := s.heights[v.anchor]
	switch {
	case known:
		return height
	case v.inner:
		height = s.cut.BentHeight(v.drawn, &v.influence)
	default:
		h := s.cut.Heights(int(v.source.Triangle))
		height = h[0]*(1-v.source.Second-v.source.Third) + h[1]*v.source.Second + h[2]*v.source.Third
		if onFace {
			// The rim of an earlier face stays with its skin, whichever side of the plane that lies on.
			height = onSide(height, s.cut.Side(int(v.source.Triangle)))
		}
	}
	s.heights[v.anchor] = height
	return height
}
