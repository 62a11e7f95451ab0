package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera/internal/lanes"
)

// measureStale measures the pairs that are listed as stale.
func (c *contacts) measureStale() {
	if lanes.Available {
		c.measureInLanes()
		return
	}
	for _, i := range c.stale {
		c.measure(&c.pairs[i])
	}
}

func (c *contacts) measure(p *pair) {
	a, b := c.rods[p.a].earlier, c.rods[p.b].earlier
	p.alongA, p.alongB = nearestPoints(a, b)
	between := a[0].Lerp(a[1], p.alongA).Sub(b[0].Lerp(b[1], p.alongB))
	distance := between.Len()
	c.noteGap(p, distance, between.Scale(1/distance))
}

func (c *contacts) noteGap(p *pair, distance float32, normal vec.Vec3) {
	p.gap, p.measuredAt, p.normal = distance-p.clearance, c.rods[p.a].hadMoved+c.rods[p.b].hadMoved, up
	if distance > noDirection {
		p.normal = normal
	}
}

// measureInLanes gives the same bits as [contacts.measure].
func (c *contacts) measureInLanes() {
	var block lanes.Pairs
	for batch := range slices.Chunk(c.stale, lanes.Width) {
		for lane, i := range batch {
			p := &c.pairs[i]
			a, b := c.rods[p.a].earlier, c.rods[p.b].earlier
			lane &= lanes.Width - 1 // which spares checking the bounds
			setLane(&block.StartA, lane, a[0])
			setLane(&block.EndA, lane, a[1])
			setLane(&block.StartB, lane, b[0])
			setLane(&block.EndB, lane, b[1])
		}
		lanes.Measure(&block)
		for lane, i := range batch {
			p := &c.pairs[i]
			lane &= lanes.Width - 1
			p.alongA, p.alongB = block.AlongA[lane], block.AlongB[lane]
			c.noteGap(p, block.Distance[lane], vec.Vec3{X: block.Normal.X[lane], Y: block.Normal.Y[lane], Z: block.Normal.Z[lane]})
		}
	}
}

func setLane(points *lanes.Points, lane int, p vec.Vec3) {
	points.X[lane], points.Y[lane], points.Z[lane] = p.X, p.Y, p.Z
}

// nearestPoints returns how far along each of two segments it comes nearest
// to the other.
func nearestPoints(a, b *[2]vec.Vec3) (alongA, alongB float32) {
	u, v, w := a[1].Sub(a[0]), b[1].Sub(b[0]), a[0].Sub(b[0])
	uu, uv, vv, uw, vw := u.Dot(u), u.Dot(v), v.Dot(v), u.Dot(w), v.Dot(w)
	// Saturate turns the NaN of parallel or empty segments into 0, which serves.
	alongA = exact.Saturate((float32(uv*vw) - float32(vv*uw)) / (float32(uu*vv) - float32(uv*uv)))
	alongB = exact.Saturate((float32(uv*alongA) + vw) / vv)
	return exact.Saturate((float32(uv*alongB) - uw) / uu), alongB
}
