package render

import (
	"context"
	"image"

	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// bodyMap is a coarse grid over a picture that says where the body shows.
type bodyMap struct {
	size  image.Point
	cells []bodyCell
	// slabEdge is the edge length, in metres, of the slab or of a flat view.
	slabEdge float32
}

type bodyCell struct {
	distance     float32
	rest         vec.Vec3
	triangle     int32
	depthSteps   uint16
	garmentSteps uint16
	joint        int16
	part         uint16
	kind         mesh.Kind
	normal       [3]int8
	thing        Thing
	layer        tissue.Layer
	region       tissue.Region
	// loose marks guts or blood that have left the body.
	loose bool
	piece uint8
	face  bool
}

// cellFinder says what lies at a place, given as fractions of the picture's
// sides. The fragment is scratch.
type cellFinder func(x, y float32, fragment *studio.Fragment) bodyCell

// newBodyMap asks what each cell holds. A picture in motion gets a coarser grid.
func newBodyMap(ctx context.Context, picture image.Point, quality Quality, slabEdge float32, find cellFinder) bodyMap {
	cellPixels := max(min(picture.X, picture.Y)/[...]int{Draft: 140, Refined: 360}[quality], 1)
	m := bodyMap{size: picture.Div(cellPixels), slabEdge: slabEdge}
	m.cells = make([]bodyCell, m.size.X*m.size.Y)
	raster.Bands(ctx, m.size.Y, func(top, bottom int) {
		var fragment studio.Fragment
		for row := top; row < bottom; row++ {
			for column := range m.size.X {
				m.cells[row*m.size.X+column] = find((float32(column)+0.5)/float32(m.size.X), (float32(row)+0.5)/float32(m.size.Y), &fragment)
			}
		}
	})
	return m
}

func newBodyCell(thing Thing, distance float32, place figure.Place, found figure.Tissue) bodyCell {
	normal := place.Normal.Scale(127)
	return bodyCell{
		distance:   distance,
		rest:       place.Rest,
		triangle:   int32(place.Triangle),
		depthSteps: uint16(min(found.DepthMM*flay.StepsPerMM+0.5, 0xffff)),
		joint:      int16(place.Joint),
		normal:     [3]int8{int8(normal.X), int8(normal.Y), int8(normal.Z)},
		thing:      thing,
		layer:      found.Layer,
		region:     found.Region,
		piece:      uint8(place.Piece),
		face:       place.Face,
	}
}

// at returns the cell at a position given as fractions of the picture's sides.
func (m *bodyMap) at(x, y float32) bodyCell {
	if !(x >= 0 && x < 1 && y >= 0 && y < 1) || len(m.cells) == 0 {
		return bodyCell{}
	}
	column, row := min(int(x*float32(m.size.X)), m.size.X-1), min(int(y*float32(m.size.Y)), m.size.Y-1)
	return m.cells[row*m.size.X+column]
}
