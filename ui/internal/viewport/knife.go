package viewport

import (
	"slices"

	"gioui.org/f32"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/script"
)

// knife is a stroke of the cut tool. It severs each strand that it crosses
// once, and every link.
type knife struct {
	v     *Viewport
	trail []f32.Point
	cuts  []script.Event
}

func (v *Viewport) beginKnife(at f32.Point) stroke {
	v.doc.BeginGesture()
	return &knife{v: v, trail: []f32.Point{at}}
}

func (k *knife) move(s paneView, to f32.Point) {
	const (
		spacingPixels = 3
		trailPoints   = 256
	)
	from := k.trail[len(k.trail)-1]
	if to != from {
		k.trail = append(k.trail[max(0, len(k.trail)-trailPoints):], to)
	}
	if !s.usable() {
		return
	}
	before := len(k.cuts)
	steps := max(1, int(distance(from, to)/spacingPixels))
	for step := 1; step <= steps; step++ {
		k.cut(s.Picture.ProbeGuts(s.inPicture(from.Add(to.Sub(from).Mul(float32(step) / float32(steps))))))
	}
	if len(k.cuts) > before {
		k.v.kit.Complain(k.v.session.Record(k.v.doc.Active(), k.cuts[before:]...))
	}
}

func (k *knife) cut(probe render.Probe) {
	var cut script.Event
	switch probe.Thing {
	case render.OnStrand:
		cut = script.Event{Type: script.CutStrand, Strand: probe.Strand, Index: probe.Segment}
	case render.OnLink:
		cut = script.Event{Type: script.CutLink, Strand: probe.Strand, Index: probe.Link}
	default:
		return
	}
	if !slices.ContainsFunc(k.cuts, func(done script.Event) bool {
		return done.Type == cut.Type && done.Strand == cut.Strand && (cut.Type == script.CutStrand || done.Index == cut.Index)
	}) {
		k.cuts = append(k.cuts, cut)
	}
}

func (k *knife) finish() {
	if len(k.cuts) > 0 {
		k.v.playOn()
	}
	k.v.doc.EndGesture()
}

func (k *knife) cancel() { k.v.doc.CancelGesture() }
