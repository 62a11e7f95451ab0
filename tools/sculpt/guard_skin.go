package main

import "github.com/flaybench/flaybench/sim/vec"

var (
	skinColor  = at(0.74, 0.56, 0.46)
	flushColor = at(0.72, 0.42, 0.37)
	hairColor  = at(0.25, 0.17, 0.11)
)

// over lays a colour and a roughness on a finish.
func (f *finish) over(color vec.Vec3, roughness, opacity float32) {
	opacity = saturate(opacity)
	f.color, f.roughness = f.color.Lerp(color, opacity), mix(f.roughness, roughness, opacity)
}

// spot is 1 at a centre, and fades to nothing at a radius.
func spot(p, centre vec.Vec3, radius float32) float32 { return bell(p.Sub(centre).Len() / radius) }

func skinPaint(flesh field) func(vec.Vec3) finish {
	return func(p vec.Vec3) finish {
		half := mirror(p)
		f := finish{color: skinColor.Scale(1 + 0.03*clouds(p, 30) + 0.018*blotches(p, 1.1)), roughness: 0.56}
		f.over(flushColor, 0.56, 0.1+0.16*clouds(p.Neg(), 14))
		f.over(at(0.5, 0.32, 0.23), 0.56, 0.35*ramp(0.74, 0.95, blotches(p, 2.3))*ramp(-0.2, 0.6, blotches(p, 19))) // freckles
		switch {
		case half.Y > 1500:
			paintFace(&f, half, p)
		case half.X > 230:
			paintArm(&f, p)
		default:
			f.over(at(0.56, 0.35, 0.3), 0.5, ramp(15, 10, half.Sub(at(104, 1311, half.Z)).Len())*ramp(0, 50, half.Z))
		}
		// Light that enters a crease comes out red.
		const reach = 3
		enclosed := 1 - (flesh(p.Add(flesh.slope(p, 1).UnitOr(vec.Vec3{}).Scale(reach)))-flesh(p))/reach
		f.over(at(0.42, 0.22, 0.18), 0.6, 0.6*ramp(0.15, 1.1, enclosed)*ramp(1560, 1600, p.Y))
		return f
	}
}

// paintFace takes a point on the left half, and the true one for noise.
func paintFace(f *finish, p, whole vec.Vec3) {
	f.over(flushColor, 0.46, 0.4*spot(p, at(44, 1658, 80), 32)+0.45*spot(p, at(0, 1655, 114), 24)+0.5*spot(p, at(84, 1678, -8), 36))
	f.over(at(0.5, 0.36, 0.33), 0.45, 0.45*spot(p, at(21, 1682, 83), 15)+0.3*spot(p, at(33, 1686, 86), 20))

	stubble := beard(p)
	f.over(at(0.4, 0.33, 0.29), 0.62, 0.42*stubble)
	f.over(hairColor, 0.62, 0.3*stubble*ramp(-0.1, 0.7, streaks(whole, 0.4, 0.9, 0.4)))
	f.over(hairColor.Scale(0.8+0.3*streaks(whole, 1.2, 9, 1.2)), 0.7, ramp(-5, 6, scalp(p)+4*streaks(whole, 1, 5, 1)))
	if p.Z < 55 {
		return
	}
	height, upper, lower := mouth(p)
	onLips := ramp(1.3, -1.3, max(height-upper, -height-lower)) * ramp(27, 23, p.X)
	f.over(at(0.63, 0.41, 0.37).Scale(1+0.06*streaks(whole, 0.9, 6, 9)-0.08*ramp(-1, 1, height)), 0.47, 0.8*onLips)
	f.over(at(0.24, 0.11, 0.1), 0.6, bell(height/1.2)*ramp(28, 24, p.X))
	f.over(at(0.17, 0.08, 0.07), 0.8, 0.9*ramp(1.3, -0.3, leftNostril(p))*ramp(1644, 1646.5, p.Y))

	over, under := eyelids(p)
	f.over(at(0.72, 0.43, 0.4), 0.25, ramp(1.1, 0.2, max(over, under)))
	f.over(at(0.1, 0.07, 0.06), 0.7, 0.9*bell((over-0.4)/1.5)*ramp(19, 24, p.X)*ramp(48, 45, p.X))
	f.over(at(0.25, 0.17, 0.14), 0.7, 0.4*bell((under-1.3)/0.9)*ramp(22, 30, p.X)*ramp(47, 44, p.X))
	f.over(hairColor.Scale(0.85), 0.7, eyebrow(p))
}

var leftNostril = nostril()

func eyebrow(p vec.Vec3) float32 {
	t := (p.X - 10) / 47
	height := p.Y - (1700.5 + 5*bell((t-0.62)/0.75) - 3*ramp(0.7, 1.05, t))
	hairs := streaks(at(height-mix(1.2, 0.1, ramp(0, 0.6, t))*(p.X-24), p.X, 0), 0.55, 4, 1)
	halfWidth := mix(4.6, 1.6, ramp(0.35, 1, t))
	return ramp(1.6, -1.8, abs(height)-halfWidth-1.2*hairs) * ramp(-0.06, 0.14, t) * ramp(1.06, 0.9, t) * (0.8 + 0.2*hairs)
}

// beard is 1 where he shaves.
func beard(p vec.Vec3) float32 {
	top := 1642 - 8*bell((p.X-36)/20) + 30*ramp(48, 72, p.X)
	height, upper, lower := mouth(p)
	offLips := max(ramp(0, 3, max(height-upper, -height-lower)), ramp(25, 30, p.X)) * (1 - 0.7*spot(p, at(17, 1604, 97), 12))
	return ramp(5, -7, p.Y-top) * ramp(0, 25, p.Y+0.6*p.Z-1572) * ramp(4, 20, p.Z) * offLips
}

