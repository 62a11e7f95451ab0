package unwrap

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// layerGap is the difference in height, in cells, that shows two triangles in
// one cell to be different layers and not one sloping surface.
const layerGap = 3

// layers keeps a chart from running over itself, as it would on a spiral ramp.
// It is a coarse picture of the chart's height in its view.
type layers struct {
	cells         []layerCell
	radius        int
	cellsPerMetre float64
	view          view
	chart         int32
}

type layerCell struct {
	// chart says whose cell this is, so that nothing needs clearing.
	chart  int32
	height float32
	// covered is true once a triangle holds the cell's centre.
	covered bool
}

func newLayers(reach, cell float64) *layers {
	radius := int(reach/cell) + 2
	return &layers{cells: make([]layerCell, 4*radius*radius), radius: radius, cellsPerMetre: 1 / cell}
}

// start begins a chart that stays within reach of its view's origin.
func (l *layers) start(v view) {
	l.view = v
	l.chart++
}

// add draws a triangle, unless that would overlap the chart.
func (l *layers) add(corners [3]vec.Vec3, normal vec.Vec3) bool {
	flat, rise := l.view.triangle(corners, l.cellsPerMetre), l.view.rise(normal)
	base := float32(l.view.along(l.view.normal, corners[0]) * l.cellsPerMetre)
	sample := func(x, y int) (*layerCell, layerCell) {
		center := Point{float64(x) + 0.5, float64(y) + 0.5}
		offset := center.sub(flat[0])
		height := base + rise.Dot(vec.Vec2{X: float32(offset.X), Y: float32(offset.Y)})
		return &l.cells[(y+l.radius)*2*l.radius+x+l.radius], layerCell{l.chart, height, flat.holds(center)}
	}
	for x, y := range flat.Cells {
		old, own := sample(x, y)
		if old.chart == l.chart && (old.covered && own.covered || exact.Abs(old.height-own.height) > layerGap) {
			return false
		}
	}
	for x, y := range flat.Cells {
		old, own := sample(x, y)
		if old.chart != l.chart || own.covered {
			*old = own
		}
	}
	return true
}
