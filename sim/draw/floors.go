package draw

import (
	"encoding/binary"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/vec"
)

// With anatomy, the table has a second half, below the first, for the floors of
// wounds. A page takes a slot there only if a floor on it is near bone or a cavity:
//
//	left:  the levels of bone, marrow and cavity, and the shadow
//	right: the organ

// floorTexels is a page of the planes that anatomy adds, with its border.
type floorTexels struct {
	floors paged.Frame[paged.Floor]
	shafts paged.Frame[paged.Shaft]
}

func (t *floorTexels) marked(marks *paged.Marks, page int) bool {
	const near = paged.OnSurface / 2
	if !marks.Floors.ReadFrame(&t.floors, page) {
		return false
	}
	for y := 1; y < layout.Framed-1; y++ {
		for _, floor := range t.floors[y][1 : layout.Framed-1] {
			if floor.Bone() >= near || floor.Cavity() >= near {
				return true
			}
		}
	}
	return false
}

func (t *floorTexels) pack(pix []byte, marks *paged.Marks, page int) {
	marks.Floors.ReadFrame(&t.floors, page)
	marks.Shafts.ReadFrame(&t.shafts, page)
	for y := range layout.Framed {
		row := pix[4*layout.SlotWidth*y:][:4*layout.SlotWidth]
		for x := range layout.Framed {
			binary.LittleEndian.PutUint32(row[4*x:], uint32(t.floors[y][x]))
			row[4*(layout.Framed+x)] = t.shafts[y][x].Organ()
		}
	}
}

// floorCache holds the floors of texels that were lately looked at, as carving asks for each many times.
type floorCache [floorCacheEdge][floorCacheEdge]cachedFloor

const floorCacheEdge = 32

type cachedFloor struct {
	// number is the texel's index, counting from 1.
	number int32
	floor  vec.Vec3
}

// floorAt returns the bilinear step from the skin to a wound's floor, in metres.
func (s *survey) floorAt(uv vec.Vec2) vec.Vec3 {
	size := s.depths.Texels
	x, y := exact.AtLeast(exact.Saturate(uv.X)*float32(size)-0.5, 0), exact.AtLeast(exact.Saturate(uv.Y)*float32(size)-0.5, 0)
	left, top := int(x), int(y)
	right, bottom := min(left+1, size-1), min(top+1, size-1)
	across, down := x-float32(left), y-float32(top)
	above := s.floorOf(left, top).Lerp(s.floorOf(right, top), across)
	below := s.floorOf(left, bottom).Lerp(s.floorOf(right, bottom), across)
	return above.Lerp(below, down)
}

func (s *survey) floorOf(x, y int) vec.Vec3 {
	const metresPerStep = 1e-5
	texel, cached := y*s.depths.Texels+x, &s.floors[uint(y)%floorCacheEdge][uint(x)%floorCacheEdge]
	if cached.number != int32(texel+1) {
		*cached = cachedFloor{number: int32(texel + 1)}
		if depth := s.depths.At(texel); depth > 0 {
			cached.floor = s.shafts.At(texel).Direction().Scale(metresPerStep * float32(depth))
		}
	}
	return cached.floor
}

// fitsFloor is [carver.fits] for shafts, which needn't follow the normals.
func (c *carver) fitsFloor(f *facet) bool {
	for side, from := range f.corners {
		to := f.corners[(side+1)%3]
		a, b := &c.points[from.point], &c.points[to.point]
		astray := c.floorAt(from.uv.Add(to.uv).Scale(0.5)).Sub(a.floor.Lerp(b.floor, 0.5))
		// On a steep wall, most of that lies along the edge.
		along := b.rest.Add(b.floor).Sub(a.rest.Add(a.floor))
		if aside := astray.Cross(along); aside.Dot(aside) > c.stray*c.stray*along.Dot(along) {
			return false
		}
	}
	return true
}
