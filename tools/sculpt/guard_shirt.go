package main

import "github.com/flaybench/flaybench/sim/vec"

var shirtColor, liningColor = at(0.54, 0.61, 0.69), at(0.73, 0.77, 0.8)

// Heights along the arm, and on the chest.
const (
	cuffTop, cuffBottom = -238, -286
	necklineBottom      = 1418
)

// shirtCloth is the left half of the shirt, as a solid without folds or a hole for the neck.
func shirtCloth() field {
	body := loft(
		level(1020, 155, -98, 114, 0.3), level(1072, 156, -96, 117, 0.3), level(1100, 163, -103, 125, 0.35),
		level(1140, 162, -104, 126, 0.38), level(1205, 167, -113, 128, 0.42), level(1270, 176, -128, 138, 0.45),
		level(1340, 181, -137, 138, 0.5), level(1400, 184, -134, 117, 0.5), level(1445, 182, -122, 81, 0.4),
		level(1476, 152, -108, 51, 0.2), level(1508, 94, -92, 18, 0), level(1536, 56, -78, -4, 0),
	).with(30, rod(at(22, 1530, -32), 33, at(168, 1460, -20), 32))
	sleeve := loft(
		section{-270, -48, 51, -50, 53, 0}, section{-228, -56, 59, -63, 65, 0}, section{-195, -56, 60, -69, 69, 0},
		section{-145, -55, 60, -72, 70, 0}, section{-80, -55, 60, -69, 69, 0}, section{-20, -44, 52, -60, 60, 0},
	).with(14, egg(at(2, -24, 0), at(56, 70, 68), upright))
	cuff := loft(
		section{cuffBottom, -51, 55, -52, 55, 0}, section{-264, -57, 61, -60, 63, 0}, section{cuffTop, -58, 62, -64, 66, 0},
	)
	arm := sleeve.with(3, cuff).placed(shoulderAt, armSpread)
	return func(p vec.Vec3) float32 { return fuse(body(p), arm(p), mix(14, 44, ramp(1320, 1420, p.Y))) }
}

// onSleeve is 1 on the sleeve and 0 on the body of the shirt, for a point on the left.
func onSleeve(p vec.Vec3) float32 { return ramp(-8, 8, armhole(p)) }

func armhole(p vec.Vec3) float32 { return p.X - 186 + 10*ramp(1340, 1470, p.Y) }

func shirtFolds(whole vec.Vec3) float32 {
	p := mirror(whole)
	arm := toArm.Point(p)
	gathers := 4.2 * folds(whole, p.X-0.7*abs(p.Z), 30, 85) * ramp(1066, 1092, p.Y) * ramp(1230, 1095, p.Y)
	drape := 3.6 * folds(whole, p.Y-1.25*p.X, 72, 150) * ramp(25, 120, p.X) * ramp(1120, 1190, p.Y) * ramp(1400, 1310, p.Y)
	slack := 3.4 * folds(whole, arm.Y+0.8*arm.X, 44, 62) * ramp(-30, -150, arm.Y)
	roll := 1.3*folds(whole, arm.Y+0.2*arm.Z, 19, 60) - 2*bell((arm.Y+0.1*arm.X+0.06*arm.Z+254)/5)
	sleeve := mix(roll, slack, ramp(cuffTop-3, cuffTop+8, arm.Y))
	return mix(gathers+drape, sleeve, onSleeve(p))
}

func neckline(p vec.Vec3) float32 {
	hole := max(at(p.X, 0, p.Z+16).Len()-65, 1450-p.Y)
	return min(hole, max(0.9*(p.X-0.62*(p.Y-necklineBottom)), p.X-50, -p.Z))
}

func shirtRelief(whole vec.Vec3) float32 {
	p := mirror(whole)
	arm := toArm.Point(p)
	body := seam(p.Z+8, p.Y) + seam(p.Y-1405, p.X)*ramp(0, -20, p.Z)
	body += (1.2*ramp(17, 14.5, p.X) + 0.5*seam(p.X-16, p.Y)) * ramp(0, 20, p.Z) // placket
	sleeve := seam(arm.Z, arm.Y) * ramp(0, -10, arm.X) * ramp(cuffTop, cuffTop+5, arm.Y)
	return mix(body, sleeve, onSleeve(p)) + seam(armhole(p), p.Y+abs(p.Z)) + wrinkles(whole)
}

