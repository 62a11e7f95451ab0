package main

import "github.com/qmuntal/gltf"

// The guard has the mannequin's skeleton, trunk and arms. He has no body below the belt.
var guardParts = []func() part{guardBody, shirt, trousers, boots, helmet, hair, sword}

func guard() *gltf.Document {
	var parts []part
	for _, build := range guardParts {
		parts = append(parts, build())
	}
	return document("guard", parts, guardClips(parts)...)
}
