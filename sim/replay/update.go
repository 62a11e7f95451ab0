package replay

import (
	"cmp"
	"errors"
	"maps"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
)

// Update changes to another scene, and keeps all the work that is still good for
// it. Call [Player.Seek] before asking for the actor again. A scene that cannot
// be played changes nothing.
func (p *Player) Update(scene Scene) error {
	if scene == p.scene && p.tracks != nil {
		return nil
	}
	if err := scene.check(); err != nil {
		return err
	}
	old, oldMotion := p.scene, p.motion
	actions := actionsOf(scene.Script)
	p.scene, p.motion = scene, scene.planMotion(actions)
	change := compare(old, scene)
	if err := p.renewTracks(change); err != nil {
		p.scene, p.motion = old, oldMotion
		return err
	}
	p.actions, p.recording = actions, nil
	p.SetMemoryCap(p.memoryCap)

	var faults []error
	for _, t := range p.tracks {
		if _, rerun := t.aspect.redo(change); rerun {
			t.forgetAfter(0)
		}
		t.forgetAfter(scene.Script.Ticks)
		faults = append(faults, t.retune())
	}
	p.passOn(0)
	return errors.Join(faults...)
}

// renewTracks replaces all the tracks whose actors cannot be retuned, or none.
func (p *Player) renewTracks(change change) error {
	aspects := newAspects(p.scene.Preset)
	tracks := make([]*track, len(aspects))
	copy(tracks, p.tracks)
	for i, fresh := range aspects {
		if newActor, _ := fresh.redo(change); !newActor {
			continue
		}
		renewed, err := newTrack(fresh, &p.scene, &p.motion)
		if err != nil {
			return err
		}
		if p.memoryCap > 0 { // or it is played only once
			rememberBlows(renewed.recorder, cmp.Or(tracks[i], renewed).recorder)
		}
		tracks[i] = renewed
	}
	p.tracks = tracks
	return nil
}

// change says what differs between two scenes, events and looks aside.
type change struct{ target, atlasVersion, canvas, blows, guts, blood bool }

func compare(old, scene Scene) (c change) {
	if old.Script == nil || old.Model != scene.Model || !old.Script.Target.Equal(scene.Script.Target) {
		return change{target: true}
	}
	// A body below y = 0 may start on ground of its own, if the floor is not lower still.
	c.target = scene.Script.Target.Position.Y < 0 && old.Preset.Viscera.FloorY != scene.Preset.Viscera.FloorY
	c.atlasVersion = old.Preset.Character.AtlasVersion != scene.Preset.Character.AtlasVersion
	// The depth that spills the guts decides what a blow does.
	c.blows = old.Preset.Viscera.AutoSpillDepthMM != scene.Preset.Viscera.AutoSpillDepthMM
	c.canvas = !presets.Internal(bridge.Key{}).SameZones(old.Preset, scene.Preset)
	// Pieces lie on the floor of the guts, whose track repeats each cut.
	c.blows = c.blows || scene.Preset.Sever.MaxPieces > 0 && old.Preset.Viscera.FloorY != scene.Preset.Viscera.FloorY
	c.guts = old.Preset.Sever != scene.Preset.Sever
	preset := withoutUnusedChanges(old.Preset, scene)
	for _, parameter := range preset.Parameters() {
		if parameter.Differs(old.Preset, preset) {
			c.canvas = c.canvas || parameter.Affects == presets.Wounds
			c.blows = c.blows || parameter.Affects == presets.Blows
			c.guts = c.guts || parameter.Affects == presets.Guts
			c.blood = c.blood || parameter.Affects == presets.Bleeding
		}
	}
	was, is := old.Preset, scene.Preset
	c.blood = c.blood || was.Sever != is.Sever
	c.blood = c.blood || was.Flay.Blood != is.Flay.Blood || was.Flay.Seed != is.Flay.Seed || was.Viscera.FloorY != is.Viscera.FloorY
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
	if region := scene.Script.Target.Region; scene.Model == nil && scene.Script.Target.Zone == "" {
		preset.Layers = old.Layers
		preset.Layers[region] = scene.Preset.Layers[region]
	}
	return &preset
}
