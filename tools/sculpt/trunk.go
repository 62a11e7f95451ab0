package main

func trunk() field {
	barrel := loft(
		level(846, 24, -30, 36, 0), level(870, 66, -62, 63, 0), level(908, 124, -92, 79, 0.1), level(955, 152, -104, 89, 0.2),
		level(1005, 153, -100, 95, 0.3), level(1055, 147, -84, 99, 0.3), level(1100, 138, -73, 100, 0.3),
		level(1145, 134, -74, 102, 0.35), level(1205, 143, -90, 108, 0.4), level(1270, 154, -108, 112, 0.45),
		level(1340, 164, -116, 104, 0.5), level(1400, 172, -114, 86, 0.4), level(1445, 172, -104, 58, 0.25),
		level(1474, 140, -94, 34, 0.1), level(1505, 84, -82, 8, 0), level(1540, 40, -68, -10, 0),
	)
	neck := loft(
		level(1440, 62, -88, 36, 0), level(1495, 61, -78, 34, 0), level(1540, 57, -69, 43, 0),
		level(1585, 55, -64, 46, 0), level(1660, 58, -72, 46, 0),
	)
	trapezius := rod(at(22, 1532, -32), 27, at(168, 1460, -20), 24)
	sternomastoid := rod(at(15, 1474, 31), 7, at(43, 1630, -14), 14)
	buttock := egg(at(68, 935, -46), at(82, 102, 76), at(8, 0, 10))
	return barrel.with(24, neck).with(36, trapezius).with(12, sternomastoid).with(30, buttock).
		brushed(chestMarks...).brushed(backMarks...)
}

var chestMarks = []mark{
	// Pectoral, collarbone, the hollow above it, the pit of the neck and the larynx.
	front.pad(19, corner{-22, 1300, 40}, corner{70, 1262, 34}, corner{128, 1268, 50}, corner{240, 1390, 20},
		corner{220, 1484, 75}, corner{-22, 1496, 66}),
	front.line(62, 4, xy{84, 1345}),
	front.line(13, 5, xy{12, 1464}, xy{55, 1464}, xy{105, 1469}, xy{165, 1470}),
	front.line(18, -4, xy{40, 1485}, xy{100, 1485}),
	front.line(17, -5, xy{0, 1478}),
	front.line(17, 3.5, xy{0, 1538}),
	front.line(8, 2.2, xy{104, 1311}),

	// The rectus, with its midline, cross bands and navel.
	front.pad(9, corner{-40, 900, 110}, corner{58, 900, 50}, corner{94, 1080, 34}, corner{92, 1285, 40}, corner{-40, 1310, 10}),
	front.line(17, -4, xy{0, 1300}, xy{0, 1180}, xy{0, 1040}),
	front.line(19, -3.4, xy{-10, 1228}, xy{35, 1224}, xy{78, 1206}),
	front.line(19, -3.8, xy{-10, 1166}, xy{35, 1165}, xy{80, 1155}),
	front.line(19, -3, xy{-10, 1098}, xy{35, 1101}, xy{78, 1103}),
	front.line(12, -5.5, xy{0, 1080}),
	front.line(60, 4, xy{0, 1025}),

	// Rib arch, serratus, flank and the crest of the hip.
	front.line(24, 3, xy{45, 1262}, xy{95, 1210}, xy{122, 1160}),
	outer.line(17, 2.2, xy{5, 1298}, xy{45, 1272}, xy{80, 1252}),
	outer.line(17, 2.2, xy{0, 1262}, xy{40, 1238}, xy{74, 1218}),
	outer.line(17, 1.6, xy{-2, 1226}, xy{32, 1204}, xy{64, 1184}),
	outer.line(44, 4, xy{-45, 1085}, xy{20, 1062}, xy{72, 1025}),
	front.line(20, -3, xy{144, 1028}, xy{112, 990}, xy{72, 935}, xy{35, 895}),
}

var backMarks = []mark{
	// The furrow of the spine between its two columns.
	back.line(22, -6, xy{0, 1480}, xy{0, 1300}, xy{0, 1130}, xy{0, 990}),
	back.line(42, 7, xy{26, 990}, xy{34, 1120}, xy{42, 1290}),
	// Trapezius, shoulder blade, teres and latissimus.
	back.pad(5, corner{-30, 1160, 50}, corner{150, 1440, 60}, corner{40, 1570, 50}, corner{-30, 1570, 10}),
	back.line(52, 9, xy{88, 1295}, xy{108, 1365}, xy{130, 1430}),
	back.line(22, -2.5, xy{62, 1400}, xy{68, 1335}, xy{92, 1290}, xy{135, 1292}),
	outer.line(50, 14, xy{-35, 1130}, xy{-48, 1250}, xy{-52, 1390}),
}
