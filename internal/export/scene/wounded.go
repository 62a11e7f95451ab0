package scene

import (
	"context"
	"slices"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/render/carve"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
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
	r.dropHidden(actor)
	primitives := make([][]*glb.Primitive, len(r.holders))
	for i, holder := range r.holders {
		for _, part := range holder.parts {
			intact, wounded := body.newPrimitive(part, body.materials[part.Material]), body.newPrimitive(part, baker.material(part.Material))
			wounded.ownUVSets, wounded.atlas, wounded.baked, wounded.Tangents = 0, baker.atlas, true, true
			for _, facet := range body.facetsOf(part) {
				if err := ctx.Err(); err != nil {
					return err
				}
				if kindOf(actor, part).Woundable() && baker.touched(facet) {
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

func kindOf(actor *sim.Actor, part *model.Part) mesh.Kind {
	return actor.PartKind(actor.Mesh().TrianglePart(part.FirstTriangle))
}

// dropHidden also drops the holders that are left empty, so that no clip morphs a node without a mesh.
func (r *rig) dropHidden(actor *sim.Actor) {
	for _, h := range r.holders {
		h.parts = slices.DeleteFunc(h.parts, func(part *model.Part) bool { return kindOf(actor, part) == mesh.Hidden })
	}
	r.holders = slices.DeleteFunc(r.holders, func(h *holder) bool { return len(h.parts) == 0 })
}
