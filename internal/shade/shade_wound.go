package shade

import (
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// flesh is the tissues that one pixel shows, blended.
type flesh struct {
	// color is sRGB.
	color, lean                         vec.Vec3
	roughness, crease, height, wettable float32
	// overhang is the shadow of the layer above.
	overhang float32
	// pale is the share that is a fitted bone or organ.
	pale  float32
	layer tissue.Layer
}

// wettable is the share of a film of blood that clings to each layer.
var wettable = [tissue.LayerCount]float32{1.15, 0.8, 0.8, 0.5, 0.8}

func (m *Mirror) shadeWound(p *Point, x *pixel, s *Surface) {
	const collarMM = 3
	if x.texel < 0 || x.rimMM <= -collarMM {
		return
	}
	zone := m.zoneNear(&x.state, vec.Vec2{X: 1.6 * x.tatter, Y: 1.6 * x.blotch})
	// Far off, an edge that faded over a whole pixel would lie outside the rim's range.
	edgeMM := min(1.2*x.widthMM, 2*collarMM)
	x.open = saturate(0.5 + x.rimMM/edgeMM)
	x.ink = band(abs(x.rimMM), m.data[layout.RowInk][3], edgeMM)
	if zone == layout.HoleZone {
		s.Hole, x.open = x.open, 0
		return
	}
	// Skin is grazed and swollen round a wound, and curls over at its edge.
	collar := saturate(1+x.rimMM/collarMM) * x.natural
	collar *= collar
	graze := linear(xyz(m.data[layout.RowTints+tissue.Skin]).Lerp(xyz(m.data[layout.RowTints+tissue.Muscle]), 0.5))
	s.Color = s.Color.Lerp(graze, collar*saturate(0.4+x.blotch+0.5*x.crease))
	x.lean = x.lean.Sub(x.rimSlope.Scale(0.22 * collar * x.detail))
	if x.open == 0 {
		return
	}

	slope := x.depthSlope.Len()
	down := unit(p.Sink.Sub(p.RestNormal.Scale(1e-3)))
	wall := unit(p.RestNormal.Scale(1 + down.Dot(x.depthSlope)).Sub(x.depthSlope.Scale(down.Dot(p.RestNormal))))
	atMM := m.grainMM(p.Rest.Add(p.Sink))
	if m.data[layout.RowFrame][2] == 0 {
		atMM = atMM.Sub(p.RestNormal.Scale(x.depthMM))
	}
	along := alongFibre(atMM, wall, xyz(m.data[layout.RowZones+2*zone+1]))
	f := m.readFlesh(&along, x, m.data[layout.RowZones+2*zone], slope)
	var bottom floor
	if m.readFloor(p, x, slope, &bottom) {
		facing := -wall.Dot(down)
		bottom.clinging = 0.6 + 1.2*(1-facing)
		m.addFloor(&f, &bottom, &along, facing, x)
	}
	cut := ease(1-x.rimMM/(0.7+x.widthMM)) * x.natural * x.detail
	lean := f.lean.Scale(m.data[layout.RowDials][2] * x.natural).Add(x.rimSlope.Scale(cut))

	// Light that finds its way out of a hollow has bounced off flesh, and is redder.
	pit := x.depthMM / (x.depthMM + 12)
	reached := (1 - 0.36*pit*(1-f.pale)) * (1 - 0.45*f.crease) * (1 - 0.5*f.overhang) * (1 - 0.35*cut)
	lost := m.data[layout.RowDials][1] * x.natural * (1 - reached)
	color := times(f.color, vec.Vec3{X: 1 - 0.6*lost, Y: 1 - lost, Z: saturate(1 - 1.1*lost)})
	// Relief too small to see scatters a highlight.
	roughness := mix(1, mix(0.45, f.roughness, x.detail), x.natural)
	s.cover(linear(color), roughness, x.open)

	x.wall = x.wall.Lerp(wall, x.open*mix(0.4, 1, x.detail))
	x.lean = x.lean.Lerp(lean, x.open)
	x.crease, x.height, x.wettable = mix(x.crease, f.crease, x.open), f.height, f.wettable
	s.Sunk = saturate(x.depthMM/4) * x.open
	s.Wounded, s.Layer = x.open >= 0.5, f.layer
}

// Section returns what a clean cut through a slab shows, some way below its skin.
func (m *Mirror) Section(at, normal vec.Vec3, depthMM, pixelMM float32) Surface {
	if m.tiles == nil {
		return Surface{Normal: normal}
	}
	const row = layout.RowZones + 2*(layout.HoleZone+1)
	x, along := m.sectionPixel(depthMM, pixelMM), alongFibre(m.grainMM(at), normal, xyz(m.data[row+1]))
	f := m.readFlesh(&along, &x, m.data[row], 1)
	return m.sectionSurface(&f, &x, normal)
}

func (m *Mirror) sectionPixel(depthMM, pixelMM float32) pixel {
	x := pixel{widthMM: atLeast(pixelMM, 0.02), detail: 1 / (1 + pixelMM*pixelMM/9), natural: 1 - m.data[layout.RowDials][3], open: 1}
	x.depthMM = depthMM
	return x
}

func (m *Mirror) sectionSurface(f *flesh, x *pixel, normal vec.Vec3) Surface {
	color := linear(f.color.Scale(1-0.3*f.crease*x.natural)).Lerp(linear(xyz(m.data[layout.RowInk])), x.ink)
	return Surface{
		Color: color, Roughness: mix(1, f.roughness+0.1, x.natural), Normal: unit(normal.Add(f.lean.Scale(0.5 * x.natural))),
		Flesh: 1, Wounded: true, Layer: f.layer,
	}
}

// alongFibre lays tiles on a wall so that their grain follows a fibre.
func alongFibre(atMM, wall, fibre vec.Vec3) (along projection) {
	side := unit(vec.Vec3{X: fibre.Y + 0.001, Y: -fibre.X})
	along.set(atMM, wall, side, fibre, side.Cross(fibre))
	return along
}

// readFlesh goes down through the layers. Each ends where its own grain breaks
// off, so that lobules and fibres stand out over the next.
func (m *Mirror) readFlesh(along *projection, x *pixel, ends [4]float32, slope float32) (f flesh) {
	// steepness is how fast depth changes for a step along the wall.
	steepness := slope / sqrt(1+slope*slope)
	blurMM := x.widthMM*(0.7*slope+0.5*steepness) + 0.02
	left, most := float32(1), float32(0)
	for layer := range tissue.Layer(tissue.LayerCount) {
		share, pastMM, reachMM := left, float32(0), float32(0)
		if layer < tissue.Marrow {
			// Bone begins and ends where the reports say that it does.
			pastMM, reachMM = x.depthMM-ends[layer], flag(layer < tissue.Muscle)*x.natural*min(0.15+1.5*steepness, 0.45*ends[layer])
			x.ink = atLeast(x.ink, x.open*band(abs(pastMM)/(steepness+0.01), m.data[layout.RowInk][3]/2, 1.2*x.widthMM))
		}
		if pastMM > reachMM+blurMM/2 {
			f.overhang = atLeast(f.overhang, overhang(pastMM, steepness, x))
			continue
		}
		var grain tileSample
		m.readTile(int(layer), along, x.widthMM, 1, &grain)
		if layer < tissue.Marrow {
			pastMM -= reachMM*saturate(grain.height+x.tatter)*2 - reachMM
			share *= saturate(0.5 - pastMM/blurMM)
			f.overhang = atLeast(f.overhang, (left-share)*overhang(pastMM, steepness, x))
		}
		f.add(&grain, m.tissueColor(layer, &grain, x), share)
		f.wettable += share * wettable[layer]
		if share > most {
			f.layer, most = layer, share
		}
		if left -= share; left <= 0 {
			break
		}
	}
	return f
}

// overhang returns the shadow that a layer's broken edge casts some way below it.
func overhang(belowMM, steepness float32, x *pixel) float32 {
	return ease(1-belowMM/(0.15+2.2*steepness)) * x.detail
}

func (f *flesh) add(grain *tileSample, color vec.Vec3, share float32) {
	f.color, f.lean = f.color.Add(color.Scale(share)), f.lean.Add(grain.lean.Scale(share))
	f.roughness, f.crease, f.height = f.roughness+share*grain.roughness, f.crease+share*grain.crease, f.height+share*grain.height
}

// tissueColor mixes a layer's colour from the preset's tints, unless its tile holds an artist's.
func (m *Mirror) tissueColor(layer tissue.Layer, grain *tileSample, x *pixel) vec.Vec3 {
	return m.grainColor(int(layer), xyz(m.data[layout.RowTints+int(layer)]), grain, x)
}

func (m *Mirror) grainColor(tile int, tint vec.Vec3, grain *tileSample, x *pixel) vec.Vec3 {
	if m.data[layout.RowTiles+tile][2] > 0 {
		return grain.color
	}
	pale, red := xyz(m.data[layout.RowTints+tissue.Cortex]), xyz(m.data[layout.RowTints+tissue.Muscle])
	// Blotches are larger than a tile, and hide its repeats.
	color := tint.Scale(2*grain.color.X*(1+0.2*x.blotch)).Lerp(pale.Lerp(tint, 0.12), grain.color.Y).Lerp(red, grain.color.Z)
	return tint.Lerp(color, x.natural)
}
