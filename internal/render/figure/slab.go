package figure

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// SlabCenter is the middle of the slab's face, which looks along +Z.
var SlabCenter = vec.Vec3{Y: sim.SlabCenterY}

// SlabUV returns the UV of a point on a slab whose edge is so many metres long.
func SlabUV(point vec.Vec3, edge float32) vec.Vec2 {
	perMetre := 1 / edge
	return vec.Vec2{
		X: studio.Saturate(0.5 + (point.X-SlabCenter.X)*perMetre),
		Y: studio.Saturate(0.5 - (point.Y-SlabCenter.Y)*perMetre),
	}
}

// Slab is a square block of flesh with a flat canvas on its face.
type Slab struct {
	// Edge and Thickness are in metres.
	Edge, Thickness float32
	region          tissue.Region
	canvas          *flay.Canvas
	drawing         *Drawing
	perPixel        bool
	strip           strip
	survey          survey
	// firstTriangles holds where each of the sides begins, after the face.
	firstTriangles [len(sideNormals)]int
}

var sideNormals = [...]vec.Vec3{{Y: 1}, {Y: -1}, {X: -1}, {X: 1}, {Z: -1}}

// Update takes up a canvas as it is now, and the drawing that will follow it.
func (s *Slab) Update(canvas *flay.Canvas, region tissue.Region, drawing *Drawing) {
	s.Edge = max(canvas.Settings().MMPerUnit/1000, 1e-4)
	// The back lies just below the deepest crater, so that the two never meet.
	s.Thickness = canvas.Table(region).SpanMM()/1000 + s.Edge/500
	if fitted := canvas.Internal(bridge.Key{}).Anatomy(); fitted != nil {
		s.Thickness = fitted.Inward(0, vec.Vec3{}).MiddleMM / 1000
		region = fitted.Zones()[fitted.StackAt(0, vec.Vec3{}).Zone].Region
	}
	s.region, s.canvas, s.drawing = region, canvas, drawing
	s.perPixel = canvas.Settings().PerPixel
	if !s.perPixel {
		s.strip.update(canvas, region)
	}
}

// Shape implements [Body].
func (s *Slab) Shape(mesh *raster.Mesh, craterTriangles int) {
	s.survey.take(s.canvas.Depths(), s.canvas.Size())
	us, vs := s.survey.gridLines(craterTriangles / 2)
	for _, v := range vs {
		for _, u := range us {
			mesh.Positions = append(mesh.Positions, s.pointAt(vec.Vec2{X: u, Y: v}))
		}
	}
	columns, rows := uint32(len(us)), uint32(len(vs))
	for row := range rows - 1 {
		for corner := row * columns; corner < (row+1)*columns-1; corner++ {
			addCell(mesh, corner, corner+1, corner+columns+1, corner+columns)
		}
	}

	lastRow := (rows - 1) * columns
	top, bottom := s.addSide(mesh, 0, 0, 1, columns), s.addSide(mesh, 1, lastRow, 1, columns)
	s.addSide(mesh, 2, 0, columns, rows)
	s.addSide(mesh, 3, columns-1, columns, rows)
	s.firstTriangles[4] = len(mesh.Indices) / 3
	addCell(mesh, top, top+columns-1, bottom+columns-1, bottom)
}

// addSide hangs a wall from a run of the face's vertices, and returns the first
// of those at its foot.
func (s *Slab) addSide(mesh *raster.Mesh, side int, first, stride, count uint32) uint32 {
	s.firstTriangles[side] = len(mesh.Indices) / 3
	foot := uint32(len(mesh.Positions))
	for i := range count {
		behind := mesh.Positions[first+i*stride]
		behind.Z = -s.Thickness
		mesh.Positions = append(mesh.Positions, behind)
		if i > 0 {
			addCell(mesh, first+(i-1)*stride, first+i*stride, foot+i, foot+i-1)
		}
	}
	return foot
}

// addCell splits four corners along the more level diagonal, so that a rim
// which crosses the grid aslant isn't serrated.
func addCell(mesh *raster.Mesh, a, b, c, d uint32) {
	at := mesh.Positions
	if ac, bd := at[a].Z-at[c].Z, at[b].Z-at[d].Z; ac*ac > bd*bd {
		a, b, c, d = b, c, d, a
	}
	mesh.Indices = append(mesh.Indices, a, b, c, a, c, d)
}

// Paint implements [Body].
func (s *Slab) Paint(at *studio.Fragment, out *studio.Material) {
	if at.Triangle >= s.firstTriangles[0] {
		s.paintCut(at, s.sideNormal(at.Triangle), out)
		return
	}
	s.paintFace(at, out)
}

