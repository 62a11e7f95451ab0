package main

import "github.com/flaybench/flaybench/sim/vec"

// arm hangs straight down from a shoulder at the origin, with the palm inwards.
func arm(hand field) field {
	sleeve := loft(
		section{-572, -16, 17, 14, 68, 0.3}, section{-540, -18, 19, 10, 65, 0.3}, section{-475, -24, 25, -3, 59, 0.1},
		section{-405, -34, 35, -22, 58, 0}, section{-348, -40, 41, -34, 54, 0}, section{-300, -39, 38, -35, 40, 0},
		section{-262, -38, 39, -39, 41, 0}, section{-205, -42, 43, -48, 48, 0}, section{-145, -45, 44, -54, 50, 0},
		section{-80, -47, 43, -53, 47, 0}, section{-20, -38, 38, -44, 42, 0}, section{14, -24, 22, -28, 26, 0},
	).brushed(
		front.line(34, 9, xy{-6, -95}, xy{-4, -275}),                 // biceps
		back.line(34, 8, xy{-8, -60}, xy{-8, -235}),                  // triceps, long head
		back.line(26, 6, xy{20, -90}, xy{24, -205}),                  // triceps, outer head
		outer.line(15, -3, xy{8, -135}, xy{2, -210}, xy{-8, -285}),   // the furrows between them
		inner.line(16, -4, xy{2, -110}, xy{0, -280}),                 //
		outer.line(26, 7, xy{8, -245}, xy{26, -330}, xy{44, -440}),   // brachioradialis
		outer.line(11, -2, xy{-10, -315}, xy{4, -400}, xy{26, -500}), // extensors
		inner.line(30, 4, xy{0, -305}, xy{16, -440}),                 // flexors
		front.line(20, -3, xy{-6, -298}),                             // crook and point of the elbow
		back.line(26, 5, xy{0, -300}),
		outer.line(12, 2.5, xy{20, -545}), // head of the ulna
	)
	deltoid := egg(at(2, -24, 0), at(48, 62, 60), upright).with(16, rod(at(8, -46, 0), 44, at(24, -135, 4), 18))
	return sleeve.with(12, deltoid).with(18, hand.placed(wristInArm, handTurn).within(at(0, -645, 60), 130))
}

// hand hangs from a wrist at the origin, with the thumb forwards.
func hand() field {
	digits := finger(at(2, -94, 30), 10.2, 78, -7, 12).solid().with(2,
		finger(at(4, -97, 9), 10.4, 86, 0, 15).solid(),
		finger(at(3, -94, -12), 9.8, 81, 7, 17).solid(),
		finger(at(0, -87, -31), 8.8, 65, 15, 19).solid())
	thumb := rod(at(-6, -22, 16), 17, at(-19, -60, 46), 12.5).
		with(4, rod(at(-19, -60, 46), 12, at(-27, -90, 57), 10.5), rod(at(-27, -90, 57), 10.5, at(-31, -113, 61), 8.8))
	return palm(digits, thumb)
}

func palm(fingers, thumb field) field {
	heel := egg(at(-10, -48, -22), at(13, 36, 15), upright)
	return loft(
		section{-110, -9, 10, -36, 38, 0.7}, section{-80, -12, 14, -41, 41, 0.7},
		section{-45, -15, 15, -39, 37, 0.6}, section{-15, -17, 16, -29, 29, 0.4}, section{5, -15, 15, -25, 25, 0.3},
	).with(10, fingers, heel).with(14, thumb)
}

// A digit is three bones, from its knuckle to its tip.
type digit struct {
	joints [4]vec.Vec3
	radius float32
}

// finger curls each bone by a further angle towards the palm.
func finger(knuckle vec.Vec3, radius, length, splayDegrees, curlDegrees float32) digit {
	d := digit{[4]vec.Vec3{knuckle}, radius}
	for i, share := range []float32{0.47, 0.3, 0.23} {
		d.joints[i+1] = placement(d.joints[i], at(splayDegrees, 0, -curlDegrees*float32(i+1))).Point(at(0, -share*length, 0))
	}
	return d
}

