package replay_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// rigged is a character with what its file shows without the finder's help.
type rigged struct {
	folder, path string
	scale        float32
	facing       vec.Vec3
	// joints holds patterns for the joints that carry the head, neck, chest, belly,
	// upper arm, forearm, thigh and shin.
	joints string
	// heights holds the least and greatest for the first four, as shares of the model's.
	heights [4][2]float32
}

var (
	plusZ = vec.Vec3{Z: 1}
	adult = [4][2]float32{{0.88, 0.97}, {0.8, 0.89}, {0.7, 0.8}, {0.56, 0.66}}
)

const (
	models, characters = "FLAYBENCH_MODELS", "FLAYBENCH_CHARACTERS"
	ownJoints          = `head neck chest spine|hips upper_arm forearm thigh shin`
)

var riggedCharacters = []rigged{
	{"", model.Mannequin, 1, plusZ, ownJoints, adult},
	{"", model.Guard, 1, plusZ, `head|Helmet neck chest spine|hips upper_arm forearm thigh shin`, adult},
	{characters, "human-male.glb", 1, plusZ, `head neck spine_0[23]|clavicle spine_01 upperarm lowerarm thigh calf`, adult},
	{characters, "cryptovoxels.vrm", 1.2, plusZ.Neg(), `Head Neck Chest Hips|Spine arm elbow leg knee`, adult},
	{
		characters, "kaiju-animations.glb", 1, plusZ, `Head|Nose|Chin Spine_[34] Spine_2|Shoulder Spine_1|Stomach ` +
			`Front_Leg_Upper Front_Leg_Lower Back_Leg_Upper Back_Leg_Lower`,
		[4][2]float32{{0.85, 1}, {0.75, 0.92}, {0.45, 0.7}, {0.25, 0.45}},
	},
	{
		models, "CesiumMan.glb", 1.2, vec.Vec3{X: 1}, `node20 node19 node1[12] node2$ node1[36] node1[47] node[37] node[48]`,
		[4][2]float32{{0.8, 0.95}, {0.74, 0.8}, {0.6, 0.72}, {0.45, 0.56}},
	},
	{
		models, "Fox.glb", 0.01, plusZ, `Head Neck Spine02 Spine01|Hip UpperArm ForeArm Leg01 Leg02`,
		[4][2]float32{{0.65, 0.9}, {0.45, 0.7}, {0.35, 0.5}, {0.35, 0.5}},
	},
	{
		models, "Knight.glb", 0.7, plusZ, `head|Helmet chest|head|Helmet chest|spine spine upperarm lowerarm upperleg lowerleg`,
		[4][2]float32{{0.6, 0.85}, {0.46, 0.56}, {0.38, 0.48}, {0.24, 0.34}},
	},
	{
		models, "greenman.glb", 0.6, plusZ, `body_up body body body_low hand hand leg leg`,
		[4][2]float32{{0.55, 0.8}, {0.33, 0.5}, {0.3, 0.45}, {0.2, 0.3}},
	},
	{
		models, "lumberjack.glb", 1.1, plusZ, `head neck chest|spine pelvis|spine upper_arm forearm thigh shin`,
		[4][2]float32{{0.7, 0.9}, {0.55, 0.72}, {0.52, 0.68}, {0.33, 0.48}},
	},
	{
		models, "robot.glb", 0.4, plusZ, `Head Head|Hips Hips Hips UpperArm LowerArm UpperLeg LowerLeg`,
		[4][2]float32{{0.72, 0.9}, {0.6, 0.68}, {0.5, 0.6}, {0.36, 0.47}},
	},
	{
		models, "kenney-character/character.glb", 1, plusZ, `torso torso torso torso arm arm leg leg`,
		[4][2]float32{{0.5, 0.7}, {0.42, 0.5}, {0.33, 0.43}, {0.2, 0.3}},
	},
}

func eachRigged(t *testing.T, test func(*testing.T, rigged, replay.Scene)) {
	t.Helper()
	for _, r := range riggedCharacters {
		t.Run(filepath.Base(r.path), func(t *testing.T) {
			path := r.path
			if r.folder != "" {
				if os.Getenv(r.folder) == "" {
					t.Skip(r.folder + " names no folder")
				}
				path = filepath.Join(os.Getenv(r.folder), path)
			}
			scene, err := replay.LoadOnto(t.Context(), "realistic", "landmarks", path, r.scale)
			if err != nil {
				t.Fatal(err)
			}
			scene.Preset.Character.AtlasSize = 0
			test(t, r, scene)
		})
	}
}

