package main

func guardClips(parts []part) []clip {
	body := newOutline(parts)
	standing := func(move func(phase float32) pose) func(float32) pose {
		return func(phase float32) pose { return body.grounded(armed(move, phase), 0) }
	}
	falling := func(phase float32) pose { return body.grounded(death(phase), ramp(0.41, 0.48, phase)) }
	return []clip{
		{name: "idle", seconds: 4, pose: standing(idle)},
		{name: "walk", seconds: 1.2, pose: standing(walk)},
		{name: "death", seconds: 2.4, pose: falling, once: true},
	}
}

// armed holds the arms clear of the clothes, and steadies the one with the sword.
func armed(move func(phase float32) pose, phase float32) pose {
	p := move(phase)
	p.degrees[upperArm].Z += 3
	swing := p.degrees[onRight(upperArm)].X
	p.set(true, upperArm, at(3+0.4*swing, -2, -9))
	p.set(true, forearm, at(-12, 0, 0))
	p.set(true, wrist, at(26, -6, 0))
	return p
}

// keyed follows a spline through evenly spaced values, and comes to rest at the last.
func keyed(phase float32, values ...float32) float32 {
	last := len(values) - 1
	i := min(int(phase*float32(last)), last-1)
	slope := func(i int) float32 {
		before, after := values[i]-values[max(i-1, 0)], values[min(i+1, last)]-values[i]
		if before*after <= 0 {
			return 0
		}
		return 2 * before * after / (before + after) // never overshoots
	}
	return hermite(values[i], values[i+1], slope(i), slope(i+1), phase*float32(last)-float32(i))
}

// death recoils, gives at the knees, sits down hard and rolls onto the back. Its keys are 0.2 s apart.
func death(phase float32) pose {
	p := armed(idle, 0)
	key := func(values ...float32) float32 { return keyed(phase, values...) }
	pitch := key(0, -4, 0, 4, -4, -28, -58, -88, -89, -89, -89, -89, -89)
	thighs := key(0, 3, 16, 42, 78, 120, 124, 120, 112, 101, 93, 90, 90) // forwards of straight down, in the world
	knees := key(0, 8, 34, 74, 108, 82, 70, 62, 48, 28, 15, 11, 11)
	fallen := ramp(0.35, 0.75, phase)
	p.add(false, hips, at(pitch, 0, 0))
	p.add(false, spine, at(key(0, -5, 6, 14, 20, 22, 14, 0, 2, 0, 0, 0, 0), key(0, 4, 7, 6, 3, 0, 0, 0, 0, 0, 0, 0, 0), 0))
	p.add(false, chest, at(key(0, -8, 5, 13, 17, 20, 14, 0, 4, 1, 1, 1, 1), 0, 3*fallen))
	p.add(false, neck, at(key(0, 5, -3, 8, 14, 18, 20, 2, 12, 0, 0, 0, 0), 12*ramp(0.6, 0.92, phase), 0))
	p.add(false, skull, at(key(0, -12, -8, 6, 12, 12, 12, 0, 4, 0, 0, 0, 0), 24*ramp(0.6, 0.95, phase), 0))
	for _, right := range []bool{false, true} {
		bent := 14 * fallen // the left knee stays a little drawn up, and falls outwards
		if right {
			bent = 0
		}
		p.add(right, thigh, at(-thighs-pitch-0.35*bent, (10+bent)*ramp(0.55, 0.95, phase), 7*ramp(0.1, 0.7, phase)))
		p.add(right, shin, at(knees+bent, 0, 0))
		p.add(right, ankle, at(mix(thighs-knees, 26, ramp(0.36, 0.6, phase)), 16*fallen, 0))
		p.add(right, upperArm, at(key(0, -14, -8, -10, -22, -36, -34, -12, 12, 10, 14, 14, 14), 0, (26-0.7*bent)*ramp(0.1, 0.62, phase)))
		p.add(right, forearm, at(key(0, -22, -20, -14, -14, -22, -26, -14, 2, 1, 4, 4, 4), 0, 0))
	}
	// The sword arm turns palm up, so that the blade comes to lie flat.
	p.add(true, forearm, at(0, 52*fallen, 0))
	p.add(true, wrist, at(0, 52*fallen, 0))

	// The feet stay planted until he sits, and then slide away from him.
	planted := ankleAt.Z - p.world(onRight(ankle)).Origin.Z
	p.shift.Z = mix(planted, -620, ramp(0.36, 0.5, phase))
	return p
}
