package main

import "github.com/flaybench/flaybench/sim/vec"

const soleTop, bootCuff = 15, 335

var (
	footAt    = at(ankleAt.X, 0, ankleAt.Z)
	toFoot, _ = placement(footAt, footTurn).Inverse()
)

func boot() field {
	shaft := loft(
		section{50, 85, 155, -62, 30, 0}, section{110, 83, 157, -61, 28, 0}, section{160, 83, 156, -60, 23, 0},
		section{225, 77, 161, -67, 27, 0}, section{300, 65, 170, -80, 33, 0}, section{bootTop - 6, 61, 171, -84, 39, 0},
	)
	cuff := loft(section{bootCuff, 55, 177, -91, 43, 0}, section{365, 57, 176, -89, 43, 0}, section{bootTop, 57, 175, -87, 44, 0})
	upper := egg(at(0, 38, -14), at(39, 56, 50), upright).with(24,
		rod(at(0, 72, 18), 35, at(-4, 30, 128), 28), egg(at(2, 24, 70), at(43, 38, 90), upright), egg(at(-1, 22, 136), at(47, 31, 72), upright))
	sole := field(func(p vec.Vec3) float32 {
		arch := 9 * ramp(24, 28, p.Z) * ramp(100, 35, p.Z)
		spring := 6 * ramp(140, 215, p.Z)
		return -fuse(3.5-upper(at(p.X, 24, p.Z)), min(p.Y-arch-spring, soleTop+2-p.Y), 3)
	})
	foot := upper.without(2, below(12)).with(2, sole).placed(footAt, footTurn)
	return shaft.with(22, foot).raised(bootShape).with(2, cuff)
}

func bootShape(p vec.Vec3) float32 {
	slouch := 2.8 * folds(p, p.Y+0.35*p.Z, 27, 52) * ramp(95, 125, p.Y) * ramp(290, 150, p.Y)
	return slouch + 1.1*folds(p, p.Z, 17, 50)*bell((p.Z-100)/40)*ramp(25, 45, p.Y)
}

// bootSeams returns the distance to the nearest seam, and a coordinate along it.
func bootSeams(p vec.Vec3) (distance, along float32) {
	foot := toFoot.Point(p)
	distance, along = abs(p.Y-bootCuff-3), abs(p.X-116)-abs(p.Z+22)
	for _, s := range []xy{
		{foot.Z - 148 + 0.006*foot.X*foot.X, abs(foot.X) - foot.Y},     // toe cap
		{foot.Y - 78 + 0.011*(foot.Z+64)*(foot.Z+64), foot.Z - foot.Y}, // heel
		{max(abs(foot.Z+4), 100-p.Y, p.Y-bootCuff), p.Y},               // side
		{p.Y - 102 - 0.35*max(foot.Z, 0), foot.Z - abs(foot.X)},        // vamp
		{p.Y - soleTop - 1, foot.Z + foot.X},                           // welt
	} {
		if abs(s[0]) < distance {
			distance, along = abs(s[0]), s[1]
		}
	}
	return distance, along
}

func bootPaint(p vec.Vec3) finish {
	f := leather(p, at(0.29, 0.19, 0.13).Lerp(at(0.41, 0.28, 0.18), ramp(bootCuff-3, bootCuff+1, p.Y)))
	f.color = f.color.Scale(1 + 0.06*bootShape(p))
	distance, along := bootSeams(p)
	f.over(at(0.1, 0.07, 0.05), 0.7, 0.7*bell(distance/2))
	f.over(threadColor, 0.8, 0.5*stitches(distance-4, along))
	f.over(at(0.13, 0.1, 0.08), 0.8, ramp(soleTop+3, soleTop+1, p.Y))
	f.over(at(0.42, 0.37, 0.3), 0.9, 0.3*ramp(70, 0, p.Y+50*clouds(p, 25))) // dust
	return f
}

func boots() part {
	solid := boot()
	shin := trouserCloth().grown(-3).without(0.1, below(bootTop-10))
	importance := func(p vec.Vec3) float32 { return 0.02 + ramp(-6, 0, shin(p)) }
	left := sculpted(contour(solid, at(20, -10, -240), at(220, 410, 220), 3), solid, 850, importance, shin)
	left.paint = bootPaint
	left.relief = func(p vec.Vec3) float32 {
		distance, along := bootSeams(p)
		return leatherGrain(p) + 0.7*seam(distance, along)
	}
	pair := baked(material{name: "Boots"}, 512, left)
	pair.shells = append(pair.shells, pair.shells[0].moved(leftToRight))
	return skinned("Boots", 0, pair)
}
