package mesh_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const hips = 1

// post is a metre of skin on hips that hang from a root, with its foot at y = −0.5.
func post(t *testing.T) *mesh.Mesh {
	t.Helper()
	joint := func(name string, parent int, y float32) mesh.Joint {
		return mesh.Joint{Name: name, Parent: parent, Translation: vec.Vec3{Y: y}, Rotation: vec.Quat{W: 1}, Scale: vec.Vec3{X: 1, Y: 1, Z: 1}}
	}
	m, err := mesh.New(mesh.Geometry{
		Positions:  []vec.Vec3{{Y: -1}, {X: 0.2, Y: -1}, {}},
		Indices:    []uint32{0, 1, 2},
		Influences: slices.Repeat([]mesh.Influence{{Weights: [4]float32{1}}}, 3),
		Binds:      []mesh.Bind{{Joint: hips, InverseBind: vec.Identity()}},
		Joints:     []mesh.Joint{joint("root", -1, 0), joint("hips", 0, 0.5)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// keyed spreads a channel's keys evenly over one second.
func keyed(joint int, property mesh.Property, keys ...[]float32) mesh.Channel {
	channel := mesh.Channel{Target: joint, Property: property, Values: slices.Concat(keys...)}
	for key := range keys {
		channel.Seconds = append(channel.Seconds, float32(key)/float32(len(keys)-1))
	}
	return channel
}

func clipOf(channels ...mesh.Channel) *mesh.Clip { return &mesh.Clip{Seconds: 1, Channels: channels} }

const root2 = math.Sqrt2 / 2

var (
	walk    = clipOf(keyed(hips, mesh.Translation, []float32{0, 0.5, 0}, []float32{0.03, 0.55, 0.75}, []float32{0, 0.5, 1.5}))
	bob     = clipOf(keyed(hips, mesh.Translation, []float32{0, 0.5, 0}, []float32{0, 0.65, 0}, []float32{0, 0.54, 0}))
	stairs  = clipOf(keyed(0, mesh.Translation, []float32{0, 0, 0}, []float32{0, 0.3, 0.5}))
	forward = keyed(0, mesh.Translation, []float32{0, 0, 0}, []float32{1, 0, 1})
	corner  = clipOf(forward, keyed(0, mesh.Rotation, []float32{0, 0, 0, 1}, []float32{0, root2, 0, root2}))
	death   = clipOf(
		keyed(hips, mesh.Translation, []float32{0, 0.5, 0}, []float32{0, 0.1, -0.4}),
		keyed(hips, mesh.Rotation, []float32{0, 0, 0, 1}, []float32{-root2, 0, 0, root2}))
)

func hipsAt(motion *mesh.Motion, tick int) vec.Affine {
	var pose mesh.Pose
	motion.Pose(tick, &pose)
	return pose.Joints[hips]
}

func checkNear(t *testing.T, what string, got, want vec.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 0.001) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

func TestRootMotionGoesOnFromLoopToLoop(t *testing.T) {
	for name, c := range map[string]struct {
		clip *mesh.Clip
		want vec.Vec3 // after three loops
	}{
		"walk":                        {walk, vec.Vec3{Y: 0.5, Z: 4.5}},
		"stairs":                      {stairs, vec.Vec3{Y: 1.4, Z: 1.5}},
		"three sides of a square":     {corner, vec.Vec3{X: 1, Y: 0.5, Z: -1}},
		"a bob that doesn't close":    {bob, vec.Vec3{Y: 0.5}},
		"a fall, which must not sink": {death, vec.Vec3{Y: 0.5, Z: -1.2}},
	} {
		motion := post(t).NewMotion(mesh.MotionStart{Clip: c.clip, RootMotion: true})
		checkNear(t, name, hipsAt(&motion, 180).Origin, c.want)
	}
}

func TestClipsAreToldApart(t *testing.T) {
	m := post(t)
	clips := m.Internal(bridge.Key{})
	if !clips.Loops(walk) || !clips.Loops(corner) || clips.Loops(death) || !clips.Travels(walk) || clips.Travels(bob) || clips.Travels(nil) {
		t.Error("a clip was misjudged")
	}
}

func TestDeathStartsWhereTheWalkGotToAndHolds(t *testing.T) {
	motion := post(t).NewMotion(mesh.MotionStart{Clip: walk, RootMotion: true})
	motion.Play(90, death, false, 0)
	checkNear(t, "start", hipsAt(&motion, 90).Origin, vec.Vec3{Y: 0.5, Z: 2.25})
	checkNear(t, "end", hipsAt(&motion, 150).Origin, vec.Vec3{Y: 0.1, Z: 1.85})
	if hipsAt(&motion, 150) != hipsAt(&motion, 5000) {
		t.Error("the last pose does not hold")
	}
}

func TestVelocityEasesToAStop(t *testing.T) {
	motion := post(t).NewMotion(mesh.MotionStart{Velocity: vec.Vec3{Z: 3}})
	motion.Play(60, nil, false, 20)
	for tick := 60; tick < 100; tick++ {
		if hipsAt(&motion, tick+1).Origin.Z < hipsAt(&motion, tick).Origin.Z {
			t.Fatalf("it slides back on tick %d", tick)
		}
	}
	checkNear(t, "rest", hipsAt(&motion, 300).Origin, vec.Vec3{Y: 0.5, Z: 3.5})
}

func TestMoveTurnsTheWayOnward(t *testing.T) {
	for name, start := range map[string]mesh.MotionStart{
		"root motion": {Clip: walk, RootMotion: true, Stand: true},
		"velocity":    {Velocity: vec.Vec3{Z: 1.5}, Stand: true},
	} {
		motion := post(t).NewMotion(start)
		motion.Move(120, mesh.Placement{Position: vec.Vec3{X: 20}, YawDegrees: 90})
		checkNear(t, name, hipsAt(&motion, 120).Origin, vec.Vec3{X: 20, Y: 1})
		checkNear(t, name, hipsAt(&motion, 240).Origin, vec.Vec3{X: 23, Y: 1})
		checkNear(t, name, hipsAt(&motion, 240).Z, vec.Vec3{X: 1})
	}
}

func TestPlainMotionIsAnimateToTheBit(t *testing.T) {
	m, root := post(t), vec.Identity()
	motion := m.NewMotion(mesh.MotionStart{Clip: death, Velocity: vec.Vec3{X: 0.7, Z: 33}})
	var want mesh.Pose
	for tick := range 500 {
		root.Origin = vec.Vec3{X: 0.7, Z: 33}.Scale(float32(tick) / 60)
		m.Animate(death, float32(tick)/60, root, &want)
		if hipsAt(&motion, tick) != want.Joints[hips] {
			t.Fatalf("they differ on tick %d", tick)
		}
	}
}

func TestFadesNeverJump(t *testing.T) {
	m := post(t)
	rapid.Check(t, func(t *rapid.T) {
		clips := rapid.SampledFrom([]*mesh.Clip{nil, walk, stairs, corner})
		place := mesh.Placement{YawDegrees: rapid.Float32Range(-360, 360).Draw(t, "yaw")}
		motion := m.NewMotion(mesh.MotionStart{Clip: clips.Draw(t, "clip"), RootMotion: true, Stand: true, Placement: place})
		tick, before := 0, hipsAt(&motion, 0)
		for range 5 {
			for range rapid.IntRange(0, 90).Draw(t, "wait") {
				tick++
				now := hipsAt(&motion, tick)
				if now.Origin.Sub(before.Origin).Len() > 0.12 || now.Z.Sub(before.Z).Len() > 0.1 {
					t.Fatalf("on tick %d the hips jump from %v to %v", tick, before, now)
				}
				before = now
			}
			motion.Play(tick, clips.Draw(t, "clip"), rapid.Bool().Draw(t, "loop"), rapid.IntRange(10, 60).Draw(t, "fade"))
		}
	})
}

func TestSkeletonComposesToThePose(t *testing.T) {
	motion := post(t).NewMotion(mesh.MotionStart{Clip: corner, RootMotion: true, Stand: true})
	motion.Play(70, death, false, 20)
	root, joints := motion.Skeleton(80)
	chain := root.Transform()
	for _, joint := range joints {
		chain = chain.Mul(vec.Compose(joint.Translation, joint.Rotation, joint.Scale))
	}
	checkNear(t, "tip", chain.Point(vec.Vec3{Y: 1}), hipsAt(&motion, 80).Point(vec.Vec3{Y: 1}))
}
