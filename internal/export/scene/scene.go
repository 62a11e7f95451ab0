// Package scene turns a moment of a replay into glTF files that need nothing of
// Flaybench to look right.
package scene

import (
	"context"
	"image"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/vec"
)

// craterTriangles is about how many triangles are spent on the depth of the slab's wounds.
const craterTriangles = 120_000

// Moment returns the slab or the character, and the guts, at the player's
// playhead. The preset must have the normal map switched on. The spill may be nil.
func Moment(ctx context.Context, player *replay.Player, spill *Spill) ([]byte, error) {
	scene, actor := player.Scene(), player.Actor()
	var drawing figure.Drawing
	drawing.Follow(actor, draw.Options{Tier: draw.TierCarved})
	mirror := &drawing.Mirror
	if scene.Model == nil {
		file := glb.New("")
		if err := addSlab(ctx, file, actor.Canvas(), scene.Script.Target.Region, &drawing); err != nil {
			return nil, err
		}
		addTextured(file, nil, actor, mirror)
		moves := addGuts(file, actor.Guts(), mirror, spill)
		if moves != nil {
			file.AddClip(spillClip, moves)
		}
		return file.Encode()
	}
	file := glb.New(scene.Model.Copyright)
	character := newRig(file, scene, player.Tick())
	if err := character.addWounded(ctx, actor, mirror); err != nil {
		return nil, err
	}
	addTextured(file, character, actor, mirror)
	// Many viewers start the first clip, and the guts fit only these two.
	moves := addGuts(file, actor.Guts(), mirror, spill)
	switch {
	case moves != nil:
		character.addClip(spillClip, spill.seconds[len(spill.seconds)-1], character.follow(spill), append(moves, character.travel(spill)...))
	case actor.Guts().Len() > 0 && len(scene.Model.Clips) > 0:
		character.addClip(stillClip, 0, character.follow(&Spill{ticks: []int{player.Tick()}, seconds: []float32{0}}), nil)
	}
	character.addOwnClips()
	return file.Encode()
}

// textured returns a material that is all in its textures, which may be nil.
// The packed one has roughness in green and metalness in blue.
func textured(name string, wrapU, wrapV model.Wrap, albedo, packed, normal *image.RGBA) *model.Material {
	use := func(pixels *image.RGBA) *model.Texture {
		if pixels == nil {
			return nil
		}
		return plainTexture(texture.Straight(pixels), wrapU, wrapV)
	}
	return &model.Material{
		Name: name, BaseColor: [4]float32{1, 1, 1, 1}, Roughness: 1,
		BaseColorTexture: use(albedo), MetallicRoughnessTexture: use(packed), NormalTexture: use(normal),
	}
}

func plainTexture(pixels *image.NRGBA, wrapU, wrapV model.Wrap) *model.Texture {
	return &model.Texture{Image: &model.Image{Pixels: pixels}, WrapU: wrapU, WrapV: wrapV, Scale: vec.Vec2{X: 1, Y: 1}, Strength: 1}
}
