package draw_test

import (
	"image"
	"math"
	"testing"

	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// slab is 200 mm of flesh with a character's coarse texels, and one wound in its middle.
type slab struct {
	*follower
	actor *sim.Actor
}

const slabMM = 200

func newSlab(tune func(*presets.Preset)) slab {
	preset := must(presets.Load("realistic"))
	preset.Flay.MMPerUnit, preset.Flay.CanvasSize = slabMM, 100
	tune(preset)
	actor := must(sim.NewSlab(preset, tissue.Limb))
	weapon := must(preset.Weapon("rifle"))
	weapon.RadiusMM = 30
	actor.Hit(vec.Vec2{X: 0.5, Y: 0.5}, weapon)
	s := slab{follow(actor), actor}
	s.Tier = draw.TierSurface
	s.sync()
	return s
}

func asItIs(*presets.Preset) {}

// at takes millimetres from the middle.
func (s slab) at(x, y, pixelMM float32) shade.Surface {
	facing, rest := vec.Vec3{Z: 1}, vec.Vec3{X: x / 1000, Y: -y / 1000}
	right, down := vec.Vec3{X: slabMM / 1000.0}, vec.Vec3{Y: -slabMM / 1000.0}
	p := shade.Point{
		Place:  shade.Place{UV: vec.Vec2{X: 0.5 + x/slabMM, Y: 0.5 + y/slabMM}, World: rest, Rest: rest},
		Steps:  [2]shade.Place{{UV: vec.Vec2{X: 1}, World: right, Rest: right}, {UV: vec.Vec2{Y: 1}, World: down, Rest: down}},
		Normal: facing, RestNormal: facing, PixelMM: pixelMM,
	}
	surface := shade.Surface{Color: vec.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Roughness: 0.6, Normal: facing}
	s.Shade(&p, &surface)
	return surface
}

// picture calls visit for each pixel over the wound, on a grid that is shifted by a share of one.
func (s slab) picture(pixelMM, shift float32, visit func(shade.Surface)) {
	for y := -50 + shift*pixelMM; y < 50; y += pixelMM {
		for x := -50 + shift*pixelMM; x < 50; x += pixelMM {
			visit(s.at(x, y, pixelMM))
		}
	}
}

func TestRimIsSharperThanATexel(t *testing.T) {
	const pixelMM = 0.1
	s := newSlab(func(p *presets.Preset) { p.Flay.Blood = 0 })
	soft := 0
	for x := float32(0); x < 50; x += pixelMM {
		if flesh := s.at(x, 0, pixelMM).Flesh; flesh > 0.05 && flesh < 0.95 {
			soft++
		}
	}
	if s.at(0, 0, pixelMM).Flesh != 1 || s.at(50, 0, pixelMM).Flesh != 0 || soft > 5 {
		t.Errorf("the rim is %d pixels wide, where a texel is 20", soft)
	}
}

func TestEachLayerShowsOverTheAreaThatIsReported(t *testing.T) {
	const pixelMM = 0.5
	s := newSlab(asItIs)
	var seenMM2 [tissue.LayerCount]float64
	s.picture(pixelMM, 0, func(surface shade.Surface) {
		if surface.Wounded {
			seenMM2[surface.Layer] += pixelMM * pixelMM
		}
	})
	for layer, reported := range s.actor.Canvas().ExposedMM2() {
		if math.Abs(seenMM2[layer]-reported) > 0.06*s.actor.Canvas().WoundedMM2() {
			t.Errorf("%v shows over %.0f mm², and %.0f are reported", tissue.Layer(layer), seenMM2[layer], reported)
		}
	}
}

// From 10 m a pixel is about 8 mm wide. Shimmer is a change in brightness as the pixels slide.
func TestAFarWoundKeepsItsBrightnessAsItMoves(t *testing.T) {
	s := newSlab(asItIs)
	low, high := float32(math.MaxFloat32), float32(0)
	for step := range 16 {
		var darkening float32
		s.picture(100.0/12, float32(step)/16+0.01, func(surface shade.Surface) { darkening += 0.5 - surface.Color.Y })
		low, high = min(low, darkening), max(high, darkening)
	}
	if !(high < 1.06*low) {
		t.Errorf("it darkens its pixels by %.2f to %.2f", low, high)
	}
}

func meanColor(s slab, layer tissue.Layer) (mean vec.Vec3) {
	pixels := 0
	s.picture(1, 0, func(surface shade.Surface) {
		if surface.Wounded && surface.Layer == layer {
			mean, pixels = mean.Add(surface.Color), pixels+1
		}
	})
	return mean.Div(float32(pixels))
}

func TestOneControlRecoloursAllAndSendsNoPage(t *testing.T) {
	s := newSlab(asItIs)
	green := s.actor.Preset().Clone()
	green.Flay.HueDegrees = 120
	red := meanColor(s, tissue.Muscle)
	must(0, s.actor.Retune(green))
	s.sync()
	turned := meanColor(s, tissue.Muscle)
	if red.X < 3*red.Y || turned.Y < 2*turned.X || len(s.update.Pool.Blocks) > 0 || s.update.Tiles != nil {
		t.Errorf("muscle went from %v to %v, with %d pages", red, turned, len(s.update.Pool.Blocks))
	}
}

func TestAnArtistsImageReplacesATissuesColour(t *testing.T) {
	blue := image.NewNRGBA(image.Rect(0, 0, 3, 5))
	for i := 0; i < len(blue.Pix); i += 4 {
		blue.Pix[i+2] = 255 // and an alpha of 0, which plays no part
	}
	s := newSlab(func(p *presets.Preset) {
		p.Flay.Blood, p.Textures.Layers[tissue.Fat].Color = 0, &presets.Image{Pixels: blue}
	})
	if fat, muscle := meanColor(s, tissue.Fat), meanColor(s, tissue.Muscle); fat.Z < 5*fat.X || muscle.Z > muscle.X {
		t.Errorf("fat is %v and muscle %v", fat, muscle)
	}
}

func TestBloodDriesWithoutAPageBeingSent(t *testing.T) {
	s := newSlab(func(p *presets.Preset) { p.Flay.BloodDryTicks, p.Blood.Flow = 100, false })
	wet := s.at(0, 0, 0.2)
	for range 2000 {
		s.actor.Step()
		s.sync()
		if len(s.update.Pool.Blocks) > 0 {
			t.Fatalf("pages were sent on tick %d", s.actor.Tick())
		}
	}
	// New blood is wet however late it comes, and the old stays dry.
	s.actor.Hit(vec.Vec2{X: 0.15, Y: 0.15}, must(s.actor.Preset().Weapon("rifle")))
	s.sync()
	if dry, late := s.at(0, 0, 0.2), s.at(-70, -70, 0.2); wet.Roughness > 0.25 || dry.Roughness < 0.5 || late.Roughness > 0.25 {
		t.Errorf("roughness is %.2f when wet, %.2f when dry and %.2f in a late wound", wet.Roughness, dry.Roughness, late.Roughness)
	}
}

func TestDarkBloodStainsDarkly(t *testing.T) {
	// stain returns the mean red of the skin that blood hides.
	stain := func(blood [3]float32) float32 {
		var sum, count float32
		newSlab(func(p *presets.Preset) { p.Flay.BloodColor = blood }).picture(1, 0, func(surface shade.Surface) {
			if !surface.Wounded && surface.Flesh > 0.9 {
				sum, count = sum+surface.Color.X, count+1
			}
		})
		return sum / count
	}
	human, tar := stain([3]float32{0.36, 0.02, 0.02}), stain([3]float32{0.06, 0.01, 0.01})
	if !(tar < 0.35*human) {
		t.Errorf("blood a sixth as bright stains skin to %.3f, against %.3f", tar, human)
	}
}
