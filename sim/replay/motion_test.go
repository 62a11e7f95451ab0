package replay

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// motionScene loads a script of 100 ticks. CASES in the target stands for the folder of small models.
func motionScene(t *testing.T, preset, target, events string) (Scene, error) {
	t.Helper()
	target = strings.ReplaceAll(target, "CASES", filepath.ToSlash(must(filepath.Abs("../model/testdata/cases"))))
	const layout = `{"format": 2, "target": {%s}, "ticks": 100, "events": [%s]}`
	path := filepath.Join(t.TempDir(), "script.json")
	must(0, os.WriteFile(path, fmt.Appendf(nil, layout, target, events), 0o600))
	scene, err := Load(t.Context(), preset, path)
	if err == nil {
		scene.Preset.Character.AtlasSize = 128
	}
	return scene, err
}

func shotAndSpill(x, y float32) string {
	const events = `{"tick": 0, "type": "shot", "from": [%g, %g, 2], "direction": [0, 0, -1], "weapon": "rifle"},
		{"tick": 0, "type": "spill", "at_wound": true, "count": 3}`
	return fmt.Sprintf(events, x, y)
}

func segmentsTorn(t *testing.T, scene Scene) int {
	t.Helper()
	guts := must(Run(t.Context(), scene, nil)).At(scene.Script.Ticks).Guts
	if guts.Strands != 3 {
		t.Fatalf("%d strands were spilled", guts.Strands)
	}
	return guts.SegmentsTorn
}

func firstJointAt(scene Scene, tick int) vec.Affine {
	var pose mesh.Pose
	scene.Pose(tick, &pose)
	return pose.Joints[0]
}

func TestTravellingClipWalksOnLikeOneOnTheSpot(t *testing.T) {
	load := func(target string) Scene { return must(motionScene(t, "realistic", target, shotAndSpill(0, 1.1))) }
	snapping := load(`"model": "CASES/travels.gltf", "clip": "walk"`)
	travels := load(`"model": "CASES/travels.gltf", "clip": "walk", "root_motion": true`)
	onTheSpot := load(`"model": "CASES/on-the-spot.gltf", "clip": "walk", "velocity": [0, 0, 1.4]`)
	if segmentsTorn(t, snapping) == 0 || segmentsTorn(t, travels) > 0 || segmentsTorn(t, onTheSpot) > 0 {
		t.Error("only the clip that snaps back should tear")
	}
	for tick := range 1000 {
		got, want := firstJointAt(travels, tick).Origin, firstJointAt(onTheSpot, tick).Origin
		if got.Sub(want).Len() > 1e-4 {
			t.Fatalf("on tick %d the hips are at %v, want %v", tick, got, want)
		}
	}
}

func TestCentredModelMustStand(t *testing.T) {
	sunk := must(motionScene(t, "realistic", `"model": "CASES/centred.gltf"`, shotAndSpill(0, -0.2)))
	if !strings.Contains(sunk.Warning(), `"stand"`) || segmentsTorn(t, sunk) == 0 {
		t.Errorf("the warning is %q", sunk.Warning())
	}
	lift := sunk.Model.Mesh.Internal(bridge.Key{}).Standing().Position.Y
	for _, cure := range []string{`"stand": true`, fmt.Sprintf(`"position": [0, %g, 0]`, lift)} {
		standing := must(motionScene(t, "realistic", `"model": "CASES/centred.gltf", `+cure, shotAndSpill(0, lift-0.2)))
		if standing.Warning() != "" || segmentsTorn(t, standing) > 0 {
			t.Errorf("with %s, strands tear or the warning is %q", cure, standing.Warning())
		}
	}
}

func TestClipFromAnotherFile(t *testing.T) {
	const target = `"model": "CASES/on-the-spot.gltf", "clips_from": ["CASES/clips-only.gltf"], "clip": "sidestep"`
	if hips := firstJointAt(must(motionScene(t, "realistic", target, "")), 30).Origin; hips.X != 0.5 {
		t.Errorf("the hips are at %v", hips)
	}
}

