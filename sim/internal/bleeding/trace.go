package bleeding

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

// brush is the cross-section of a trace: a cone, cut off at a peak from 0 to 1.
// The shader draws the edge at radius, which an even slope puts between texels.
// Beyond it the cone falls to nothing over ramp.
type brush struct{ radius, ramp, peak float32 }

// A trace keeps its time until that is freshTimes old, so that its page need not be sent again.
const freshTimes = 4

// wickRamp is the soft edge of a stain in cloth.
const wickRamp = 8 * mm

// sharpBrush is as near to a radius as the texels allow. A narrower line would break into dashes.
func (f *Flow) sharpBrush(radius, peak float32) brush {
	texel := float32(f.host.TexelMM * mm)
	return brush{radius: max(radius, float32(0.85*texel)), ramp: max(float32(1.1*texel), 0.8*mm), peak: peak}
}

// runRadius is half the width of a rivulet on skin.
func (f *Flow) runRadius(r *rivulet) float32 {
	fullness := exact.Sqrt(exact.Saturate(r.volume.ML() / 3))
	swell := 1 + float32(0.2*wobble(r.seed+1<<16, r.run()/(13*mm)))
	return float32(float32(exact.Mix(1.1*mm, 2.4*mm, fullness)*swell) * exact.Sqrt(f.settings.ThicknessMM/usualThicknessMM))
}

func (f *Flow) brushFor(r *rivulet) brush {
	radius := f.runRadius(r)
	if f.host.Soaks(r.at.Triangle) {
		return brush{radius: float32(1.3 * radius), ramp: max(wickRamp, f.sharpBrush(0, 0).ramp), peak: 0.8}
	}
	return f.sharpBrush(radius, 0.9)
}

// trace paints a rivulet's run up to its tip, unless so little is missing that its bead hides that.
// On a track it only freshens that, which would otherwise widen without end.
func (f *Flow) trace(r *rivulet, whole, onTrack bool) {
	b := f.brushFor(r)
	if !whole && r.at.Point.Sub(r.painted).Len() < float32(0.8*b.radius) {
		return
	}
	under := f.traces.Runs.At(f.host.Skin.TexelAt(r.at))
	switch {
	case !onTrack || float32(under.Level()) < f.edgeLevel:
		f.paint(&f.traces.Runs, r.at, r.painted, b)
	case f.now()-under.Time() >= freshTimes:
		f.freshen(r.at, r.painted, b.radius+b.ramp)
	}
	r.painted = r.at.Point
}

// freshen wets the traces round a line, in the chart of its place alone. That
// is far cheaper than painting, and a few texels past a seam are not missed.
func (f *Flow) freshen(at terrain.Place, to vec.Vec3, radius float32) {
	runs, now := &f.traces.Runs, f.now()
	reach := int(exact.Clamp(max(radius, float32(0.6*to.Sub(at.Point).Len()))/float32(f.host.TexelMM*mm)+0.5, 1, paged.Size*4))
	at.Point = at.Point.Lerp(to, 0.5)
	x, y := runs.Point(f.host.Skin.TexelAt(at))
	r := image.Rect(x-reach, y-reach, x+reach+1, y+reach+1).Intersect(image.Rect(0, 0, runs.Texels, runs.Texels))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x += paged.Size - x%paged.Size {
			row := runs.Row(x, y)
			for i, trace := range row[:min(len(row), r.Max.X-x)] {
				if trace != 0 {
					row[i] = paged.NewTrace(trace.Level(), now)
				}
			}
		}
	}
	f.note(r)
}

// wetness is 1 at the edge of a track that has not clotted, and more within it.
func (f *Flow) wetness(at terrain.Place) float32 {
	const wetTimes = 90 * ticksPerSecond / paged.TicksPerTrace
	trace := f.traces.Runs.At(f.host.Skin.TexelAt(at))
	if f.now()-trace.Time() > wetTimes {
		return 0
	}
	return float32(trace.Level()) / f.edgeLevel
}

// now returns the time of a new trace. It moves the epoch on when times run out.
func (f *Flow) now() int {
	const room = 1024
	now := max(f.tick-f.traces.Epoch, 0)/paged.TicksPerTrace + 1
	if now <= paged.LastTime {
		return now
	}
	shift := now - (paged.LastTime - room)
	f.traces.Epoch += shift * paged.TicksPerTrace
	for _, plane := range f.planes() {
		for page := range plane.Pages() {
			if !plane.Has(page) {
				continue
			}
			for index, trace := range plane.Marked(page) {
				*plane.Ref(index) = paged.NewTrace(trace.Level(), max(trace.Time()-shift, 0))
			}
			f.host.Canvas.Changes.Note(plane.Rect(page))
		}
	}
	return now - shift
}

func (f *Flow) planes() [2]*paged.Plane[paged.Trace] {
	return [...]*paged.Plane[paged.Trace]{&f.traces.Runs, &f.traces.Wells}
}

var texelLists spare.Stock[[]terrain.Texel]

// paint draws a line from a place to a point near it.
func (f *Flow) paint(plane *paged.Plane[paged.Trace], at terrain.Place, to vec.Vec3, b brush) {
	texels := texelLists.Take()
	defer texelLists.Return(texels)
	reach, now := b.radius+b.ramp, f.now()
	*texels = f.host.Skin.AppendNear((*texels)[:0], at, to, reach)
	slope, peak := f.edgeLevel/b.ramp, int(float32(b.peak*paged.TopLevel))
	var changed image.Rectangle
	for _, texel := range *texels {
		level := min(int(exact.Clamp(float32((reach-texel.Distance)*slope)+0.5, 0, paged.TopLevel)), peak)
		if level == 0 {
			continue
		}
		x, y := int(texel.X), int(texel.Y)
		trace := plane.At(y*plane.Texels + x)
		if level == 0 || level <= trace.Level() && (2*level < trace.Level() || now-trace.Time() < freshTimes) {
			continue
		}
		*plane.Ref(y*plane.Texels + x) = paged.NewTrace(max(level, trace.Level()), now)
		if !image.Pt(x, y).In(changed.Inset(-paged.Size / 2)) { // on another chart
			f.note(changed)
			changed = image.Rectangle{}
		}
		changed = changed.Union(image.Rect(x, y, x+1, y+1))
	}
	f.note(changed)
}

func (f *Flow) note(changed image.Rectangle) {
	if !changed.Empty() && f.host.Canvas.Changes != nil {
		f.host.Canvas.Changes.Note(changed)
	}
}
