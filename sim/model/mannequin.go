package model

import (
	"context"
	"errors"

	"github.com/flaybench/flaybench/sim/mesh"
)

func buildMannequin(context.Context, *Model, func(float32)) (mesh.Geometry, error) {
	return mesh.Geometry{}, errors.New("the mannequin is not built yet")
}
