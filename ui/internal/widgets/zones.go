package widgets

import (
	"cmp"
	"slices"
	"strings"

	"gioui.org/widget"
)

// ZoneMenu holds figures to one of some zones, or with "" to none. It calls changed, if that is set, after a choice.
func (k *Kit) ZoneMenu(state *widget.Clickable, chosen *string, zones []string, changed func()) DropdownStyle {
	const whole = "whole body"
	return k.Dropdown(state, cmp.Or(*chosen, whole), func() []MenuItem {
		values := append([]string{""}, zones...)
		return Choices(append([]string{whole}, zones...), slices.Index(values, *chosen), func(i int) {
			*chosen = values[i]
			if changed != nil {
				changed()
			}
		})
	}).Named("Zone", "Counts only the wounds and the hits of one zone.")
}

// LandmarkLabel turns "upper_arm_l" into "Left upper arm".
func LandmarkLabel(name string) string {
	if limb, ok := strings.CutSuffix(name, "_l"); ok {
		name = "left " + limb
	} else if limb, ok := strings.CutSuffix(name, "_r"); ok {
		name = "right " + limb
	}
	return Title(strings.ReplaceAll(name, "_", " "))
}
