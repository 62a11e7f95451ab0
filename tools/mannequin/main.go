// Command mannequin sculpts, rigs and animates the built-in figure, and writes
// it as the .glb file that package model embeds.
//
// The figure is a distance field in millimetres: lofted limbs and a trunk,
// with muscles brushed onto them. Digests depend on the file, so the one that
// has been released is never replaced.
package main

import (
	"log"
	"os"

	"github.com/qmuntal/gltf"
)

const (
	cellMM    = 3
	triangles = 28_000
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: mannequin OUT.glb")
	}
	if err := gltf.SaveBinary(build(cellMM, triangles), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(cellMM float32, triangles int) *gltf.Document {
	body := newFigure()
	skin := contour(body.distance, at(-620, -10, -170), at(620, 1810, 210), cellMM)
	skin.simplify(triangles, body.importance)
	return document(skin, skin.normals(body.distance), body.weigh(skin))
}
