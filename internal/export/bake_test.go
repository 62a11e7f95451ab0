package export_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// chestWound is one crater on the mannequin at rest, under the per-pixel look, with the place that it is aimed at.
func chestWound(t *testing.T) (replay.Scene, vec.Vec3) {
	t.Helper()
	s := must(replay.Load(t.Context(), "realistic", "assault"))
	s.Preset.Character.AtlasSize = 512
	ray := vec.Ray{Origin: vec.Vec3{X: 0.08, Y: 1.35, Z: 3}, Direction: vec.Vec3{Z: -1}}
	s.Script.Ticks, s.Script.Target.Clip = 1, ""
	s.Script.Events = []script.Event{{Type: script.Shot, Origin: ray.Origin, Direction: ray.Direction, Radius: 25, DepthMM: 15}}
	hit, _ := mesh.NewPicker(s.Model.Mesh).Pick(ray)
	return s, hit.Point
}

// bakedTriangles calls visit with the corners, at rest and in the texture, of each triangle of a baked material.
func bakedTriangles(m *model.Model, visit func(corners [3]vec.Vec3, uvs [3]vec.Vec2, albedo *model.Texture)) {
	indices := m.Mesh.Geometry().Indices
	for _, part := range m.Parts {
		material := &m.Materials[part.Material]
		if !strings.HasSuffix(material.Name, " wounded") && material.Name != "flesh" {
			continue
		}
		for triangle := part.FirstTriangle; triangle < part.FirstTriangle+part.Triangles; triangle++ {
			var corners [3]vec.Vec3
			var uvs [3]vec.Vec2
			for i, vertex := range indices[3*triangle:][:3] {
				corners[i], uvs[i] = m.Mesh.RestPositions()[vertex], m.UVs[vertex]
			}
			visit(corners, uvs, material.BaseColorTexture)
		}
	}
}

// coarsestTexelMM returns the largest mean width of a texel on the baked triangles near a point.
func coarsestTexelMM(m *model.Model, near vec.Vec3, withinMetres float32) (coarsest float64) {
	bakedTriangles(m, func(corners [3]vec.Vec3, uvs [3]vec.Vec2, albedo *model.Texture) {
		areaMM2 := 1e6 * float64(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len())
		if areaMM2 < 0.01 || corners[0].Sub(near).Len() > withinMetres {
			return
		}
		a, b, size := uvs[1].Sub(uvs[0]), uvs[2].Sub(uvs[0]), albedo.Image.Pixels.Rect.Size()
		texels := math.Abs(float64(a.X*b.Y-a.Y*b.X)) * float64(size.X*size.Y)
		coarsest = max(coarsest, math.Sqrt(areaMM2/texels))
	})
	return coarsest
}

func TestTheBakeOfACharacter(t *testing.T) {
	s, aim := chestWound(t)
	folder := exported(t, s, export.Options{})
	scene := reload(t, folder, "scene.glb")
	validate(t, []string{folder})

	t.Run("is sharp on floor and walls", func(t *testing.T) {
		if mm := coarsestTexelMM(scene, aim, 0.022); mm < 0.19 || mm > 0.27 {
			t.Errorf("the coarsest texel in the wound is %g mm wide", mm)
		}
	})
	t.Run("is spent on the wound", func(t *testing.T) {
		bakedTriangles(scene, func(corners [3]vec.Vec3, _ [3]vec.Vec2, albedo *model.Texture) {
			size := albedo.Image.Pixels.Rect.Size()
			if away := corners[0].Sub(aim).Len(); away > 0.4 || size.X*size.Y > 2048*2048 {
				t.Fatalf("a triangle %g m away is baked, into %v texels", away, size)
			}
		})
	})
	t.Run("shares no texel of mip level 4 between places apart", func(t *testing.T) {
		checkMipmapsApart(t, scene)
	})
	t.Run("has the draw list's colours", func(t *testing.T) {
		checkColors(t, s, scene, aim)
	})
}

