package sim

import (
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// character is what an actor has and a slab lacks.
type character struct {
	mesh    *mesh.Mesh
	atlas   *mesh.Atlas     // nil if weapons leave only masks
	regions []tissue.Region // by joint
	rest    mesh.Pose
	pose    mesh.Pose
	masks   *masks.Target
	parts   *partKinds // nil under atlas version 1
	// outfit is nil unless garments are layered. With it comes stops, bound once and for all.
	outfit     *garment.Outfit
	stopsBlows mesh.Filter

	picker      *mesh.Picker // nil until the first ray
	pickerPosed bool

	severing *severing // nil unless the preset allows cuts
	// owner is 0, or the number of the piece that a blow is striking.
	owner int
}

// NewCharacter returns an actor that takes true-size wounds on a mesh, which
// stands in its rest pose. Regions overrides the guessed region of the named
// joints and their children, and may be nil.
//
// The first actor of a mesh makes the wound atlas, and later ones share it.
func NewCharacter(preset *presets.Preset, body *mesh.Mesh, regions map[string]tissue.Region) (*Actor, error) {
	a, err := newActor(preset)
	if err != nil {
		return nil, err
	}
	c := &character{masks: masks.NewTarget(preset.Masks)}
	a.character = c
	body.Animate(nil, 0, vec.Identity(), &c.pose)
	if preset.Character.AtlasVersion >= mesh.PartsAtlasVersion {
		body = body.Internal(bridge.Key{}).AtFullSize()
		c.parts = &partKinds{mesh: body, hasAtlas: preset.Character.AtlasSize > 0}
	}
	c.mesh, c.rest = body, body.RestPose()
	c.regions, err = body.Internal(bridge.Key{}).RegionsUnder(preset.Character.AtlasVersion, regions)
	if err != nil {
		return nil, err
	}
	if preset.Character.AtlasSize > 0 && (c.parts == nil || c.parts.anyWoundable()) {
		c.atlas, err = body.Atlas(preset.Character.AtlasSizeFor(body), preset.Character.AtlasVersion)
		if err != nil {
			return nil, err
		}
		a.canvas = flay.NewAtlasCanvas(preset.Flay, layerTables(preset), c.atlas, c.regions)
		a.fitAnatomy()
		a.dress()
	}
	a.listComponents()
	return a, nil
}

func layerTables(preset *presets.Preset) (tables [tissue.RegionCount]tissue.Table) {
	for region, thickness := range preset.Layers {
		tables[region] = tissue.NewTable(thickness)
	}
	return tables
}

// SetPose moves a character. Shots meet this pose from now on, and guts are
// drawn to it over the next step. The pose is copied. One that doesn't fit the
// mesh, or holds a number that is not finite, changes nothing.
func (a *Actor) SetPose(pose mesh.Pose) error {
	c := a.character
	if c == nil {
		return errors.New("a slab has no pose")
	}
	if err := c.checkPose(pose); err != nil {
		return err
	}
	copy(c.pose.Joints, pose.Joints)
	copy(c.pose.MorphWeights, pose.MorphWeights)
	c.masks.Follow(c.pose)
	c.pickerPosed = false
	return nil
}

func (c *character) checkPose(pose mesh.Pose) error {
	if len(pose.Joints) != len(c.pose.Joints) || len(pose.MorphWeights) != len(c.pose.MorphWeights) {
		return fmt.Errorf("the pose has %d joints and %d morph weights, but the mesh has %d and %d",
			len(pose.Joints), len(pose.MorphWeights), len(c.pose.Joints), len(c.pose.MorphWeights))
	}
	for joint, transform := range pose.Joints {
		if !transform.Finite() {
			return fmt.Errorf("the transform of joint %d is not finite", joint)
		}
	}
	for morph, weight := range pose.MorphWeights {
		if !exact.Finite(weight) {
			return fmt.Errorf("the weight of morph %d is not finite", morph)
		}
	}
	return nil
}

// noCharacter answers a slab's questions with zero values.
var noCharacter character

func (a *Actor) characterOrNone() *character {
	if a.character == nil {
		return &noCharacter
	}
	return a.character
}

// Mesh returns a character's mesh, or nil for a slab. From atlas version 2 on
// its rest pose shows any part that the joints scale away.
func (a *Actor) Mesh() *mesh.Mesh { return a.characterOrNone().mesh }

// Atlas returns the layout of a character's canvas, or nil if it has none.
func (a *Actor) Atlas() *mesh.Atlas { return a.characterOrNone().atlas }

// Masks returns a character's sphere masks, or nil for a slab.
func (a *Actor) Masks() *masks.Target { return a.characterOrNone().masks }

// Pose returns a character's present pose. Its slices are the actor's own: do
// not write to them.
func (a *Actor) Pose() mesh.Pose { return a.characterOrNone().pose }

// JointRegions returns the region of each of a character's joints. The slice is
// the actor's own: do not write to it.
func (a *Actor) JointRegions() []tissue.Region { return a.characterOrNone().regions }

// posedPicker puts off all the cost of picking until a ray needs it.
func (c *character) posedPicker() *mesh.Picker {
	if c.picker == nil {
		c.picker = mesh.NewPicker(c.mesh)
	}
	if !c.pickerPosed {
		c.picker.SetPose(c.pose)
		c.pickerPosed = true
	}
	return c.picker
}

func (c *character) spot(hit mesh.Hit) Spot {
	spot := Spot{Position: hit.Point, Normal: hit.Normal, Joint: hit.Joint}
	if c.atlas != nil {
		spot.UV = c.atlas.UV(hit)
	}
	return spot
}

func (c *character) attach(spill *viscera.Spill) {
	if !spill.Attached || spill.Joint < 0 || spill.Joint >= len(c.pose.Joints) {
		spill.Attached, spill.Joint = true, max(c.pose.ClosestJoint(spill.Origin), 0) // none is closest to a point too far to measure
	}
	spill.Joint = c.gutsJointNear(spill.Joint, spill.Origin)
	spill.JointTransform = c.gutsJoints(c.bodyPose())[spill.Joint]
}
