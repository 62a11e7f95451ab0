package mesh

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

// assembly is a geometry made of flat sheets.
type assembly struct{ Geometry }

// sheet adds cells² squares, which face the way of u × v.
func (a *assembly) sheet(corner, u, v vec.Vec3, cells int) {
	first := uint32(len(a.Positions))
	for row := range cells + 1 {
		for column := range cells + 1 {
			a.Positions = append(a.Positions, corner.Add(u.Scale(float32(column)/float32(cells))).Add(v.Scale(float32(row)/float32(cells))))
			if here, up := first+uint32(row*(cells+1)+column), uint32(cells+1); row < cells && column < cells {
				a.Indices = append(a.Indices, here, here+1, here+up+1, here, here+up+1, here+up)
			}
		}
	}
}

func (a *assembly) box(low, high vec.Vec3, cells int) {
	size := high.Sub(low)
	x, y, z := vec.Vec3{X: size.X}, vec.Vec3{Y: size.Y}, vec.Vec3{Z: size.Z}
	for _, face := range [][3]vec.Vec3{{low.Add(z), x, y}, {low, y, x}, {low.Add(x), y, z}, {low, z, y}, {low.Add(y), z, x}, {low, x, z}} {
		a.sheet(face[0], face[1], face[2], cells)
	}
}

// part ends a part.
func (a *assembly) part(kind Kind) {
	first := 0
	for _, part := range a.Parts {
		first += part.Triangles
	}
	a.Parts = append(a.Parts, Part{FirstTriangle: first, Triangles: len(a.Indices)/3 - first, Kind: kind})
}

// spread returns the area of the second part that lies within 30 mm of a hit on
// the first, 10 mm left of x = 0. Only texels that show count.
func (a *assembly) spread(t *testing.T, version int, shows func(point, normal vec.Vec3) bool) (areaMM2 float64) {
	t.Helper()
	m := mustMake(t, a.Geometry)
	atlas, err := m.Atlas(256, version)
	if err != nil {
		t.Fatal(err)
	}
	ray := vec.Ray{Origin: vec.Vec3{X: -0.01, Y: 0.003, Z: 1}, Direction: vec.Vec3{Z: -1}}
	hit, _ := NewPicker(m).PickWhere(ray, func(triangle int, _ [3]float32) bool { return m.TrianglePart(triangle) == 0 })
	for _, texel := range new(Patch).Cover(atlas, hit, 30) {
		index := int(texel.Index)
		if m.TrianglePart(atlas.Triangle(index)) == 1 && shows(atlas.Locate(index)) {
			areaMM2 += float64(atlas.AreaMM2(index))
		}
	}
	return areaMM2
}

func TestPatchesCrossToWhatContinuesTheSurface(t *testing.T) {
	const side = 0.125
	x, y := vec.Vec3{X: side}, vec.Vec3{Y: side}
	at := func(x, z float32) vec.Vec3 { return vec.Vec3{X: x, Y: -side / 2, Z: z} }
	left := func(a *assembly) { a.sheet(at(-side, 0), x, y, 4) }
	whole := func(a *assembly) { a.sheet(at(-side/2, 0), x, y, 4) }
	beside := func(gap float32, cells int) func(*assembly) {
		return func(a *assembly) { a.sheet(at(gap, 0), x, y, cells) }
	}
	// These pass through the whole sheet along x = 0.
	ramp := func(a *assembly) { a.sheet(at(-0.03, -0.015), vec.Vec3{X: 0.1, Z: 0.05}, y, 7) }
	wall := func(from float32) func(*assembly) {
		return func(a *assembly) { a.sheet(at(0, from), vec.Vec3{Z: 0.1}, y, 3) }
	}
	block := func(from float32) func(*assembly) {
		return func(a *assembly) { a.box(at(from, -0.0625), vec.Vec3{X: from + 0.0625, Y: side / 2}, 2) }
	}
	// The segment of a disc of 30 mm that lies more than 10 mm from its centre.
	beyondMM2 := 900*math.Acos(1.0/3) - 10*math.Sqrt(800)

	for name, c := range map[string]struct {
		first, second func(*assembly)
		kind          Kind
		crosses       bool
	}{
		"a gap of 0.5 mm":              {left, beside(0.0005, 4), Flesh, true},
		"a gap of 1 mm, finely meshed": {left, beside(0.001, 60), Flesh, true},
		"a gap of 2 mm":                {left, beside(0.002, 4), Flesh, false},
		"a gap to a sleeve":            {left, beside(0.0005, 3), Cloth, true},
		"a gap between closed blocks":  {block(-0.0625), block(0.0005), Flesh, true},
		"an overlapping shell":         {whole, ramp, Flesh, true},
		"a limb that is stuck in":      {whole, wall(-0.02), Flesh, true},
		"a limb that ends just short":  {whole, wall(0.0005), Flesh, true},
		"a shirt that dips in":         {whole, ramp, Cloth, false},
		"a shirt 0.5 mm above":         {left, func(a *assembly) { a.sheet(at(-side, 0.0005), x, y, 4) }, Cloth, false},
		"a shirt on the same vertices": {left, left, Cloth, false},
	} {
		t.Run(name, func(t *testing.T) {
			var a assembly
			c.first(&a)
			a.part(Flesh)
			c.second(&a)
			a.part(c.kind)
			got := a.spread(t, PartsAtlasVersion, func(point, _ vec.Vec3) bool { return !c.crosses || point.Z > -1e-5 })
			if c.crosses && math.Abs(got/beyondMM2-1) > 0.12 || !c.crosses && got > 0 {
				t.Errorf("%.0f mm² of the second part are covered; a patch that crosses has %.0f", got, beyondMM2)
			}
		})
	}
}