func hitsOf(t *testing.T, scene replay.Scene) []replay.Hit {
	t.Helper()
	player, err := replay.NewPlayer(scene)
	if err != nil {
		t.Fatal(err)
	}
	recording, err := player.Record(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return recording.Hits
}

// withoutNames returns a scene whose model says nothing of its joints.
func withoutNames(t *testing.T, scene replay.Scene) replay.Scene {
	t.Helper()
	g, bare := scene.Model.Mesh.Geometry(), *scene.Model
	g.Joints, g.Landmarks = slices.Clone(g.Joints), nil
	for i := range g.Joints {
		g.Joints[i].Name = fmt.Sprint("Bone.", i)
	}
	var err error
	if bare.Mesh, err = mesh.New(g); err != nil {
		t.Fatal(err)
	}
	scene.Model = &bare
	return scene
}

func TestAimedShotsLandWhereTheySay(t *testing.T) {
	eachRigged(t, func(t *testing.T, r rigged, scene replay.Scene) {
		t.Helper()
		joints := scene.Model.Mesh.Geometry().Joints
		for name, scene := range map[string]replay.Scene{"as it is": scene, "without names": withoutNames(t, scene)} {
			if facing := scene.Model.Mesh.Facing(); facing != r.facing {
				t.Errorf("%s: it faces %v", name, facing)
			}
			for _, hit := range hitsOf(t, scene) {
				if fault := r.judge(hit, joints[hit.Joint].Name, scene.Model.Mesh); fault != "" {
					t.Errorf("%s: the shot at the %s lands at %v on %q: %s", name, hit.Event.Aim.At, hit.Position, joints[hit.Joint].Name, fault)
				}
			}
		}
	})
}

func (r rigged) judge(hit replay.Hit, joint string, body *mesh.Mesh) string {
	aim := hit.Event.Aim.At
	kinds := []string{"head", "neck", "chest", "belly", "upper_arm", "forearm", "thigh", "shin"}
	kind := slices.IndexFunc(kinds, func(kind string) bool { return strings.HasPrefix(aim, kind) })
	pattern := strings.Fields(r.joints)[kind]
	if r.path == "kaiju-animations.glb" && kind == 0 {
		pattern += "|Spine_4" // which carries the back of its skull
	}
	_, high := body.Bounds()
	height, toTheLeft := hit.Position.Y/high.Y, vec.Vec3{Y: 1}.Cross(r.facing).Dot(hit.Position)
	switch {
	case !hit.Landed || !hit.Kind.Woundable():
		return "it does no harm"
	case !regexp.MustCompile(pattern).MatchString(joint):
		return "the joint should be " + pattern
	case kind < len(r.heights) && (height < r.heights[kind][0] || height > r.heights[kind][1]):
		return fmt.Sprintf("that is %.2f of its height", height)
	case kind >= len(r.heights) && toTheLeft > 0 != strings.HasSuffix(aim, "_l"):
		return "that is the other side"
	}
	return ""
}

func TestClicksAreAimsThatLeadBackToThem(t *testing.T) {
	eachRigged(t, func(t *testing.T, _ rigged, scene replay.Scene) {
		t.Helper()
		if len(scene.Model.Clips) > 0 {
			scene.Script.Target.Clip = scene.Model.Clips[len(scene.Model.Clips)/2].Name
		}
		actor, err := sim.NewCharacter(scene.Preset, scene.Model.Mesh, nil)
		if err != nil {
			t.Fatal(err)
		}
		var pose mesh.Pose
		scene.Pose(20, &pose)
		if err := actor.SetPose(pose); err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(5, 6))
		for range 60 {
			eye := vec.Vec3{X: random.Float32() - 0.5, Y: random.Float32() - 0.3, Z: random.Float32() - 0.5}.UnitOr(plusZ).Scale(4)
			point := scene.Model.Mesh.HitAt(random.IntN(scene.Model.Mesh.TriangleCount()), [3]float32{0.3, 0.3, 0.4}, pose).Point
			ray := vec.Ray{Origin: eye, Direction: point.Sub(eye)}
			want, landed := actor.Pick(ray)
			click := script.Event{Tick: 20, Type: script.Shot, Origin: ray.Origin, Direction: ray.Direction}
			shot := scene.Internal(bridge.Key{}).Aimed(click, nil)
			if !landed {
				continue
			}
			got, path, err := actor.Locate(shot.Aim)
			if err != nil || got.Position.Sub(want.Position).Len() > 0.001 {
				t.Errorf("a click at %v becomes %+v, which leads to %v (%v)", want.Position, shot.Aim, got.Position, err)
			} else if cosine := path.UnitOr(plusZ).Dot(ray.Direction.UnitOr(plusZ)); cosine < 0.99 {
				t.Errorf("a click along %v becomes %+v, which comes along %v", ray.Direction, shot.Aim, path)
			}
		}
	})
}

