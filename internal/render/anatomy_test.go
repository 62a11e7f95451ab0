package render_test

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/vec"
)

var (
	cortexLabel, marrowLabel = color.RGBA{0xff, 0xff, 0xff, 0xff}, color.RGBA{0x80, 0, 0x80, 0xff}
	cavityLabel, noLabel     = color.RGBA{0, 0, 0xff, 0xff}, color.RGBA{A: 0xff}
)

const eyeDistance = 0.5

// patient is a character under the preset realistic, standing at rest.
type patient struct {
	render.Subject
	renderer render.Renderer
}

func newPatient(t *testing.T, model string) *patient {
	t.Helper()
	scene, err := replay.LoadOnto(t.Context(), "realistic", "landmarks", model, 0)
	if err != nil {
		t.Fatal(err)
	}
	scene.Preset.Anatomy.SpillCM2, scene.Preset.Sever.MaxPieces = 0, 0
	actor, err := sim.NewCharacter(scene.Preset, scene.Model.Mesh, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &patient{Subject: render.Subject{Script: scene.Script, Model: scene.Model, Actor: actor}}
}

func (p *patient) strike(t *testing.T, aim mesh.Aim, weapon presets.Weapon) sim.Impact {
	t.Helper()
	blow, err := p.Actor.Aim(aim)
	if err != nil {
		t.Fatal(err)
	}
	impact, err := p.Actor.Strike(blow, weapon)
	if err != nil {
		t.Fatal(err)
	}
	p.Actor.Step()
	return impact
}

// areas returns the mm² of each label, seen along an impact's normal across a field of some height.
func (p *patient) areas(t *testing.T, at sim.Impact, fieldMM float64, inside render.Inside) map[color.RGBA]float64 {
	t.Helper()
	camera := render.NewCamera(render.HomeFraming(p.Script))
	camera.Placement = render.Placement{
		Eye: at.Position.Add(at.Normal.Scale(eyeDistance)), HasEye: true, LookAt: at.Position, HasLookAt: true,
		FOVDegrees: float32(2 * math.Atan(fieldMM/2000/eyeDistance) * 180 / math.Pi),
	}
	picture, err := p.renderer.Draw(t.Context(), p.Subject, camera, small, render.Options{Layers: true, Inside: inside})
	if err != nil {
		t.Fatal(err)
	}
	areas, pixelMM := map[color.RGBA]float64{}, fieldMM/float64(small.Y)
	for y := range small.Y {
		for x := range small.X {
			areas[picture.Image.RGBAAt(x, y)] += pixelMM * pixelMM
		}
	}
	return areas
}

func TestBoneIsReportedWhenItIsSeen(t *testing.T) {
	models, trials := []string{"mannequin", "guard"}, 8
	if folder := os.Getenv("FLAYBENCH_CHARACTERS"); folder != "" {
		models, trials = append(models, filepath.Join(folder, "human-male.glb"), filepath.Join(folder, "kaiju-animations.glb")), 24
	}
	places := []string{"head", "chest", "upper_arm_l", "forearm_r", "thigh_l", "shin_r"}
	weapons := []string{"pistol", "rifle", "shotgun", "knife", "axe"}
	for _, model := range models {
		p, random := newPatient(t, model), rand.New(rand.NewPCG(7, 8))
		for trial := range trials {
			aim := mesh.Aim{At: places[trial%len(places)], Along: 0.35 + 0.3*random.Float32(), AroundDegrees: 60*random.Float32() - 30}
			name := weapons[random.IntN(len(weapons))]
			weapon, _ := p.Actor.Preset().Weapon(name)
			weapon.ExitScale = 0 // the far side is out of sight
			t.Run(fmt.Sprintf("%s/%s/%s", filepath.Base(model), aim.At, name), func(t *testing.T) { p.checkBone(t, aim, weapon) })
		}
	}
}

func (p *patient) checkBone(t *testing.T, aim mesh.Aim, weapon presets.Weapon) {
	t.Helper()
	const mostBlows = 80
	p.Actor.Reset()
	var last sim.Impact
	blows := 0
	for ; !last.BoneReached && blows < mostBlows; blows++ {
		last = p.strike(t, aim, weapon)
	}
	front, _ := p.Actor.Pick(vec.Ray{Origin: last.Position.Add(last.Normal.Scale(eyeDistance)), Direction: last.Normal.Neg()})
	if front.Position.Sub(last.Position).Len() > 0.002 {
		t.Skip("another part stands in the way")
	}
	// seen holds the bone in sight before the blow that reports it, after that, and after one more.
	var seen [3]float64
	p.Actor.Reset()
	for blow := range blows + 2 {
		if step := blow - blows + 1; step >= 0 {
			areas := p.areas(t, last, 120, render.Inside{})
			seen[step] = areas[cortexLabel] + areas[marrowLabel]
		}
		p.strike(t, aim, weapon)
	}
	t.Logf("after %d blows, to %.0f mm: %.0f mm²", blows, last.DepthMM, seen)
	wantedMM2 := 100.0
	if weapon.Shape == flay.Pellets && last.DepthMM > 100 {
		wantedMM2 = 50 // a known limit: the walls of so deep a pit hide some of the bone
	}
	if seen[0] > 40 || last.BoneReached && (seen[1] < 4 || seen[2] < wantedMM2) {
		t.Errorf("%+v: reported %v after %d blows; %.0f mm² show before, then and next", aim, last.BoneReached, blows, seen)
	}
}

func TestACavityNeverShowsWhatLiesBehind(t *testing.T) {
	p := newPatient(t, "mannequin")
	for _, at := range []string{"head", "chest", "belly"} {
		var last sim.Impact
		for range 6 {
			last = p.strike(t, mesh.Aim{At: at, Along: 0.7, AroundDegrees: 25}, presets.Weapon{Wound: flay.Wound{RadiusMM: 45, DepthMM: 400}})
		}
		if areas := p.areas(t, last, 30, render.Inside{}); areas[noLabel] > 0 || areas[cavityLabel] < 900 {
			t.Errorf("the %s shows %v", at, areas)
		}
	}
}

func TestASectionShowsTheBoneWhereItLies(t *testing.T) {
	p := newPatient(t, "mannequin")
	thigh := p.strike(t, mesh.Aim{At: "thigh_l", Along: 0.5}, presets.Weapon{})
	low, high := p.Actor.Mesh().Bounds()
	section := render.Inside{Section: true, Axis: 1, Share: (thigh.Position.Y - low.Y) / (high.Y - low.Y)}
	thigh.Position.Z, thigh.Normal = thigh.Position.Z-0.08, vec.Vec3{Y: 1, Z: 0.02}
	areas := p.areas(t, thigh, 100, section)
	if boneMM2 := areas[cortexLabel] + areas[marrowLabel]; boneMM2 < 450 || boneMM2 > 900 || areas[marrowLabel] < 80 {
		t.Errorf("across the thigh: %v", areas)
	}
}
