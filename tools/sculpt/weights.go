package main

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// shares holds every joint's part in moving one point.
type shares [jointCount]float32

// pass hands a fraction of one joint's share on to another.
func (s *shares) pass(from, to int, fraction float32) {
	s[to] += s[from] * fraction
	s[from] *= 1 - fraction
}

// influence is a point's four strongest joints, with weights that sum to 255.
type influence struct{ joints, weights [4]uint8 }

// weigh gives each point its joints, and blurs them along the surface.
func (f figure) weigh(skin *triangleMesh, blurs int) []influence {
	all := make([]shares, len(skin.points))
	for i, p := range skin.points {
		all[i] = f.sharesAt(mirror(p))
		for joint := collar; p.X < 0 && joint <= toe; joint++ {
			all[i].pass(joint, onRight(joint), 1)
		}
	}
	fans := skin.fans()
	for range blurs {
		blurred := make([]shares, len(all))
		for point, fan := range fans {
			for _, triangle := range fan {
				for _, near := range skin.triangles[triangle] {
					for joint, share := range all[near] {
						blurred[point][joint] += share / float32(3*len(fan))
					}
				}
			}
		}
		all = blurred
	}
	influences := make([]influence, len(all))
	for i := range all {
		influences[i] = all[i].strongest()
	}
	return influences
}

func (f figure) sharesAt(p vec.Vec3) shares {
	s, trunk := shares{hips: 1}, f.trunk(p)
	// The leg starts at the fold of the groin, which rises towards the hip.
	aboveGroin := p.Y - mix(860, 965, saturate(p.X/150))
	s.pass(hips, thigh, ramp(60, -70, aboveGroin)*max(ramp(0, 50, p.X), ramp(850, 820, p.Y))*ramp(10, -10, f.leg(p)-f.arm(p)))
	s.pass(thigh, shin, ramp(545, 455, p.Y))
	s.pass(shin, ankle, ramp(110, 55, p.Y))
	s.pass(ankle, toe, ramp(88, 128, p.Z+(p.X-138)/3))

	toArm, _ := placement(shoulderAt, armSpread).Inverse()
	down := toArm.Point(p).Y
	s.pass(hips, upperArm, ramp(22, -22, f.arm(p)-min(trunk, f.leg(p)))*ramp(60, -45, down))
	s.pass(upperArm, forearm, ramp(elbowInArm.Y+35, elbowInArm.Y-35, down))
	s.pass(forearm, wrist, ramp(wristInArm.Y+22, wristInArm.Y-22, down))

	s.pass(hips, spine, ramp(1010, 1150, p.Y))
	s.pass(spine, chest, ramp(1160, 1310, p.Y))
	s.pass(chest, collar, ramp(60, 170, p.X)*ramp(1310, 1430, p.Y))
	s.pass(chest, neck, ramp(1470, 1540, p.Y+p.Z/4))
	s.pass(neck, skull, ramp(1565, 1615, p.Y+p.Z*0.6))
	return s
}

func (s *shares) strongest() (result influence) {
	order := make([]uint8, jointCount)
	for joint := range order {
		order[joint] = uint8(joint)
	}
	slices.SortStableFunc(order, func(a, b uint8) int { return cmp.Compare(s[b], s[a]) })
	total := s[order[0]] + s[order[1]] + s[order[2]] + s[order[3]]
	result.joints[0], result.weights[0] = order[0], 255
	for i := 1; i < 4; i++ {
		if weight := uint8(255*s[order[i]]/total + 0.5); weight > 0 {
			result.joints[i], result.weights[i] = order[i], weight
			result.weights[0] -= weight
		}
	}
	return result
}
