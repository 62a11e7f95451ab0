package sim

import (
	"cmp"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/bleeding"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// BloodStats returns the actor's flowing blood in figures, which are zero if it has none.
func (a *Actor) BloodStats() blood.Stats { return a.blood.flow.Stats() }

// BloodLandings lists the blood that reached the ground in the last step, for a game's
// own decals. The next step overwrites the list.
func (a *Actor) BloodLandings() []blood.Landing { return a.blood.flow.Landings() }

// Blood returns the blood that runs, drips and pools. It is nil unless the preset
// lets blood flow and the actor has a canvas.
func (a internalActor) Blood() *bleeding.Flow { return a.blood.flow }

// bloodComponent is listed even without a flow, so that a machine that skips blood can load any actor.
type bloodComponent struct {
	flow *bleeding.Flow
	skin terrain.Skin
	// opened is the flesh that the canvas has dug during a blow.
	opened *paged.Opening
}

// canvasSettings leaves out the painted runs where flowing blood can be drawn in their place.
func canvasSettings(preset *presets.Preset) flay.Settings {
	settings := preset.Flay
	if preset.Blood.Flow && settings.PerPixel {
		settings.BloodRunMM = 0
	}
	return settings
}

func (a *Actor) startBlood() {
	if a.canvas == nil || !a.preset.Blood.Flow {
		return
	}
	host := liquid.Host{TexelMM: a.canvas.MMPerTexel(), GroundY: a.guts.GroundY, Tick: a.Tick}
	host.Soaks = func(triangle int) bool {
		return a.KindAt(triangle, [3]float32{1.0 / 3, 1.0 / 3, 1.0 / 3}) == mesh.Cloth
	}
	if c := a.character; c != nil {
		host.Skin = c.skin()
		host.CutOff = func(at terrain.Place) bool { return c.cuts().OwnerAt(at.Triangle, at.Point) > 0 }
	} else {
		host.Skin = &terrain.Square{Corner: a.slab.spot(vec.Vec2{}).Position, Edge: a.slab.edge, Texels: a.canvas.Size()}
	}
	a.canvas.SetSettings(canvasSettings(a.preset))
	a.canvas.Internal(bridge.Key{}).Show(&host.Canvas)
	flow := bleeding.New(host)
	a.blood = bloodComponent{flow, host.Skin, &host.Canvas.Marks.Flow.Opened}
	a.blood.retune(a.preset)
}

func (bloodComponent) tag() fnv.Tag                { return fnv.Blood }
func (bloodComponent) StateDigest() (uint64, bool) { return 0, false }
func (c bloodComponent) save(data []byte) []byte   { return c.flow.Save(data) }

func (c bloodComponent) retune(preset *presets.Preset) {
	if c.flow != nil {
		c.flow.Tune(preset.Blood, &preset.Flay)
	}
}

func (c bloodComponent) step(*Actor) {
	if c.flow != nil {
		c.flow.Step()
	}
}

func (c bloodComponent) saveVersion() int {
	if c.flow.Saves() {
		return 2
	}
	return unsaved
}

func (c bloodComponent) restore(data []byte, _ int) error {
	if c.flow == nil {
		return nil
	}
	*c.opened = paged.Opening{}
	return c.flow.Restore(data)
}

// vessels says how richly a zone bleeds, and from what depth a wound there cuts an artery.
type vessels struct{ richness, arteryMM float32 }

var (
	regionVessels = [tissue.RegionCount]vessels{tissue.Limb: {0.9, 16}, tissue.Torso: {1, 0}, tissue.Head: {1.4, 0}}
	zoneVessels   = map[string]vessels{
		"neck": {2.5, 9}, "upper_arm": {1, 15}, "forearm": {0.8, 12}, "hand": {0.5, 0}, "thigh": {1.4, 16}, "shin": {0.7, 15}, "foot": {0.5, 0},
	}
)

// bleed opens a source in the flesh that a blow has just dug, if there is any.
func (a *Actor) bleed(blow *flay.Blow, impact *Impact) {
	b := &a.blood
	if b.flow == nil || b.opened.Texels == 0 {
		return
	}
	texelMM := a.canvas.MMPerTexel()
	zone := cmp.Or(zoneVessels[impact.Zone], regionVessels[impact.Region])
	wound := liquid.Wound{
		AreaMM2: float32(float32(texelMM*texelMM) * float32(b.opened.Texels)), DepthMM: impact.DepthMM, Vessels: zone.richness,
	}
	for i, texel := range b.opened.Take() {
		wound.Outlets[i] = b.skin.PlaceOf(texel)
	}
	if zone.arteryMM > 0 && impact.DepthMM >= zone.arteryMM {
		wound.Jet = b.skin.Normal(wound.Outlets[0])
	}
	wound.Spray, wound.Direction = sprayOf(blow)
	// Only a blow in the rest pose needs to be told which way is down.
	if blow.Down != (vec.Vec3{}) && wound.Direction != (vec.Vec3{}) {
		wound.Direction = b.skin.Turn(wound.Outlets[0], wound.Direction)
	}
	b.flow.Open(wound)
}

func sprayOf(blow *flay.Blow) (liquid.Spray, vec.Vec3) {
	switch {
	case blow.HasEnd:
		across := blow.EndUV.Sub(blow.UV)
		return liquid.Arc, cmp.Or(unit(blow.End.Point.Sub(blow.At.Point)), unit(vec.Vec3{X: across.X, Y: -across.Y}))
	case blow.Shape == flay.Slash:
		return liquid.Arc, unit(blow.Blade)
	case blow.Exit:
		return liquid.Forward, unit(blow.Direction)
	}
	return liquid.Back, unit(blow.Direction)
}
