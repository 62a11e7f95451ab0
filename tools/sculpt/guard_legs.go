package main

import "github.com/flaybench/flaybench/sim/vec"

const beltY, bootTop = 1050, 392

func trouserCloth() field {
	seat := loft(
		level(832, 20, -30, 36, 0), level(865, 80, -80, 72, 0), level(908, 140, -113, 94, 0.15), level(955, 165, -122, 105, 0.25),
		level(1005, 167, -114, 116, 0.3), level(1036, 162, -104, 121, 0.3), level(1083, 162, -103, 123, 0.3),
	)
	leg := loft(
		section{350, 72, 160, -70, 28, 0}, section{385, 66, 165, -76, 34, 0}, section{420, 51, 177, -88, 53, 0},
		section{462, 49, 175, -78, 63, 0}, section{510, 46, 171, -67, 72, 0.1}, section{560, 42, 172, -65, 77, 0.1},
		section{680, 27, 182, -76, 93, 0}, section{760, 16, 186, -86, 100, 0}, section{830, 9, 186, -97, 101, 0},
		section{890, 8, 182, -108, 98, 0}, section{950, 20, 173, -104, 88, 0}, section{1020, 50, 148, -70, 70, 0},
	)
	return seat.with(30, leg)
}

func trouserFolds(whole vec.Vec3) float32 {
	p := mirror(whole)
	bunched := 5 * folds(whole, p.Y+0.45*p.Z+0.3*p.X, 34, 62) * ramp(bootTop, bootTop+25, p.Y) * ramp(620, 450, p.Y)
	hanging := 3.6 * folds(whole, p.X+0.6*p.Z+0.3*p.Y, 58, 170) * ramp(500, 620, p.Y) * ramp(900, 760, p.Y)
	pulled := 3 * folds(whole, p.Y-0.6*p.X, 34, 95) * bell((p.Y-0.4*p.X-845)/85) * ramp(175, 90, p.X)
	gathered := 2 * folds(whole, p.X-0.7*abs(p.Z), 28, 70) * bell((p.Y-1000)/34)
	return bunched + hanging + pulled + gathered
}

func trouserRelief(whole vec.Vec3) float32 {
	p := mirror(whole)
	inFront := ramp(0, 20, p.Z)
	fly := seam(whole.X-30*sqrt(saturate((p.Y-880)/40)), p.Y) * ramp(875, 885, p.Y) * inFront
	pocket := 1.6 * seam(at(p.X-175, 0.75*(p.Y-1040), 0).Len()-72, p.X-p.Y) * inFront
	return seam(p.Z+4, p.Y) + seam(whole.X, p.Y) + fly + pocket + wrinkles(whole)
}

func trouserTint(p vec.Vec3) vec.Vec3 {
	worn := 0.35*spot(mirror(p), at(108, 520, 75), 110) + 0.035*trouserFolds(p) + 0.15*clouds(p, 130)
	return at(0.35, 0.33, 0.26).Lerp(at(0.5, 0.47, 0.39), worn)
}

func trousers() part {
	cloth := trouserCloth().mirrored()
	solid := cloth.raised(trouserFolds)
	tucked := shirtCloth().mirrored().grown(-3).without(0.1, below(1068))
	hidden := tucked.with(0.1, below(bootTop-22))
	importance := func(p vec.Vec3) float32 { return 0.02 + ramp(-6, 0, hidden(p)) }
	main := sculpted(contour(solid, at(-220, 330, -160), at(220, 1110, 160), 4.5), solid, 2200, importance, hidden)
	main.relief, main.tint = trouserRelief, trouserTint
	twill := material{name: "Trousers", roughness: 0.92, doubleSided: true, colors: weave(2), tileMM: 72}
	return skinned("Trousers", 1, baked(twill, 768, main), belt(cloth))
}

func leather(p, color vec.Vec3) finish {
	f := finish{color: color.Scale(1 + 0.16*clouds(p, 38) + 0.05*blotches(p, 1.8)), roughness: 0.52 + 0.1*clouds(p, 22)}
	f.over(color.Scale(1.5), 0.7, 0.35*ramp(0.3, 0.8, clouds(p.Neg(), 16)))
	return f
}

func leatherGrain(p vec.Vec3) float32 { return 0.06*blotches(p, 2) + 0.16*blotches(p, 9) }

func brass(p vec.Vec3) finish {
	return finish{at(0.8, 0.66, 0.38).Scale(0.92 + 0.1*clouds(p, 9)), 0.38 + 0.1*clouds(p, 6), 1}
}

// stitches is 1 on the thread of a row that is a distance away.
func stitches(distance, along float32) float32 {
	sin, _ := sinCos(along / 5.5)
	return bell(distance/1.2) * ramp(-0.7, -0.1, sin)
}

var threadColor = at(0.62, 0.52, 0.38)

func belt(waist field) piece {
	onWaist := func(sin, cos, out, up float32) vec.Vec3 {
		outwards := at(sin, 0, cos)
		return waist.exit(at(0, beltY, 0), outwards).Add(outwards.Scale(out)).Add(at(0, up, 0))
	}
	tongue := []struct{ turns, out, width float32 }{{-0.03, 0, 1}, {0, 6, 1}, {0.03, 3, 1}, {0.06, 4, 1}, {0.1, 4, 1}, {0.12, 4, 0.3}}
	var rows, tongueRows [][]vec.Vec3
	for _, edge := range []xy{{-4, -19}, {4, -19}, {5, -16}, {5, 16}, {4, 19}, {-4, 19}} {
		rows = append(rows, ring(32, func(sin, cos float32) vec.Vec3 { return onWaist(sin, cos, edge[0], edge[1]) }))
		var row []vec.Vec3
		for _, s := range tongue {
			sin, cos := sinCos(s.turns)
			row = append(row, onWaist(sin, cos, edge[0]+s.out, 0.9*edge[1]*s.width))
		}
		tongueRows = append(tongueRows, row)
	}
	shells := []shell{patch(rows, at(0, beltY, 0)), patch(tongueRows, at(0, beltY, 0))}
	for i := range shells {
		shells[i].relief, shells[i].paint = leatherGrain, beltPaint
	}
	frame := wire(3, xy{-18, 18}, xy{-13, 23}, xy{13, 23}, xy{18, 18}, xy{18, -18}, xy{13, -23}, xy{-13, -23}, xy{-18, -18},
		xy{-18, 18}, xy{-13, 23}, xy{13, 23})
	prong := wire(2, xy{-10, 0}, xy{-4, 0}, xy{20, 0}, xy{30, 0}).moved(placement(at(0, 0, 2.5), upright))
	for _, s := range []shell{frame, prong} {
		s.paint = brass
		shells = append(shells, s.moved(placement(onWaist(0, 1, 10, 0), upright)))
	}
	return baked(material{name: "Trousers belt"}, 448, shells...)
}

func beltPaint(p vec.Vec3) finish {
	f := leather(p, at(0.27, 0.17, 0.11))
	f.over(threadColor, 0.8, 0.8*stitches(abs(p.Y-beltY)-13, abs(p.X)-abs(p.Z)))
	hole := at(p.X-18*floor(p.X/18)-9, p.Y-beltY, 0).Len()
	f.over(at(0.05, 0.04, 0.03), 0.9, ramp(2.6, 1.6, hole)*ramp(0, 1, min(p.X-20, 75-p.X, p.Z)))
	return f
}
