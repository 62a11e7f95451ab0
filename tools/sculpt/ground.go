package main

import "github.com/flaybench/flaybench/sim/vec"

// An outline holds a character's points, under the joints that move them most.
type outline [jointCount][]weighedPoint

type weighedPoint struct {
	rest vec.Vec3
	influence
}

func newOutline(parts []part) *outline {
	var o outline
	for _, part := range parts {
		for _, s := range part.pieces[0].shells {
			var influences []influence
			if part.weigh != nil {
				influences = part.weigh(s.triangleMesh)
			}
			for i, point := range s.points {
				moved := influence{[4]uint8{uint8(part.joint)}, [4]uint8{255}}
				if influences != nil {
					moved = influences[i]
				}
				o[moved.joints[0]] = append(o[moved.joints[0]], weighedPoint{point, moved})
			}
		}
	}
	return &o
}

// lowest is the height of the lowest point of some joints.
func (o *outline) lowest(p *pose, joints ...int) float32 {
	var world [jointCount]vec.Affine
	for joint := range world {
		world[joint] = p.world(joint)
	}
	lowest := float32(far)
	for _, chief := range joints {
		for _, point := range o[chief] {
			var y float32
			for k, joint := range point.joints {
				y += world[joint].Point(point.rest.Sub(skeleton[joint].at)).Y * float32(point.weights[k]) / 255
			}
			lowest = min(lowest, y)
		}
	}
	return lowest
}

// grounded puts a pose on its feet or, as lying rises to 1, on its seat and
// back. Limbs and head that then go through the floor are turned out of it.
func (o *outline) grounded(p pose, lying float32) pose {
	feet := o.lowest(&p, ankle, toe, onRight(ankle), onRight(toe))
	trunk := o.lowest(&p, hips, spine, chest)
	p.shift.Y -= mix(min(feet, trunk), trunk, lying)
	lift := func(joint int, stepDegrees float32, ends ...int) {
		for range 300 {
			if o.lowest(&p, ends...) > -1 {
				return
			}
			p.degrees[joint].X += stepDegrees
		}
	}
	lift(neck, 0.2, skull)
	for _, side := range []int{0, toRight} {
		lift(thigh+side, -0.1, shin+side, ankle+side, toe+side)
		lift(upperArm+side, -0.2, forearm+side, wrist+side)
	}
	return p
}
