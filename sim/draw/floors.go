package draw

import (
	"encoding/binary"

	"github.com/flaybench/flaybench/sim/internal/paged"
	"github.com/flaybench/flaybench/sim/vec"
)

// With anatomy, the table has a second half, below the first, for the floors of
// wounds. A page takes a slot there only if a floor on it is near bone or a cavity:
//
//	left:  the levels of bone, marrow and cavity, and the shadow
//	right: the organ

// floorTexels is a page of the planes that anatomy adds, with its border.
type floorTexels struct {
	floors [framed][framed]paged.Floor
	shafts [framed][framed]paged.Shaft
}

func (t *floorTexels) marked(marks *paged.Marks, page int) bool {
	const near = paged.OnSurface / 2
	if !readPage(&t.floors, &marks.Floors, page) {
		return false
	}
	for y := 1; y < framed-1; y++ {
		for _, floor := range t.floors[y][1 : framed-1] {
			if floor.Bone() >= near || floor.Cavity() >= near {
				return true
			}
		}
	}
	return false
}

func (t *floorTexels) pack(pix []byte, marks *paged.Marks, page int) {
	readPage(&t.floors, &marks.Floors, page)
	readPage(&t.shafts, &marks.Shafts, page)
	for y := range framed {
		row := pix[4*slotWidth*y:][:4*slotWidth]
		for x := range framed {
			binary.LittleEndian.PutUint32(row[4*x:], uint32(t.floors[y][x]))
			row[4*(framed+x)] = t.shafts[y][x].Organ()
		}
	}
}

// floorAt returns the bilinear step from the skin to a wound's floor, in metres.
func (s *survey) floorAt(uv vec.Vec2) (floor vec.Vec3) {
	const metresPerStep = 1e-5
	var (
		last      paged.Shaft
		direction vec.Vec3
	)
	q := quadAt(uv, s.depths.Texels)
	for i, texel := range q.texels {
		if shaft := s.shafts.At(texel); shaft != last {
			last, direction = shaft, shaft.Direction()
		}
		floor = floor.Add(direction.Scale(metresPerStep * q.weights[i] * float32(s.depths.At(texel))))
	}
	return floor
}

// fitsFloor is [carver.fits] for shafts, which needn't follow the normals.
func (c *carver) fitsFloor(f *facet) bool {
	for side, from := range f.corners {
		to := f.corners[(side+1)%3]
		a, b := &c.points[from.point], &c.points[to.point]
		astray := c.floorAt(from.uv.Add(to.uv).Scale(0.5)).Sub(a.floor.Lerp(b.floor, 0.5))
		// On a steep wall, most of that lies along the edge.
		if astray.Cross(unit(b.rest.Add(b.floor).Sub(a.rest.Add(a.floor)))).Len() > c.stray {
			return false
		}
	}
	return true
}
