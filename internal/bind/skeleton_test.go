package bind_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// importer makes bones of a model's joints, as an engine would.
type importer struct {
	rename func(joint int, name string) string
	// turn, if set, gives every bone other axes, and a rest pose to tell of it.
	turn *vec.Affine
}

var importers = map[string]importer{
	"three.js": {rename: func(_ int, name string) string {
		return strings.NewReplacer(" ", "_", ".", "", ":", "", "/", "").Replace(name)
	}},
	"Godot":    {rename: func(_ int, name string) string { return strings.NewReplacer(":", "_", "/", "_").Replace(name) }},
	"prefixed": {rename: func(_ int, name string) string { return "rig:" + name }},
	"retargeted": {
		rename: func(joint int, _ string) string { return "b" + strconv.Itoa(joint) },
		turn:   new(vec.Compose(vec.Vec3{}, vec.Quat{X: 0.6, W: 0.8}, vec.Vec3{X: 1, Y: 1, Z: 1})),
	},
}

// bones lists, children first, only the joints that a skin has.
func (im importer) bones(m *model.Model) (bones []bind.Bone, joints []int) {
	geometry := m.Mesh.Geometry()
	for _, part := range m.Parts {
		for i := 0; part.Skin != nil && i < part.Skin.Binds; i++ {
			joints = append(joints, geometry.Binds[part.Skin.FirstBind+i].Joint)
		}
	}
	slices.Sort(joints)
	joints = slices.Compact(joints)
	slices.Reverse(joints)
	for _, joint := range joints {
		bone := bind.Bone{Name: im.rename(joint, geometry.Joints[joint].Name), Parent: slices.Index(joints, geometry.Joints[joint].Parent)}
		if im.turn != nil {
			bone.Rest = m.Mesh.RestPose().Joints[joint].Mul(*im.turn)
		}
		bones = append(bones, bone)
	}
	return bones, joints
}

func TestAnEnginesBonesGiveTheRuntimesPose(t *testing.T) {
	paths := []string{"mannequin", "guard"}
	if folder := os.Getenv("FLAYBENCH_MODELS"); folder != "" {
		for _, name := range []string{"Knight", "CesiumMan", "Fox", "lumberjack"} {
			paths = append(paths, filepath.Join(folder, name+".glb"))
		}
	}
	noAtlas := presets.Default()
	noAtlas.Character.AtlasSize = 0
	root := vec.Compose(vec.Vec3{X: 3, Z: -1}, vec.Quat{Y: 0.6, W: 0.8}, vec.Vec3{X: 1, Y: 1, Z: 1})
	for _, path := range paths {
		m := loadModel(t, path)
		var want mesh.Pose
		m.Mesh.Animate(&m.Clips[len(m.Clips)/2], 0.4, root, &want)
		for name, im := range importers {
			bones, joints := im.bones(m)
			var transforms []vec.Affine
			for _, joint := range joints {
				transforms = append(transforms, want.Joints[joint])
				if im.turn != nil {
					transforms[len(transforms)-1] = want.Joints[joint].Mul(*im.turn)
				}
			}
			s := subjectOf(bind.NewCharacter(noAtlas, m, nil))
			s.PoseBones(bind.NewSkeleton(m, bones, 1), root, transforms, want.MorphWeights)
			if off := farthestApart(m.Mesh, s.Pose(), want); off > 0.0005 {
				t.Errorf("%s in %s is off by %g m", path, name, off)
			}
		}
	}
}

func farthestApart(body *mesh.Mesh, a, b mesh.Pose) (metres float32) {
	for triangle := 0; triangle < body.TriangleCount(); triangle += 7 {
		corner := [3]float32{1}
		metres = max(metres, body.HitAt(triangle, corner, a).Point.Sub(body.HitAt(triangle, corner, b).Point).Len())
	}
	return metres
}

func modelOfJoints(joints ...mesh.Joint) *model.Model {
	for i := range joints {
		joints[i].Rotation, joints[i].Scale = vec.Quat{W: 1}, vec.Vec3{X: 1, Y: 1, Z: 1}
	}
	return &model.Model{Mesh: must(mesh.New(mesh.Geometry{
		Positions: []vec.Vec3{{}, {X: 1}, {Y: 1}}, Indices: []uint32{0, 1, 2}, Joints: joints,
		Influences: slices.Repeat([]mesh.Influence{{Weights: [4]float32{1}}}, 3), Binds: []mesh.Bind{{InverseBind: vec.Identity()}},
	}))}
}

func TestNamesakesAreToldApartByTheirParents(t *testing.T) {
	m := modelOfJoints(
		mesh.Joint{Name: "Armature", Parent: -1}, mesh.Joint{Name: "Head"}, mesh.Joint{Name: "Neck"},
		mesh.Joint{Name: "Head", Parent: 2}, mesh.Joint{Name: "Spine.1"}, mesh.Joint{Name: "Spine.2", Parent: 4},
	)
	bones := []bind.Bone{{Name: "Neck", Parent: -1}, {Name: "Head_1"}, {Name: "Spine2", Parent: -1}}
	if got := bind.NewSkeleton(m, bones, 1).BoneOf; !slices.Equal(got, []int32{-1, -1, 0, 1, -1, 2}) {
		t.Errorf("the joints have the bones %v", got)
	}
	wantStatus(t, bind.BadArgument, `such as "tail"`, func() { bind.NewSkeleton(m, []bind.Bone{{Name: "tail", Parent: -1}}, 1) })
	wantStatus(t, bind.BadArgument, "parent of Neck", func() { bind.NewSkeleton(m, []bind.Bone{{Name: "Neck", Parent: 1}}, 1) })
	wantStatus(t, bind.BadArgument, "another model", func() {
		newCharacter(t, "human", "mannequin").PoseBones(bind.NewSkeleton(m, nil, 1), vec.Identity(), nil, nil)
	})
}

func TestAnEngineMayScaleTheFileAsTheRuntimeDid(t *testing.T) {
	const scale = 0.5
	file, scaled := loadModel(t, "mannequin"), must(model.Load(t.Context(), "mannequin", model.Options{Scale: scale}))
	root := vec.Compose(vec.Vec3{}, vec.Quat{W: 1}, vec.Vec3{X: scale, Y: scale, Z: scale})
	var engines, want mesh.Pose
	file.Mesh.Animate(must(file.Clip("walk")), 0.4, root, &engines)
	scaled.Mesh.Animate(must(scaled.Clip("walk")), 0.4, vec.Identity(), &want)
	bones, joints := importers["Godot"].bones(file)
	var transforms []vec.Affine
	for i, joint := range joints {
		transforms = append(transforms, engines.Joints[joint])
		if i%2 == 0 {
			bones[i].Rest = file.Mesh.RestPose().Joints[joint]
		}
	}
	s := subjectOf(bind.NewCharacter(presets.Default(), scaled, nil))
	s.PoseBones(bind.NewSkeleton(scaled, bones, scale), root, transforms, nil)
	if off := farthestApart(scaled.Mesh, s.Pose(), want); off > 0.0005 {
		t.Errorf("the pose is off by %g m", off)
	}
}
