package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/viscera"
)

// A component is one kind of state that an actor carries from tick to tick.
// To add one, give it a tag and list it in [Actor.listComponents].
type component interface {
	fnv.Stateful
	tag() fnv.Tag
	retune(preset *presets.Preset)
	// step ends a tick: the actor's count has gone up, and its strands have moved.
	step(a *Actor)

	// saveVersion is the oldest version of saved actor that can hold the present
	// state, or unsaved if there is none to hold.
	saveVersion() int
	// save appends the state as saveVersion has it.
	save(data []byte) []byte
	// restore reads what save wrote in that version. Given unsaved, it becomes as new.
	restore(data []byte, version int) error
}

// unsaved is the version of a component that a saved actor leaves out.
const unsaved = 0

// listComponents fixes the order of stepping and hashing. New ones go last.
func (a *Actor) listComponents() {
	if a.canvas != nil {
		a.components = append(a.components, woundsComponent{a.canvas})
	}
	if a.character != nil {
		a.components = append(a.components, masksComponent{a.character.masks})
	}
	if parts := a.characterOrNone().parts; parts != nil {
		a.components = append(a.components, parts)
	}
	if c := a.character; c != nil && a.preset.Sever.MaxPieces > 0 {
		c.severing = &severing{Body: sever.NewBody(c.mesh)}
		a.components = append(a.components, c.severing)
	}
	a.components = append(a.components, gutsComponent{a.guts})
	a.startBlood()
	a.components = append(a.components, a.blood)
	a.noteFresh()
}

// component returns nil if the actor has none with the tag.
func (a *Actor) component(tag fnv.Tag) component {
	for _, c := range a.components {
		if c.tag() == tag {
			return c
		}
	}
	return nil
}

// neverFails drops the error that [encoding.BinaryAppender] makes a kernel return.
func neverFails(data []byte, _ error) []byte { return data }

type woundsComponent struct{ *flay.Canvas }

func (woundsComponent) tag() fnv.Tag                       { return fnv.Canvas }
func (c woundsComponent) retune(preset *presets.Preset)    { c.SetSettings(canvasSettings(preset)) }
func (c woundsComponent) step(a *Actor)                    { c.Advance(a.tick) }
func (c woundsComponent) save(data []byte) []byte          { return neverFails(c.AppendBinary(data)) }
func (c woundsComponent) restore(data []byte, _ int) error { return c.UnmarshalBinary(data) }

func (c woundsComponent) saveVersion() int {
	if c.Settings().PerPixel {
		return 2
	}
	return 1
}

type masksComponent struct{ *masks.Target }

func (masksComponent) tag() fnv.Tag                       { return fnv.Masks }
func (c masksComponent) retune(preset *presets.Preset)    { c.SetSettings(preset.Masks) }
func (masksComponent) step(*Actor)                        {} // masks move with the pose alone
func (masksComponent) saveVersion() int                   { return 1 }
func (c masksComponent) save(data []byte) []byte          { return neverFails(c.AppendBinary(data)) }
func (c masksComponent) restore(data []byte, _ int) error { return c.UnmarshalBinary(data) }

type gutsComponent struct{ *viscera.Scene }

func (gutsComponent) tag() fnv.Tag                       { return fnv.Guts }
func (c gutsComponent) retune(preset *presets.Preset)    { c.SetSettings(preset.Viscera) }
func (c gutsComponent) saveVersion() int                 { return c.Internal(bridge.Key{}).SaveVersion() }
func (c gutsComponent) save(data []byte) []byte          { return neverFails(c.AppendBinary(data)) }
func (c gutsComponent) restore(data []byte, _ int) error { return c.UnmarshalBinary(data) }

func (c gutsComponent) step(a *Actor) {
	for _, tear := range c.Tears() {
		event := Event{Kind: StrandTorn, Spot: Spot{Position: tear.Position}, Strand: tear.Strand, Index: tear.Index}
		if tear.Link {
			event.Kind = LinkTorn
		}
		a.pending = append(a.pending, event)
	}
}
