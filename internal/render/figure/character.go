package figure

import (
	"github.com/flaybench/flaybench/internal/render/carve"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Character is a posed model with its masks and wounds.
type Character struct {
	Model *model.Model
	// HiddenParts has a byte for each part, which is 0 if it is drawn.
	HiddenParts string

	coat coat
	maps maps
	// styles has an entry for each of the mesh's triangles, or is nil if all are plain.
	styles []raster.Style
	body   *carve.Body

	pose    mesh.Pose
	regions []tissue.Region
	masks   *masks.Target
	flay    flay.Settings
	skin    studio.RGB
	// atlas is nil, and wounds is empty, for an actor that has only masks.
	atlas  *mesh.Atlas
	wounds wounds

	survey carve.Survey
	cut    cutKey
	// positions and normals are those of the intact mesh in the pose.
	positions, normals []vec.Vec3
}

// cutKey is all that the cutting of the mesh depends on.
type cutKey struct {
	atlas     *mesh.Atlas
	digest    uint64
	triangles int
}

// NewCharacter prepares a model for drawing.
func NewCharacter(m *model.Model) *Character {
	vertices := len(m.Mesh.RestPositions())
	return &Character{
		Model: m, coat: newCoat(m), maps: newMaps(m), body: carve.NewBody(m.Mesh),
		positions: make([]vec.Vec3, vertices), normals: make([]vec.Vec3, vertices),
	}
}

// Update takes up an actor of the character's model as it is now.
func (c *Character) Update(actor *sim.Actor) {
	c.pose, c.regions, c.masks = actor.Pose(), actor.JointRegions(), actor.Masks()
	c.restyle(actor)
	c.flay = actor.Preset().Flay
	c.skin = studio.FromSRGB(c.flay.SkinColor)
	c.atlas, c.wounds = actor.Atlas(), wounds{}
	if c.atlas != nil {
		c.wounds = newWounds(actor.Canvas())
	}
}

// Shape implements [Body].
func (c *Character) Shape(out *raster.Mesh, craterTriangles int) {
	key := cutKey{atlas: c.atlas, triangles: craterTriangles}
	if c.atlas != nil {
		key.digest, _ = c.wounds.canvas.StateDigest()
	}
	if key != c.cut {
		c.cut = key
		c.survey.Take(c.wounds.depths)
		c.body.Cut(c.atlas, &c.survey, craterTriangles)
	}
	c.Model.Mesh.Deform(c.pose, c.positions, c.normals)
	out.Positions = c.body.Pose(out.Positions, c.positions, c.normals)
	out.Indices = append(out.Indices, c.body.Indices...)
	c.maps.pose(c.positions, c.normals)
	if c.styles != nil {
		out.Style, out.Alpha = c.style, c.alpha
	}
}

// Paint implements [Body]. It lays the masks over the model's own look, and the
// wound textures over both.
func (c *Character) Paint(at *studio.Fragment, out *studio.Material) {
	facet := &c.body.Facets[at.Triangle]
	triangle, on := int(facet.Source), facet.OnSource(at.Weights)
	corners := c.coat.indices[3*triangle:][:3]
	unmapped := c.ownMaterial(triangle, on, at, out)
	if len(c.masks.Masks()) > 0 {
		c.paintMasks(corners, on, unmapped, out)
	}
	if c.atlas != nil {
		c.paintWounds(triangle, corners, on, unmapped, out)
	}
}

func (c *Character) paintMasks(corners []uint32, on raster.Weights, unmapped vec.Vec3, out *studio.Material) {
	rest := blend3(c.Model.Mesh.RestPositions(), corners, on)
	gore, bruise := c.masks.Sample(blend3(c.positions, corners, on), rest)
	if gore > 0 || bruise > 0 {
		color, roughness, opacity := c.flay.MaskLook(rest.Scale(1000), gore, bruise)
		cover(out, unmapped, studio.FromTexel(toTexel(color)), roughness, opacity)
	}
}

func (c *Character) paintWounds(triangle int, corners []uint32, on raster.Weights, unmapped vec.Vec3, out *studio.Material) {
	uvs := c.atlas.CornerUVs()[3*triangle:][:3]
	uv := blend2(uvs[0], uvs[1], uvs[2], on)
	quad := c.wounds.quad(uv)
	material := quad.Color(c.wounds.material)
	if material.A() == 0 {
		return
	}
	cover(out, unmapped, studio.FromTexel(quad.Color(c.wounds.albedo)), share(material.G()), share(material.A()))
	frame := TangentsOf(c.positions, corners, uvs[0], uvs[1], uvs[2])
	out.Sunk = sunk(material)
	out.Normal = frame.bump(out.Normal, c.wounds.tilt(uv, &quad))
}

// cover lays flesh over a material, and over its normal map.
func cover(m *studio.Material, unmapped vec.Vec3, albedo studio.RGB, roughness, opacity float32) {
	m.Albedo = m.Albedo.Mix(albedo, opacity)
	m.Roughness += (roughness - m.Roughness) * opacity
	m.Scatter += (1 - m.Scatter) * opacity
	left := 1 - opacity
	m.Metal, m.Glow, m.Occluded = m.Metal*left, m.Glow.Scale(left), m.Occluded*left
	if m.Normal != unmapped {
		m.Normal = studio.Unit(m.Normal.Lerp(unmapped, opacity))
	}
}

// Locate implements [Body].
func (c *Character) Locate(at *studio.Fragment) Place {
	facet := &c.body.Facets[at.Triangle]
	place := Place{Point: at.Point, Triangle: int(facet.Source), On: facet.OnSource(at.Weights)}
	place.Normal = studio.Unit(blend3(c.normals, c.coat.indices[3*place.Triangle:], place.On))
	place.Joint = c.Model.Mesh.TriangleJoint(place.Triangle)
	if c.atlas != nil {
		place.UV = c.atlasUV(place)
	}
	return place
}

func (c *Character) atlasUV(place Place) vec.Vec2 {
	uvs := c.atlas.CornerUVs()[3*place.Triangle:][:3]
	return blend2(uvs[0], uvs[1], uvs[2], place.On)
}

// TissueAt implements [Body].
func (c *Character) TissueAt(place Place) Tissue {
	var found Tissue
	if c.atlas != nil {
		found = TissueOn(c.wounds.canvas, c.atlasUV(place))
	}
	found.Region = c.regions[place.Joint]
	return found
}