func TestJumpsTearNothing(t *testing.T) {
	const target = `"model": "mannequin", "clip": "idle"`
	presets := []string{"reference", "human", "realistic"}
	if testing.Short() {
		presets = presets[:1]
	}
	for _, preset := range presets {
		staying := must(Run(t.Context(), must(motionScene(t, preset, target, shotAndSpill(0, 1.1))), nil)).At(100).Guts
		for _, jump := range []string{
			`"type": "move", "position": [20, 0, 0], "yaw_degrees": 90`,
			`"type": "move", "yaw_degrees": 180`,
			`"type": "move", "position": [5000, -40, 5000]`,
			`"type": "play", "clip": "walk"`,
		} {
			scene := must(motionScene(t, preset, target, shotAndSpill(0, 1.1)+`, {"tick": 60, `+jump+`}`))
			recording := must(Run(t.Context(), scene, nil))
			before, after := recording.At(60).Guts, recording.At(62).Guts
			if recording.At(100).Guts.SegmentsTorn > staying.SegmentsTorn || after.LinksTorn > before.LinksTorn {
				t.Errorf("%s, %s: %+v became %+v", preset, jump, before, recording.At(100).Guts)
			}
			actor := straight(scene, 62)
			wound, _ := actor.LatestWound()
			if root := actor.Guts().Strand(0).Nodes()[0]; root.Sub(wound.Position).Len() > 0.3 {
				t.Errorf("%s, %s: the strand is at %v, and its wound at %v", preset, jump, root, wound.Position)
			}
		}
	}
}

func TestShotAfterAMoveMeetsTheMovedBody(t *testing.T) {
	events := `{"tick": 0, "type": "move", "position": [20, 0, 0]},` + shotAndSpill(20, 1.1)
	if hit := must(Run(t.Context(), must(motionScene(t, "human", `"model": "mannequin"`, events)), nil)).Hits[0]; !hit.Landed {
		t.Error("the shot missed")
	}
}

func TestGutsSleepFarFromTheOrigin(t *testing.T) {
	ticksToSleep := func(x float32) int {
		scene := must(motionScene(t, "human", fmt.Sprintf(`"model": "mannequin", "position": [%g, 0, 0]`, x), shotAndSpill(x, 1.1)))
		actor := straight(scene, 1)
		for !actor.Guts().Asleep() && actor.Tick() < 900 {
			actor.Step()
		}
		return actor.Tick()
	}
	if near, far := ticksToSleep(0), ticksToSleep(5000); near == 900 || far > near*3/2 {
		t.Errorf("they sleep after %d ticks at the origin, and after %d at 5 km", near, far)
	}
}

func TestClipThatPlaysOnceHolds(t *testing.T) {
	const play = `{"tick": 5, "type": "play", "clip": "reach", "loop": false, "fade_ticks": 9}`
	for target, events := range map[string]string{
		`"model": "mannequin", "clip": "reach", "loop": false`:        "",
		`"model": "mannequin", "clip": "walk", "velocity": [0, 0, 1]`: play,
	} {
		var playing, ended, later mesh.Pose
		scene := must(motionScene(t, "human", target, events))
		scene.Pose(40, &playing)
		scene.Pose(900, &ended)
		scene.Pose(941, &later)
		if slices.Equal(playing.Joints, ended.Joints) || !slices.Equal(ended.Joints, later.Joints) {
			t.Errorf("with %s the last pose does not hold", target)
		}
	}
}

func TestMistakesOfMotionAreNamed(t *testing.T) {
	for cause, script := range map[string][2]string{
		`script.json:1:102: events[0].clip: mannequin has no clip "die"`: {`"model": "mannequin"`, `{"tick": 1, "type": "play", "clip": "die"}`},
		"the slab cannot move": {"", `{"tick": 1, "type": "move"}`},
		"target.clips_from":    {`"model": "mannequin", "clips_from": ["absent.glb"]`, ""},
	} {
		_, err := motionScene(t, "human", script[0], script[1])
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
}