func (d digit) solid() field {
	var bones []field
	radius := d.radius
	for i := range 3 {
		bones = append(bones, rod(d.joints[i], radius, d.joints[i+1], radius*0.9))
		radius *= 0.91
	}
	return bones[0].with(2, bones[1:]...)
}

func leg() field {
	stocking := loft(
		section{45, 96, 144, -54, 20, 0}, section{90, 94, 146, -52, 17, 0}, section{140, 93, 146, -50, 13, 0},
		section{215, 86, 153, -56, 18, 0}, section{295, 72, 164, -72, 25, 0}, section{360, 62, 170, -83, 32, 0},
		section{412, 61, 167, -77, 37, 0}, section{462, 61, 158, -57, 44, 0.1}, section{507, 55, 157, -48, 53, 0.2},
		section{552, 54, 159, -46, 59, 0.2}, section{605, 49, 165, -51, 70, 0.1}, section{680, 35, 175, -64, 86, 0},
		section{760, 19, 181, -76, 94, 0}, section{830, 9, 180, -82, 93, 0}, section{890, 12, 177, -84, 86, 0},
		section{950, 28, 167, -74, 76, 0}, section{1020, 60, 138, -44, 50, 0},
	).brushed(
		front.line(44, 8, xy{112, 930}, xy{108, 760}, xy{106, 600}),               // rectus
		front.line(36, 12, xy{70, 670}, xy{76, 535}),                              // inner vastus
		outer.line(48, 8, xy{20, 850}, xy{32, 700}, xy{30, 570}),                  // outer vastus
		front.line(28, -4.5, xy{125, 960}, xy{72, 820}, xy{44, 700}, xy{58, 590}), // along the sartorius
		outer.line(26, -3.5, xy{-22, 830}, xy{-14, 680}, xy{-8, 540}),             // behind the iliotibial band
		outer.line(46, -5, xy{-22, 935}),                                          // hollow of the hip
		front.line(36, 7, xy{106, 516}),                                           // kneecap
		front.line(16, 4, xy{107, 500}, xy{110, 430}),                             // its tendon
		front.line(20, -2, xy{82, 480}), front.line(20, -2, xy{134, 482}),         //
		front.line(20, -2.5, xy{100, 430}, xy{96, 320}, xy{106, 170}),  // beside the shin
		back.line(34, 11, xy{88, 470}, xy{90, 290}),                    // calf
		back.line(30, 8, xy{138, 475}, xy{140, 320}),                   //
		back.line(24, -6, xy{106, 570}, xy{108, 460}),                  // back of the knee
		back.line(18, -2.5, xy{102, 780}, xy{106, 560}),                // between the hamstrings
		inner.line(20, 7, xy{-12, 86}), outer.line(19, 7, xy{-22, 74}), // ankle bones
		inner.line(17, -4, xy{-36, 170}, xy{-38, 55}), outer.line(15, -4, xy{-38, 170}, xy{-42, 55}), // beside the heel's tendon
	)
	return stocking.with(26, foot().placed(at(ankleAt.X, 0, ankleAt.Z), footTurn).within(at(128, 30, 50), 160))
}

// foot stands on the origin, which is under the ankle.
func foot() field {
	heel := egg(at(0, 29, -22), at(31, 35, 40), upright)
	instep := rod(at(-2, 60, 12), 27, at(-19, 20, 128), 21)
	edge := rod(at(8, 22, 0), 22, at(33, 13, 110), 14)
	middle := rod(at(6, 46, 25), 24, at(8, 16, 126), 17)
	toes := rod(at(-23, 17, 140), 15, at(-24, 12, 183), 14.2).with(5,
		rod(at(-1, 16, 140), 10, at(0, 8, 186), 8.4), rod(at(13, 15, 135), 9.5, at(16, 8, 178), 8),
		rod(at(25, 13, 126), 9, at(30, 7.5, 167), 7.8), rod(at(36, 12, 116), 9, at(42, 7, 151), 7.5))
	floor := func(p vec.Vec3) float32 { return p.Y }
	return heel.with(24, instep, middle, edge).with(10, toes).without(6, floor)
}
