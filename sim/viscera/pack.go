package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera/internal/lanes"
)

func solveInAssembly(blocks *lanes.Blocks, members []member, substeps int) {
	for group := range slices.Chunk(members, lanes.Most) {
		if len(group) > lanes.Width {
			solveInLanes(lanes.SubstepBoth, blocks, group, substeps)
		} else {
			solveInLanes(lanes.Substep, blocks, group, substeps)
		}
	}
}

func solveInGo(blocks *lanes.Blocks, members []member, substeps int) {
	for group := range slices.Chunk(members, lanes.Width) {
		solveInLanes(lanes.SubstepInGo, blocks, group, substeps)
	}
}

// solveInLanes takes as many strands as substep has lanes for.
func solveInLanes(substep func(*lanes.Blocks), blocks *lanes.Blocks, members []member, substeps int) {
	segments := 0
	for _, m := range members {
		segments = max(segments, m.segments)
	}
	for i, m := range members {
		block, lane := &blocks[i/lanes.Width], i%lanes.Width
		if lane == 0 {
			layOut(block, members[i:min(i+lanes.Width, len(members))], segments)
		}
		m.packRules(block, lane)
		m.pack(block, lane)
	}
	for range substeps {
		substep(blocks)
	}
	for i, m := range members {
		m.unpack(&blocks[i/lanes.Width], i%lanes.Width)
	}
}

// layOut empties the block, and gives each node room for as many links as any
// of the strands has there.
func layOut(block *lanes.Block, group []member, segments int) {
	if block.Strands == nil {
		block.Strands = new(lanes.Strands)
	}
	block.Used, block.Segments, block.Iterations = len(group), segments, group[0].rules.iterations
	var most [maxNodes]uint8
	for _, m := range group {
		m.rankLinks(&most)
	}
	nodes, rows := block.Nodes[:block.Segments+1], 0
	clear(nodes)
	for i := range nodes {
		nodes[i].FirstLink, nodes[i].LinkCount = rows, int(most[i])
		rows += int(most[i])
	}
	block.Links = slices.Grow(block.Links[:0], rows)[:rows]
	clear(block.Links)
}

// rankLinks lists the links that pull, and raises most to their number on each node.
func (s *Strand) rankLinks(most *[maxNodes]uint8) {
	links, count, last := s.actingLinks(), 0, packedLink{node: maxNodes}
	for slot := range links {
		if l := &links[slot]; s.holds(l) {
			next := packedLink{slot: uint8(slot), node: uint8(l.node)}
			if next.node == last.node {
				next.rank = last.rank + 1
			}
			s.packed[count], most[l.node] = next, max(most[l.node], next.rank+1)
			count, last = count+1, next
		}
	}
	s.packedCount = count
}

// packedLink is a link in a block. Its rank counts those before it on its node.
type packedLink struct{ slot, node, rank uint8 }

func (p packedLink) in(block *lanes.Block) *lanes.Link {
	return &block.Links[block.Nodes[p.node].FirstLink+int(p.rank)]
}

func (m member) packRules(b *lanes.Block, lane int) {
	r := m.rules
	b.Seconds[lane], b.PerSecond[lane], b.Keep[lane], b.Fall[lane] = r.seconds, r.perSecond, r.keep, r.fall
	b.StretchSoftness[lane], b.BendSoftness[lane], b.LinkSoftness[lane] = r.stretchSoftness, r.bendSoftness, r.linkSoftness
	b.StretchDivisor[lane], b.BendDivisor[lane], b.LinkDivisor[lane] = 2+r.stretchSoftness, 2+r.bendSoftness, 1+r.linkSoftness
	b.RestLength[lane], b.BendRest[lane], b.Lowest[lane] = m.restLength, m.restLength*2, m.sweepFloorY(r)+m.radius
	b.SegmentLimit[lane], b.LinkLimit[lane] = m.restLength*r.segmentTearStrain, m.restLength*r.linkTearStrain
}

func (s *Strand) pack(block *lanes.Block, lane int) {
	lane &= lanes.Width - 1 // spares the bounds checks
	nodes, whole := &block.Nodes, s.whole()
	for i := range min(s.segments+1, maxNodes) {
		to, node, earlier := &nodes[i], &s.nodes[i], &s.earlier[i]
		to.X[lane], to.Y[lane], to.Z[lane] = node.X, node.Y, node.Z
		to.EarlierX[lane], to.EarlierY[lane], to.EarlierZ[lane] = earlier.X, earlier.Y, earlier.Z
		to.Whole[lane], whole = whole&1*lanes.On, whole>>1
	}
	for _, packed := range s.packed[:s.packedCount] {
		l, to := &s.links[packed.slot], packed.in(block)
		to.X[lane], to.Y[lane], to.Z[lane] = l.point.X, l.point.Y, l.point.Z
		to.Slack[lane], to.Holds[lane] = l.slack, lanes.On
	}
}

func (s *Strand) unpack(block *lanes.Block, lane int) {
	lane &= lanes.Width - 1
	nodes, whole := &block.Nodes, uint32(0)
	for i := range min(s.segments+1, maxNodes) {
		from := &nodes[i]
		s.nodes[i] = vec.Vec3{X: from.X[lane], Y: from.Y[lane], Z: from.Z[lane]}
		s.earlier[i] = vec.Vec3{X: from.EarlierX[lane], Y: from.EarlierY[lane], Z: from.EarlierZ[lane]}
		whole |= from.Whole[lane] & (1 << (i & 31))
	}
	s.torn |= s.whole() &^ whole
	for _, packed := range s.packed[:s.packedCount] {
		s.links[packed.slot].torn = packed.in(block).Holds[lane] == 0
	}
}
