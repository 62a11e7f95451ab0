package scene

import (
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// addGuts adds the strands as they lie, each as a node, which the draw list's joined meshes
// would not allow. Given a spill, it skins them to bones, and returns the channels that move those.
func addGuts(file *glb.File, guts *viscera.Scene, mirror *shade.Mirror, spill *Spill) (moves []mesh.Channel) {
	const allSides, fewestSides, mostSides = 400, 5, 16
	if guts.Len() == 0 {
		return nil
	}
	sides := min(max(allSides/guts.Len(), fewestSides), mostSides)
	var bowel, mesentery *model.Material
	for _, m := range mirror.Meshes {
		switch {
		case !m.Internal(bridge.Key{}).IsGuts():
		case m.Kind == draw.Opaque:
			bowel = materialOf("gut", m)
			bowel.DoubleSided = !guts.Settings().Look.Smooth // plain tubes are open where they have torn
		default:
			mesentery = materialOf("mesentery", m)
		}
	}

	for i := range guts.Len() {
		var tube, sheet viscera.Mesh
		guts.Tube(i, sides, &tube)
		guts.Sheet(i, &sheet)
		name := fmt.Sprint("strand ", i)
		drawn := glb.Mesh{Primitives: []*glb.Primitive{gutPrimitive(&tube, bowel), gutPrimitive(&sheet, mesentery)}}
		if spill != nil && len(tube.Indices) > 0 {
			track := &spill.strands[i]
			binds, channels := track.addBones(file, name, spill.seconds)
			drawn.Primitives[0].Influences, drawn.Primitives[1].Influences = tubeInfluences(&tube), track.sheetInfluences(&sheet)
			drawn.Skin, moves = new(file.AddSkin(name, binds)), slices.Concat(moves, channels)
		}
		file.SetMesh(file.AddNode(glb.Group(name, glb.NoParent)), drawn)
	}
	return moves
}

func gutPrimitive(m *viscera.Mesh, material *model.Material) *glb.Primitive {
	return &glb.Primitive{
		Material: material, Indices: m.Indices, Positions: m.Positions, Normals: m.Normals, UVSets: [][]vec.Vec2{m.UVs}, Tangents: true,
	}
}