// checkMipmapsApart wants the corners that filter one block of 16 texels to be neighbours on the body too.
func checkMipmapsApart(t *testing.T, scene *model.Model) {
	t.Helper()
	const block, furthestMetres = 16, 0.03 // the diagonal of two blocks at 0.35 mm a texel, on a slope
	readers := map[image.Point]vec.Vec3{}
	bakedTriangles(scene, func(corners [3]vec.Vec3, uvs [3]vec.Vec2, albedo *model.Texture) {
		size := albedo.Image.Pixels.Rect.Size()
		for i, uv := range uvs {
			x, y := uv.X*float32(size.X)/block, uv.Y*float32(size.Y)/block
			for _, step := range []vec.Vec2{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
				read := image.Pt(int(x+0.49*step.X), int(y+0.49*step.Y))
				if other, known := readers[read]; known && other.Sub(corners[i]).Len() > furthestMetres {
					t.Fatalf("%v and %v both read block %v", other, corners[i], read)
				}
				readers[read] = corners[i]
			}
		}
	})
}

// checkColors compares the middle of each sunk triangle with what the draw list shades there.
func checkColors(t *testing.T, s replay.Scene, scene *model.Model, aim vec.Vec3) {
	t.Helper()
	place := func(p vec.Vec3) [3]int { return [3]int{int(2e4 * p.X), int(2e4 * p.Y), int(2e4 * p.Z)} }
	baked := map[[3]int]studio.RGB{}
	bakedTriangles(scene, func(corners [3]vec.Vec3, uvs [3]vec.Vec2, albedo *model.Texture) {
		level := texel.Level{Pix: albedo.Image.Pixels.Pix, Size: albedo.Image.Pixels.Rect.Size()}
		color := figure.SampleTexture(albedo, &level, uvs[0].Add(uvs[1]).Add(uvs[2]).Scale(1.0/3), false)
		baked[place(corners[0].Add(corners[1]).Add(corners[2]).Div(3))] = studio.FromTexel(color)
	})
	var drawing figure.Drawing
	actor := playTo(t, s, s.Script.Ticks).Actor()
	drawing.Follow(actor, draw.Options{Tier: draw.TierCarved})
	var compared, missed float32
	for _, m := range drawing.Meshes {
		posed := m.Skin(nil, actor.Mesh(), actor.Pose())
		for triangle := range m.Triangles {
			p := shade.Point{PixelMM: 0.2}
			p.Locate(m, triangle, [3]float32{1.0 / 3, 1.0 / 3, 1.0 / 3}, posed)
			got, found := baked[place(p.World)]
			if !found || m.Kind != draw.Crater || p.World.Sub(aim).Len() > 0.022 {
				continue
			}
			p.Normal = p.RestNormal
			want := shade.Surface{Normal: p.Normal}
			drawing.Shade(&p, &want)
			if want.Flesh > 0.99 {
				compared++
				missed += want.Color.Sub(vec.Vec3{X: got.R, Y: got.G, Z: got.B}).Len() / want.Color.Len()
			}
		}
	}
	t.Logf("%g triangles differ by %g on average", compared, missed/compared)
	if compared < 30 || missed > 0.08*compared {
		t.Error("that is too few, or too much")
	}
}

func TestTheSlabIsBakedUnderThePerPixelLook(t *testing.T) {
	s := builtin(t, "reference", "peel")
	s.Preset = must(presets.Load("realistic"))
	s.Preset.Flay.CanvasSize, s.Preset.Flay.MMPerUnit = 64, 60
	s.Script.Ticks, s.Script.Events = 1, []script.Event{{UV: vec.Vec2{X: 0.5, Y: 0.5}, Radius: 15, DepthMM: 12}}
	folder := exported(t, s, export.Options{})
	scene := reload(t, folder, "scene.glb")
	if mm := coarsestTexelMM(scene, figure.SlabCenter, 0.02); mm < 0.19 || mm > 0.27 {
		t.Errorf("the coarsest texel in the wound is %g mm wide", mm)
	}
	if !showsBlood(scene.Materials[scene.Parts[0].Material].BaseColorTexture) {
		t.Error("the slab shows no wound")
	}
	validate(t, []string{folder})
}