// scalp is roughly how far a point is within the hairline.
func scalp(p vec.Vec3) float32 {
	hairline := 1622 + 24*ramp(-60, -28, p.Z) + 64*ramp(-40, -16, p.Z)              // from the nape, up behind the ear
	hairline += -46*ramp(12, 20, p.Z) + 54*ramp(27, 48, p.Z) + 34*ramp(48, 72, p.Z) // sideburn, temple and forehead
	return min(p.Y-hairline, 3*(79-p.X))
}

func paintArm(f *finish, whole vec.Vec3) {
	p := toHand.Point(mirror(whole))
	outside := ramp(-12, 12, p.X)
	f.over(at(0.64, 0.45, 0.34), 0.56, 0.45*outside*ramp(330, 230, p.Y))
	f.over(hairColor, 0.6, 0.16*outside*ramp(0, 50, p.Y)*ramp(260, 190, p.Y)*ramp(0.45, 0.85, streaks(p, 0.7, 5, 0.7)))
	f.over(at(0.79, 0.56, 0.49), 0.5, 0.6*(1-outside)*ramp(10, -20, p.Y))
	f.over(at(0.52, 0.48, 0.48), 0.56, 0.16*veins(p))
	for i, d := range gripAt(whole) {
		for _, joint := range d.joints[:3] {
			f.over(flushColor, 0.56, 0.55*spot(p, joint.Add(d.back(i).Scale(6)), 15))
		}
		f.over(at(0.5, 0.3, 0.25), 0.56, 0.3*d.creases(p))
		edge, free := d.nail(p, i)
		f.over(at(0.56, 0.34, 0.29), 0.5, 0.6*bell(edge/1.1))
		f.over(at(0.8, 0.6, 0.55).Lerp(at(0.85, 0.76, 0.66), free), 0.3, ramp(0, -0.9, edge))
	}
}

func gripAt(p vec.Vec3) *grip {
	if p.X < 0 {
		return &fist
	}
	return &openHand
}

// back is the way that the nail of a grip's nth digit faces.
func (d digit) back(n int) vec.Vec3 {
	hinge := at(0, 0, 1)
	if n == 4 {
		hinge = at(-1, 0, -0.5)
	}
	return hinge.Cross(d.joints[3].Sub(d.joints[2])).UnitOr(hinge)
}

// nail returns the distance outside the nail's outline, and 1 on its free edge.
func (d digit) nail(p vec.Vec3, n int) (edge, free float32) {
	from, ahead, back := p.Sub(d.joints[3]), d.joints[3].Sub(d.joints[2]).UnitOr(vec.Vec3{}), d.back(n)
	if from.Len() > 16 || from.Dot(back) < 2 {
		return far, 0
	}
	x, y := from.Dot(ahead.Cross(back))/(0.5*d.radius), (from.Dot(ahead)+1)/6.5
	return 5 * (sqrt(sqrt(x*x*x*x+y*y*y*y)) - 1), ramp(0.6, 0.85, y)
}

// creases is 1 in the lines across a digit's joints.
func (d digit) creases(p vec.Vec3) (depth float32) {
	for i := 1; i < 3; i++ {
		if from := p.Sub(d.joints[i]); from.Len() < d.radius+3 {
			along := from.Dot(d.joints[i+1].Sub(d.joints[i-1]).UnitOr(vec.Vec3{}))
			_, cos := sinCos(along/3 + 0.3*blotches(p, 6))
			depth += bell(along/6) * saturate(cos)
		}
	}
	return depth
}

// veins run along the forearm and over the back of the hand.
func veins(p vec.Vec3) float32 {
	lines := bell(streaks(p.Add(at(0, 0, 5*blotches(p, 30))), 40, 95, 22) / 0.22)
	return lines * ramp(-80, -50, p.Y) * ramp(230, 120, p.Y) * max(ramp(-10, 20, p.Y), ramp(0, 8, p.X))
}

func skinRelief(whole vec.Vec3) float32 {
	p := mirror(whole)
	height := 0.02*blotches(whole, 1.3) + 0.05*blotches(whole, 4)
	switch {
	case p.X > 230:
		p = toHand.Point(p)
		height += 0.32 * veins(p)
		for i, d := range gripAt(whole) {
			edge, _ := d.nail(p, i)
			height -= 0.2*d.creases(p) + 0.35*bell(edge/1.2)
		}
	case p.Y > 1600 && p.Z > 50:
		_, furrow := sinCos((p.Y + 0.002*p.X*p.X + 2*blotches(whole, 18)) / 9)
		_, crowsFoot := sinCos((p.Y - 1685) / max(p.X-38, 1) * 3.5)
		over, _ := eyelids(p)
		height -= 0.16 * saturate(furrow) * furrow * bell((p.Y-1726)/17) * ramp(52, 30, p.X)
		height -= 0.16 * saturate(crowsFoot) * spot(p, at(52, 1684, 69), 11)
		height -= 0.5*bell((over-3.4)/1.3)*bell((p.X-32)/17) + 0.3*bell((p.X-5.5)/1.8)*bell((p.Y-1705)/9)
		height += 0.09*streaks(whole, 0.9, 6, 9)*spot(p, at(0, 1617, 104), 22)*bell((p.Y-1617)/9) + 0.3*eyebrow(p)
	}
	return height
}
