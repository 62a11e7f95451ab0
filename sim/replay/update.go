package replay

import (
	"errors"
	"maps"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// Update changes to another scene, and keeps all the work that is still good for
// it. Call [Player.Seek] before asking for the actor again. A scene that cannot
// be played changes nothing.
func (p *Player) Update(scene Scene) error {
	if scene == p.scene && p.woundTrack != nil {
		return nil
	}
	if err := scene.check(); err != nil {
		return err
	}
	old := p.scene
	p.scene = scene
	change := compare(old, scene)
	if err := p.renewTracks(change); err != nil {
		p.scene = old
		return err
	}
	p.recording = nil
	p.SetMemoryCap(p.memoryCap)

	events := inOrder(scene.Script)
	if tick, changed := firstChange(p.wounds.events, events, eventTick, sameEvent); changed {
		p.woundTrack.forgetAfter(tick)
	}
	p.wounds.events = events
	p.woundTrack.forgetAfter(keptTicks(scene, change.blows))
	p.gutsTrack.forgetAfter(keptTicks(scene, change.guts))
	return errors.Join(p.woundTrack.retune(scene.Preset), p.gutsTrack.retune(gutsOnly(scene.Preset)))
}

func sameEvent(a, b *script.Event) bool { return a == b || a.Equal(*b) }

func keptTicks(scene Scene, redo bool) int {
	if redo {
		return 0
	}
	return scene.Script.Ticks
}

// renewTracks replaces the tracks whose actors cannot be retuned, or neither.
func (p *Player) renewTracks(change change) (err error) {
	wounds, woundTrack, guts, gutsTrack := p.wounds, p.woundTrack, p.guts, p.gutsTrack
	if change.target || change.canvas {
		wounds = &woundHalf{}
		if woundTrack, err = newTrack(wounds, &p.scene, p.scene.Preset); err != nil {
			return err
		}
	}
	if change.target {
		guts = &gutsHalf{}
		if gutsTrack, err = newTrack(guts, &p.scene, gutsOnly(p.scene.Preset)); err != nil {
			return err
		}
	}
	p.wounds, p.woundTrack, p.guts, p.gutsTrack = wounds, woundTrack, guts, gutsTrack
	return nil
}

// change says what differs between two scenes, events and looks aside.
type change struct{ target, canvas, blows, guts bool }

func compare(old, scene Scene) (c change) {
	if old.Script == nil || old.Model != scene.Model || !old.Script.Target.Equal(scene.Script.Target) {
		return change{target: true}
	}
	// The depth that spills the guts decides what a blow does.
	c.blows = old.Preset.Viscera.AutoSpillDepthMM != scene.Preset.Viscera.AutoSpillDepthMM
	preset := withoutUnusedChanges(old.Preset, scene)
	for _, parameter := range preset.Parameters() {
		if parameter.Differs(old.Preset, preset) {
			c.canvas = c.canvas || parameter.Affects == presets.Wounds
			c.blows = c.blows || parameter.Affects == presets.Blows
			c.guts = c.guts || parameter.Affects == presets.Guts
		}
	}
	return c
}

// withoutUnusedChanges returns the scene's preset, with the old values for the
// weapons that its script never uses, and for the layers that its slab lacks.
func withoutUnusedChanges(old *presets.Preset, scene Scene) *presets.Preset {
	preset := *scene.Preset
	preset.Weapons = map[string]presets.Weapon{}
	maps.Copy(preset.Weapons, old.Weapons)
	for i := range scene.Script.Events {
		if event := &scene.Script.Events[i]; event.Weapon != "" {
			preset.Weapons[event.Weapon] = weaponOf(event, scene.Preset)
		}
	}
	if region := scene.Script.Target.Region; scene.Model == nil {
		preset.Layers = old.Layers
		preset.Layers[region] = scene.Preset.Layers[region]
	}
	return &preset
}
