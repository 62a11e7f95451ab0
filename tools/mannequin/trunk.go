package main

func trunk() field {
	level := func(y, halfWidth, back, front, boxy float32) section {
		return section{y, -halfWidth, halfWidth, back, front, boxy}
	}
	barrel := loft(
		level(838, 26, -46, 40, 0), level(865, 72, -74, 70, 0), level(905, 124, -92, 82, 0.1), level(955, 152, -104, 89, 0.2),
		level(1005, 153, -100, 95, 0.3), level(1055, 147, -84, 99, 0.3), level(1100, 138, -73, 100, 0.3),
		level(1145, 134, -74, 102, 0.35), level(1205, 143, -90, 108, 0.4), level(1270, 154, -108, 112, 0.45),
		level(1340, 162, -118, 104, 0.5), level(1400, 163, -117, 84, 0.5), level(1445, 156, -106, 56, 0.4),
		level(1472, 128, -95, 32, 0.2), level(1495, 70, -82, 10, 0),
	)
	neck := loft(
		level(1440, 62, -88, 36, 0), level(1495, 59, -80, 32, 0), level(1540, 55, -69, 41, 0),
		level(1585, 55, -64, 46, 0), level(1660, 58, -72, 46, 0),
	)
	trapezius := rod(at(20, 1528, -44), 27, at(160, 1456, -26), 22)
	sternomastoid := rod(at(15, 1474, 31), 7, at(46, 1625, -10), 15)
	buttock := egg(at(70, 932, -58), at(82, 98, 76), at(-8, 0, 10))
	return barrel.with(36, neck, trapezius).with(12, sternomastoid).with(30, buttock).
		brushed(chestMarks...).brushed(backMarks...)
}

var chestMarks = []mark{
	// Pectoral, collarbone, the hollow above it, the pit of the neck and the larynx.
	front.pad(20, corner{-8, 1292, 26}, corner{78, 1268, 24}, corner{132, 1280, 34}, corner{215, 1385, 20},
		corner{190, 1476, 75}, corner{-8, 1490, 30}),
	front.line(13, 5, xy{12, 1464}, xy{55, 1464}, xy{105, 1469}, xy{165, 1470}),
	front.line(18, -4, xy{40, 1485}, xy{100, 1485}),
	front.line(17, -5, xy{0, 1478}),
	front.line(17, 5, xy{0, 1536}),
	front.line(8, 2.2, xy{104, 1311}),

	// The rectus, with its midline, cross bands and navel.
	front.pad(9, corner{-40, 890, 70}, corner{42, 890, 30}, corner{88, 1080, 28}, corner{92, 1285, 40}, corner{-40, 1310, 10}),
	front.line(13, -3.6, xy{0, 1300}, xy{0, 1180}, xy{0, 1040}),
	front.line(14, -2.8, xy{-10, 1228}, xy{35, 1224}, xy{78, 1206}),
	front.line(14, -3, xy{-10, 1166}, xy{35, 1165}, xy{80, 1155}),
	front.line(14, -2.4, xy{-10, 1098}, xy{35, 1101}, xy{78, 1103}),
	front.line(10, -6, xy{0, 1080}),
	front.line(60, 4, xy{0, 1025}),

	// Rib arch, serratus, flank and the crest of the hip.
	front.line(24, 3, xy{45, 1262}, xy{95, 1210}, xy{122, 1160}),
	outer.line(15, 3, xy{5, 1298}, xy{45, 1272}, xy{80, 1252}),
	outer.line(15, 3, xy{0, 1262}, xy{40, 1238}, xy{74, 1218}),
	outer.line(15, 2.4, xy{-2, 1226}, xy{32, 1204}, xy{64, 1184}),
	outer.line(38, 7, xy{-45, 1085}, xy{20, 1062}, xy{72, 1025}),
	front.line(17, -4, xy{146, 1028}, xy{112, 990}, xy{72, 935}, xy{35, 895}),
}

var backMarks = []mark{
	// The furrow of the spine between its two columns, and the sacrum.
	back.line(18, -6, xy{0, 1480}, xy{0, 1300}, xy{0, 1130}, xy{0, 990}),
	back.line(36, 9, xy{26, 990}, xy{34, 1120}, xy{42, 1290}),
	back.line(18, -3, xy{44, 1018}),
	back.line(20, 3, xy{0, 1505}),
	// Trapezius, shoulder blade, teres and latissimus.
	back.pad(7, corner{-20, 1190, 24}, corner{130, 1440, 40}, corner{40, 1570, 20}, corner{-30, 1570, 10}),
	back.line(52, 9, xy{88, 1295}, xy{108, 1365}, xy{130, 1430}),
	back.line(14, -2.5, xy{62, 1400}, xy{68, 1335}, xy{92, 1290}, xy{135, 1292}),
	outer.line(50, 14, xy{-35, 1130}, xy{-48, 1250}, xy{-52, 1390}),
}
