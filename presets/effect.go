package presets

import (
	"slices"

	"github.com/flaybench/flaybench/sim/tissue"
)

func (r row[T]) idleWhen(noEffect func(p *Preset, fitted bool) string) row[T] {
	r.noEffect = noEffect
	return r
}

// needing makes all of some parameters idle while a feature is off.
func needing(on func(*Preset) bool, reason string, parameters []Parameter) []Parameter {
	for i := range parameters {
		parameters[i].noEffect = func(p *Preset, _ bool) string {
			if on(p) {
				return ""
			}
			return reason
		}
	}
	return parameters
}

func withoutAnatomy(_ *Preset, fitted bool) string {
	if fitted {
		return ""
	}
	return "It needs fitted anatomy, and a rigged model or a slab with a zone."
}

const muscleFills = "With fitted anatomy, muscle fills the room down to the bone. Change the bone scale or the toughness."

func idleLayer(region tissue.Region, layer tissue.Layer) func(*Preset, bool) string {
	inherits := func(z tissue.Zone) bool { return z.Region == region && !z.Own[layer] }
	return func(p *Preset, fitted bool) string {
		switch {
		case !fitted:
			return ""
		case layer == tissue.Marrow:
			return "With fitted anatomy, marrow fills what the cortex leaves of a bone."
		case layer == tissue.Muscle && region != tissue.Torso:
			return muscleFills
		case !slices.ContainsFunc(p.ZoneList(), inherits):
			return "Every zone of the " + region.String() + " has a value of its own."
		}
		return ""
	}
}

func idleZoneLayer(zone string, layer tissue.Layer) func(*Preset, bool) string {
	return func(p *Preset, fitted bool) string {
		if fitted && layer == tissue.Muscle && p.zone(zone).Region != tissue.Torso {
			return muscleFills
		}
		return withoutAnatomy(p, fitted)
	}
}
