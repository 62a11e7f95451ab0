package draw

import (
	"cmp"

	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/viscera"
)

// guts sends all tubes as one mesh and all sheets as another, whenever they move.
type guts struct {
	drawn         gutsKey
	tubes, sheets *Textures
	bytes         int
}

// gutsKey is all that the meshes depend on. It is zero without strands.
type gutsKey struct {
	digest    uint64
	settings  viscera.Settings
	triangles int
	look      gutLook
}

// gutLook is all that the textures depend on.
type gutLook struct {
	viscera.Look
	width int
}

var (
	strandMeshes spare.Stock[viscera.Mesh]
	gutTextures  memo.Recent[gutLook, [2]*Textures]
)

func (g *guts) update(u *Update, scene *viscera.Scene, options Options, hueDegrees float32) {
	if scene.Len() == 0 {
		if g.bytes > 0 {
			u.Removed = append(u.Removed, tubesID, sheetsID)
		}
		*g = guts{}
		return
	}
	key := gutsKey{settings: scene.Settings(), triangles: cmp.Or(options.GutTriangles, 3000)}
	key.digest, _ = scene.StateDigest()
	key.look = gutLook{key.settings.Look, cmp.Or(options.GutTextureWidth, 256)}
	for _, color := range [...]*[3]float32{&key.look.Color, &key.look.VeinColor, &key.look.MesenteryColor} {
		*color = turnHue(*color, hueDegrees)
	}
	if key == g.drawn {
		return
	}
	if key.look != g.drawn.look {
		textures := gutTextures.Get(key.look, fewLooks, key.look.paint)
		g.tubes, g.sheets = textures[0], textures[1]
	}
	g.drawn = key
	g.send(u, scene)
}

func (g *guts) send(u *Update, scene *viscera.Scene) {
	const trianglesPerSide, fewestSides, mostSides = 250, 4, 20
	sides := min(max(g.drawn.triangles/(trianglesPerSide*scene.Len()), fewestSides), mostSides)
	strand := strandMeshes.Take()
	defer strandMeshes.Return(strand)
	tubes, sheets := u.addMesh(tubesID, Opaque), u.addMesh(sheetsID, Film)
	tubes.Textures, sheets.Textures = g.tubes, g.sheets
	for index := range scene.Len() {
		scene.Tube(index, sides, strand)
		tubes.join(strand)
		scene.Sheet(index, strand)
		sheets.join(strand)
	}
	g.bytes = tubes.Bytes() + sheets.Bytes()
	if len(sheets.Indices) == 0 {
		u.Meshes, u.Removed = u.Meshes[:len(u.Meshes)-1], append(u.Removed, sheetsID)
	}
}

func (m *Mesh) join(strand *viscera.Mesh) {
	for _, index := range strand.Indices {
		m.Indices = append(m.Indices, index+uint32(len(m.Positions)))
	}
	m.Positions = append(m.Positions, strand.Positions...)
	m.Normals = append(m.Normals, strand.Normals...)
	m.UVs = append(m.UVs, strand.UVs...)
}

// paint returns the textures of the tubes and, if there are any, of the sheets.
func (l gutLook) paint() (textures [2]*Textures) {
	const girthMM = 120
	wrap := func(t viscera.Texture) *Textures {
		return &Textures{Albedo: t.Albedo, Material: t.Material, Normal: t.Normal, WidthMM: girthMM}
	}
	textures[0] = wrap(l.TubeTexture(l.width))
	if l.Sheet {
		textures[1] = wrap(l.SheetTexture(l.width))
	}
	return textures
}
