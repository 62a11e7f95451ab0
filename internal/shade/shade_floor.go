package shade

import (
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// floor is what anatomy shows on one pixel.
type floor struct {
	// shares holds how much of the pixel is bone, marrow and cavity, and levels
	// how far it lies within each, from −1 to 1.
	shares, levels vec.Vec3
	// edges is how far it lies from their outlines, in mm.
	edges  vec.Vec3
	shadow float32
	// clinging is how much more flesh is left on bone than a clean cut leaves.
	clinging float32
	organ    int
}

// readFloor reports whether a point is near bone or a cavity. No noise moves their edges.
func (m *Mirror) readFloor(p *Point, x *pixel, slope float32, out *floor) bool {
	var at state
	if half := int(m.data[layout.RowOrgans][3]); half == 0 || !m.findTexel(p.UV, half, &at) {
		return false
	}
	across, acrossSlopes := filter(at.within.X, 0)
	down, downSlopes := filter(at.within.Y, 0)
	var perU, perV vec.Vec3
	for y := 1; y <= 3; y++ {
		for i := 1; i <= 3; i++ {
			texel := m.pool.Pix[at.texel+(y-2)*m.pool.Stride+4*(i-2):][:4]
			levels := vec.Vec3{X: float32(texel[0]), Y: float32(texel[1]), Z: float32(texel[2])}.Scale(2.0 / 255).Sub(grey(1))
			out.levels = out.levels.Add(levels.Scale(across[i] * down[y]))
			perU, perV = perU.Add(levels.Scale(acrossSlopes[i]*down[y])), perV.Add(levels.Scale(across[i]*downSlopes[y]))
			out.shadow += float32(texel[3]) / 255 * across[i] * down[y]
		}
	}
	// A texel of a steep wall is a long way down it.
	texelMM := m.data[layout.RowAtlas][1] * sqrt(1+slope*slope)
	toEdge := func(level, perU, perV float32) float32 { return level * texelMM / (sqrt(perU*perU+perV*perV) + 0.02) }
	out.cut(vec.Vec3{
		X: toEdge(out.levels.X, perU.X, perV.X), Y: toEdge(out.levels.Y, perU.Y, perV.Y), Z: toEdge(out.levels.Z, perU.Z, perV.Z),
	}, x)
	out.organ = int(m.pool.Pix[at.texel+4*layout.Framed])
	return true
}

// cut takes how far the pixel lies within bone, marrow and cavity.
func (f *floor) cut(withinMM vec.Vec3, x *pixel) {
	share := func(mm float32) float32 { return saturate(0.5 + mm/(1.2*x.widthMM)) }
	f.shares = vec.Vec3{X: share(withinMM.X), Y: share(withinMM.Y), Z: share(withinMM.Z)}
	f.edges = vec.Vec3{X: abs(withinMM.X), Y: abs(withinMM.Y), Z: abs(withinMM.Z)}
}

// addFloor lays organs and then bone over the flesh. Facing is 1 on a level floor, and 0 on an upright wall.
func (m *Mirror) addFloor(f *flesh, at *floor, along *projection, facing float32, x *pixel) {
	// Blood runs off what is smooth.
	const boneWettable, organWettable = 0.22, 0.13
	blood := xyz(m.data[layout.RowFreshBlood])
	var grain tileSample
	// Flesh darkens where it falls away into a hollow, or beside a bone.
	f.overhang = atLeast(f.overhang, ease(1.2+1.6*atLeast(at.levels.Z, at.levels.X)))
	dark := blood.Scale(0.42)
	f.color = f.color.Lerp(dark.Scale(0.5), at.shadow)
	if share := at.shares.Z; share > 0 && at.shares.X < 1 {
		m.readTile(layout.OrganTiles+at.organ, along, x.widthMM, 1, &grain)
		color := m.grainColor(layout.OrganTiles+at.organ, xyz(m.data[layout.RowOrgans+at.organ]), &grain, x)
		light := ease(1.2-1.2*at.shadow) * ease(2*facing-0.05) * ease(0.2+1.1*at.levels.Z)
		light = mix(ease(8*light-1.5), light, x.natural)
		grain.roughness = mix(0.6, grain.roughness, light)
		f.lay(&grain, dark.Lerp(color, light), organWettable*light, share, tissue.Cavity)
	}
	if share := at.shares.X; share > 0 {
		m.readTile(int(tissue.Cortex), along, x.widthMM, 1, &grain)
		// Shreds of flesh cling at the bone's edge and in patches, and hold blood.
		stained := ease(0.5+at.clinging-1.1*at.levels.X+1.4*x.blotch+0.7*x.tatter) * x.natural
		color := m.tissueColor(tissue.Cortex, &grain, x).Lerp(xyz(m.data[layout.RowTints+tissue.Skin]), 0.55*stained)
		color = color.Lerp(dark.Scale(0.5), at.shadow*(1-at.shares.Z))
		f.lay(&grain, color, boneWettable+0.6*stained, share, tissue.Cortex)
	}
	if share := at.shares.X * at.shares.Y; share > 0 {
		m.readTile(int(tissue.Marrow), along, x.widthMM, 1, &grain)
		f.lay(&grain, m.tissueColor(tissue.Marrow, &grain, x), wettable[tissue.Marrow], share, tissue.Marrow)
	}
	// What is pale keeps more of the light that reaches into a pit.
	f.pale = atLeast(at.shares.X, at.shares.Z)
	nearest := min(at.edges.X, mix(at.edges.Z, at.edges.Y, at.shares.X))
	x.ink = atLeast(x.ink*(1-at.shares.X), x.open*band(nearest, m.data[layout.RowInk][3]/2, 1.2*x.widthMM))
}

// lay covers a share of the flesh with another tissue.
func (f *flesh) lay(grain *tileSample, color vec.Vec3, wettable, share float32, layer tissue.Layer) {
	f.color, f.lean = f.color.Lerp(color, share), f.lean.Lerp(grain.lean, share)
	f.roughness, f.crease = mix(f.roughness, grain.roughness, share), mix(f.crease, grain.crease, share)
	f.height, f.wettable = mix(f.height, grain.height, share), mix(f.wettable, wettable, share)
	f.overhang *= 1 - share
	if share >= 0.5 {
		f.layer = layer
	}
}

// Inside is a point within an actor that has anatomy.
type Inside struct {
	// At is in the rest pose, in metres, and DepthMM below the skin.
	At      vec.Vec3
	DepthMM float32
	Stack   anatomy.Stack
	// Sample is what [anatomy.Anatomy.Sample] gives there.
	Sample anatomy.Sample
}

// SectionInside returns what a clean cut through an actor's anatomy shows. The normal is in the rest pose.
func (m *Mirror) SectionInside(in *Inside, normal vec.Vec3, pixelMM float32) Surface {
	if m.tiles == nil {
		return Surface{Normal: normal}
	}
	x := m.sectionPixel(in.DepthMM, pixelMM)
	along := alongFibre(m.grainMM(in.At), normal, vec.Vec3{Y: 1})
	f := m.readFlesh(&along, &x, layout.LayerEnds(in.Stack.Layers, true), 1)

	const rangeMM = 2
	s := &in.Sample
	withinMM := vec.Vec3{X: -s.BoneMM, Y: -s.BoneMM - in.Stack.CortexMM(), Z: -s.CavityMM}
	at := floor{levels: withinMM.Scale(1.0 / rangeMM), shadow: s.Shadow * flag(s.BoneMM > 0), organ: int(s.Organ)}
	if s.CavityMM < 0 {
		at.shadow = atLeast(at.shadow*0.8, saturate(0.5+s.OrganMM/x.widthMM))
	}
	at.cut(withinMM, &x)
	m.addFloor(&f, &at, &along, 1, &x)
	return m.sectionSurface(&f, &x, normal)
}
