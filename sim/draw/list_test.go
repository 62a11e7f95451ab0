package draw_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// follower is a renderer without a GPU.
type follower struct {
	*draw.List
	shade.Mirror
	update draw.Update
}

func follow(actor *sim.Actor) *follower {
	f := &follower{List: draw.NewList(actor)}
	f.sync()
	return f
}

func (f *follower) sync() {
	f.Update(&f.update)
	f.Apply(&f.update)
}

// triangles yields all that are drawn of the body.
func (f *follower) triangles(yield func(*draw.Mesh, int) bool) {
	hidden := map[int]bool{}
	for _, span := range f.Hidden {
		for i := range span.Count {
			hidden[span.First+i] = true
		}
	}
	for _, m := range f.Meshes {
		for triangle, source := range m.Triangles {
			if (m.Kind == draw.Crater || !hidden[int(source)]) && !yield(m, triangle) {
				return
			}
		}
	}
}

// looks returns the middle of each triangle, at rest and as shaded.
func (f *follower) looks() map[vec.Vec3]shade.Surface {
	looks := map[vec.Vec3]shade.Surface{}
	for m, triangle := range f.triangles {
		if m.Kind == draw.Crater || triangle%16 == 0 {
			p := shade.Point{PixelMM: 0.2}
			p.Locate(m, triangle, [3]float32{0.3, 0.3, 0.4}, m.RestPositions)
			p.Normal = p.RestNormal
			s := shade.Surface{Color: vec.Vec3{X: 1, Y: 1, Z: 1}, Normal: p.Normal}
			f.Shade(&p, &s)
			looks[p.Rest.Add(p.Sink)] = s
		}
	}
	return looks
}

// openEdges counts the edges that have no twin running the other way.
func (f *follower) openEdges(actor *sim.Actor) (open int) {
	edges, posed := map[[2]vec.Vec3]int{}, map[*draw.Mesh][]vec.Vec3{}
	for m, triangle := range f.triangles {
		if posed[m] == nil {
			posed[m] = m.Skin(nil, actor.Mesh(), actor.Pose())
		}
		for side := range 3 {
			from, to := posed[m][m.Indices[3*triangle+side]], posed[m][m.Indices[3*triangle+(side+1)%3]]
			edges[[2]vec.Vec3{from, to}]++
		}
	}
	for edge := range edges {
		if edges[[2]vec.Vec3{edge[1], edge[0]}] == 0 {
			open++
		}
	}
	return open
}

var weapons = []string{"pistol", "rifle", "shotgun", "knife", "club"}

func shoot(actor *sim.Actor, weapon string, x, y float32) {
	actor.Shoot(fromFront(x, y), must(actor.Preset().Weapon(weapon)))
	actor.Step()
}

func newActor() *sim.Actor {
	p := must(presets.Load("realistic"))
	p.Character.AtlasSize = 256 // which is quick, and has many seams to a wound
	return must(sim.NewCharacter(p, mannequin().Mesh, nil))
}

func TestUpdatesAddUpToAFreshList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if rapid.IntRange(0, 9).Draw(t, "one in ten") != 0 {
			return
		}
		actor := newActor()
		f, saved := follow(actor), must(actor.MarshalBinary())
		for range 7 {
			switch rapid.IntRange(0, 8).Draw(t, "action") {
			case 0:
				saved = must(actor.MarshalBinary())
			case 1:
				must(0, actor.UnmarshalBinary(saved))
			case 2:
				f.Tier = draw.Tier(rapid.IntRange(0, 2).Draw(t, "tier"))
			default:
				x, y := rapid.Float32Range(-0.08, 0.08).Draw(t, "x"), rapid.Float32Range(1.2, 1.35).Draw(t, "y")
				shoot(actor, rapid.SampledFrom(weapons).Draw(t, "weapon"), x, y)
			}
			f.sync()
		}
		f.Tier = draw.TierCarved
		f.sync()
		if !maps.Equal(f.looks(), follow(actor).looks()) {
			t.Fatal("the list that followed each step draws something else")
		}
	})
}

func TestCratersOpenNoCrackInAnyPose(t *testing.T) {
	actor := newActor()
	f := follow(actor)
	var pose mesh.Pose
	walkingPose(20, &pose)
	must(0, actor.SetPose(pose))
	intact := f.openEdges(actor)
	for i := range 15 {
		shoot(actor, weapons[i%len(weapons)], float32(i%3-1)*0.1, 0.75+0.05*float32(i))
		f.sync()
	}
	if !slices.ContainsFunc(f.Meshes, func(m *draw.Mesh) bool { return m.Kind == draw.Crater }) {
		t.Fatal("nothing was carved")
	}
	if open := f.openEdges(actor); open != intact {
		t.Errorf("%d edges are open, and %d were before", open, intact)
	}
}

