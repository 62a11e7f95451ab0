package flay

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// extent returns the rectangle round a plane's marked texels.
func extent[T paged.Value](c *Canvas, plane []T) (r image.Rectangle) {
	for index, v := range plane {
		if v != 0 {
			r = r.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(index%c.size, index/c.size)))
		}
	}
	return r
}

func struck(blow Blow, change func(*Settings)) *Canvas {
	c := millimetreCanvas(change)
	if blow.UV == (vec.Vec2{}) {
		blow.UV = middle
	}
	c.Strike(blow)
	return c
}

func TestRoundStrikeIsAHit(t *testing.T) {
	hit := millimetreCanvas(nil)
	hit.Hit(middle, float32(30)/200, 9, 0)
	slanting := Blow{Wound: Wound{RadiusMM: 30, DepthMM: 9}, Direction: vec.Vec3{X: 3, Z: -1}}
	if !slices.Equal(struck(slanting, nil).Depths(), hit.Depths()) {
		t.Error("a radius in millimetres gives another crater than the same in UV units")
	}
}

func TestSlashJoinsItsEnds(t *testing.T) {
	c := struck(Blow{Wound: Wound{RadiusMM: 4, DepthMM: 10}, UV: vec.Vec2{X: 0.2, Y: 0.5}, HasEnd: true, EndUV: vec.Vec2{X: 0.8, Y: 0.5}}, nil)
	if r := extent(c, c.Depths()); r.Min.X < 39 || r.Min.X > 44 || r.Max.X < 156 || r.Max.X > 161 || r.Dy() > 14 {
		t.Errorf("a slash from x = 40 to 160 covers %v", r)
	}
	for x := 45; x < 155; x++ {
		cut := false
		for y := range c.size {
			cut = cut || c.Depths()[y*c.size+x] > 0
		}
		if !cut {
			t.Fatalf("the slash is broken at x = %d", x)
		}
	}
}

func TestPelletsFollowTheirSeed(t *testing.T) {
	blast := Blow{Wound: Wound{Shape: Pellets, RadiusMM: 3, DepthMM: 5, Pellets: 12, SpreadMM: 60}, Seed: 1}
	first, again := struck(blast, nil), struck(blast, nil)
	blast.Seed++
	if first.Digest() != again.Digest() || first.Digest() == struck(blast, nil).Digest() {
		t.Error("the pattern doesn't follow the seed")
	}
	if r := extent(first, first.Depths()); !r.In(image.Rect(37, 37, 164, 164)) || r.Dx() < 60 || r.Dy() < 60 {
		t.Errorf("a spread of 60 mm covers %v", r)
	}
	if pellets := first.WoundedMM2() / struck(Blow{Wound: Wound{RadiusMM: 3, DepthMM: 5}}, nil).WoundedMM2(); pellets < 10 || pellets > 12 {
		t.Errorf("twelve pellets wound as much as %.1f", pellets)
	}
}

func TestGrazeStretchesWithTheAngle(t *testing.T) {
	for _, degrees := range []float64{0, 45, 70} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		c := struck(Blow{Wound: Wound{RadiusMM: 20, DepthMM: 10, Graze: 1}, Direction: vec.Vec3{X: float32(sin), Z: float32(-cos)}}, nil)
		r := extent(c, c.Depths())
		if stretch := float64(r.Dx()) / float64(r.Dy()); math.Abs(stretch*cos-1) > 0.06 {
			t.Errorf("at %v° the wound is stretched %.2f times", degrees, stretch)
		}
	}
}

func TestBluntBlowBruisesMoreThanItCuts(t *testing.T) {
	c := struck(Blow{Wound: Wound{Shape: Blunt, RadiusMM: 40, DepthMM: 1}}, nil)
	bruise, cut := extent(c, c.marks.Bruises.Dense()), extent(c, c.Depths())
	if bruise.Dx() < 60 || cut.Empty() || cut.Dx() > bruise.Dx()*2/3 {
		t.Errorf("the bruise covers %v and the cut %v", bruise, cut)
	}
	punched := struck(Blow{Wound: Wound{Shape: Blunt, RadiusMM: 40}}, nil)
	if _, touched := punched.StateDigest(); !touched || punched.WoundedMM2() != 0 {
		t.Error("a blow without depth must bruise and do nothing else")
	}
}

func TestExitWoundIsWider(t *testing.T) {
	shot := Blow{Wound: Wound{RadiusMM: 15, DepthMM: 10, ExitScale: 2}}
	entry := struck(shot, nil).WoundedMM2()
	shot.Exit = true
	if ratio := struck(shot, nil).WoundedMM2() / entry; ratio < 2.5 || ratio > 6 {
		t.Errorf("at twice the size the exit has %.1f times the area", ratio)
	}
}

