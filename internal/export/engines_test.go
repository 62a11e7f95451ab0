package export_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestTheGameModelHasTheRestPose(t *testing.T) {
	s := fight(t, awkwardModel(t))
	doc := must(gltf.Open(filepath.Join(exported(t, s, export.Options{}), "model.glb")))
	read := func(name string) (all []vec.Vec3) {
		for _, m := range doc.Meshes {
			for _, p := range m.Primitives {
				for _, v := range must(modeler.ReadAccessor(doc, doc.Accessors[p.Attributes[name]], nil)).([][3]float32) {
					all = append(all, vec.Vec3{X: v[0], Y: v[1], Z: v[2]})
				}
			}
		}
		return all
	}
	rest := read("_FLAY_REST_POSITION")
	wantAmong(t, "positions", s.Model.Mesh.RestPositions(), rest, 1)
	wantAmong(t, "normals", s.Model.Mesh.RestNormals(), read("_FLAY_REST_NORMAL"), 1)
	if slices.Equal(rest, read("POSITION")) {
		t.Error("this model's rest pose should differ from its POSITION")
	}
}

func TestOneModelHasTheAtlasAsItsSecondUVSet(t *testing.T) {
	_, folder := equipped(t, func(doc *gltf.Document) {
		attributes := doc.Meshes[0].Primitives[0].Attributes
		attributes["TEXCOORD_1"] = modeler.WriteTextureCoord(doc, [][2]float32{{0, 0}, {0, 3}, {3, 3}, {3, 0}})
		attributes["TEXCOORD_2"] = attributes["TEXCOORD_0"]
		doc.Materials[1].PBRMetallicRoughness.BaseColorTexture.TexCoord = 1
	})
	last, second := reload(t, folder, "model.glb"), reload(t, folder, "model_uv1.glb")
	if !slices.Equal(second.UVSets[1], last.UVSets[3]) || slices.Equal(second.UVSets[1], last.UVSets[1]) {
		t.Errorf("the second set is %v, want %v", second.UVSets[1], last.UVSets[3])
	}
	if !slices.Equal(second.UVs, last.UVs) {
		t.Errorf("the base colour lies at %v, want %v", second.UVs, last.UVs)
	}
	validate(t, []string{folder})
}

func TestModelNormalsAreInTheModelsTangentSpace(t *testing.T) {
	// This model's u runs down the world and its v along X.
	source, _ := equipped(t, func(doc *gltf.Document) {
		doc.Meshes[0].Primitives[0].Attributes["TEXCOORD_0"] = modeler.WriteTextureCoord(doc, [][2]float32{{1, 1}, {1, 0}, {0, 0}, {0, 1}})
	})
	s := builtin(t, "reference", "peel")
	shot := script.Event{Type: script.Shot, Origin: vec.Vec3{X: 1, Y: 1, Z: 3}, Direction: vec.Vec3{Z: -1}, Radius: 200, DepthMM: 60}
	s.Model, s.Script = source, &script.Script{Ticks: 1, Target: script.Target{Model: source.Files[0], Scale: 2}, Events: []script.Event{shot}}
	normals, atlas := picture(exported(t, s, export.Options{}), "normal_model"), playTo(t, s, 0).Actor().Atlas()

	// Walls face the middle of the crater. Tangent X is the world's −Y, and tangent Y its X.
	var inwards, steep float32
	for triangle := range source.Mesh.TriangleCount() {
		corners, uvs := source.Mesh.Geometry().Indices[3*triangle:], atlas.CornerUVs()[3*triangle:]
		rest := source.Mesh.RestPositions()
		for step := range 100 * 100 {
			b, c := float32(step%100)/100, float32(step/100)/100
			if b+c > 1 {
				continue
			}
			at := rest[corners[0]].Scale(1 - b - c).Add(rest[corners[1]].Scale(b)).Add(rest[corners[2]].Scale(c))
			normal := straight(normals.At(figure.TexelAt(uvs[0].Scale(1-b-c).Add(uvs[1].Scale(b)).Add(uvs[2].Scale(c)), atlas.Size())))
			lean := vec.Vec3{X: float32(normal.G) - 128, Y: 128 - float32(normal.R)}
			inwards += lean.Dot(vec.Vec3{X: 1, Y: 1}.Sub(at).UnitOr(vec.Vec3{}))
			steep += lean.Len()
		}
	}
	if steep == 0 || inwards < 0.8*steep {
		t.Errorf("of %g that the walls lean, %g is towards the middle", steep, inwards)
	}
}

