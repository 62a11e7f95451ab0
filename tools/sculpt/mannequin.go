package main

import "github.com/qmuntal/gltf"

func mannequin() *gltf.Document {
	const cellMM, triangles, blurs = 3, 28_000, 5
	body := newFigure()
	skin := contour(body.distance, at(-620, -10, -170), at(620, 1810, 210), cellMM)
	skin.simplify(triangles, body.importance)
	bare := piece{shells: []shell{{triangleMesh: skin, normals: skin.normals(body.distance)}}}
	return document("mannequin", []part{skinned("mannequin", blurs, bare)},
		clip{name: "walk", seconds: 1.2, pose: walk},
		clip{name: "idle", seconds: 4, pose: idle},
		clip{name: "reach", seconds: 3, pose: reach})
}