// FaceAt returns what the face is made of at a UV. The slab must have been shaped.
func (s *Slab) FaceAt(uv vec.Vec2, pixelMetres float32) (out studio.Material) {
	s.paintFace(&studio.Fragment{Point: s.pointAt(uv), PixelMetres: pixelMetres}, &out)
	return out
}

func (s *Slab) pointAt(uv vec.Vec2) vec.Vec3 {
	return SlabCenter.Add(vec.Vec3{X: (uv.X - 0.5) * s.Edge, Y: (0.5 - uv.Y) * s.Edge, Z: -s.survey.metresAt(uv)})
}

func (s *Slab) paintFace(at *studio.Fragment, out *studio.Material) {
	facing, right, down := vec.Vec3{Z: 1}, vec.Vec3{X: s.Edge}, vec.Vec3{Y: -s.Edge}
	point := shade.Point{
		Place: shade.Place{
			UV: SlabUV(at.Point, s.Edge), World: at.Point,
			Rest: vec.Vec3{X: at.Point.X, Y: at.Point.Y}, Sink: vec.Vec3{Z: at.Point.Z},
		},
		Steps:  [2]shade.Place{{UV: vec.Vec2{X: 1}, World: right, Rest: right}, {UV: vec.Vec2{Y: 1}, World: down, Rest: down}},
		Normal: facing, RestNormal: facing, PixelMM: 1000 * at.PixelMetres, BareSkin: true,
	}
	*out = studio.Material{Normal: facing, Scatter: 1, Label: intactLabel}
	s.drawing.shade(&point, out)
}

// Bounds implements [Body].
func (s *Slab) Bounds() studio.Box {
	half := vec.Vec3{X: s.Edge / 2, Y: s.Edge / 2}
	return studio.Box{Min: SlabCenter.Sub(half).Sub(vec.Vec3{Z: s.Thickness}), Max: SlabCenter.Add(half)}
}

// holds reports whether a point within the bounds lies below the wounds.
func (s *Slab) holds(point vec.Vec3) bool {
	return -point.Z >= s.survey.metresAt(SlabUV(point, s.Edge))
}

// paintCut shows a side, or any other cut through the slab.
func (s *Slab) paintCut(at *studio.Fragment, normal vec.Vec3, out *studio.Material) {
	depthMM := max(-1000*at.Point.Z, 0)
	if !s.perPixel {
		s.strip.paint(at, normal, out)
		layer, _ := s.canvas.Table(s.region).At(depthMM)
		out.Label = woundLabels[layer]
		return
	}
	*out = studio.Material{}
	var section shade.Surface
	if s.canvas.Internal(bridge.Key{}).Anatomy() != nil {
		inside := s.inside(at.Point)
		section = s.drawing.SectionInside(&inside, normal, 1000*at.PixelMetres)
	} else {
		section = s.drawing.Section(at.Point, normal, depthMM, 1000*at.PixelMetres)
	}
	takeSurface(out, &section)
}

// inside places a point in the anatomy of a slab that has one.
func (s *Slab) inside(point vec.Vec3) shade.Inside {
	fitted, in := s.canvas.Internal(bridge.Key{}).Anatomy(), shade.Inside{At: point.Sub(SlabCenter), DepthMM: max(-1000*point.Z, 0)}
	in.Stack = fitted.StackAt(0, in.At)
	in.Sample = fitted.Sample(in.Stack, in.At, in.DepthMM)
	return in
}

func (s *Slab) sideNormal(triangle int) vec.Vec3 {
	side := len(sideNormals) - 1
	for triangle < s.firstTriangles[side] {
		side--
	}
	return sideNormals[side]
}

// Locate implements [Body].
func (s *Slab) Locate(at *studio.Fragment) Place {
	place := Place{Point: at.Point, Normal: vec.Vec3{Z: 1}, UV: SlabUV(at.Point, s.Edge), Joint: -1}
	place.Rest = vec.Vec3{X: at.Point.X, Y: at.Point.Y}.Sub(SlabCenter)
	if at.Triangle >= s.firstTriangles[0] {
		place.Side, place.Normal = true, s.sideNormal(at.Triangle)
	}
	return place
}

// TissueAt implements [Body]. On a side the depth is that below the skin.
func (s *Slab) TissueAt(place Place) Tissue {
	found := TissueOn(s.canvas, place.UV)
	if place.Side {
		found.DepthMM = max(-1000*place.Point.Z, 0)
		found.Layer, _ = s.canvas.Table(s.region).At(found.DepthMM)
	}
	if place.Side && s.canvas.Internal(bridge.Key{}).Anatomy() != nil {
		in := s.inside(place.Point)
		found.Layer = in.Stack.Layer(in.Sample, in.DepthMM)
	}
	found.Region = s.region
	return found
}
