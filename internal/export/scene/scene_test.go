package scene

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var shot = vec.Ray{Origin: vec.Vec3{X: 0.08, Y: 1.35, Z: 3}, Direction: vec.Vec3{Z: -1}}

// written shoots the mannequin, lets a test change the draw list, and loads what is exported from that.
func written(t *testing.T, holes bool, edit func(*shade.Mirror)) *model.Model {
	t.Helper()
	s := must(replay.Load(t.Context(), "realistic", "assault"))
	s.Preset.Character.AtlasSize, s.Script.Ticks, s.Script.Target.Clip = 512, 1, ""
	s.Script.Events = []script.Event{{Type: script.Shot, Origin: shot.Origin, Direction: shot.Direction, Radius: 20, DepthMM: 8}}
	player := must(replay.NewPlayer(s))
	must(0, player.Seek(t.Context(), 1))

	var update draw.Update
	var mirror shade.Mirror
	list := draw.NewList(player.Actor())
	for part := range s.Model.Parts {
		list.SetHoles(part, holes)
	}
	list.Update(&update)
	mirror.Apply(&update)
	edit(&mirror)

	file := glb.New("")
	character := newRig(file, s, 1)
	must(0, character.addWounded(t.Context(), player.Actor(), &mirror))
	addTextured(file, character, player.Actor(), &mirror)
	path := filepath.Join(t.TempDir(), "scene.glb")
	must(0, os.WriteFile(path, must(file.Encode()), 0o600))
	return must(model.Load(t.Context(), path, model.Options{}))
}

func TestHolesAreCutByAlpha(t *testing.T) {
	m := written(t, true, func(*shade.Mirror) {})
	hit, _ := mesh.NewPicker(m.Mesh).Pick(shot)
	material := m.Materials[m.Parts[m.Mesh.TrianglePart(hit.Triangle)].Material]
	if !strings.HasSuffix(material.Name, " wounded") || material.Alpha != model.AlphaMask {
		t.Fatalf("the hole lies on %q, in alpha mode %v", material.Name, material.Alpha)
	}
	pixels, uv := material.BaseColorTexture.Image.Pixels, m.UVs[m.Mesh.Geometry().Indices[3*hit.Triangle]]
	alpha := pixels.NRGBAAt(int(uv.X*float32(pixels.Rect.Dx())), int(uv.Y*float32(pixels.Rect.Dy()))).A
	if alpha != 0 {
		t.Errorf("the middle of the hole has the alpha %d", alpha)
	}
}

func TestPiecesAndOtherMeshesLieWhereTheyAreDrawn(t *testing.T) {
	turned := vec.Affine{X: vec.Vec3{Z: -1}, Y: vec.Vec3{Y: 1}, Z: vec.Vec3{X: 1}, Origin: vec.Vec3{X: 5}}
	pixel := image.NewRGBA(image.Rect(0, 0, 1, 1))
	var want []vec.Vec3
	m := written(t, false, func(mirror *shade.Mirror) {
		crater := mirror.Meshes[slices.IndexFunc(mirror.Meshes, func(m *draw.Mesh) bool { return m.Kind == draw.Crater })]
		skinned := draw.Mesh{
			ID: 9000, Kind: draw.Opaque, Textures: &draw.Textures{Albedo: pixel, Material: pixel, Normal: pixel},
			Indices: crater.Indices, Positions: crater.Positions, Normals: crater.Normals, Influences: crater.Influences, UVs: crater.UVs,
		}
		loose := skinned
		loose.ID, loose.Kind, loose.Influences = 9001, draw.Film, nil
		loose.Indices, loose.Positions = []uint32{0, 1, 2}, []vec.Vec3{{Z: 7}, {X: 1, Z: 7}, {Y: 1, Z: 7}}
		loose.Normals, loose.UVs = loose.Normals[:3], loose.UVs[:3]
		mirror.Meshes, mirror.Pieces = append(mirror.Meshes, &skinned, &loose), []vec.Affine{turned}

		crater.OnPiece, crater.Influences, crater.Positions = true, nil, nil
		want = slices.Clone(loose.Positions)
		for i, rest := range crater.RestPositions {
			sunk := rest.Add(crater.Sinks[i])
			crater.Positions = append(crater.Positions, sunk)
			want = append(want, sunk, turned.Point(sunk))
		}
	})
	for i := 0; i < len(want); i += 7 {
		if !slices.ContainsFunc(m.Mesh.RestPositions(), func(p vec.Vec3) bool { return p.Sub(want[i]).Len() < 1e-4 }) {
			t.Fatalf("the scene has no vertex at %v", want[i])
		}
	}
}

func TestChartsThatDoNotFitGetCoarserTexels(t *testing.T) {
	var faces []face
	for i := range 40 {
		z := float32(i)
		faces = append(faces, face{corners: [3]vec.Vec3{{Z: z}, {X: 1, Z: z}, {Y: 1 + z/10, Z: z}}, texelMetres: woundTexelMetres})
	}
	charts := makeCharts(faces, 64)
	size := must(layOut(charts, faces))
	if longest := max(size.X, size.Y); longest > maxBakeSize || longest < maxBakeSize*3/4 {
		t.Errorf("the texture is %v", size)
	}
	for i, c := range charts {
		overlaps := slices.ContainsFunc(charts[:i], func(other *chart) bool { return other.cell.Overlaps(c.cell) })
		if overlaps || !c.cell.In(image.Rectangle{Max: size}) {
			t.Errorf("chart %d has the cell %v", i, c.cell)
		}
	}
}
