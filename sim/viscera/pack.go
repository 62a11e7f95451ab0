package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera/internal/lanes"
)

func solveInAssembly(block *lanes.Block, members []member, substeps int) {
	solveInLanes(lanes.Substep, block, members, substeps)
}

func solveInGo(block *lanes.Block, members []member, substeps int) {
	solveInLanes(lanes.SubstepInGo, block, members, substeps)
}

func solveInLanes(substep func(*lanes.Block), block *lanes.Block, members []member, substeps int) {
	if block.Strands == nil {
		block.Strands = new(lanes.Strands)
	}
	for group := range slices.Chunk(members, lanes.Width) {
		layOut(block, group)
		for lane, m := range group {
			m.packRules(block, lane)
			m.pack(block, lane)
		}
		for range substeps {
			substep(block)
		}
		for lane, m := range group {
			m.unpack(block, lane)
		}
	}
}

// layOut empties the block, and gives each node room for as many links as any
// of the strands has there.
func layOut(block *lanes.Block, group []member) {
	block.Used, block.Segments, block.Iterations = len(group), 0, group[0].rules.iterations
	var most [maxNodes]int
	for _, m := range group {
		block.Segments = max(block.Segments, m.segments)
		m.eachHoldingLink(func(l *link, rank int) { most[l.node] = max(most[l.node], rank+1) })
	}
	nodes, rows := block.Nodes[:block.Segments+1], 0
	clear(nodes)
	for i := range nodes {
		nodes[i].FirstLink, nodes[i].LinkCount = rows, most[i]
		rows += most[i]
	}
	block.Links = slices.Grow(block.Links[:0], rows)[:rows]
	clear(block.Links)
}

// eachHoldingLink visits the links that pull, each with the number of those
// that came before it on its node.
func (s *Strand) eachHoldingLink(visit func(l *link, rank int)) {
	links, node, rank := s.actingLinks(), -1, 0
	for i := range links {
		if l := &links[i]; s.holds(l) {
			if rank++; l.node != node {
				node, rank = l.node, 0
			}
			visit(l, rank)
		}
	}
}

func (m member) packRules(b *lanes.Block, lane int) {
	r := m.rules
	b.Seconds[lane], b.PerSecond[lane], b.Keep[lane], b.Fall[lane] = r.seconds, r.perSecond, r.keep, r.fall
	b.StretchSoftness[lane], b.BendSoftness[lane], b.LinkSoftness[lane] = r.stretchSoftness, r.bendSoftness, r.linkSoftness
	b.StretchDivisor[lane], b.BendDivisor[lane], b.LinkDivisor[lane] = 2+r.stretchSoftness, 2+r.bendSoftness, 1+r.linkSoftness
	b.RestLength[lane], b.BendRest[lane], b.Lowest[lane] = m.restLength, m.restLength*2, r.sweepFloorY+m.radius
	b.SegmentLimit[lane], b.LinkLimit[lane] = m.restLength*r.segmentTearStrain, m.restLength*r.linkTearStrain
}

func (s *Strand) pack(block *lanes.Block, lane int) {
	lane &= lanes.Width - 1 // spares the bounds checks
	whole := s.whole()
	for i := range s.Nodes() {
		to, node, earlier := &block.Nodes[i], &s.nodes[i], &s.earlier[i]
		to.X[lane], to.Y[lane], to.Z[lane] = node.X, node.Y, node.Z
		to.EarlierX[lane], to.EarlierY[lane], to.EarlierZ[lane] = earlier.X, earlier.Y, earlier.Z
		to.Whole[lane], whole = whole&1*lanes.On, whole>>1
	}
	s.eachHoldingLink(func(l *link, rank int) {
		to := &block.Links[block.Nodes[l.node].FirstLink+rank]
		to.X[lane], to.Y[lane], to.Z[lane] = l.point.X, l.point.Y, l.point.Z
		to.Slack[lane], to.Holds[lane] = l.slack, lanes.On
	})
}

func (s *Strand) unpack(block *lanes.Block, lane int) {
	lane &= lanes.Width - 1
	var whole uint32
	for i := range s.Nodes() {
		from := &block.Nodes[i]
		s.nodes[i] = vec.Vec3{X: from.X[lane], Y: from.Y[lane], Z: from.Z[lane]}
		s.earlier[i] = vec.Vec3{X: from.EarlierX[lane], Y: from.EarlierY[lane], Z: from.EarlierZ[lane]}
		whole |= from.Whole[lane] & (1 << (i & 31))
	}
	s.torn |= s.whole() &^ whole
	s.eachHoldingLink(func(l *link, rank int) {
		l.torn = block.Links[block.Nodes[l.node].FirstLink+rank].Holds[lane] == 0
	})
}
