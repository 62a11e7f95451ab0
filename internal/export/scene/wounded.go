package scene

import (
	"context"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/render/carve"
	"github.com/flaybench/flaybench/sim"
)

// addWounded gives the rig its meshes. glTF cannot lay one material over another,
// so facets that wounds or masks touch get one that is baked in the atlas's
// layout, and all others keep the model's own.
func (r *rig) addWounded(ctx context.Context, actor *sim.Actor) error {
	var depths carve.Survey
	if canvas := actor.Canvas(); canvas != nil {
		depths.Take(carve.Depths{Values: canvas.Depths(), Size: canvas.Size()})
	}
	body := newBody(r.scene, actor.Atlas(), &depths)
	baker, err := newBaker(body, actor)
	if err != nil {
		return err
	}
	primitives := make([][]*glb.Primitive, len(r.holders))
	for i, holder := range r.holders {
		for _, part := range holder.parts {
			intact, wounded := body.newPrimitive(part, body.materials[part.Material]), body.newPrimitive(part, baker.material(part.Material))
			wounded.ownUVSets, wounded.atlas, wounded.baked, wounded.Tangents = 0, baker.atlas, true, true
			for _, facet := range body.facetsOf(part) {
				if err := ctx.Err(); err != nil {
					return err
				}
				if baker.touched(facet) {
					baker.bake(facet, part)
					wounded.add(facet)
				} else {
					intact.add(facet)
				}
			}
			primitives[i] = append(primitives[i], &intact.Primitive, &wounded.Primitive)
		}
	}
	baker.finish()
	for i, holder := range r.holders {
		r.setMesh(holder, primitives[i])
	}
	return ctx.Err()
}
