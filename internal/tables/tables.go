// Package tables describes the keys of presets and scripts to the window, the
// schemas and the bindings. Do not change what it returns.
package tables

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

var (
	ofPresets = presets.Internal(bridge.Key{})
	ofScripts = script.Internal(bridge.Key{})
)

// Traits says how the workbench treats a parameter.
func Traits(parameter presets.Parameter) subject.Traits { return ofPresets.Traits(parameter) }

// NoEffect says why a parameter changes nothing under a preset, or is empty if it may
// change something. Fitted says whether the body in question has anatomy.
func NoEffect(parameter presets.Parameter, preset *presets.Preset, fitted bool) string {
	return ofPresets.NoEffect(parameter, preset, fitted)
}

// ImageSlot describes one place for an image in a preset, as a [presets.Parameter] does for a number.
type ImageSlot = keytable.ImageSlot[presets.Preset, presets.Image]

// ImageSlots lists every place for an image, in the order of files and panels.
func ImageSlots() []ImageSlot { return ofPresets.ImageSlots() }

// EventTypes lists every type of event.
func EventTypes() []script.Type {
	all := make([]script.Type, ofScripts.TypeCount)
	for i := range all {
		all[i] = script.Type(i)
	}
	return all
}

// Event describes a type of event and its keys.
func Event(t script.Type) *keytable.Variant[script.Event] { return ofScripts.Event(t) }

// TargetKeys describes the keys of a script's target.
func TargetKeys() []keytable.Key[script.Target] { return ofScripts.TargetKeys }

// CameraKeys describes the keys of a camera.
func CameraKeys() []keytable.Key[script.Camera] { return ofScripts.CameraKeys }
