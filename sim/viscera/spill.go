package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Spill is a bunch of strands leaving a wound.
type Spill struct {
	Origin, Direction vec.Vec3
	Count             int // at most Settings.MaxStrands are made
	Seed              uint32
	// AnchorEvery overrides the setting of that name: with one number for
	// every strand, or with one for each.
	AnchorEvery []int

	// The links of an attached spill follow one of the joints given to
	// SetBody. JointTransform is where that joint is as the spill starts.
	Attached       bool
	Joint          int
	JointTransform vec.Affine
}

// Spill adds strands, shaped by the scene's settings.
func (s *Scene) Spill(spill Spill) {
	const sixthPi float32 = 0.5235988
	settings := &s.settings
	spread := float32(sixthPi * (exact.Clamp(settings.SpreadDegrees, 0, 180) / 30))
	axis := spill.Direction.UnitOr(down)
	u, v := axis.Frame()
	origin := s.originFor(place(spill.Origin))

	for k := range min(spill.Count, settings.MaxStrands) {
		strand := s.grow()
		if strand == nil {
			return
		}
		draw := func(n int) float32 { return exact.Draw(spill.Seed, uint32(3*k+n)) }
		sinTurn, cosTurn := exact.SinCos(float32(exact.TwoPi * draw(0)))
		sinTilt, cosTilt := exact.SinCos(float32(spread * exact.Sqrt(draw(1))))
		outwards := u.Scale(cosTurn).Add(v.Scale(sinTurn))
		start := spill.Origin.Sub(origin).Add(outwards.Scale(float32(positive(settings.OpeningRadius) * draw(2))))
		direction := axis.Scale(cosTilt).Add(outwards.Scale(sinTilt))

		strand.lay(start, direction, settings.Segments, settings.SegmentLength, settings.Radius)
		strand.origin = origin
		strand.findFooting(&s.ground)
		strand.seed = exact.Scramble(exact.Scramble(spill.Seed) + uint32(k))
		strand.tieEvery(spill.anchorEvery(k, settings.AnchorEvery))
		if settings.Pour {
			strand.tuckIn(direction, positive(settings.LaunchSpeed), positive(settings.MesenteryLength), &s.rules)
		} else {
			strand.unbalance(&s.rules)
			strand.launch(direction.Scale(float32(positive(settings.LaunchSpeed) * s.rules.seconds)))
		}
		if spill.Attached {
			strand.attach(spill.Joint, spill.JointTransform)
		}
		strand.publish()
	}
}

func (spill *Spill) anchorEvery(strand, fallback int) int {
	switch {
	case len(spill.AnchorEvery) == 1:
		return spill.AnchorEvery[0]
	case strand < len(spill.AnchorEvery):
		return spill.AnchorEvery[strand]
	}
	return fallback
}

func (s *Strand) tieEvery(interval int) {
	for node := 0; interval > 0 && node <= s.segments; node += interval {
		s.links = append(s.links, link{node: node, anchor: anchor{point: s.nodes[node]}})
	}
}

// launch gives every node the same move per substep.
func (s *Strand) launch(move vec.Vec3) {
	for i, node := range s.localNodes() {
		s.earlier[i] = node.Sub(move)
	}
}

// The strand's seed has a run of draws for each purpose.
const (
	unbalanceDraws = iota << 8
	slackDraws
	pourDraws
	curlDraws
	lookDraws
)

func (s *Strand) draw(run, index int) float32 { return exact.Draw(s.seed, uint32(run+index)) }

// unbalance shifts each node by a hair, so that a strand that lands upright
// falls over and one that is curled has a side to bend to. The reference
// model is left in perfect balance.
func (s *Strand) unbalance(r *rules) {
	const ofSegment = 0.04
	if !r.collide && r.floorFriction == 0 && r.curl == 0 {
		return
	}
	for i, node := range s.localNodes() {
		offset := vec.Vec3{X: s.draw(unbalanceDraws, 2*i) - 0.5, Z: s.draw(unbalanceDraws, 2*i+1) - 0.5}
		s.nodes[i] = node.Add(offset.Scale(float32(s.restLength * ofSegment)))
	}
	s.earlier = s.nodes
}
