package flay

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// pillars is two upright tubes, 100 mm thick and 300 mm tall, with 10 mm between
// them. Below y = 0 they belong to a limb, and above it to the head.
type pillars struct {
	*mesh.Mesh
	picker *mesh.Picker
}

const pillarRadius, secondPillarX = 0.05, 0.11

func newPillars(tb testing.TB) pillars {
	tb.Helper()
	const sides, rings = 32, 13
	still := mesh.Joint{Parent: -1, Rotation: vec.Quat{W: 1}, Scale: vec.Vec3{X: 1, Y: 1, Z: 1}}
	g := mesh.Geometry{
		Joints: []mesh.Joint{still, still},
		Binds:  []mesh.Bind{{Joint: 0, InverseBind: vec.Identity()}, {Joint: 1, InverseBind: vec.Identity()}},
	}
	for i := range uint32(2 * rings * sides) {
		side, ring, pillar := i%sides, i/sides%rings, i/sides/rings
		out := heading(float32(side) / sides).Scale(pillarRadius)
		g.Positions = append(g.Positions, vec.Vec3{X: out.Y + float32(float32(pillar)*secondPillarX), Y: float32(ring)/40 - 0.15, Z: out.X})
		g.Influences = append(g.Influences, mesh.Influence{Binds: [4]uint16{uint16(count(ring > rings/2))}, Weights: [4]float32{1}})
		if next := i - side + (side+1)%sides; ring < rings-1 {
			g.Indices = append(g.Indices, i, next, next+sides, i, next+sides, i+sides)
		}
	}
	m, err := mesh.New(g)
	if err != nil {
		tb.Fatal(err)
	}
	return pillars{m, mesh.NewPicker(m)}
}

func humanTables() (tables [tissue.RegionCount]tissue.Table) {
	for region, thickness := range tissue.DefaultThickness() {
		tables[region] = tissue.NewTable(thickness)
	}
	return tables
}

func (p pillars) canvas(size int, settings Settings, tables [tissue.RegionCount]tissue.Table) *Canvas {
	atlas, err := p.Atlas(size, 1)
	if err != nil {
		panic(err)
	}
	return NewAtlasCanvas(settings, tables, atlas, []tissue.Region{tissue.Limb, tissue.Head})
}

// at returns a place on the first pillar, a share of a turn from +Z towards +X.
func (p pillars) at(turns, y float32) mesh.Hit {
	out := heading(turns)
	inwards := vec.Vec3{X: -out.Y, Z: -out.X}
	hit, _ := p.picker.Pick(vec.Ray{Origin: inwards.Scale(-1.1 * pillarRadius).Add(vec.Vec3{Y: y}), Direction: inwards})
	return hit
}

// aroundMM returns how far a texel lies from a hit over the first pillar's surface.
func aroundMM(c *Canvas, index int, hit mesh.Hit) float64 {
	a, b := c.body.restMM(index), hit.RestPoint.Scale(mmPerMetre)
	turn := math.Remainder(math.Atan2(float64(a.X), float64(a.Z))-math.Atan2(float64(b.X), float64(b.Z)), 2*math.Pi)
	return math.Hypot(turn*pillarRadius*mmPerMetre, float64(a.Y-b.Y))
}

func TestCraterHasItsTrueSizeAllRoundALimb(t *testing.T) {
	p := newPillars(t)
	// Depth is first taken where the falloff rounds to 1/255.
	const radiusMM, depthMM, cutMM = 40, 20, 40 * 0.9742
	for step := range 8 {
		c, hit := p.canvas(384, DefaultSettings(), humanTables()), p.at(float32(step)/8, -0.07)
		c.Strike(Blow{Wound: Wound{RadiusMM: radiusMM, DepthMM: depthMM}, At: hit})
		if ratio := c.WoundedMM2() / (math.Pi * cutMM * cutMM); math.Abs(ratio-1) > 0.02 {
			t.Errorf("at %d/8 of a turn the wound has %.3f times its area", step, ratio)
		}
		// Gutters are checked too, so that a seam would show.
		for index, depth := range c.Depths() {
			if c.Atlas().Triangle(index) < 0 {
				continue
			}
			want := depthMM * exact.Smoothstep(1-float32(aroundMM(c, index, hit))/radiusMM)
			if c.body.restMM(index).X > 55 {
				want = 0
			}
			if exact.Abs(toMM(depth)-want) > 1 {
				t.Fatalf("at %d/8 of a turn the texel at %v has lost %v mm, want %v", step, c.body.restMM(index), toMM(depth), want)
			}
		}
	}
}