// ddsLevels reads the levels of a square file of 8-bit luminance.
func ddsLevels(t *testing.T, path string) (levels []*image.Gray) {
	t.Helper()
	const headerBytes, widthAt, levelsAt = 128, 16, 28
	file := must(os.ReadFile(path))
	size, pix := int(binary.LittleEndian.Uint32(file[widthAt:])), file[headerBytes:]
	for range binary.LittleEndian.Uint32(file[levelsAt:]) {
		levels = append(levels, &image.Gray{Pix: pix[:size*size], Stride: size, Rect: image.Rect(0, 0, size, size)})
		size, pix = size/2, pix[size*size:]
	}
	if size != 0 || len(pix) != 0 {
		t.Fatalf("the levels stop at %d texels, with %d bytes left", size, len(pix))
	}
	return levels
}

func TestMipmapsShowNoCoverageAwayFromAWound(t *testing.T) {
	s := builtin(t, "human", "assault")
	s.Preset.Character.AtlasSize = 1024
	folder := exported(t, s, export.Options{})
	levels, atlas := ddsLevels(t, filepath.Join(folder, "coverage.dds")), playTo(t, s, 0).Actor().Atlas()
	if !bytes.Equal(levels[0].Pix, picture(folder, "coverage").(*image.Gray).Pix) {
		t.Error("the first level is not coverage.png")
	}
	far := farFromCover(s.Model, levels[0], atlas.Triangle, atlas.CornerUVs())
	if len(far) < 1000 {
		t.Fatalf("only %d corners are far from a wound", len(far))
	}
	plain := levels[0]
	var plainGhost float32
	for level := 1; level <= 4; level++ {
		plain = halved(plain)
		plainGhost = max(plainGhost, mostAt(plain, far))
		ghost, kept := mostAt(levels[level], far), sumOf(levels[level])/sumOf(plain)
		t.Logf("level %d: %.2f away from wounds, %.2f in plain averages; it keeps %.2f of their sum", level, ghost, mostAt(plain, far), kept)
		if ghost > 0 || kept < 0.25 {
			t.Errorf("level %d has ghosts, or has lost the wounds", level)
		}
	}
	if plainGhost < 0.1 {
		t.Errorf("plain averages show only %g, so this scene tests nothing", plainGhost)
	}
}

// farFromCover returns the UVs of the corners that are further from any covered triangle than level 4 can blur.
func farFromCover(m *model.Model, coverage *image.Gray, triangleAt func(int) int, uvs []vec.Vec2) (far []vec.Vec2) {
	const farMetres = 0.12
	indices, rest := m.Mesh.Geometry().Indices, m.Mesh.RestPositions()
	var covered []uint32
	for at, value := range coverage.Pix {
		if triangle := triangleAt(at); value > 0 && triangle >= 0 {
			covered = append(covered, indices[3*triangle:][:3]...)
		}
	}
	slices.Sort(covered)
	covered = slices.Compact(covered)
	isFar := make([]bool, len(rest))
	for vertex, point := range rest {
		isFar[vertex] = !slices.ContainsFunc(covered, func(other uint32) bool { return rest[other].Sub(point).Len() < farMetres })
	}
	for corner, vertex := range indices {
		if isFar[vertex] {
			far = append(far, uvs[corner])
		}
	}
	return far
}

func halved(level *image.Gray) *image.Gray {
	size := level.Stride / 2
	half := image.NewGray(image.Rect(0, 0, size, size))
	for i := range half.Pix {
		top := 2 * (i/size*level.Stride + i%size)
		bottom := top + level.Stride
		half.Pix[i] = uint8((int(level.Pix[top]) + int(level.Pix[top+1]) + int(level.Pix[bottom]) + int(level.Pix[bottom+1]) + 2) / 4)
	}
	return half
}

// mostAt returns the greatest value, from 0 to 1, that bilinear filtering gives at some UVs.
func mostAt(level *image.Gray, uvs []vec.Vec2) (most float32) {
	values := make([]uint16, len(level.Pix))
	for i, value := range level.Pix {
		values[i] = uint16(value)
	}
	for _, uv := range uvs {
		quad := texel.Clamped(uv.X*float32(level.Stride), uv.Y*float32(level.Stride), level.Rect.Size())
		most = max(most, quad.Value(values)/255)
	}
	return most
}

func sumOf(level *image.Gray) (sum float32) {
	for _, value := range level.Pix {
		sum += float32(value)
	}
	return sum
}
