package main

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// hair is cards that are combed away from the crown. It covers the scalp, for when the helmet is hidden.
func hair() part {
	const roots, goldenTurn = 330, 0.381966
	nape := rod(at(0, 1680, -22), 60, at(0, 1580, -12), 55)
	skull, middle := cranium().with(40, nape), at(0, 1700, -5)
	p := piece{material: material{name: "Hair", roughness: 0.72, doubleSided: true, cutOut: true, colors: picture(256, 128, lock)}}
	for i := range int32(roots) {
		y := 1 - 1.8*(float32(i)+0.5)/roots
		sin, cos := sinCos(goldenTurn * float32(i))
		root := skull.exit(middle, at(sin*sqrt(1-y*y), y, cos*sqrt(1-y*y)))
		if path := comb(skull, root, i); path != nil {
			p.shells = append(p.shells, card(skull, path, i))
		}
	}
	return skinned("Hair", 0, p)
}

// comb returns the path of a lock, which stops a little beyond the hairline, or nil if there is no room for one.
func comb(skull field, root vec.Vec3, seed int32) (path []vec.Vec3) {
	const steps, stepMM, overhangMM = 15, 4, 9
	crown := at(8, 1800, -35)
	stray := at(random(seed, 1, 0), 0, random(seed, 2, 0)).Scale(0.22)
	clearsEar := func(p vec.Vec3) bool { return mirror(p).Sub(earPlace.Add(at(-4, 6, -6))).Len() > 30 }
	for p := root; len(path) < steps && scalp(mirror(p)) > -overhangMM && clearsEar(p); {
		path = append(path, p)
		sweptBack := at(0, -0.5, -0.4*ramp(30, 70, abs(p.X)))
		heading, normal := p.Sub(crown).UnitOr(stray).Add(stray).Add(sweptBack.Scale(ramp(1795, 1750, p.Y))), skull.normal(p)
		p = skull.settle(p.Add(heading.Sub(normal.Scale(heading.Dot(normal))).UnitOr(heading).Scale(stepMM)), 0)
	}
	if len(path) < 5 || scalp(mirror(root)) < 0 {
		return nil
	}
	return path
}

func card(skull field, path []vec.Vec3, seed int32) shell {
	const segments, halfWidth = 3, 11
	var rows [][]vec.Vec3
	for row := range segments + 1 {
		t := float32(row) / segments
		middle := through(path, t)
		across := skull.normal(middle).Cross(path[len(path)-1].Sub(path[0])).UnitOr(vec.Vec3{}).Scale(halfWidth)
		height := mix(1.5, 6+2*random(seed, 3, 0), sqrt(t)) * mix(0.55, 1, ramp(0, 25, scalp(mirror(middle))))
		rows = append(rows, []vec.Vec3{skull.settle(middle.Sub(across), height), skull.settle(middle.Add(across), height)})
	}
	s := patch(rows, at(0, 1700, 0))
	uvs := map[vec.Vec3]vec.Vec2{}
	for row, ends := range rows {
		for side, p := range ends {
			uvs[p] = vec.Vec2{X: float32(side+int(seed%2)) / 2, Y: mix(0.01, 0.99, float32(row)/segments)}
		}
	}
	for _, t := range s.triangles {
		s.uvs = append(s.uvs, uvs[s.points[t[0]]], uvs[s.points[t[1]]], uvs[s.points[t[2]]])
	}
	for i, p := range s.points {
		s.normals[i] = skull.normal(p)
	}
	return s
}

// lock draws two locks side by side, with their roots at the top. Their hairs gather towards the tips.
func lock(u, v float32) (vec.Vec3, float32) {
	which := floor(2 * u)
	across := (4*u - 2*which - 1 + 0.08*float32(math.Sin(float64(5*v+3*which)))) / mix(0.9, 0.68, v*v)
	hairs := streaks(at(across, v, 9*which), 0.05, 2.5, 1)
	clumps := streaks(at(across, 0, 5+9*which), 0.24, 1, 1)
	length := 0.74 + 0.26*hairs + 0.1*clumps - 0.35*across*across
	opacity := ramp(0.04, -0.04, v-length) * ramp(1.05, 0.9, abs(across)) * ramp(-0.03, 0.05, v-0.14+0.14*hairs)
	return hairColor.Scale(0.9 + 0.4*v + 0.36*hairs + 0.16*clumps + 0.12*which), opacity
}
