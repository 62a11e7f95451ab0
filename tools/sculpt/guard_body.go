package main

import "github.com/flaybench/flaybench/sim/vec"

// A grip is a pose of the left hand's digits, with the thumb last.
type grip [5]digit

var (
	openHand = grip{
		finger(at(2, -94, 30), 10.2, 78, -6, 13), finger(at(4, -97, 9), 10.4, 86, 0, 18),
		finger(at(3, -94, -12), 9.8, 81, 7, 21), finger(at(0, -87, -31), 8.8, 65, 15, 24),
		{[4]vec.Vec3{at(-8, -26, 20), at(-20, -60, 44), at(-29, -89, 53), at(-35, -111, 54)}, 12.4},
	}
	fist = grip{
		finger(at(2, -97, 30), 10.2, 86, -10, 52), finger(at(4, -97, 9), 10.4, 90, -3, 59),
		finger(at(3, -92, -12), 9.8, 85, 3, 63), finger(at(0, -85, -31), 8.8, 72, 9, 66),
		{[4]vec.Vec3{at(-8, -26, 20), at(-28, -55, 39), at(-49, -78, 42), at(-62, -95, 31)}, 12.4},
	}

	toArm, _  = placement(shoulderAt, armSpread).Inverse()
	handPlace = placement(shoulderAt, armSpread).Mul(placement(wristInArm, handTurn))
	toHand, _ = handPlace.Inverse()
)

func (g grip) solid() field {
	var knuckles []field
	for _, d := range g[:4] {
		knuckles = append(knuckles, rod(at(8, -25, d.joints[0].Z/3), 5, d.joints[0].Add(at(4.5, 3, 0)), 7.5))
	}
	thumb := g[4].solid().with(8, rod(g[4].joints[0].Add(at(-2, 0, -6)), 16, g[4].joints[1], 11))
	return palm(g[0].solid().with(2, g[1].solid(), g[2].solid(), g[3].solid()), thumb).with(5, knuckles...)
}

// guardFlesh ends inside the belt. The right hand is closed round the sword.
func guardFlesh() field {
	left := newFigure()
	left.head, left.leg = guardHead().within(at(0, 1685, 10), 140), constant(far)
	left.trunk = left.trunk.brushed(front.line(17, 3.5, xy{0, 1478})).without(30, below(1036)) // the pit of the neck is shallower
	right := left
	left.arm, right.arm = arm(openHand.solid()).placed(shoulderAt, armSpread), arm(fist.solid()).placed(shoulderAt, armSpread)
	for _, side := range []*figure{&left, &right} {
		side.trunk, side.arm = side.trunk.within(at(0, 1340, 0), 360), side.arm.within(toWorldFromArm(at(0, -360, 30)), 430)
	}
	return func(p vec.Vec3) float32 {
		if p.X < 0 {
			return right.distance(p)
		}
		return left.distance(p)
	}
}

func toWorldFromArm(p vec.Vec3) vec.Vec3 { return placement(shoulderAt, armSpread).Point(p) }

func guardBody() part {
	flesh := guardFlesh()
	dense := contourUnevenly(flesh,
		newRuler(-620, xy{2.4, -380}, xy{4.5, -92}, xy{1.4, 92}, xy{4.5, 380}, xy{2.4, 620}),
		newRuler(700, xy{2.4, 930}, xy{5, 1556}, xy{2, 1606}, xy{1, 1706}, xy{3, 1810}),
		newRuler(-150, xy{5, -30}, xy{2.4, 70}, xy{1.3, 125}, xy{2.4, 200}))
	skin := sculpted(dense, flesh, 7900, skinImportance, constant(far))
	skin.paint, skin.relief, skin.magnify = skinPaint(flesh), skinRelief, skinMagnification
	return skinned("Body", 0, baked(material{name: "Body"}, 1280, skin), eyes())
}

func skinImportance(p vec.Vec3) float32 {
	p = mirror(p)
	face := ramp(1540, 1580, p.Y) * ramp(1740, 1710, p.Y) * ramp(-50, 40, p.Z)
	features := 500*bell(p.Sub(eyeAt.Add(at(0, 0, 10))).Len()/24) + 110*bell(p.Sub(at(0, 1632, 105)).Len()/40)
	neck := 7 * ramp(1420, 1480, p.Y) * ramp(110, 80, p.X)
	arm := 9*ramp(260, 300, p.X) + 3*ramp(370, 410, p.X) + 22*ramp(-95, -125, toHand.Point(p).Y)*ramp(300, 350, p.X)
	return 1 + 30*face + features + neck + arm
}

// skinMagnification spends the texels on what the clothes leave bare.
func skinMagnification(p vec.Vec3) float32 {
	p = mirror(p)
	switch {
	case p.Y > 1555 && p.Y < 1745 && p.Z > 25:
		return 6
	case p.Y > 1410 && p.Y < 1720 && p.X < 95 && (p.Y > 1520 || p.Z > 0 && p.X < 60):
		return 2.6
	case p.X > 230 && toArm.Point(p).Y < -265:
		return 3
	}
	return 1
}
