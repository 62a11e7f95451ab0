package lanes

import "github.com/flaybench/flaybench/internal/kernel/exact"

const noDirection = 1e-9

// SubstepInGo is [Substep] for any processor. Its inner loops are short and run
// across the lanes, so that the processor can overlap their square roots, and
// then their divisions.
func SubstepInGo(blocks *Blocks) {
	block := &blocks[0]
	s, nodes := block.Strands, block.Nodes[:block.Segments+1]
	for i := range nodes {
		s.advance(&nodes[i])
	}
	for i := range block.Links {
		block.Links[i].Pushed = Floats{}
	}
	for range s.Iterations {
		s.stretch(nodes)
		s.bend(nodes)
		s.finish(nodes, block.Links)
	}
}

// used is bounded in plain sight, which spares the loops their bounds checks.
func (s *Strands) used() int { return min(s.Used, Width) }

func (s *Strands) advance(n *Node) {
	for l := range s.used() {
		move := func(now, earlier *float32, gravity float32) {
			velocity := float32(float32((*now-*earlier)*s.PerSecond[l]) * s.Keep[l])
			*now, *earlier = *now+(float32(velocity*s.Seconds[l])+gravity), *now
		}
		move(&n.X[l], &n.EarlierX[l], 0)
		move(&n.Y[l], &n.EarlierY[l], s.Fall[l])
		move(&n.Z[l], &n.EarlierZ[l], 0)
	}
	n.StretchPushed, n.BendPushed = Floats{}, Floats{}
}

func (s *Strands) stretch(nodes []Node) {
	var lengths Floats
	used := s.used()
	for i := 1; i < len(nodes); i++ {
		p, q := &nodes[i-1], &nodes[i]
		for l := range used {
			lengths[l] = norm(q.X[l]-p.X[l], q.Y[l]-p.Y[l], q.Z[l]-p.Z[l])
		}
		for l := range used {
			length := lengths[l]
			switch excess := length - s.RestLength[l]; {
			case p.Whole[l] == 0 || length <= noDirection:
			case excess > s.SegmentLimit[l]:
				p.Whole[l] = 0
			default:
				distance := push(excess, s.StretchSoftness[l], s.StretchDivisor[l], &p.StretchPushed[l])
				part(&p.X[l], &q.X[l], length, distance)
				part(&p.Y[l], &q.Y[l], length, distance)
				part(&p.Z[l], &q.Z[l], length, distance)
			}
		}
	}
}

func (s *Strands) bend(nodes []Node) {
	var lengths Floats
	used := s.used()
	for i := 2; i < len(nodes); i++ {
		p, middle, q := &nodes[i-2], &nodes[i-1], &nodes[i]
		for l := range used {
			lengths[l] = norm(q.X[l]-p.X[l], q.Y[l]-p.Y[l], q.Z[l]-p.Z[l])
		}
		for l := range used {
			if length := lengths[l]; p.Whole[l]&middle.Whole[l] != 0 && length > noDirection {
				distance := push(length-s.BendRest[l], s.BendSoftness[l], s.BendDivisor[l], &middle.BendPushed[l])
				part(&p.X[l], &q.X[l], length, distance)
				part(&p.Y[l], &q.Y[l], length, distance)
				part(&p.Z[l], &q.Z[l], length, distance)
			}
		}
	}
}

// finish solves the links of each node, and lifts it to the floor.
func (s *Strands) finish(nodes []Node, links []Link) {
	var lengths Floats
	used := s.used()
	for i := range nodes {
		q := &nodes[i]
		for row := range q.LinkCount {
			p := &links[q.FirstLink+row]
			for l := range used {
				lengths[l] = norm(q.X[l]-p.X[l], q.Y[l]-p.Y[l], q.Z[l]-p.Z[l])
			}
			for l := range used {
				length := lengths[l]
				switch excess := length - p.Slack[l]; {
				case p.Holds[l] == 0 || length <= noDirection || length <= p.Slack[l]:
				case excess > s.LinkLimit[l]:
					p.Holds[l] = 0
				default:
					distance := push(excess, s.LinkSoftness[l], s.LinkDivisor[l], &p.Pushed[l])
					q.X[l] += float32((q.X[l] - p.X[l]) / length * distance)
					q.Y[l] += float32((q.Y[l] - p.Y[l]) / length * distance)
					q.Z[l] += float32((q.Z[l] - p.Z[l]) / length * distance)
				}
			}
		}
		for l := range used {
			if q.Y[l] < s.Lowest[l] {
				q.Y[l] = s.Lowest[l]
			}
		}
	}
}

func norm(x, y, z float32) float32 { return exact.Sqrt(float32(x*x) + float32(y*y) + float32(z*z)) }

func push(excess, softness, divisor float32, multiplier *float32) float32 {
	distance := (-excess - float32(softness**multiplier)) / divisor
	*multiplier += distance
	return distance
}

// part moves the ends of a constraint opposite ways along one axis.
func part(p, q *float32, length, distance float32) {
	from, to := *p, *q
	move := float32((to - from) / length * distance)
	*p, *q = from-move, to+move
}
