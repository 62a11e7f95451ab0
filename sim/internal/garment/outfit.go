// Package garment knows what a character wears: which texels are cloth or armor,
// what lies under them, and which surfaces a blow passes through.
package garment

import (
	"sync"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Outfit is the garments of one actor.
type Outfit struct {
	*fit
	liveKind func(part int) mesh.Kind
}

// fit is what the actors of one atlas share.
type fit struct {
	atlas *mesh.Atlas
	mesh  *mesh.Mesh
	// size is the diagonal of the mesh's bounds, in metres.
	size float32
	// These have an entry for each triangle. A shell is triangles that hang together.
	parts, shells []int32
	// lined has an entry for each part, which only a garment needs.
	lined       []func() []bool
	fingerprint uint64
	// stuffs has an entry for each texel, by the model's own kinds.
	stuffs []Material
}

// New takes the present kind of each part, which may change.
func New(atlas *mesh.Atlas, liveKind func(part int) mesh.Kind) *Outfit {
	return &Outfit{memo.In(atlas.Internal(bridge.Key{}).Memo(), func() *fit { return newFit(atlas) }), liveKind}
}

func newFit(atlas *mesh.Atlas) *fit {
	body := atlas.Mesh()
	low, high := body.Bounds()
	f := &fit{atlas: atlas, mesh: body, size: high.Sub(low).Len()}
	for index, part := range body.Parts() {
		f.lined = append(f.lined, sync.OnceValue(func() []bool { return f.findLined(&part) }))
		for range part.Triangles {
			f.parts = append(f.parts, int32(index))
		}
	}
	f.findShells()
	f.hashMasks()
	for index, part := range body.Parts() {
		if part.Kind == mesh.Cloth || part.Kind == mesh.Armor {
			f.lined[index]() // now, and not in the middle of the first blow
		}
	}
	f.listStuffs()
	return f
}

// findShells joins the triangles of one kind that have a corner in one place.
func (f *fit) findShells() {
	type corner struct {
		at   vec.Vec3
		kind mesh.Kind
	}
	f.shells = make([]int32, len(f.parts))
	root := func(triangle int32) int32 {
		for f.shells[triangle] != triangle {
			f.shells[triangle] = f.shells[f.shells[triangle]]
			triangle = f.shells[triangle]
		}
		return triangle
	}
	indices, positions := f.mesh.Geometry().Indices, f.mesh.RestPositions()
	firstAt := make(map[corner]int32, len(positions))
	for triangle := range int32(len(f.shells)) {
		f.shells[triangle] = triangle
		for _, vertex := range indices[3*triangle:][:3] {
			key := corner{positions[vertex], f.part(int(triangle)).Kind}
			if first, known := firstAt[key]; known {
				f.shells[root(triangle)] = root(first)
			} else {
				firstAt[key] = triangle
			}
		}
	}
	for triangle := range int32(len(f.shells)) {
		f.shells[triangle] = root(triangle)
	}
}

func (f *fit) part(triangle int) *mesh.Part { return &f.mesh.Parts()[f.parts[triangle]] }

// Material is what a point of the surface is made of.
type Material struct {
	Kind mesh.Kind
	// Hollow is set on a garment that tears to a real hole. Under any other, flesh is implied.
	Hollow bool
}

// Bare reports whether no part is a garment, or has one painted on it.
func (o *Outfit) Bare() bool {
	for index, part := range o.mesh.Parts() {
		if kind := o.liveKind(index); kind == mesh.Cloth || kind == mesh.Armor || part.Mask != nil {
			return false
		}
	}
	return true
}

// At returns what a point of a woundable part is made of.
func (o *Outfit) At(triangle int, weights [3]float32) Material {
	part, kind := o.part(triangle), o.liveKind(int(o.parts[triangle]))
	if !kind.Woundable() {
		kind = part.Kind // a helmet that is off keeps its dents
	}
	worn := kind == mesh.Cloth || kind == mesh.Armor
	if part.Mask != nil {
		if painted, ok := part.Mask(triangle, weights); ok {
			kind = painted
		}
	}
	// Clothes that are painted on flesh have no other side.
	return Material{kind, worn && kind != mesh.Flesh && o.hollow(triangle)}
}

// Texel is [Outfit.At] for a texel of the atlas. An unused one is flesh.
func (o *Outfit) Texel(index int) Material {
	triangle := o.atlas.Triangle(index)
	switch {
	case triangle < 0:
		return Material{}
	case o.part(triangle).Mask == nil:
		return o.At(triangle, [3]float32{})
	}
	return o.At(triangle, o.weightsOf(index, triangle))
}

// weightsOf moves a gutter's texel onto its triangle.
func (f *fit) weightsOf(index, triangle int) [3]float32 {
	cross := func(a, b vec.Vec2) float32 { return float32(a.X*b.Y) - float32(a.Y*b.X) }
	size, uvs := f.atlas.Size(), f.atlas.CornerUVs()[3*triangle:][:3]
	center := vec.Vec2{X: float32(index%size) + 0.5, Y: float32(index/size) + 0.5}.Scale(1 / float32(size))
	toSecond, toThird, toCenter := uvs[1].Sub(uvs[0]), uvs[2].Sub(uvs[0]), center.Sub(uvs[0])
	area := cross(toSecond, toThird)
	second, third := exact.Saturate(cross(toCenter, toThird)/area), exact.Saturate(cross(toSecond, toCenter)/area)
	sum := max(second+third, 1)
	return [3]float32{1 - (second+third)/sum, second / sum, third / sum}
}

// Fingerprint tells apart the masks of one mesh, by the middle of each triangle.
func (f *fit) Fingerprint() uint64 { return f.fingerprint }

func (f *fit) hashMasks() {
	hash := fnv.Empty
	for triangle := range f.parts {
		if part := f.part(triangle); part.Mask != nil {
			kind, ok := part.Mask(triangle, [3]float32{0.4, 0.3, 0.3})
			if ok && kind != part.Kind {
				hash = hash.Uint32(uint32(triangle)).Byte(uint8(kind))
			}
		}
	}
	f.fingerprint = uint64(hash)
}
