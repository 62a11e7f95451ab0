package replay

import (
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// Piece is a part that a replay cut off, as it lies at the end.
type Piece struct {
	Tick int
	Zone string
	// Center is its flesh's centre of mass, in world space.
	Center vec.Vec3
	MassKG float32
	AtRest bool
}

// Refusal is a sever event that changed nothing.
type Refusal struct {
	Tick  int
	Cause string
}

func refusalTick(r Refusal) int { return r.Tick }

// cutOff applies a sever event.
func cutOff(actor *sim.Actor, e *script.Event) error {
	blow, err := actor.Aim(e.Aim)
	if err != nil {
		return err
	}
	return actor.Sever(blow, e.Torn)
}

// repeatedCut is a cut of the wound track, for a later track to make too.
type repeatedCut struct {
	blow       sim.RestBlow
	made, torn bool
}

// logCuts passes on the cuts of an event, which follow those that the actor had before it.
func (w *woundAspect) logCuts(e *script.Event, actor *sim.Actor, before int) {
	for _, piece := range actor.Pieces()[before:] {
		w.gutsActions = append(w.gutsActions, action{Event: e, cut: repeatedCut{piece.Blow, true, piece.Torn}})
	}
}

func (w *woundAspect) recordPieces(r *Recording, last *sim.Actor) {
	r.Refusals = append([]Refusal(nil), w.refusals...)
	for _, piece := range last.Pieces() {
		r.Pieces = append(r.Pieces, Piece{piece.Tick, piece.Zone, piece.WorldCenter(), piece.MassKG, piece.AtRest})
		r.Marks = append(r.Marks, Mark{piece.Tick, sim.Severed, 1})
	}
}

type pieceReport struct {
	Tick   int        `json:"tick"`
	Zone   string     `json:"zone"`
	Center [3]float32 `json:"center"`
	AtRest bool       `json:"at_rest"`
	MassKG float32    `json:"mass_kg"`
}

type refusalReport struct {
	Tick  int    `json:"tick"`
	Cause string `json:"cause"`
}

// reportPieces returns nil under a preset that cuts nothing.
func (r *Recording) reportPieces() *[]pieceReport {
	pieces := make([]pieceReport, len(r.Pieces))
	for i, p := range r.Pieces {
		pieces[i] = pieceReport{p.Tick, p.Zone, [3]float32{p.Center.X, p.Center.Y, p.Center.Z}, p.AtRest, p.MassKG}
	}
	return orNull(pieces, r.Scene.Preset != nil && r.Scene.Preset.Sever.MaxPieces > 0)
}

func (r *Recording) reportRefusals() (refusals []refusalReport) {
	for _, refusal := range r.Refusals {
		refusals = append(refusals, refusalReport(refusal))
	}
	return refusals
}