func TestRaggedRimStraysInMillimetres(t *testing.T) {
	for _, size := range []int{200, 400} {
		c := struck(Blow{Wound: Wound{RadiusMM: 50, DepthMM: 20}, Seed: 3}, func(s *Settings) { s.CanvasSize, s.RaggedMM = size, 6 })
		nearestIntact, furthestCut := math.Inf(1), 0.0
		for index, depth := range c.Depths() {
			mm := math.Hypot(float64(index%size-size/2), float64(index/size-size/2)) * float64(c.mmPerTexel)
			if depth == 0 {
				nearestIntact = min(nearestIntact, mm)
			} else {
				furthestCut = max(furthestCut, mm)
			}
		}
		if nearestIntact < 40 || furthestCut > 62 || furthestCut-nearestIntact < 6 {
			t.Errorf("at size %d the rim runs from %.1f to %.1f mm", size, nearestIntact, furthestCut)
		}
	}
}

func TestToughnessDividesDepth(t *testing.T) {
	// 1.9 mm of skin and 7.2 of fat use up 1.9 + 3.6; the other 8 take 2 of muscle.
	c := struck(Blow{Wound: Wound{RadiusMM: 20, DepthMM: 13.5}}, func(s *Settings) {
		s.Toughness[tissue.Fat], s.Toughness[tissue.Muscle] = 0.5, 4
	})
	if got := c.GreatestDepthMM(); math.Abs(float64(got)-11.1) > 0.02 {
		t.Errorf("the blow went %v mm deep", got)
	}
}

func TestBloodRunsDownAndDries(t *testing.T) {
	c := struck(Blow{Wound: Wound{RadiusMM: 15, DepthMM: 10}}, func(s *Settings) {
		s.Blood, s.BloodStainMM, s.BloodRunMM, s.BloodDryTicks = 1, 5, 90, 240
	})
	cut, blood := extent(c, c.Depths()), extent(c, c.marks.Blood.Dense())
	if !cut.Inset(-2).In(blood) || blood.Max.Y-cut.Max.Y <= cut.Min.Y-blood.Min.Y {
		t.Errorf("the cut covers %v and its blood %v", cut, blood)
	}
	c.Upload(nil)
	digest, _ := c.StateDigest()
	wet, wetRoughness := c.Albedo().RGBAAt(100, 105), c.Material().RGBAAt(100, 105).G
	c.Advance(240)
	if dry, roughness := c.Albedo().RGBAAt(100, 105), c.Material().RGBAAt(100, 105).G; wetRoughness > 60 || roughness < 130 || dry.R >= wet.R {
		t.Errorf("blood dried from %v, roughness %d, to %v, roughness %d", wet, wetRoughness, dry, roughness)
	}
	if after, _ := c.StateDigest(); after != digest || len(c.Upload(nil)) == 0 {
		t.Error("drying must ask for an upload and leave the digest alone")
	}
	if c.Advance(1000); len(c.Upload(nil)) > 0 {
		t.Error("dry blood still asks for uploads")
	}
}

func TestNormalsFaceIntoTheCrater(t *testing.T) {
	normals := struck(Blow{Wound: Wound{RadiusMM: 40, DepthMM: 20}}, func(s *Settings) { s.NormalMap = true }).Normal()
	left, top, intact := normals.RGBAAt(80, 100), normals.RGBAAt(100, 80), normals.RGBAAt(5, 5)
	// The wall rises 0.75 mm in each millimetre, so the normal leans by 0.6.
	if left.R < 202 || left.R > 206 || top.G < 49 || top.G > 53 || intact != encodeNormal(0, 0) {
		t.Errorf("the left wall has %v, the top wall %v and intact skin %v", left, top, intact)
	}
}

func TestCavityDarkensOnlyWounds(t *testing.T) {
	shot := Blow{Wound: Wound{RadiusMM: 40, DepthMM: 20}}
	open, shaded := struck(shot, nil).Albedo(), struck(shot, func(s *Settings) { s.Cavity = 1 }).Albedo()
	if shaded.RGBAAt(100, 100).R >= open.RGBAAt(100, 100).R || shaded.RGBAAt(5, 5) != open.RGBAAt(5, 5) {
		t.Errorf("the floor went from %v to %v", open.RGBAAt(100, 100), shaded.RGBAAt(100, 100))
	}
}
