package timeline

import (
	"math"
	"slices"

	"gioui.org/layout"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// What can be typed is what a script's file may hold.
var (
	position    = widgets.Quantity{Unit: "m", Min: -1e6, Max: 1e6, SliderMin: -3, SliderMax: 3}
	direction   = widgets.Quantity{Min: -1e6, Max: 1e6, SliderMin: -1, SliderMax: 1}
	ordinal     = widgets.Quantity{Max: math.MaxUint16, SliderMax: 32}
	radiusMM    = widgets.Quantity{Unit: "mm", Max: 10_000, SliderMax: 100}
	radiusUV    = widgets.Quantity{Unit: "UV", Max: 4, SliderMax: 0.5}
	depthMM     = widgets.Quantity{Unit: "mm", Max: 1000, SliderMax: 50}
	strandCount = widgets.Quantity{Max: 1024, SliderMax: 16, Integer: true}
	anchorEvery = widgets.Quantity{Max: 64, SliderMax: 16, Integer: true}
	seed        = widgets.Quantity{Max: math.MaxUint32, SliderMax: 1000, Integer: true}
)

// fields returns the controls that the shown event's type has.
func (f form) fields() []layout.Widget {
	strand := f.whole(number{label: "Strand", width: medium, Quantity: ordinal}, func(e *script.Event) *int { return &e.Strand })
	index := func(label string) layout.Widget {
		return f.whole(number{label: label, width: medium, Quantity: ordinal}, func(e *script.Event) *int { return &e.Index })
	}
	switch f.shown.Type {
	case script.Hit:
		return append(f.sizeFields(), f.hitFields()...)
	case script.Shot:
		return append(f.sizeFields(), f.shotFields()...)
	case script.Spill:
		return f.spillFields()
	case script.CutStrand:
		return []layout.Widget{strand, index("Segment")}
	case script.CutLink:
		return []layout.Widget{strand, index("Link")}
	case script.Grab:
		return []layout.Widget{strand, index("Node"), f.vector("To", position, func(e *script.Event) *vec.Vec3 { return &e.To })}
	}
	return nil
}

func (f form) sizeFields() []layout.Widget {
	preset := f.doc.Preset()
	weapons := preset.WeaponNames()
	if f.shown.Weapon != "" && !slices.Contains(weapons, f.shown.Weapon) {
		weapons = append(weapons, f.shown.Weapon) // another preset's
	}
	chosen := slices.Index(append(weapons, ""), f.shown.Weapon)
	fields := []layout.Widget{f.choice("Weapon", "A weapon follows its sliders; an own size stays as it is.",
		append(weapons, "Own size"), chosen, func(e *script.Event, chosen int) {
			if chosen < len(weapons) {
				e.Weapon, e.Radius, e.RadiusInUV, e.DepthMM = weapons[chosen], 0, false, 0
			} else if e.Weapon != "" {
				weapon, _ := preset.Weapon(e.Weapon) // An unknown one has no size.
				e.Weapon, e.Radius, e.DepthMM = "", weapon.RadiusMM, weapon.DepthMM
			}
		})}
	if f.shown.Weapon != "" {
		return fields
	}
	radius := number{label: "Radius", width: wide, Quantity: radiusMM}
	if f.shown.RadiusInUV {
		radius.Quantity = radiusUV
	}
	// Among the selected events may be some with a weapon, or with the other unit.
	resize := func(e *script.Event) *script.Event {
		if e.Weapon != "" || e.RadiusInUV != f.shown.RadiusInUV {
			e.Weapon, e.Radius, e.RadiusInUV, e.DepthMM = "", f.shown.Radius, f.shown.RadiusInUV, f.shown.DepthMM
		}
		return e
	}
	return append(fields,
		f.real(radius, func(e *script.Event) *float32 { return &resize(e).Radius }),
		f.real(number{label: "Depth", width: wide, Quantity: depthMM}, func(e *script.Event) *float32 { return &resize(e).DepthMM }))
}

const slashHelp = "Drags the weapon from one point to another."

func (f form) hitFields() []layout.Widget {
	fields := []layout.Widget{
		f.uv("At", func(e *script.Event) *vec.Vec2 { return &e.UV }),
		f.checkbox("Slash", slashHelp, f.shown.Dragged, func(e *script.Event, dragged bool) {
			if e.Dragged, e.EndUV = dragged, (vec.Vec2{}); dragged {
				e.EndUV = vec.Vec2{X: min(e.UV.X+0.2, 1), Y: min(e.UV.Y+0.1, 1)}
			}
		}),
	}
	if f.shown.Dragged {
		fields = append(fields, f.uv("To", func(e *script.Event) *vec.Vec2 { e.Dragged = true; return &e.EndUV }))
	}
	return fields
}

func (f form) rayFields() []layout.Widget {
	return []layout.Widget{
		f.vector("From", position, func(e *script.Event) *vec.Vec3 { e.AtWound = false; return &e.Origin }),
		f.vector("Direction", direction, func(e *script.Event) *vec.Vec3 { e.AtWound = false; return &e.Direction }),
	}
}

func (f form) shotFields() []layout.Widget {
	fields := append(f.rayFields(), f.checkbox("Slash", slashHelp, f.shown.Dragged, func(e *script.Event, dragged bool) {
		if e.Dragged, e.EndDirection = dragged, (vec.Vec3{}); dragged {
			sideways, _ := e.Direction.UnitOr(vec.Vec3{Z: -1}).Frame()
			e.EndDirection = e.Direction.Add(sideways.Scale(0.02 * e.Direction.Len()))
		}
	}))
	if f.shown.Dragged {
		fields = append(fields, f.vector("End direction", direction, func(e *script.Event) *vec.Vec3 {
			if !e.Dragged {
				e.Dragged, e.EndDirection = true, e.Direction
			}
			return &e.EndDirection
		}))
	}
	return fields
}

func (f form) spillFields() []layout.Widget {
	guts := f.doc.Preset().Viscera
	fields := []layout.Widget{
		f.number(number{label: "Strands", width: medium, Quantity: strandCount}, float64(f.shown.Count), func(e *script.Event, count float64) {
			if e.Count = int(count); len(e.AnchorEvery) > 1 {
				e.AnchorEvery = resized(e.AnchorEvery, e.Count)
			}
		}),
		f.checkbox("At wound", "Starts at the latest wound.", f.shown.AtWound, func(e *script.Event, atWound bool) {
			if e.AtWound, e.Origin, e.Direction = atWound, (vec.Vec3{}), (vec.Vec3{}); !atWound {
				e.Origin, e.Direction = middle, spillDirection
			}
		}),
	}
	if !f.shown.AtWound {
		fields = append(fields, f.rayFields()...)
	}
	fields = append(fields, f.checkbox("Own seed", "Otherwise it follows the preset's.", f.shown.HasSeed, func(e *script.Event, own bool) {
		if e.HasSeed, e.Seed = own, 0; own {
			e.Seed = guts.Seed
		}
	}))
	if f.shown.HasSeed {
		fields = append(fields, f.number(number{label: "Seed", name: "Spill seed", width: wide, Quantity: seed}, float64(f.shown.Seed),
			func(e *script.Event, seed float64) { e.Seed, e.HasSeed = uint32(seed), true }))
	}
	return append(fields, f.anchorFields(guts.AnchorEvery)...)
}

func (f form) anchorFields(usual int) []layout.Widget {
	listed := len(f.shown.AnchorEvery)
	fields := []layout.Widget{f.choice("Anchoring", "How many nodes apart the mesentery's links are.",
		[]string{"Preset's links", "Own links", "Links by strand"}, min(listed, 2), func(e *script.Event, chosen int) {
			e.AnchorEvery = resized(append(e.AnchorEvery, usual), []int{0, 1, e.Count}[chosen])
		})}
	if listed == 0 {
		return fields
	}
	strand := min(f.editor.strand, listed-1)
	if listed > 1 {
		fields = append(fields, widgets.Wide(medium, func(gtx layout.Context) layout.Dimensions {
			state, strands := f.editor.numbers.Of("Of strand"), widgets.Quantity{Max: float64(listed - 1), Integer: true}
			chosen, _ := state.Update(gtx, strands, float64(strand))
			f.editor.strand = int(chosen)
			return f.kit.Number(state, "Of strand", strands, chosen).Layout(gtx)
		}))
	}
	every := number{label: "Every", name: "Link every", width: narrow, Quantity: anchorEvery}
	return append(fields, f.number(every, float64(f.shown.AnchorEvery[strand]), func(e *script.Event, every float64) {
		if len(e.AnchorEvery) > 1 && strand < len(e.AnchorEvery) {
			e.AnchorEvery[strand] = int(every)
		} else {
			e.AnchorEvery = []int{int(every)}
		}
	}))
}

// resized cuts a list that is not empty to a length, or repeats its last value up to that.
func resized(list []int, length int) []int {
	for len(list) < length {
		list = append(list, list[len(list)-1])
	}
	return list[:length]
}