func TestAPartThatIsScaledAwayIsMeasuredAtFullSize(t *testing.T) {
	for _, c := range []struct{ scale, unit, wantMM2 float32 }{
		{0, 1, 20_000}, {0.001, 1, 20_000}, {0.001, 1000, 20_000}, {0.5, 1, 12_500},
	} {
		var a assembly
		a.sheet(vec.Vec3{}, vec.Vec3{X: 0.1}, vec.Vec3{Y: 0.1}, 1)
		a.sheet(vec.Vec3{Z: 0.1 * c.unit}, vec.Vec3{X: 0.1 * c.unit}, vec.Vec3{Y: 0.1 * c.unit}, 1)
		for joint, scale := range []float32{1, c.scale} {
			a.Joints = append(a.Joints, Joint{Parent: -1, Rotation: vec.Quat{W: 1}, Scale: vec.Vec3{X: scale, Y: scale, Z: scale}})
			a.Binds = append(a.Binds, Bind{joint, vec.Identity()})
			for range 4 {
				a.Influences = append(a.Influences, Influence{Binds: [4]uint16{uint16(joint)}, Weights: [4]float32{1}})
			}
		}
		atlas, err := mustMake(t, a.Geometry).Atlas(64, PartsAtlasVersion)
		if err != nil {
			t.Fatal(err)
		}
		var pose Pose
		atlas.Mesh().Animate(nil, 0, vec.Identity(), &pose)
		if math.Abs(atlas.SurfaceMM2()-float64(c.wantMM2)) > 1 || pose.Joints[1].X.X != c.scale {
			t.Errorf("%+v: the surface is %.0f mm², and the default scale %g", c, atlas.SurfaceMM2(), pose.Joints[1].X.X)
		}
	}
}

func TestSpinesKeepTheTexelsNearThem(t *testing.T) {
	m := mustMake(t, ball(60, 0.3, 0))
	atlas, _ := m.Atlas(256, PartsAtlasVersion)
	hit := m.Nearest(vec.Vec3{Z: 1})
	spine := terrain.Spine{To: vec.Vec2{X: 20, Y: 150}, RadiusMM: 15}
	near := map[int32]bool{}
	for _, texel := range new(Patch).Internal(bridge.Key{}).CoverNear(atlas, hit, 200, spine) {
		near[texel.Index] = true
	}
	all := new(Patch).Cover(atlas, hit, 200)
	for _, texel := range all {
		if nearestBetween(spine.From, spine.To, texel.OffsetMM).Sub(texel.OffsetMM).Len() < spine.RadiusMM && !near[texel.Index] {
			t.Fatalf("the texel at %v is left out", texel.OffsetMM)
		}
	}
	if len(near) > len(all)/3 {
		t.Errorf("%d of %d texels are kept", len(near), len(all))
	}
}

func TestAHitOnAButtonLeavesTheShirtFlat(t *testing.T) {
	var a assembly
	a.sheet(vec.Vec3{X: -0.4, Y: -0.4}, vec.Vec3{X: 0.8}, vec.Vec3{Y: 0.8}, 150)
	a.box(vec.Vec3{X: -0.007, Y: -0.007, Z: -0.002}, vec.Vec3{X: 0.007, Y: 0.007, Z: 0.006}, 1)
	m := mustMake(t, a.Geometry)
	atlas, _ := m.Atlas(256, PartsAtlasVersion)
	onShirt := 0
	for _, texel := range new(Patch).Cover(atlas, m.Nearest(vec.Vec3{X: 0.002, Z: 1}), 60) {
		point, _ := atlas.Locate(int(texel.Index))
		flat := vec.Vec2{X: point.X - 0.002, Y: -point.Y}.Scale(mmPerMetre)
		if flat.Len() > 20 && atlas.Triangle(int(texel.Index)) < 2*150*150 {
			onShirt++
			if texel.OffsetMM.Sub(flat).Len() > 1 {
				t.Fatalf("the texel at %v has the offset %v", flat, texel.OffsetMM)
			}
		}
	}
	if want := math.Pi * (60*60 - 20*20) / float64(atlas.MMPerTexel()*atlas.MMPerTexel()); float64(onShirt) < 0.95*want {
		t.Errorf("%d texels are covered, want %.0f", onShirt, want)
	}
}
