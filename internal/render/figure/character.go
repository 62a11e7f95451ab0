package figure

import (
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// Character is a posed model with its masks and wounds.
type Character struct {
	Model *model.Model
	// SampledOnce is the view of a picture that takes one sample a pixel, or nil.
	SampledOnce *studio.View

	base baseColors
	maps maps
	// styles has an entry for each of the model's triangles, or is nil if all are plain.
	styles []raster.Style

	actor   *sim.Actor
	drawing *Drawing
	flay    *flay.Settings
	skin    studio.RGB

	// meshes and facets are those of the drawing at some revision.
	revision uint64
	meshes   []posedMesh
	facets   []facet
	indices  []uint32
	// positions and normals are those of the intact model in the pose.
	positions, normals []vec.Vec3
	pieces             []*Character
	// toRest takes each joint's skin from the pose to the rest pose.
	toRest []vec.Affine
}

type posedMesh struct {
	*draw.Mesh
	world, faceNormals []vec.Vec3
}

// NewCharacter prepares a model for drawing.
func NewCharacter(m *model.Model) *Character {
	vertices := len(m.Mesh.RestPositions())
	return &Character{
		Model: m, base: newBaseColors(m), maps: newMaps(m), styles: stylesOf(m),
		positions: make([]vec.Vec3, vertices), normals: make([]vec.Vec3, vertices),
	}
}

// Update takes up an actor of the character's model, and the drawing that will follow it.
func (c *Character) Update(actor *sim.Actor, drawing *Drawing) {
	c.actor, c.drawing, c.flay = actor, drawing, &actor.Preset().Flay
	c.skin = studio.FromSRGB(c.flay.SkinColor)
}

// Shape implements [Body].
func (c *Character) Shape(out *raster.Mesh, _ int) {
	// Pieces copy the whole character, and so wait for both.
	parallel.Together(func() { c.shapeFacets(out) }, c.poseModel)
	c.posePieces()
}

// shapeFacets poses what the draw list has.
func (c *Character) shapeFacets(out *raster.Mesh) {
	if c.revision != c.drawing.Revision {
		c.revision = c.drawing.Revision
		c.listFacets()
	}
	pose := c.actor.Pose()
	for i := range c.meshes {
		m := &c.meshes[i]
		first := len(out.Positions)
		out.Positions = c.drawing.Skin(out.Positions, m.Mesh, c.actor.Mesh(), pose)
		m.world = out.Positions[first:]
		m.faceNormals = c.faceNormals(m)
	}
	out.Indices = append(out.Indices, c.indices...)
	if torn := c.findTears(); torn || c.styles != nil {
		out.Style, out.Alpha = c.style, c.alpha
	}
}

// poseModel poses the model's own vertices, by which its materials are lit.
func (c *Character) poseModel() {
	pose := c.actor.Pose()
	c.Model.Mesh.Deform(pose, c.positions, c.normals)
	c.maps.pose(c.positions, c.normals)
	c.toRest = c.actor.Mesh().RestPose().Joints
	for joint, posed := range pose.Joints {
		fromPose, _ := posed.Inverse()
		c.toRest[joint] = c.toRest[joint].Mul(fromPose)
	}
}

// listFacets joins the body's meshes, without the triangles that are hidden.
func (c *Character) listFacets() {
	c.meshes, c.facets, c.indices = c.meshes[:0], c.facets[:0], c.indices[:0]
	hidden := make([]bool, c.Model.Mesh.TriangleCount())
	for _, span := range c.drawing.Hidden {
		for i := range span.Count {
			hidden[span.First+i] = true
		}
	}
	var vertices uint32
	for _, m := range c.drawing.Meshes {
		if m.Kind != draw.Body && m.Kind != draw.Crater {
			continue
		}
		before := len(c.facets)
		for triangle, source := range m.Triangles {
			if m.Kind == draw.Body && hidden[source] {
				continue
			}
			corners := m.Indices[3*triangle:][:3]
			c.facets = append(c.facets, newFacet(m, len(c.meshes), triangle, c.base.indices))
			c.indices = append(c.indices, vertices+corners[0], vertices+corners[1], vertices+corners[2])
		}
		if len(c.facets) > before {
			c.meshes, vertices = append(c.meshes, posedMesh{Mesh: m}), vertices+uint32(len(m.Positions))
		}
	}
}

// Paint implements [Body].
func (c *Character) Paint(at *studio.Fragment, out *studio.Material) {
	f := &c.facets[at.Triangle]
	m := &c.meshes[f.mesh]
	if m.Face {
		c.paintFace(f, at, out)
		return
	}
	point := shade.Point{PixelMM: 1000 * at.PixelMetres, BareSkin: c.base.facets[f.source].finish.BareSkin}
	point.Normal = c.posedFor(m.Mesh).ownMaterial(int(f.source), f.onSource(at.Weights), at, out)
	point.Locate(m.Mesh, int(f.triangle), [3]float32{at.A, at.B, at.C}, m.world)
	out.Label = intactLabel
	on := f.onSource(at.Weights)
	isFlesh := c.actor.KindAt(int(f.source), [3]float32{on.A, on.B, on.C}) == mesh.Flesh
	if bared := c.drawing.shade(&point, out); !bared && !isFlesh {
		out.Label = otherPartLabel
	}
}

// Locate implements [Body].
func (c *Character) Locate(at *studio.Fragment) Place {
	f := &c.facets[at.Triangle]
	place := Place{Point: at.Point, Triangle: int(f.source), On: f.onSource(at.Weights)}
	m := c.meshes[f.mesh].Mesh
	place.Face = m.Face
	if m.OnPiece {
		place.Piece = m.Piece + 1
	}
	place.Normal = studio.Unit(blend3(c.posedFor(m).normals, c.base.indices[3*place.Triangle:], place.On))
	place.Rest = blend3(c.actor.Mesh().RestPositions(), c.base.indices[3*place.Triangle:], place.On)
	place.Joint = c.Model.Mesh.TriangleJoint(place.Triangle)
	if c.actor.Atlas() != nil {
		place.UV = c.atlasUV(place)
	}
	return place
}

// Bounds implements [Body].
func (c *Character) Bounds() studio.Box { return studio.BoxOf(c.positions) }

// Woundable takes one of the triangles that the character has shaped.
func (c *Character) Woundable(triangle int) bool {
	return c.actor.PartKind(c.meshes[c.facets[triangle].mesh].Part).Woundable()
}

func (c *Character) atlasUV(place Place) vec.Vec2 {
	uvs := c.actor.Atlas().CornerUVs()[3*place.Triangle:][:3]
	return blend2(uvs[0], uvs[1], uvs[2], place.On)
}

// TissueAt implements [Body].
func (c *Character) TissueAt(place Place) Tissue {
	var found Tissue
	if c.actor.Atlas() != nil {
		found = TissueOn(c.actor.Canvas(), c.atlasUV(place))
	}
	found.Region = c.actor.JointRegions()[place.Joint]
	return found
}
