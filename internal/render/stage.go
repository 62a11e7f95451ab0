package render

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// What to spend at each quality.
var (
	gutTextureWidth = [...]int{Draft: 96, Refined: 256}
	craterTriangles = [...]int{Draft: 20_000, Refined: 240_000}
	gutTriangles    = [...]int{Draft: 14_000, Refined: 120_000}
)

// stage holds the figures of one subject, and their triangles.
type stage struct {
	Subject
	// body is slab or character.
	body      figure.Body
	slab      figure.Slab
	character *figure.Character
	// tubes and sheets are the guts, and all else with textures of its own.
	tubes, sheets figure.Textured
	drawing       figure.Drawing
	// noBlood leaves out drops, stains and pools.
	noBlood bool

	scene studio.Scene
	// bodyTriangles counts those of the scene that come before the tubes.
	bodyTriangles int
	shaped        shapeKey
	pose          mesh.Pose
	clipBoxes     clipBoxes
	opened        opening
	section       figure.Section
}

// shapeKey is all that the triangles depend on, apart from the pose.
type shapeKey struct {
	revision uint64
	// A slab's grid isn't in the draw list.
	slabQuality Quality
	slabDigest  uint64
}

// set takes up a subject's looks, which is all that flat views need.
func (s *stage) set(subject Subject) {
	s.Subject = subject
	if s.Model == nil {
		s.slab.Update(s.Actor.Canvas(), s.Script.Target.Region, &s.drawing)
		s.body, s.character = &s.slab, nil
		return
	}
	if s.character == nil || s.character.Model != s.Model {
		s.character, s.shaped = figure.NewCharacter(s.Model), shapeKey{}
	}
	s.character.Update(s.Actor, &s.drawing)
	s.body = s.character
}

// follow brings the draw list up to date.
func (s *stage) follow(quality Quality) {
	options := draw.Options{Tier: draw.TierCarved, GutTriangles: gutTriangles[quality], GutTextureWidth: gutTextureWidth[quality]}
	options.NoBlood = s.noBlood
	s.drawing.Follow(s.Actor, options)
}

// shape brings the triangles up to date.
func (s *stage) shape(quality Quality) {
	guts := s.Actor.Guts()
	s.follow(quality)
	s.scene.Opaque.Paint, s.scene.Film.Paint = s.paint, s.sheets.Paint
	s.scene.FloorY = guts.GroundY(vec.Vec3{}) // a replay's ground is level

	key, pose := s.shapeKey(quality), s.Actor.Pose()
	if key == s.shaped && slices.Equal(pose.Joints, s.pose.Joints) && slices.Equal(pose.MorphWeights, s.pose.MorphWeights) {
		return
	}
	s.shaped = key
	s.pose.Joints = append(s.pose.Joints[:0], pose.Joints...)
	s.pose.MorphWeights = append(s.pose.MorphWeights[:0], pose.MorphWeights...)

	opaque, film := &s.scene.Opaque.Mesh, &s.scene.Film.Mesh
	*opaque = raster.Mesh{Positions: opaque.Positions[:0], Indices: opaque.Indices[:0]}
	*film = raster.Mesh{Positions: film.Positions[:0], Indices: film.Indices[:0]}
	s.body.Shape(opaque, craterTriangles[quality])
	s.bodyTriangles = len(opaque.Indices) / 3
	s.tubes.Shape(opaque, &s.drawing, draw.Opaque, s.Actor)
	s.sheets.Shape(film, &s.drawing, draw.Film, s.Actor)
	s.scene.Bounds = studio.BoxOf(opaque.Positions)
	s.scene.Revision++
}

func (s *stage) shapeKey(quality Quality) shapeKey {
	key := shapeKey{revision: s.drawing.Revision}
	if s.Model == nil {
		key.slabQuality = quality
		key.slabDigest, _ = s.Actor.Canvas().StateDigest()
	}
	return key
}

func (s *stage) paint(at *studio.Fragment, out *studio.Material) {
	if at.Triangle >= s.bodyTriangles {
		s.tubes.Paint(at, out)
	} else {
		s.body.Paint(at, out)
	}
}
