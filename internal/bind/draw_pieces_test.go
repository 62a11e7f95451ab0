package bind

import (
	"slices"
	"testing"

	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestAPieceIsABindAfterTheModels(t *testing.T) {
	of, err := model.Load(t.Context(), model.Mannequin, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var m Mesh
	m.fill(&draw.Mesh{Kind: draw.Crater, OnPiece: true, Piece: 1, Positions: make([]vec.Vec3, 1)}, of, new(arena))
	if binds := uint16(len(of.Mesh.Geometry().Binds)); !slices.Equal(m.Joints, []uint16{binds + 1, 0, 0, 0}) {
		t.Errorf("the second piece has the joints %v, after %d binds", m.Joints, binds)
	}
}

func TestPiecesAreShownBetweenTicksUnlessTheyWerePlaced(t *testing.T) {
	var g pieceGlide
	for _, frame := range []struct {
		x, want           float32
		earlierTick, tick int
		now               float64
	}{{0, 0, 0, 1, 0.5}, {4, 1, 1, 2, 1.25}, {4, 3, 2, 2, 1.75}, {9, 9, 2, 2, 1.9}} {
		g.take([]vec.Affine{{Origin: vec.Vec3{X: frame.x}}}, frame.earlierTick, frame.tick)
		if got := g.appendAt(nil, frame.now)[0].Origin.X; got != frame.want {
			t.Errorf("at %g ticks the piece is at %g, want %g", frame.now, got, frame.want)
		}
	}
}
