package presets

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/subject"
)

// Internal is for this module's own packages. No other can call it.
func Internal(bridge.Key) internals { return internals{} }

// internals has what the workbench and replays need of presets, and a game doesn't.
type internals struct{}

// ImageSlots lists every place for an image.
func (internals) ImageSlots() []imageSlot { return slices.Clone(imageSlots) }

// SameZones reports whether two presets have the same zones, with the same values of their own.
func (internals) SameZones(a, b *Preset) bool { return a.sameZones(b) }

// Traits says how the workbench treats a parameter.
func (internals) Traits(r Parameter) subject.Traits {
	r.traits.Subjects = subjects[r.Group]
	return r.traits
}

// NoEffect says why a parameter changes nothing under p, or is empty.
func (internals) NoEffect(r Parameter, p *Preset, fitted bool) string {
	if r.noEffect == nil {
		return ""
	}
	return r.noEffect(p, fitted)
}
