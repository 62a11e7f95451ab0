package bind_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func thinner(preset *presets.Preset) *presets.Preset {
	thin := preset.Clone()
	fat := must(thin.Parameter("layers.torso.fat_mm"))
	must(0, fat.SetNumber(thin, 1))
	return thin
}

func TestANewThicknessGivesTheWoundsThatItWouldHave(t *testing.T) {
	fight := func(s subject) {
		s.strike("chest", "shotgun")
		s.play(9, 1.0/60, func() {})
		s.Spill(s.strike("belly", "axe").Spill(2, 1))
		s.play(9, 1.0/60, func() {})
		must(0, s.SetPartKind(0, mesh.Hidden))
	}
	s := newCharacter(t, "realistic", "mannequin")
	thin := thinner(s.Preset())
	born := subjectOf(bind.NewCharacter(thin, loadModel(t, "mannequin"), nil))
	fight(s)
	fight(born)
	guts, wounds := s.Guts().Digest(), s.WoundDigest()
	if s.Tune(s.Preset()) || !s.Tune(thin) {
		t.Error("only the new thickness should make the actor anew")
	}
	if s.WoundDigest() != born.WoundDigest() || s.WoundDigest() == wounds {
		t.Error("the wounds are not those of the new preset")
	}
	if s.Guts().Digest() != guts || s.Tick() != born.Tick() || s.PartKind(0) != mesh.Hidden {
		t.Error("the guts, the tick or a part's kind were lost")
	}
}

func TestShotsAndSlashesOutlastTuning(t *testing.T) {
	s := newCharacter(t, "realistic", "mannequin")
	s.Animate("walk", 0.3, vec.Identity())
	at := func(x, y float32) vec.Ray {
		return vec.Ray{Origin: vec.Vec3{X: x, Y: y, Z: 3}, Direction: vec.Vec3{Z: -1}}
	}
	s.Shoot(at(0, 1.35), s.Weapon("pistol", 0, 0))
	s.Slash(at(-0.05, 1.1), at(0.05, 1.15), s.Weapon("knife", 0, 0))
	before := slices.Clone(s.Masks().Masks())
	s.Tune(thinner(s.Preset()))
	after := s.Masks().Masks()
	if len(before) < 2 || len(after) != len(before) {
		t.Fatalf("%d marks became %d", len(before), len(after))
	}
	for i := range before {
		if moved := after[i].RestCenter.Sub(before[i].RestCenter).Len(); moved > 0.002 {
			t.Errorf("mark %d moved by %g m", i, moved)
		}
	}
}

func TestAScriptIsPlayedAgainUnderANewThickness(t *testing.T) {
	preset := must(presets.Load("human"))
	s := newPlayer(preset, "assault")
	s.play(8, 0.25, func() {})
	s.Tune(thinner(preset))
	s.play(60, 0.25, func() {})
	if s.Digest() != workbenchDigest(t, thinner(preset), "assault") {
		t.Error("the digest is not the workbench's")
	}
}

func TestAResetActorHasNoPast(t *testing.T) {
	s := newCharacter(t, "realistic", "mannequin")
	unhurt := s.Digest()
	s.strike("chest", "rifle")
	s.Reset()
	if s.Tune(thinner(s.Preset())); s.Digest() != unhurt {
		t.Error("a blow from before the reset came back")
	}
}

func TestPiecesStayWhereTheyFellOrWerePlacedThroughTuning(t *testing.T) {
	s := newCharacter(t, "realistic", "mannequin")
	s.Animate("reach", 0.7, vec.Identity())
	s.strike("forearm_l", "sword")
	s.Sever(must(s.Aim(mesh.Aim{At: "neck", Along: 0.5})), true)
	s.play(12, 0.25, func() {})
	away := vec.Identity()
	away.Origin.X = 30
	must(0, s.PlacePiece(1, away))
	s.Animate("walk", 0.3, away)
	// More blows than the history holds.
	nothing, chest := bind.Weapon{}, must(s.Aim(mesh.Aim{At: "chest"}))
	for range 260 {
		s.Strike(chest, nothing)
	}
	before := slices.Clone(s.Pieces())
	s.Tune(thinner(s.Preset()))
	if after := s.Pieces(); len(before) != 2 || !reflect.DeepEqual(before, after) {
		t.Errorf("the pieces were\n%+v\nand are\n%+v", before, after)
	}
}

func TestAZoneFollowsItsJointsAndCanBeRemoved(t *testing.T) {
	withZone := func(joint string) *presets.Preset {
		return must(presets.Parse("p", []byte(`{"format": 2, "extends": "realistic", "character": {"atlas_size": 64},
			"zones": {"club": {"inherits": "limb", "joints": ["`+joint+`"], "skin_mm": 6}}}`)))
	}
	body := loadModel(t, "mannequin")
	jointOf := func(landmark string) string {
		return body.Mesh.Geometry().Joints[bind.LandmarkJoint(body, landmark)].Name
	}
	s := subjectOf(bind.NewCharacter(withZone(jointOf("forearm_l")), body, nil))
	s.Tune(withZone(jointOf("thigh_l")))
	if zone := s.strike("thigh_l", "pistol").Zone; zone != "club" {
		t.Errorf("the zone's new joint is in %q", zone)
	}
	without := s.Preset().Clone()
	delete(without.Zones, "club")
	s.Tune(without)
	if zone := s.strike("thigh_l", "pistol").Zone; zone != "thigh" {
		t.Errorf("without the zone, the thigh is in %q", zone)
	}
}
