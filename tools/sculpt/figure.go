package main

import "github.com/flaybench/flaybench/sim/vec"

// xy is a point of a view.
type xy = [2]float32

// upright is the turn of a solid that isn't turned.
var upright vec.Vec3

// figure is the left half of the body, which faces +Z.
type figure struct{ trunk, head, arm, leg field }

func newFigure() figure {
	return figure{
		trunk: trunk(),
		head:  head().within(at(0, 1685, 10), 140),
		arm:   arm(hand()).placed(shoulderAt, armSpread),
		leg:   leg(),
	}
}

// mirror folds a point onto the left half, rounding the crease down the middle.
func mirror(p vec.Vec3) vec.Vec3 { return at(sqrt(p.X*p.X+2), p.Y, p.Z) }

func (f figure) distance(p vec.Vec3) float32 {
	p = mirror(p)
	// Limbs flow into the trunk on the outside, and leave a fold at armpit and groin.
	distance := fuse(f.trunk(p), f.head(p), mix(12, 40, ramp(20, -50, p.Z)))
	distance = fuse(distance, f.arm(p), mix(14, 44, ramp(1320, 1420, p.Y)))
	return fuse(distance, f.leg(p), mix(26, 36, ramp(40, 150, p.X)))
}

// importance says how closely the mesh should follow the field at a point.
func (f figure) importance(p vec.Vec3) float64 {
	face := ramp(1540, 1580, p.Y) * ramp(1740, 1710, p.Y) * ramp(-30, 60, p.Z)
	torso := ramp(950, 1050, p.Y) * ramp(260, 200, mirror(p).X)
	hand := ramp(360, 400, mirror(p).X)
	return float64(1 + 60*face + 4*torso + 3*hand)
}
