package main

import "github.com/flaybench/flaybench/sim/vec"

var eyeAt = at(31.5, 1686, 73.5)

const eyeRadius = 13

func guardHead() field {
	face := loft(
		level(1567, 19, 52, 93, 0.25), level(1580, 35, 22, 99, 0), level(1602, 54, -12, 97, 0), level(1628, 62, -28, 99, 0),
		level(1658, 67, -40, 96, 0.15), level(1685, 68, -44, 92, 0.35), level(1712, 68, -44, 97, 0.35),
		level(1742, 62, -44, 92, 0.2), level(1770, 44, -30, 70, 0),
	)
	jaw := rod(at(13, 1579, 86), 11, at(47, 1608, 14), 10.5)
	skull := cranium().with(14, face).with(20, jaw).brushed(
		front.line(23, -8, xy{29, 1687}),                              // eye socket
		front.line(13, 4.4, xy{4, 1701}, xy{30, 1704}, xy{58, 1699}),  // brow
		front.line(20, 4.5, xy{30, 1661}, xy{50, 1664}, xy{65, 1674}), // cheekbone
		front.line(15, 2.6, xy{20, 1664}, xy{32, 1648}, xy{42, 1626}), // pad of the cheek
		front.line(24, -2.2, xy{52, 1630}),                            // its hollow
		outer.line(30, -2, xy{52, 1715}),                              // temple
		front.line(32, 4, xy{0, 1622}),                                // teeth
		front.line(19, 4, xy{6, 1581}),                                // chin
	)
	lids := egg(eyeAt.Add(at(0, 0.5, 0)), at(18.5, 14.5, 15.3), at(0, 10, 3))
	hood := rod(at(27, 1695.5, 84.5), 4, at(43, 1693, 78.5), 4.5)
	return skull.with(9, guardNose()).with(5, lids).with(3, hood).without(2.5, nostril()).brushed(
		front.line(5, -0.9, xy{17, 1680}, xy{29, 1673}, xy{46, 1675}), // under the eye
		front.line(6, -1.2, xy{17, 1655}, xy{26, 1640}, xy{34, 1618}), // from nose to mouth
		front.line(10, -2.4, xy{-20, 1597}, xy{0, 1601}, xy{20, 1597}),
		front.line(5, -1.3, xy{0, 1642}, xy{0, 1624}),
		front.line(6, -1.4, xy{26, 1619}),
	).raised(lips).without(1.2, eyeOpening).with(5, guardEar())
}

func guardNose() field {
	bridge := rod(at(0, 1694, 90), 6, at(0, 1672, 102), 6.5).with(3, rod(at(0, 1672, 102), 6.5, at(0, 1657, 111), 7))
	tip := egg(at(2, 1654, 111), at(8, 8, 8.5), upright).with(4, rod(at(0, 1648, 111), 3.5, at(0, 1644, 101), 3.5))
	wing := egg(at(10, 1651.5, 102), at(7, 7.5, 8.5), at(0, -25, 0))
	return bridge.with(10, egg(at(0, 1664, 95), at(13, 20, 13), upright)).with(5, tip).with(6, wing)
}

func nostril() field { return egg(at(7.5, 1644.5, 106), at(2.9, 3.4, 4.6), at(0, -30, 0)) }

// eyelids says how far a point is above the upper lid's edge and below the lower's, seen from the front.
func eyelids(p vec.Vec3) (over, under float32) {
	t := (p.X - 18) / 27.5
	corners, arch := 1684.2+1.8*t, 4*t*(1-t)
	return p.Y - corners - arch*(5.5-1.5*t), corners - arch*(2.8+1.7*t) - p.Y
}

func eyeOpening(p vec.Vec3) float32 {
	if p.Sub(eyeAt).Len() > 30 {
		return far
	}
	over, under := eyelids(p)
	return max(0.85*max(over, under), eyeRadius-1-p.Sub(eyeAt).Len(), eyeAt.Z+4-p.Z)
}

