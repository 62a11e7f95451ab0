package draw

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// rimPoint is a vertex on the line of a cut.
type rimPoint struct {
	vertex
	kind mesh.Kind
	// inner is set where the line crosses an earlier face, and so no skin.
	inner bool
}

// outline is a line of a cut, taken as closed.
type outline struct {
	points []rimPoint
	// flat holds where they are drawn in the plane, anticlockwise, and skin where they would be without craters.
	flat, skin []vec.Vec2
	area       float32
	flesh      bool
	// lining is set for clothes round flesh, whose face only closes the gap between the two.
	lining bool
}

// chain joins stretches whose ends meet, whichever way they run.
func chain(stretches [][]rimPoint) (lines [][]rimPoint) {
	ends := map[vec.Vec3][]int{}
	for i, s := range stretches {
		for _, end := range [...]vec.Vec3{s[0].drawn(), s[len(s)-1].drawn()} {
			ends[end] = append(ends[end], i)
		}
	}
	used := make([]bool, len(stretches))
	for first := range stretches {
		if used[first] {
			continue
		}
		used[first] = true
		line := stretches[first]
		for range 2 {
			for gap(line) > 0 || len(line) <= 2 {
				end := line[len(line)-1].drawn()
				at := slices.IndexFunc(ends[end], func(i int) bool { return !used[i] })
				if at < 0 {
					break
				}
				next := stretches[ends[end][at]]
				used[ends[end][at]] = true
				if next[0].drawn() != end {
					slices.Reverse(next)
				}
				line = append(line, next[1:]...)
			}
			slices.Reverse(line)
		}
		lines = append(lines, line)
	}
	return lines
}

func gap(line []rimPoint) float32 { return line[0].drawn().Sub(line[len(line)-1].drawn()).Len() }

// closeGaps joins open lines, the nearest ends first, until each is nearer to closing than to another.
func closeGaps(lines [][]rimPoint) [][]rimPoint {
	// Beyond this many, the rest are closed each by itself.
	const mostOpen = 96
	slices.SortStableFunc(lines, func(a, b []rimPoint) int { return int(flag(gap(a) == 0) - flag(gap(b) == 0)) })
	for {
		least, first, second, turns := float32(math.MaxFloat32), -1, -1, 0
		for i, a := range lines[:min(len(lines), mostOpen)] {
			for j, b := range lines[:i] {
				for way := 0; way < 4 && gap(a) > 0; way++ {
					distance := a[(1-way&1)*(len(a)-1)].drawn().Sub(b[way>>1*(len(b)-1)].drawn()).Len()
					if distance < least && distance < min(gap(a), gap(b)) {
						least, first, second, turns = distance, i, j, way
					}
				}
			}
		}
		if first < 0 {
			return lines
		}
		if turns&1 != 0 {
			slices.Reverse(lines[first])
		}
		if turns&2 != 0 {
			slices.Reverse(lines[second])
		}
		lines[second] = append(lines[first], lines[second]...)
		lines = slices.Delete(lines, first, first+1)
	}
}

// outlines returns the lines of the cut that enclose something.
func (f *faceMaker) outlines() (outlines []*outline) {
	for _, line := range closeGaps(chain(f.stretches)) {
		if o := f.newOutline(line); o != nil {
			outlines = append(outlines, o)
		}
	}
	for _, o := range outlines {
		o.lining = !o.flesh && slices.ContainsFunc(outlines, func(other *outline) bool {
			const leastFlesh, largestTrim = 0.25, 0.15
			holdsFlesh := other.flesh && other.area > leastFlesh*o.area && insideBy(other.middle(), o.skin, nil) > 0
			return holdsFlesh || o.area < largestTrim*other.area
		})
	}
	return outlines
}

// newOutline returns nil for a sheet, such as a cape, which has no inside.
func (f *faceMaker) newOutline(line []rimPoint) *outline {
	const widestOpening = 0.4
	var length, flesh float32
	for i := 1; i < len(line); i++ {
		step := line[i].drawn().Sub(line[i-1].drawn()).Len()
		length, flesh = length+step, flesh+step*flag(line[i].kind == mesh.Flesh)
	}
	o := &outline{flesh: 2*flesh > length}
	opening := gap(line)
	if opening == 0 {
		line = line[1:]
	}
	o.points = slices.CompactFunc(line, func(a, b rimPoint) bool { return a.drawn() == b.drawn() })
	if len(o.points) < 3 || !o.flesh && opening > widestOpening*length {
		return nil
	}
	for i := range o.points {
		o.flat, o.skin = append(o.flat, f.flatten(o.points[i].drawn())), append(o.skin, f.flatten(o.points[i].rest))
		if o.points[i].inner {
			o.skin[i] = o.flat[i]
		}
	}
	for i := 2; i < len(o.flat); i++ {
		o.area += float32(turn(o.flat[0], o.flat[i-1], o.flat[i]) / 2)
	}
	if o.area < 0 {
		o.area = -o.area
		slices.Reverse(o.points)
		slices.Reverse(o.flat)
		slices.Reverse(o.skin)
	}
	return o
}

func (o *outline) middle() (sum vec.Vec2) {
	for _, p := range o.skin {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float32(len(o.skin)))
}

// insideBy returns how far a point lies within a polygon, negative outside it.
// Given its rim points, the distance is that to skin.
func insideBy(at vec.Vec2, polygon []vec.Vec2, points []rimPoint) float32 {
	least, inside := float32(1e12), false
	a := polygon[len(polygon)-1].Sub(at)
	for i, corner := range polygon {
		b := corner.Sub(at)
		step := b.Sub(a)
		if (a.Y > 0) != (b.Y > 0) && (a.X*step.Y-a.Y*step.X > 0) == (step.Y > 0) {
			inside = !inside
		}
		if squared := step.Dot(step); a.Dot(a) < 2*(least+squared) && (points == nil || !points[i].inner) {
			nearest := a.Add(step.Scale(saturate(-a.Dot(step) / squared)))
			least = min(least, nearest.Dot(nearest))
		}
		a = b
	}
	return sqrt(least) * (2*flag(inside) - 1)
}
