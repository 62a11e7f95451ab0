package bleeding_test

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestRifleWoundInTheChestRunsDripsAndClots(t *testing.T) {
	actor := newBody(nil)
	wound := shoot(actor, "chest", "rifle").Position
	first := actor.BloodStats()
	run(actor, 3*second)
	early := actor.BloodStats()
	below := farthestAlong(vec.Vec3{Y: -1}, wound, joinedTo(wound, 0.02, wetPoints(actor)))
	if rim := float32(0.02); below-rim < 0.1 || early.LongestRunMM < 100 || early.LongestRunMM > 1500*below {
		t.Errorf("after three seconds the run ends %g m below the wound, and is reported as %g mm", below, early.LongestRunMM)
	}
	run(actor, 17*second)
	if dripped := actor.BloodStats().OnGroundML - early.OnGroundML; dripped < 1 {
		t.Errorf("%g ml have dripped by twenty seconds", dripped)
	}
	// By now it has crossed several seams of the atlas.
	if below := farthestAlong(vec.Vec3{Y: -1}, wound, joinedTo(wound, 0.02, wetPoints(actor))); below < 0.45 {
		t.Errorf("the run breaks %g m below the wound", below)
	}
	run(actor, 80*second)
	if late := actor.BloodStats().MLPerSecond; late <= 0 || late > first.MLPerSecond/2 {
		t.Errorf("it bled %g ml/s at first, and %g after 100 s", first.MLPerSecond, late)
	}
}

func TestRunsFollowThePresentPose(t *testing.T) {
	actor := newBody(func(p *presets.Preset) { p.Blood.SprayML = 0 })
	wound := shoot(actor, "belly", "pistol").Position
	run(actor, 2*second)
	up := vec.Vec3{Y: 1}
	if above := farthestAlong(up, wound, wetPoints(actor)); above > 0.02 {
		t.Fatalf("blood has climbed %g m", above)
	}
	var pose mesh.Pose
	headDown := vec.Affine{X: vec.Vec3{X: -1}, Y: vec.Vec3{Y: -1}, Z: vec.Vec3{Z: 1}, Origin: vec.Vec3{Y: 3}}
	mannequin().Mesh.Animate(nil, 0, headDown, &pose)
	must(0, actor.Teleport(pose))
	run(actor, 5*second)
	if above := farthestAlong(up, wound, joinedTo(wound, 0.02, wetPoints(actor))); above < 0.1 {
		t.Errorf("upside down, blood has run %g m towards the head", above)
	}
}

func TestRateFollowsAreaDepthAndZone(t *testing.T) {
	rate := func(at string, radiusMM, depthMM float32) float32 {
		actor, weapon := newBody(nil), presets.Weapon{}
		weapon.RadiusMM, weapon.DepthMM = radiusMM, depthMM
		must(actor.Strike(must(actor.Aim(mesh.Aim{At: at, Along: 0.5})), weapon))
		return actor.BloodStats().MLPerSecond
	}
	usual, amount := rate("chest", 20, 14), realistic(nil).Blood.MLPerSecond
	if usual < 0.75*amount || usual > 1.25*amount {
		t.Errorf("the usual wound bleeds %g ml/s under an amount of %g", usual, amount)
	}
	narrow, shallow, neck := rate("chest", 8, 14), rate("chest", 20, 2), rate("neck", 20, 14)
	if narrow > usual/2 || shallow > usual/2 || neck < 2*usual {
		t.Errorf("against %g ml/s, a narrow wound bleeds %g, a shallow one %g and the neck %g", usual, narrow, shallow, neck)
	}
	if fist := newSlab("fist", nil).BloodStats(); fist.ShedML != 0 {
		t.Errorf("a bruise bleeds: %+v", fist)
	}
}

// shedRange returns the least and the most that an actor sheds in a tick, over a second.
func shedRange(actor *sim.Actor) (least, most float64) {
	least = math.Inf(1)
	for range second {
		before := actor.BloodStats().ShedML
		actor.Step()
		shed := actor.BloodStats().ShedML - before
		least, most = min(least, shed), max(most, shed)
	}
	return least, most
}

func TestOnlyArteriesPulse(t *testing.T) {
	for at, pulses := range map[string]bool{"neck": true, "thigh_l": true, "chest": false} {
		actor := newBody(nil)
		shoot(actor, at, "axe")
		if least, most := shedRange(actor); most > 2*least != pulses {
			t.Errorf("the %s sheds %g to %g ml a tick", at, least, most)
		}
	}
}

func TestExitSpraysForwardAndEntryBack(t *testing.T) {
	actor := newBody(func(p *presets.Preset) { p.Blood.MLPerSecond = 0 })
	shoot(actor, "chest", "rifle")
	var frontML, behindML float32
	for range 2 * second {
		actor.Step()
		for _, landing := range actor.BloodLandings() {
			if landing.Position.Z > 0 {
				frontML += landing.ML
			} else {
				behindML += landing.ML
			}
		}
	}
	if frontML <= 0 || behindML < 2*frontML {
		t.Errorf("%g ml land in front and %g behind", frontML, behindML)
	}
}

func TestNoBloodSettingChangesAWound(t *testing.T) {
	digest := func(change func(*presets.Preset)) uint64 {
		actor := newBody(change)
		for _, at := range [...]string{"neck", "chest", "forearm_r", "shin_l", "head"} {
			for _, weapon := range [...]string{"rifle", "shotgun", "axe"} {
				shoot(actor, at, weapon)
				actor.Step()
			}
		}
		return actor.Digest()
	}
	usual := digest(nil)
	for name, change := range map[string]func(*presets.Preset){
		"painted":     func(p *presets.Preset) { p.Blood.Flow = false },
		"no blood":    func(p *presets.Preset) { p.Flay.Blood = 0 },
		"wide stains": func(p *presets.Preset) { p.Flay.BloodStainMM = 40 },
		"a flood":     func(p *presets.Preset) { p.Blood.MLPerSecond, p.Blood.SprayML = 100, 100 },
	} {
		if digest(change) != usual {
			t.Errorf("%s: another digest", name)
		}
	}
}

func TestOneSettingTurnsAllBloodOff(t *testing.T) {
	actor := newBody(nil)
	shoot(actor, "neck", "rifle")
	run(actor, second)
	must(0, actor.Retune(realistic(func(p *presets.Preset) { p.Flay.Blood = 0 })))
	shoot(actor, "chest", "rifle")
	run(actor, second)
	if view, _ := shown(actor); actor.BloodStats().ShedML+float64(len(view.Drops)+len(view.Stains)+len(wetPoints(actor))) != 0 {
		t.Errorf("there is still blood: %+v", actor.BloodStats())
	}
}