func TestTinyWoundsMarkATexel(t *testing.T) {
	p := newPillars(t)
	for step := range 60 {
		c := p.canvas(64, lifelike(0, 0), humanTables())
		wound := Wound{Shape: Shape(step % shapeCount), RadiusMM: 0.01, DepthMM: 3}
		if c.Strike(Blow{Wound: wound, At: p.at(float32(step)/60, float32(step-30)/210)}); c.WoundedMM2() == 0 {
			t.Errorf("blow %d, a %v, left no mark", step, wound.Shape)
		}
	}
}

func TestRegionsHaveTheirOwnLayersAndBone(t *testing.T) {
	p := newPillars(t)
	c := p.canvas(256, DefaultSettings(), humanTables())
	shoot := func(y, depthMM float32) Report {
		return c.Strike(Blow{Wound: Wound{RadiusMM: 20, DepthMM: depthMM}, At: p.at(0, y)})
	}
	head := shoot(0.1, 100)
	if head.Region != tissue.Head || head.BoneIn != [tissue.RegionCount]bool{tissue.Head: true} || head.DepthMM != 16.8 {
		t.Errorf("the shot to the head reports %+v", head)
	}
	if texel := head.BoneTexel[tissue.Head]; aroundMM(c, texel, p.at(0, 0.1)) > 3 {
		t.Errorf("bone is announced at %v", c.body.restMM(texel))
	} else if red := c.Material().Pix[4*texel]; red != exact.Byte(16.8/limb.SpanMM()) {
		t.Errorf("the whole depth of the head has a red of %d", red)
	}
	if again, shallow, deep := shoot(0.05, 100), shoot(-0.1, 8), shoot(-0.1, 25); again.BoneReached ||
		shallow.DeepestLayer != tissue.Fat || deep.BoneIn != [tissue.RegionCount]bool{tissue.Limb: true} {
		t.Errorf("later shots report %+v, %+v and %+v", again, shallow, deep)
	}
}

func TestSlashGoesRoundALimb(t *testing.T) {
	p := newPillars(t)
	c := p.canvas(256, DefaultSettings(), humanTables())
	c.Strike(Blow{Wound: Wound{RadiusMM: 8, DepthMM: 10}, At: p.at(0.9, -0.1), HasEnd: true, End: p.at(0.2, -0.04)})
	for _, want := range []struct {
		hit mesh.Hit
		cut bool
	}{
		{p.at(0.93, -0.094), true}, {p.at(0.05, -0.07), true}, {p.at(0.17, -0.046), true},
		{p.at(0.24, -0.03), false}, {p.at(0.05, -0.04), false},
	} {
		cut := false
		for index, depth := range c.Depths() {
			cut = cut || depth > 0 && aroundMM(c, index, want.hit) < 3
		}
		if cut != want.cut {
			t.Errorf("at %v cut is %v", want.hit.RestPoint, cut)
		}
	}
}

func TestBloodRunsDownABody(t *testing.T) {
	p := newPillars(t)
	c := p.canvas(256, lifelike(0, 0), humanTables())
	c.Strike(Blow{Wound: Wound{RadiusMM: 25, DepthMM: 10}, At: p.at(0.6, 0)})
	var above, below int
	for index, blood := range c.marks.Blood.Dense() {
		if blood.Thickness() > 60 && c.Depths()[index] == 0 {
			above, below = above+count(c.body.restMM(index).Y > 30), below+count(c.body.restMM(index).Y < -30)
			if c.Material().Pix[4*index+3] == 0 {
				t.Fatal("a stain has no coverage")
			}
		}
	}
	if below < 2*above+10 {
		t.Errorf("%d texels are bloody above the wound and %d below", above, below)
	}
}

func TestBakedMaskLooksAsItDidAlive(t *testing.T) {
	p, settings := newPillars(t), DefaultSettings()
	for _, channel := range []masks.Channel{masks.Gore, masks.Bruise} {
		// It lies in the gap, and so on both pillars.
		c := p.canvas(128, settings, humanTables())
		mask := masks.Mask{RestCenter: p.at(0.25, 0).RestPoint, Radius: 0.05, Hardness: 0.3, Channel: channel}
		c.Bake(mask, 0)
		for index := range c.Depths() {
			if c.Atlas().Triangle(index) < 0 {
				continue
			}
			var weights [3]float32
			point := c.body.restMM(index)
			weights[channel] = mask.Weight(point.Scale(0.001).Sub(mask.RestCenter).Len())
			_, _, opacity := settings.MaskLook(point, weights[masks.Gore], weights[masks.Bruise])
			if got := float32(c.Material().Pix[4*index+3]) / 255; exact.Abs(got-opacity) > 0.02 {
				t.Fatalf("at %v the baked mask covers %v, and the living one %v", point, got, opacity)
			}
		}
		if _, touched := c.StateDigest(); !touched || c.WoundedMM2() != 0 {
			t.Error("a baked mask must be part of the state, and remove nothing")
		}
	}
}
