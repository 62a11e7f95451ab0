package draw

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostDetailed is how many of a cut's outlines can show flesh. Any others are plugged.
const mostDetailed = 32

// stretch is the line of a cut through one triangle, anticlockwise seen from the piece.
type stretch struct {
	points []vertex
	kind   mesh.Kind
	// onFace is set where it crosses an earlier face, and so no skin.
	onFace bool
}

// rimPoint is a vertex on the line of a cut. On holds the stretch that leads to it.
type rimPoint struct {
	*vertex
	on *stretch
}

// frame is the plane in which an outline is filled. Its normal points into the piece.
type frame struct{ origin, u, v, normal vec.Vec3 }

func newFrame(origin, normal vec.Vec3) frame {
	u, v := normal.Frame()
	return frame{origin, u, v, normal}
}

func (f *frame) flatten(point vec.Vec3) vec.Vec2 {
	offset := point.Sub(f.origin)
	return vec.Vec2{X: offset.Dot(f.u), Y: offset.Dot(f.v)}
}

// outline is a line of a cut, taken as closed.
type outline struct {
	frame
	points []rimPoint
	// flat holds where they are drawn in the frame, anticlockwise, and skin where they would be without craters.
	flat, skin []vec.Vec2
	area       float32
	middle     vec.Vec3
	flesh      bool
	// lining is set for hair, and for clothes round flesh, whose face only closes the gap between the two.
	lining bool
	// intact is set if it is all skin, and crosses no crater. Low and high are the box round that skin.
	intact    bool
	low, high vec.Vec2
	// sheetEnds holds both sides of each gap, if they are too wide for it to have an inside, as in a cape or a wing.
	sheetEnds []vec.Vec3
}

// outlines returns the lines of the cut that enclose something, the largest first.
func (f *faceMaker) outlines() (outlines []*outline) {
	// Hair is never joined to what lies under it.
	var solid, passable []*stretch
	// Both sides of a double-sided surface make one line.
	seen := make(map[[2]anchor]bool, len(f.stretches))
	for i := range f.stretches {
		s := &f.stretches[i]
		from, to := s.points[0].anchor, s.points[len(s.points)-1].anchor
		switch {
		case from == to || seen[[2]anchor{from, to}] || seen[[2]anchor{to, from}]:
		case s.kind.Woundable():
			solid = append(solid, s)
		default:
			passable = append(passable, s)
		}
		seen[[2]anchor{from, to}] = true
	}
	for _, loop := range append(loopsOf(solid), loopsOf(passable)...) {
		outlines = append(outlines, f.newOutline(loop))
	}
	slices.SortStableFunc(outlines, func(a, b *outline) int { return cmp.Compare(b.area, a.area) })
	largest := slices.Clone(outlines[:min(len(outlines), mostDetailed)])
	// A sheet whose ends are set into something, as those of a plate or a pocket are, does have an inside.
	free := func(end vec.Vec3) bool {
		return !slices.ContainsFunc(largest, func(o *outline) bool { return len(o.sheetEnds) == 0 && o.depthOf(end) > -f.step/8 })
	}
	outlines = slices.DeleteFunc(outlines, func(o *outline) bool { return slices.ContainsFunc(o.sheetEnds, free) })
	for i, o := range outlines {
		o.lining = o.lining || i >= mostDetailed || !o.flesh && slices.ContainsFunc(outlines[:min(len(outlines), mostDetailed)], o.lines)
	}
	return outlines
}

// lines reports whether a garment's outline goes round another of flesh, or is a mere trim beside it.
func (o *outline) lines(other *outline) bool {
	const leastFlesh, largestTrim = 0.25, 0.15
	holdsFlesh := other.flesh && other.area > leastFlesh*o.area && o.depthOf(other.middle) > 0
	return holdsFlesh || o.area < largestTrim*other.area
}

