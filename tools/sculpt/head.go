package main

func cranium() field { return egg(at(0, 1715, 0), at(75, 85, 98), at(-10, 0, 0)) }

func head() field {
	face := loft(
		level(1567, 17, 54, 93, 0.2), level(1580, 34, 22, 99, 0), level(1602, 53, -12, 97, 0), level(1628, 61, -28, 100, 0),
		level(1658, 66, -40, 97, 0.15), level(1685, 68, -44, 93, 0.35), level(1712, 68, -44, 97, 0.35),
		level(1742, 62, -44, 92, 0.2), level(1770, 44, -30, 70, 0),
	)
	jaw := rod(at(13, 1579, 86), 11, at(48, 1607, 12), 10)
	skull := cranium().with(14, face).with(16, jaw).brushed(
		front.line(24, -8.5, xy{30, 1687}),                            // eye socket
		front.line(15, 3.6, xy{4, 1703}, xy{30, 1708}, xy{58, 1702}),  // brow
		front.line(20, 4.5, xy{32, 1662}, xy{52, 1665}, xy{65, 1674}), // cheekbone
		front.line(26, -2, xy{49, 1630}),                              // hollow of the cheek
		outer.line(30, -2, xy{52, 1715}),                              // temple
		front.line(32, 3, xy{0, 1620}),                                // teeth
		front.line(19, 3.5, xy{5, 1582}),                              // chin
	)
	nose := rod(at(0, 1696, 91), 6, at(0, 1655, 113), 7.5).
		with(10, egg(at(0, 1661, 98), at(12, 20, 13), upright)).
		with(6, egg(at(10, 1650, 101), at(7.5, 6.5, 9), upright))
	eye := egg(at(31, 1686, 75), at(18.5, 12.5, 13.5), at(0, 12, 3))
	return skull.with(8, nose).with(4, eye).brushed(
		front.line(4.5, -1.6, xy{15, 1684}, xy{30, 1680}, xy{48, 1684}), // closed lid
		front.line(7.5, 2.6, xy{-8, 1624}, xy{8, 1624}, xy{27, 1619}),   // upper lip
		front.line(8, 2.8, xy{-23, 1616}, xy{0, 1612}, xy{23, 1616}),    // lower lip
		front.line(4.2, -2.6, xy{-31, 1619}, xy{-10, 1619}, xy{0, 1618.4}, xy{10, 1619}, xy{31, 1619}),
		front.line(10, -1.8, xy{-18, 1598}, xy{0, 1600}, xy{18, 1598}),
		front.line(5, -1.2, xy{0, 1640}, xy{0, 1624}),
	).with(6, ear())
}

func ear() field {
	shell := egg(at(-1, 7, 0), at(7.5, 24, 17), upright).with(8, egg(at(0, -17, 4), at(5, 13, 10), upright))
	return shell.without(4, egg(at(7, 8, 1), at(5.5, 17, 11), upright)).
		without(4, egg(at(5, -2, 5), at(6, 9, 7), upright)).
		placed(at(73, 1672, -4), at(-12, -22, -7))
}
