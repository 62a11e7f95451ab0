package bind

import (
	"github.com/flaybench/flaybench/sim"
)

// Sever is that of the runtime, and remembers the cut. It returns the index of the new piece.
func (a *Actor) Sever(blow sim.RestBlow, torn bool) int {
	a.Character()
	Check(BadArgument, a.Actor.Sever(blow, torn))
	a.remember(pastBlow{RestBlow: blow, severs: true, torn: torn}, true)
	return len(a.Pieces()) - 1
}

// SeverBytes is Sever for the result of [Actor.BlowBytes], from anyone. A miss gives −1.
func (a *Actor) SeverBytes(data []byte, torn bool) int {
	a.Character()
	if len(data) == 0 {
		return -1
	}
	var blow sim.RestBlow
	Check(BadData, blow.UnmarshalBinary(data))
	return a.Sever(blow, torn)
}

// Piece returns one of the runtime's, by its index.
func (a *Actor) Piece(index int) sim.Piece {
	pieces := a.Pieces()
	if index < 0 || index >= len(pieces) {
		Fail(BadArgument, "there is no piece %d: the actor has %d", index, len(pieces))
	}
	return pieces[index]
}

// copyPieces puts the pieces that the game places where they were. The others have fallen anew.
func (a *Actor) copyPieces(fresh *sim.Actor) {
	made := fresh.Pieces()
	for i, old := range a.Pieces() {
		if i < len(made) && old.Placed && made[i].Parent == old.Parent && made[i].Joint == old.Joint {
			Check(Internal, fresh.PlacePiece(i, old.Transform))
		}
	}
}