func shirtTint(whole vec.Vec3) vec.Vec3 {
	p := mirror(whole)
	insideOut := onSleeve(p) * ramp(cuffTop+4, cuffTop-4, toArm.Point(p).Y)
	return shirtColor.Lerp(liningColor, insideOut).Scale(1 + 0.03*clouds(whole, 120) + 0.016*shirtFolds(whole))
}

func shirt() part {
	flesh, cloth := guardFlesh(), shirtCloth()
	solid := cloth.without(3, neckline).mirrored().raised(shirtFolds)
	hidden := flesh.grown(-2).with(0.1, below(1048))
	importance := func(p vec.Vec3) float32 { return 0.02 + ramp(-8, 0, hidden(p)) }
	main := sculpted(contour(solid, at(-420, 1000, -250), at(420, 1590, 170), 4), solid, 3500, importance, hidden)
	main.relief, main.tint = shirtRelief, shirtTint
	linen := material{name: "Shirt", roughness: 0.9, doubleSided: true, colors: weave(1), tileMM: 64}
	return skinned("Shirt", 0, baked(linen, 896, main, shirtCollar(cloth.mirrored())), buttons(solid))
}

// shirtCollar rises from the neckline, folds over, and lies down on the cloth.
func shirtCollar(cloth field) shell {
	// Each runs from the nape to the left front.
	base := []vec.Vec3{at(0, 1518, -79), at(45, 1518, -62), at(63, 1512, -20), at(55, 1490, 20), at(33, 1460, 52), at(6, 1424, 88)}
	fold := []vec.Vec3{at(0, 1564, -78), at(45, 1563, -61), at(66, 1557, -18), at(59, 1530, 27), at(40, 1488, 60), at(10, 1432, 92)}
	edge := []vec.Vec3{at(0, 1514, -96), at(58, 1516, -82), at(96, 1524, -24), at(95, 1490, 28), at(84, 1456, 66), at(70, 1412, 106)}
	const steps = 12
	var rows [][]vec.Vec3
	for step := -steps; step <= steps; step++ {
		t := abs(float32(step)) / steps
		foot, top, rim := through(base, t), through(fold, t), cloth.settle(through(edge, t), 5)
		out := at(top.X, 0, top.Z+16).UnitOr(vec.Vec3{})
		middle := top.Lerp(rim, 0.5).Add(out.Scale(4))
		middle = cloth.settle(middle, max(cloth(middle), 6))
		row := []vec.Vec3{foot, top.Sub(at(0, 3, 0)), top.Add(out.Scale(2.5)), top.Add(out.Scale(5.5)).Lerp(middle, 0.2), middle, rim}
		row = append(row, cloth.settle(rim.Lerp(middle, 0.06), 2), cloth.settle(rim.Lerp(middle, 0.5), -2))
		for i := 0; step < 0 && i < len(row); i++ {
			row[i].X = -row[i].X
		}
		rows = append(rows, row)
	}
	s := patch(rows, at(0, 1400, -16))
	s.relief = func(p vec.Vec3) float32 { return 0.4 * clouds(p, 20) }
	s.tint = func(vec.Vec3) vec.Vec3 { return liningColor }
	return s
}

func buttons(cloth field) piece {
	button := lathe(10, xy{6, -1}, xy{6.5, 2.8}, xy{5, 4}, xy{0, 3})
	button.tint = func(vec.Vec3) vec.Vec3 { return at(0.36, 0.26, 0.18) }
	p := piece{material: material{name: "Shirt buttons", roughness: 0.4}}
	for y := float32(necklineBottom - 18); y > 1100; y -= 70 {
		on := cloth.exit(at(0, y, 0), at(0, 0, 1))
		p.shells = append(p.shells, button.moved(standing(on, cloth.normal(on))))
	}
	return p
}