func (f *faceMaker) newOutline(loop []rimPoint) *outline {
	// These are the widest gaps, as shares of the length of the line.
	const inFlesh, inGarments, inHair = 0.8, 0.4, 0.01
	var length, flesh, solid, gaps float32
	var normal vec.Vec3
	var ends []vec.Vec3
	o, last := &outline{points: loop}, loop[len(loop)-1].drawn
	for _, p := range loop {
		step := p.drawn.Sub(last).Len()
		if p.on == nil {
			gaps, ends = gaps+step, append(ends, last, p.drawn)
		} else {
			length, flesh, solid = length+step, flesh+step*flag(p.on.kind == mesh.Flesh), solid+step*flag(p.on.kind.Woundable())
		}
		normal = normal.Add(last.Sub(loop[0].drawn).Cross(p.drawn.Sub(loop[0].drawn)))
		o.middle, last = o.middle.Add(p.drawn.Scale(1/float32(len(loop)))), p.drawn
	}
	o.flesh, o.lining = 2*flesh > length, solid == 0
	if gaps > inFlesh*length || !o.flesh && gaps > inGarments*length || o.lining && gaps > inHair*length {
		o.sheetEnds = ends
	}
	o.frame = newFrame(f.cut.Origin, f.cut.Normal)
	if f.cut.Bent() {
		o.frame = newFrame(o.middle, normal.UnitOr(f.cut.Normal))
	}
	o.area = normal.Dot(o.normal) / 2
	if o.area < 0 {
		o.area = -o.area
		slices.Reverse(loop)
	}
	o.flat, o.skin = make([]vec.Vec2, len(loop)), make([]vec.Vec2, len(loop))
	o.intact, o.low, o.high = true, o.flatten(o.middle), o.flatten(o.middle)
	for i, p := range loop {
		o.flat[i] = o.flatten(p.drawn)
		skin := o.flat[i]
		if !p.onFace() {
			skin = o.flatten(p.rest)
		}
		o.skin[i], o.intact = skin, o.intact && !p.onFace() && p.sink == vec.Vec3{}
		o.low, o.high = vec.Vec2{X: min(o.low.X, skin.X), Y: min(o.low.Y, skin.Y)}, vec.Vec2{X: max(o.high.X, skin.X), Y: max(o.high.Y, skin.Y)}
	}
	return o
}

// nearest walks along the outline from some guesses to the point that is nearest one in its frame. It also returns the distance.
func (o *outline) nearest(at vec.Vec2, guesses [4]int) (int, float32) {
	squared := func(i int) float32 { return o.flat[i].Sub(at).Dot(o.flat[i].Sub(at)) }
	best, count := guesses[0], len(o.flat)
	for _, guess := range guesses {
		for _, way := range [...]int{1, count - 1} {
			for squared((guess+way)%count) < squared(guess) {
				guess = (guess + way) % count
			}
		}
		if squared(guess) < squared(best) {
			best = guess
		}
	}
	before, own, after := o.flat[(best+count-1)%count].Sub(at), o.flat[best].Sub(at), o.flat[(best+1)%count].Sub(at)
	return best, exact.Sqrt(min(squaredTo(before, own), squaredTo(own, after)))
}

// squaredTo returns the square of the distance from the origin to an edge.
func squaredTo(from, to vec.Vec2) float32 {
	step := to.Sub(from)
	nearest := from.Add(step.Scale(exact.Saturate(-from.Dot(step) / step.Dot(step))))
	return nearest.Dot(nearest)
}

// mayHold reports whether a point is in the box round the outline.
func (o *outline) mayHold(point vec.Vec3) bool {
	at := o.flatten(point)
	return at.X >= o.low.X && at.X <= o.high.X && at.Y >= o.low.Y && at.Y <= o.high.Y
}

func (p *rimPoint) onFace() bool { return p.inner || p.on != nil && p.on.onFace }

// depthOf returns how far a point lies within the outline's skin, negative outside it.
func (o *outline) depthOf(point vec.Vec3) float32 {
	at, least, inside := o.flatten(point), float32(1e12), false
	a := o.skin[len(o.skin)-1].Sub(at)
	for i, corner := range o.skin {
		b := corner.Sub(at)
		step := b.Sub(a)
		if (a.Y > 0) != (b.Y > 0) && (a.X*step.Y-a.Y*step.X > 0) == (step.Y > 0) {
			inside = !inside
		}
		if a.Dot(a) < 2*(least+step.Dot(step)) && !o.points[i].onFace() {
			least = min(least, squaredTo(a, b))
		}
		a = b
	}
	return exact.Sqrt(least) * (2*flag(inside) - 1)
}
