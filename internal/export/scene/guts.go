package scene

import (
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

const gutTextureWidth = 256

// addGuts adds the strands as they lie. Given a spill, it skins them to bones,
// and returns the channels that move those.
func addGuts(file *glb.File, guts *viscera.Scene, spill *Spill) (moves []mesh.Channel) {
	const allSides, fewestSides, mostSides, sheetOpacity = 400, 5, 16, 0.85
	if guts.Len() == 0 {
		return nil
	}
	look, sides := guts.Settings().Look, min(max(allSides/guts.Len(), fewestSides), mostSides)
	bowel, mesentery := gutMaterial("gut", look.TubeTexture(gutTextureWidth)), gutMaterial("mesentery", look.SheetTexture(gutTextureWidth))
	bowel.DoubleSided = !look.Smooth // plain tubes are open where they have torn
	mesentery.DoubleSided, mesentery.Alpha, mesentery.BaseColor[3] = true, model.AlphaBlend, sheetOpacity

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

func gutMaterial(name string, t viscera.Texture) *model.Material {
	return textured(name, model.WrapRepeat, model.WrapRepeat, t.Albedo, t.Material, t.Normal)
}

func gutPrimitive(m *viscera.Mesh, material *model.Material) *glb.Primitive {
	return &glb.Primitive{
		Material: material, Indices: m.Indices, Positions: m.Positions, Normals: m.Normals, UVSets: [][]vec.Vec2{m.UVs}, Tangents: true,
	}
}