func TestDrawingChangesNoDigest(t *testing.T) {
	plain := must(presets.Load("realistic"))
	plain.Character.AtlasSize, plain.Flay.PerPixel = 256, false
	undrawn := must(sim.NewCharacter(plain, mannequin().Mesh, nil))
	assault(undrawn, func() {})
	for tier := range draw.TierCarved + 1 {
		actor := newActor()
		f := follow(actor)
		f.Tier, f.NoBlood = tier, true
		assault(actor, f.sync)
		if actor.Digest() != undrawn.Digest() {
			t.Errorf("tier %d gives another digest", tier)
		}
		cost := f.Cost()
		if carved, paged := cost.Meshes > 0, f.update.Pool.Size.X > 0; carved != (tier == draw.TierCarved) || paged != (tier > draw.TierMasks) {
			t.Errorf("tier %d costs %+v", tier, cost)
		}
	}
}

func TestRationSendsTheLongestWaitingFirst(t *testing.T) {
	var (
		actors    []*sim.Actor
		followers []*follower
		lists     []*draw.List
	)
	for range 3 {
		actor := newActor()
		f := follow(actor)
		actors, followers, lists = append(actors, actor), append(followers, f), append(lists, f.List)
		shoot(actor, "pistol", 0, 1.3)
	}
	var order []int
	for range 4 {
		draw.Ration(lists, 1)
		for i, f := range followers {
			f.sync()
			if len(f.update.Pool.Blocks) > 0 {
				order = append(order, i)
			}
		}
		shoot(actors[0], "pistol", 0.1, 1.3)
	}
	if !slices.Equal(order, []int{0, 1, 2, 0}) {
		t.Errorf("pages went out in the order %v", order)
	}
}

func TestAStillActorSendsNothing(t *testing.T) {
	actor := newActor()
	shoot(actor, "club", 0, 1.3)
	f := follow(actor)
	if allocations := testing.AllocsPerRun(5, func() { f.Update(&f.update) }); allocations > 0 || f.update.Bytes() > 0 {
		t.Errorf("an update makes %g allocations and sends %d bytes", allocations, f.update.Bytes())
	}
}

func TestResetActorIsNewAndAllocatesNothing(t *testing.T) {
	preset := newActor().Preset()
	actor := must(sim.NewCharacter(preset, mannequin().Mesh, nil))
	fresh := must(sim.NewCharacter(preset, mannequin().Mesh, nil))
	f := follow(actor)
	fight := func() {
		shoot(actor, "rifle", 0, 1.3)
		shoot(actor, "club", 0.1, 0.7)
		shoot(actor, "axe", -0.1, 0.7) // which measures what is left of the thigh
		f.Update(&f.update)
		actor.Reset()
	}
	fight()
	fight()
	if allocations := testing.AllocsPerRun(3, fight); allocations > 0 {
		t.Errorf("a second life makes %g allocations", allocations)
	}
	if !slices.Equal(must(actor.MarshalBinary()), must(fresh.MarshalBinary())) {
		t.Error("the reset actor differs from a new one")
	}
	f.Update(&f.update)
	if f.Cost().Meshes != 0 {
		t.Error("its craters are still drawn")
	}
}

func TestADeepCraterLeavesALimbItsCore(t *testing.T) {
	// One blow reaches all round, far deeper than a forearm is thick.
	preset := must(presets.Load("realistic"))
	actor := must(sim.NewCharacter(preset, mannequin().Mesh, nil))
	weapon := must(preset.Weapon("pistol"))
	weapon.RadiusMM, weapon.DepthMM = 120, 200
	var forearm mesh.Landmark
	for _, landmark := range actor.Mesh().Landmarks() {
		if landmark.Name == "forearm_l" {
			forearm = landmark
		}
	}
	middle, axis := forearm.From.Lerp(forearm.To, 0.5), forearm.To.Sub(forearm.From).UnitOr(vec.Vec3{})
	actor.Shoot(fromFront(middle.X, middle.Y), weapon)
	away := func(p vec.Vec3) float32 { return p.Sub(middle).Cross(axis).Len() }
	var before, after float32
	for _, m := range follow(actor).Meshes {
		for i, sink := range m.Sinks {
			if rest := m.RestPositions[i]; rest.Sub(middle).Len() < 0.05 {
				before, after = before+away(rest), after+away(rest.Add(sink))
			}
		}
	}
	if share := after / before; !(share > 0.4 && share < 0.9) {
		t.Errorf("the forearm keeps %.2f of its width", share)
	}
}
