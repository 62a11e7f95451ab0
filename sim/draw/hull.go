package draw

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// hull is a model's surface as craters see it: joined across its seams and
// creases, with the way that each point sinks and how far it can.
type hull struct {
	// pointOf maps each of the model's vertices to a point. Those in one place, and
	// with the same skinning, share one and sink together.
	pointOf []uint32
	indices []uint32
	points  []hullPoint
	// fans holds the triangles round each point, which begin at fanStarts.
	fans      []int32
	fanStarts []int32
	// toBind takes each point's sink from the rest pose to before skinning.
	toBind []vec.Affine
	// covered accepts the triangles that a crater must not pass through.
	covered mesh.Filter
	// keepsFloor is unset for released presets, whose craters sink along the plain
	// normals and may close to a point.
	keepsFloor bool
}

type hullPoint struct {
	rest, inward vec.Vec3
	// room is the greatest depth that fits, in metres.
	room float32
}

const (
	// plentyOfRoom is deeper than craters go, in metres.
	plentyOfRoom = 0.1
	// smoothingReach is the size, in metres, of the detail that sinks as one piece.
	smoothingReach = 0.015
	// leastFloor is the share of its width that a crater's floor keeps, on a round limb.
	leastFloor = 0.45
)

func newHull(model *mesh.Mesh, atlas *mesh.Atlas, restBinds []vec.Affine, covered mesh.Filter, keepsFloor bool) *hull {
	h := &hull{covered: covered, keepsFloor: keepsFloor}
	h.indices = model.Geometry().Indices
	h.weld(model, restBinds)
	h.findFans(atlas)
	for pass := 0; keepsFloor && pass < 4; pass++ {
		h.smoothDirections()
	}
	picker := mesh.NewPicker(model)
	for i := range h.points {
		if p := &h.points[i]; len(h.fan(uint32(i))) > 0 {
			p.room = min(h.measureRoom(picker, p.rest, p.inward), h.roomInCurve(uint32(i)))
		}
	}
	for pass := 0; keepsFloor && pass < 2; pass++ {
		h.smoothRooms()
	}
	return h
}

func (h *hull) weld(model *mesh.Mesh, restBinds []vec.Affine) {
	type place struct {
		rest      vec.Vec3
		influence mesh.Influence
	}
	geometry := model.Geometry()
	h.pointOf = make([]uint32, len(geometry.Positions))
	numbers := make(map[place]uint32, len(geometry.Positions))
	for vertex, rest := range model.RestPositions() {
		at := place{rest, geometry.Influences[vertex]}
		number, known := numbers[at]
		if !known {
			number = uint32(len(h.points))
			numbers[at] = number
			toBind, _ := blendBinds(restBinds, &at.influence).Inverse()
			h.points, h.toBind = append(h.points, hullPoint{rest: rest}), append(h.toBind, toBind)
		}
		h.pointOf[vertex] = number
		h.points[number].inward = h.points[number].inward.Sub(model.RestNormals()[vertex])
	}
	for i := range h.points {
		h.points[i].inward = unit(h.points[i].inward)
	}
}

// findFans leaves out the triangles that have no place in the atlas.
func (h *hull) findFans(atlas *mesh.Atlas) {
	var corners []int32
	for at := range int32(len(h.indices)) {
		if inAtlas(atlas, int(at/3)) {
			corners = append(corners, at)
		}
	}
	h.fanStarts = make([]int32, len(h.points)+1)
	for _, at := range corners {
		h.fanStarts[h.pointOf[h.indices[at]]+1]++
	}
	for point := range h.points {
		h.fanStarts[point+1] += h.fanStarts[point]
	}
	h.fans = make([]int32, len(corners))
	next := slices.Clone(h.fanStarts)
	for _, at := range corners {
		point := h.pointOf[h.indices[at]]
		h.fans[next[point]] = at / 3
		next[point]++
	}
}

func (h *hull) fan(point uint32) []int32 { return h.fans[h.fanStarts[point]:h.fanStarts[point+1]] }

// neighbours calls visit with the other corners of the triangles round a point,
// and a weight that falls to 0 at the smoothing reach.
func (h *hull) neighbours(point uint32, visit func(other *hullPoint, weight float32)) {
	for _, triangle := range h.fan(point) {
		for _, vertex := range h.indices[3*triangle:][:3] {
			if other := h.pointOf[vertex]; other != point {
				distance := h.points[other].rest.Sub(h.points[point].rest).Len()
				visit(&h.points[other], exact.Saturate(1-distance/smoothingReach))
			}
		}
	}
}

// smoothDirections keeps a nose or a crease from folding over as it sinks.
func (h *hull) smoothDirections() {
	for i := range h.points {
		sum := h.points[i].inward
		h.neighbours(uint32(i), func(other *hullPoint, weight float32) { sum = sum.Add(other.inward.Scale(weight)) })
		h.points[i].inward = sum.UnitOr(h.points[i].inward)
	}
}

// smoothRooms only ever lowers them.
func (h *hull) smoothRooms() {
	for i := range h.points {
		sum, weights := h.points[i].room, float32(1)
		h.neighbours(uint32(i), func(other *hullPoint, weight float32) {
			sum, weights = sum+weight*other.room, weights+weight
		})
		h.points[i].room = min(h.points[i].room, sum/weights)
	}
}

// roomInCurve returns the depth at which a point's neighbours have closed in on it.
func (h *hull) roomInCurve(point uint32) float32 {
	p := &h.points[point]
	var closing, squares float32
	h.neighbours(point, func(other *hullPoint, _ float32) {
		step := other.rest.Sub(p.rest)
		closing, squares = closing-other.inward.Sub(p.inward).Dot(step), squares+step.Dot(step)
	})
	if closing <= 0 || !h.keepsFloor {
		return plentyOfRoom
	}
	return (1 - leastFloor) * squares / closing
}

// measureRoom returns how deep a point can sink and leave a core in a thin limb,
// or stay above a surface that lies under it, as skin does under armour.
func (h *hull) measureRoom(picker *mesh.Picker, rest, inward vec.Vec3) float32 {
	const clearance = 2e-4
	hit, found := picker.PickWhere(vec.Ray{Origin: rest.Add(inward.Scale(clearance)), Direction: inward}, h.covered)
	if !found {
		return plentyOfRoom
	}
	share := float32(0.85)
	if h.keepsFloor && h.outward(hit.Triangle).Dot(inward) > 0 {
		share = (1 - leastFloor) / 2
	}
	return min(share*(hit.Distance+clearance), plentyOfRoom)
}

// outward returns a triangle's normal by its winding. That of a hit faces the ray.
func (h *hull) outward(triangle int) vec.Vec3 {
	corners := h.indices[3*triangle:][:3]
	first := h.points[h.pointOf[corners[0]]].rest
	return h.points[h.pointOf[corners[1]]].rest.Sub(first).Cross(h.points[h.pointOf[corners[2]]].rest.Sub(first))
}
