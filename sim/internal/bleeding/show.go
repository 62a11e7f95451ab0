package bleeding

import (
	"unsafe"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

// Show is for package draw. It reuses the view's drops, and returns how many bytes the flow holds.
func (f *Flow) Show(view *liquid.View) (bytes int) {
	*view = liquid.View{Drops: view.Drops[:0], Stains: f.stains, Pools: f.pools, PoolDepth: float32(f.settings.ThicknessMM * mm)}
	// A drop is drawn out as an eye or a camera sees it, and large ones into a stream.
	const widest = 3.5 * mm
	for i := range f.drops {
		d := &f.drops[i]
		radius := radiusOf(d.volume)
		seconds := exact.Mix(0.007, tickSeconds, exact.Saturate(radius/widest-0.8))
		view.Roster = exact.Scramble(view.Roster + uint32(f.host.Tick()-d.age))
		view.Drops = append(view.Drops, liquid.Drop{Center: d.point, Tail: d.velocity.Scale(-seconds), Radius: min(radius, widest)})
	}
	for i := range f.rivulets {
		view.Drops = f.appendBead(view.Drops, &f.rivulets[i])
		view.Roster = exact.Scramble(view.Roster + f.rivulets[i].seed + uint32(len(view.Drops)))
	}
	return f.Bytes()
}

// Bytes returns how much memory the flow holds.
func (f *Flow) Bytes() int {
	return f.traces.Runs.Bytes() + f.traces.Wells.Bytes() +
		bytesOf(f.sources) + bytesOf(f.rivulets) + bytesOf(f.drops) + bytesOf(f.stains) + bytesOf(f.pools) + bytesOf(f.landings)
}

// appendBead adds the tip of a rivulet, unless it is within its wound or soaking into cloth.
func (f *Flow) appendBead(drops []liquid.Drop, r *rivulet) []liquid.Drop {
	radius := float32(float32(1.15*max(f.runRadius(r), float32(f.host.TexelMM*(0.7*mm)))) * exact.Saturate(r.run()/(8*mm)-0.5))
	posed := f.host.Skin.Pose(r.at)
	switch {
	case r.volume == 0 || !inWorld(posed.Point):
		return drops
	case r.hangs():
		radius = min(float32(0.8*radiusOf(r.volume)), 2.8*mm)
		return append(drops, liquid.Drop{Center: posed.Point.Sub(vec.Vec3{Y: radius}), Tail: vec.Vec3{Y: radius}, Radius: radius, OnSkin: true})
	case radius == 0 || f.host.Soaks(r.at.Triangle):
		return drops
	}
	// Most of it lies under the skin, which leaves a low dome.
	center := posed.Point.Sub(posed.Normal.Scale(float32(0.35 * radius)))
	tail := f.host.Skin.Turn(r.at, r.heading).Scale(float32(-2.2 * radius))
	return append(drops, liquid.Drop{Center: center, Tail: tail, Radius: radius, OnSkin: true})
}

func bytesOf[T any](items []T) int {
	var item T
	return cap(items) * int(unsafe.Sizeof(item))
}

// CopyFrom is for package sim and for replays. It takes over the blood of another
// actor of the same body, or with nil becomes as new. Only pages that differ count as changed.
func (f *Flow) CopyFrom(other *Flow) {
	if other == nil {
		other = &Flow{}
	}
	own := f.state
	f.state = other.state
	f.sources, f.rivulets, f.drops, f.stains, f.pools = own.sources, own.rivulets, own.drops, own.stains, own.pools
	f.sources, f.rivulets = append(f.sources[:0], other.sources...), append(f.rivulets[:0], other.rivulets...)
	f.drops, f.stains = append(f.drops[:0], other.drops...), append(f.stains[:0], other.stains...)
	f.pools, f.landings, f.splashed = append(f.pools[:0], other.pools...), f.landings[:0], 0

	moved := f.traces.Epoch != other.traces.Epoch
	f.traces.Epoch = other.traces.Epoch
	for i, plane := range f.planes() {
		f.copyPlane(plane, other.planes()[i], moved)
	}
}

func (f *Flow) copyPlane(to, from *paged.Plane[paged.Trace], allChanged bool) {
	if to.Empty() && from.Empty() {
		return
	}
	for page := range to.Pages() {
		if to.CopyPage(from, page) || allChanged && to.Has(page) {
			f.note(to.Rect(page))
		}
	}
	if from.Empty() {
		to.Clear()
	}
}

// Keep copies the flow into one without a host, which serves only for [Flow.Recall].
func (f *Flow) Keep(into *Flow) {
	for _, plane := range into.planes() {
		plane.Clear()
		plane.Grid = f.traces.Runs.Grid
	}
	into.CopyFrom(f)
}

// Recall is [Flow.Restore] for a flow that was kept.
func (f *Flow) Recall(from *Flow) {
	switch {
	case f.diverted != nil:
	case f.off:
		f.CopyFrom(nil)
	default:
		f.CopyFrom(from)
	}
}