// mouth returns a point's height over the line where the lips meet, and the heights of the two lips there.
func mouth(p vec.Vec3) (height, upper, lower float32) {
	fullness := max(1-p.X*p.X/(26*26), 0)
	line := 1619 + 0.9*bell((p.X-9)/9) - 0.5*bell(p.X/5)
	return p.Y - line, 6.6*fullness - 1.4*bell(p.X/5.5) + 0.01, 9*fullness*(0.6+0.4*sqrt(fullness)) + 0.01
}

func lips(p vec.Vec3) float32 {
	if p.Z < 70 || p.X > 32 || abs(p.Y-1619) > 22 {
		return 0
	}
	height, upper, lower := mouth(p)
	rise := 0.36*upper*bell((height-0.6*upper)/(upper+4)) + 0.32*lower*bell((height+0.5*lower)/(0.7*lower+3))
	return rise - 2.2*bell(height/2.6)*ramp(28, 18, p.X)
}

var earPlace, earTurn = at(76, 1672, -3), at(-14, -32, -9)

func guardEar() field {
	lobe := egg(at(0, -19, 3), at(4.5, 11, 9), upright)
	shell := egg(at(-1, 7, 0), at(7.5, 24, 16.5), upright).with(8, lobe).with(6, egg(at(-8, 0, 5), at(11, 15, 11), upright))
	innerRidge := rod(at(2, 19, 0), 2, at(2.5, 7, -6.5), 2.4).with(2, rod(at(2.5, 7, -6.5), 2.4, at(3, -9, -2), 2.4))
	tragus := egg(at(3, -4, 12.5), at(3, 5, 3.5), upright)
	return shell.without(2.5, egg(at(6.5, 9, 0), at(5.5, 18.5, 12.5), upright)).with(2.5, innerRidge).
		without(2.5, egg(at(4, -2, 4.5), at(7.5, 8.5, 6.5), upright)).with(2, tragus).
		placed(earPlace, earTurn).within(earPlace, 36)
}

func eyes() piece {
	ball := lathe(14, xy{10, -8}, xy{13, 0}, xy{12, 5}, xy{9.6, 8.8}, xy{6.2, 11.4}, xy{3.3, 12.9}, xy{0, 13.4})
	for _, t := range ball.triangles {
		for _, point := range t {
			p := ball.points[point].Div(2 * eyeRadius)
			ball.uvs = append(ball.uvs, vec.Vec2{X: 0.5 + p.X, Y: 0.5 + p.Z})
		}
	}
	left := ball.moved(placement(eyeAt, at(90, 2, 0)))
	return piece{material{name: "Eyes", roughness: 0.12, colors: picture(192, 192, eyeColor)}, []shell{left, left.moved(leftToRight)}}
}

func eyeColor(u, v float32) (vec.Vec3, float32) {
	p := at(u-0.5, v-0.5, 0).Scale(2 * eyeRadius)
	radius := p.Len()
	fibres := streaks(p.Div(radius).Add(at(0, 0, radius)), 0.07, 0.07, 2.5)
	iris := at(0.42, 0.3, 0.14).Lerp(at(0.27, 0.35, 0.33), ramp(2.4, 4, radius+0.6*fibres)).Scale(1 + 0.28*fibres)
	c := at(0.02, 0.02, 0.02).Lerp(iris, ramp(1.9, 2.3, radius)).Lerp(at(0.1, 0.12, 0.12), ramp(4.9, 5.8, radius))
	white := at(0.78, 0.74, 0.7).Lerp(at(0.76, 0.54, 0.5), ramp(8, 14, radius+1.5*fibres))
	lidShadow := 0.5 * ramp(-1, -5.5, p.Y-0.02*p.X*p.X)
	return c.Lerp(white, ramp(5.7, 6.3, radius)).Scale(1 - lidShadow), 1
}
