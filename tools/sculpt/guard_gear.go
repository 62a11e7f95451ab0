package main

import "github.com/flaybench/flaybench/sim/vec"

func steel(p vec.Vec3) finish {
	f := finish{at(0.56, 0.57, 0.59).Scale(1 + 0.06*clouds(p, 30)), 0.4 + 0.08*clouds(p, 18), 1}
	f.over(at(0.4, 0.37, 0.34), 0.6, 0.3*ramp(0, 0.8, clouds(p.Neg(), 8)))
	return f
}

// helmet is a kettle hat, made about the middle of its rim.
func helmet() part {
	const halfWidth, halfLength, height = 89, 113, 106
	// dome takes the angle up from the rim in turns, and a distance outwards.
	dome := func(sin, cos, rise, out float32) vec.Vec3 {
		up, across := sinCos(rise)
		across = max(across, 0) * (1 + 0.12*up*up)
		return at((halfWidth+out)*across*sin, (height+out)*up, (halfLength+out)*across*cos)
	}
	var rows [][]vec.Vec3
	addDome := func(out float32, rises ...float32) {
		for _, rise := range rises {
			rows = append(rows, ring(36, func(sin, cos float32) vec.Vec3 { return dome(sin, cos, rise, out) }))
		}
	}
	addDome(-2, 0.25, 0.16, 0.08, 0)
	for _, brim := range []xy{{31, -15}, {35, -17}, {37, -13}, {33, -11}, {6, 1}} {
		rows = append(rows, ring(36, func(sin, cos float32) vec.Vec3 { return dome(sin, cos, 0, brim[0]).Add(at(0, brim[1], 0)) }))
	}
	addDome(3, 0.008, 0.034)
	addDome(0.5, 0.037, 0.07, 0.105, 0.14, 0.175, 0.212, 0.25)
	bowl := patch(rows, vec.Vec3{})
	bowl.relief = func(p vec.Vec3) float32 { return 0.22*blotches(p, 11) + 0.03*blotches(p, 2) } // hammer marks
	bowl.paint = func(p vec.Vec3) finish {
		f := steel(p)
		f.over(at(0.25, 0.22, 0.2), 0.7, 0.7*bell((p.Y-25)/4)+0.5*bell((p.Y-2)/4)+0.6*bell((abs(p.X)-12)/4)*ramp(20, 26, p.Y))
		return f
	}

	var combRows [][]vec.Vec3
	for step := -9; step <= 9; step++ {
		side, rise := float32(min(max(step, -1), 1)), 0.25-0.225*abs(float32(step))/9
		var row []vec.Vec3
		for _, edge := range []xy{{-12, -3}, {-11, 2}, {-3, 3}, {0, 7}, {3, 3}, {11, 2}, {12, -3}} {
			row = append(row, dome(0, side, rise, min(edge[1], 170*(rise-0.02))).Add(at(edge[0], 0, 0)))
		}
		combRows = append(combRows, row)
	}
	comb := patch(combRows, vec.Vec3{})
	comb.paint = steel

	shells := []shell{bowl, comb}
	rivet := lathe(6, xy{4, -0.5}, xy{2.8, 2}, xy{0, 3})
	rivet.paint = brass
	for _, on := range ring(14, func(sin, cos float32) vec.Vec3 { return dome(sin, cos, 0.021, 3) })[1:] {
		shells = append(shells, rivet.moved(standing(on, at(on.X/halfWidth, 0.1, on.Z/halfLength).UnitOr(on))))
	}
	return part{name: "Helmet", joint: skull, pieces: []piece{bakedAt(helmetPlace, material{name: "Helmet"}, 512, shells)}}
}

var helmetPlace = placement(at(0, 1722, -2), at(-9, 0, 0))

func bakedAt(place vec.Affine, m material, size int, shells []shell) piece {
	for i, s := range shells {
		shells[i] = s.moved(place)
	}
	return baked(m, size, shells...)
}

// sword is made along Y from the middle of its grip, with its edges towards ±Z.
func sword() part {
	var shells []shell
	// Each facet of the blade is a patch of its own, so that the edges stay sharp.
	outline := []xy{{0, 1}, {1, 0.3}, {1, -0.3}, {0, -1}, {-1, -0.3}, {-1, 0.3}, {0, 1}}
	taper := []struct{ y, thickness, width float32 }{{62, 3, 24}, {300, 2.7, 21.5}, {560, 2.3, 18}, {720, 1.8, 13}, {765, 1.1, 7}, {790, 0, 0}}
	for facet := range len(outline) - 1 {
		var rows [][]vec.Vec3
		for _, s := range taper {
			corner := func(c xy) vec.Vec3 { return at(c[0]*s.thickness, s.y, c[1]*s.width) }
			rows = append(rows, []vec.Vec3{corner(outline[facet]), corner(outline[facet+1])})
		}
		blade := patch(rows, at(0, 300, 0))
		blade.relief = func(p vec.Vec3) float32 { return -1.2 * bell(p.Z/6.5) * ramp(560, 480, p.Y) } // fuller
		blade.paint = func(p vec.Vec3) finish {
			return finish{at(0.8, 0.81, 0.83).Scale(1 + 0.04*clouds(p, 25)), 0.32 + 0.07*streaks(p, 1, 60, 1.5), 1}
		}
		shells = append(shells, blade)
	}
	crossguard := lathe(8, xy{0, -96}, xy{8, -92}, xy{8, -85}, xy{5, -78}, xy{7, -28}, xy{11, 0},
		xy{7, 28}, xy{5, 78}, xy{8, 85}, xy{8, 92}, xy{0, 96}).moved(placement(at(0, 62, 0), at(90, 0, 0)))
	pommel := lathe(12, xy{0, -10}, xy{12, -10}, xy{23, -5}, xy{23, 5}, xy{12, 10}, xy{0, 10}).moved(placement(at(0, -76, 0), at(0, 0, 90)))
	crossguard.paint, pommel.paint = brass, brass
	handle := lathe(8, xy{0, -60}, xy{10, -59}, xy{13, 0}, xy{11, 57}, xy{0, 58})
	handle.paint = func(p vec.Vec3) finish { return leather(p, at(0.22, 0.13, 0.1)) }
	handle.relief = func(p vec.Vec3) float32 { return 0.4 * wave(p.Y/7, 0) }
	inFist := leftToRight.Mul(handPlace).Mul(placement(at(-27, -90, 0), at(106, 0, 0)))
	shells = append(shells, crossguard, pommel, handle)
	return part{name: "Sword", joint: onRight(wrist), pieces: []piece{bakedAt(inFist, material{name: "Sword"}, 384, shells)}}
}
