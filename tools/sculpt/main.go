// Command sculpt models, rigs and animates a built-in character, and writes it
// as the .glb file that package model embeds.
//
// Bodies and clothes are distance fields in millimetres: lofted limbs and a
// trunk, with muscles and folds brushed onto them. Digests depend on the files,
// so one that has been released is never replaced.
package main

import (
	"log"
	"os"

	"github.com/qmuntal/gltf"
)

var characters = map[string]func() *gltf.Document{"mannequin": mannequin, "guard": guard}

func main() {
	if len(os.Args) != 3 || characters[os.Args[1]] == nil {
		log.Fatal("usage: sculpt mannequin|guard OUT.glb")
	}
	check(gltf.SaveBinary(characters[os.Args[1]](), os.Args[2]))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