func sceneOf(t *testing.T, preset, target, events string) (replay.Scene, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "aimed.json")
	text := `{"format": 2, "ticks": 60, "target": {` + target + `}, "events": [` + events + `]}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return replay.Load(t.Context(), preset, path)
}

func TestAnAimIgnoresPoseAndScale(t *testing.T) {
	const shots = `{"tick": 50, "type": "shot", "aim": "chest", "weapon": "pistol"},
		{"tick": 50, "type": "shot", "aim": "hand.R", "around_degrees": 90, "weapon": "pistol"},
		{"tick": 50, "type": "shot", "aim": "belly", "end_aim": "belly", "end_around_degrees": 40, "weapon": "knife"}`
	var first []replay.Hit
	for _, target := range []string{``, `, "clip": "reach"`, `, "clip": "walk", "scale": 1.3`} {
		scene, err := sceneOf(t, "reference", `"model": "mannequin"`+target, shots)
		if err != nil {
			t.Fatal(err)
		}
		scene.Preset.Character.AtlasSize = 0
		hits := hitsOf(t, scene)
		if first == nil {
			first = hits
		}
		for i, hit := range hits {
			if !hit.Landed || hit.Joint != first[i].Joint {
				t.Errorf("with%s, shot %d gives %+v, and at rest %+v", target, i, hit.Impact, first[i].Impact)
			}
		}
	}
}

func TestAnAimLandsOnClothesOverFlesh(t *testing.T) {
	path, err := filepath.Abs("../model/testdata/cases/sleeve.gltf")
	if err != nil {
		t.Fatal(err)
	}
	scene, err := sceneOf(t, "realistic", fmt.Sprintf(`"model": %q`, path), `{"tick": 0, "type": "shot", "aim": "Body", "weapon": "pistol"}`)
	if err != nil {
		t.Fatal(err)
	}
	if hit := hitsOf(t, scene)[0]; hit.Kind != mesh.Cloth || hit.Position.Sub(vec.Vec3{Y: 1.2, Z: 0.158}).Len() > 0.002 {
		t.Errorf("it lands on %s at %v", hit.Kind, hit.Position)
	}
}

func TestASpillStartsAtItsAim(t *testing.T) {
	const spill = `{"tick": 0, "type": "spill", "aim": "belly", "around_degrees": 180, "count": 1}`
	scene, err := sceneOf(t, "reference", `"model": "mannequin", "scale": 2`, spill)
	if err != nil {
		t.Fatal(err)
	}
	scene.Preset.Character.AtlasSize = 0
	player, err := replay.NewPlayer(scene)
	if err != nil || player.Seek(t.Context(), 1) != nil {
		t.Fatal(err)
	}
	if root := player.Actor().Guts().Strand(0).Nodes()[0]; root.Sub(vec.Vec3{Y: 2.2, Z: -0.2}).Len() > 0.1 {
		t.Errorf("a spill from the small of the back starts at %v", root)
	}
}

func TestBadAimsAreExplained(t *testing.T) {
	column, err := filepath.Abs("../model/testdata/cases/on-the-spot.gltf")
	if err != nil {
		t.Fatal(err)
	}
	onColumn := fmt.Sprintf(`"model": %q`, column)
	for _, bad := range []struct{ target, keys, want string }{
		{onColumn, `"aim": "shin_l"`, `events[0].aim: the model has no shin_l; its landmarks are chest, belly`},
		{onColumn, `"aim": "chest", "end_aim": "Spien"`, `events[0].end_aim: unknown landmark or joint "Spien"`},
		{onColumn, `"aim": "Body"`, `the joint "Body" carries no flesh`},
		{onColumn, `"aim": "chest", "along": 1.5`, `along`},
		{onColumn, `"aim": "chest", "from": [0, 0, 1]`, `not both`},
		{onColumn + `, "landmarks": {"skull": "Chest"}`, `"aim": "chest"`, `target.landmarks: unknown landmark "skull"`},
		{onColumn + `, "landmarks": {"head": "Skull"}`, `"aim": "chest"`, `target.landmarks: unknown joint "Skull"`},
		{``, `"aim": "chest"`, `the slab has no body`},
	} {
		_, err := sceneOf(t, "reference", bad.target, `{"tick": 0, "type": "shot", "weapon": "pistol", `+bad.keys+`}`)
		if err == nil || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("%s: the error is %v, want %s", bad.keys, err, bad.want)
		}
	}
}

func TestRegionsFollowLandmarksFromAtlasVersion2(t *testing.T) {
	path, err := filepath.Abs("../model/testdata/cases/numbered-spine.gltf")
	if err != nil {
		t.Fatal(err)
	}
	const shot = `{"tick": 0, "type": "shot", "from": [0.005, 1.72, 2], "direction": [0, 0, -1], "radius_mm": 30, "depth_mm": 10}`
	for preset, want := range map[string]string{"human": "torso", "realistic": "head"} {
		scene, err := sceneOf(t, preset, fmt.Sprintf(`"model": %q`, path), shot)
		if err != nil {
			t.Fatal(err)
		}
		if got := hitsOf(t, scene)[0].Region.String(); got != want {
			t.Errorf("under %s the top of a numbered spine is %s, want %s", preset, got, want)
		}
	}
}
