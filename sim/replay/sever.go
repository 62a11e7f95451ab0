package replay

import (
	"errors"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/sever"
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
	blow, err := blowOfCut(actor, e)
	if err != nil {
		return err
	}
	return actor.Sever(blow, e.Torn)
}

var errMissed = errors.New("the cut misses the body")

func blowOfCut(actor *sim.Actor, e *script.Event) (blow sim.RestBlow, err error) {
	ray, lands := vec.Ray{Origin: e.Origin, Direction: e.Direction}, false
	switch {
	case e.Aim.At != "" && e.EndAim.At == "":
		blow, err = actor.Aim(e.Aim)
		if e.Aim.SlashDegrees == 0 && e.Aim.Heading == (vec.Vec3{}) && e.Aim.Offset != (vec.Vec3{}) {
			blow.Blade = vec.Vec3{} // the skin there may face anywhere, and the cut is still square
		}
		return blow, err
	case e.Aim.At != "":
		if from, to, found := raysBetween(actor, e.Aim, e.EndAim); found {
			blow, lands = actor.RestSlash(from, to)
		}
	case e.Dragged:
		blow, lands = actor.RestSlash(ray, vec.Ray{Origin: e.Origin, Direction: e.EndDirection})
	default:
		blow, lands = actor.RestShot(ray)
	}
	if !lands {
		return blow, errMissed
	}
	return blow, nil
}

// pieceChange is what an event did to the pieces on the wound track, for a later track to do too.
type pieceChange struct {
	// blow, if it severs, made a new piece.
	blow         sim.RestBlow
	severs, torn bool
	// pushed is the index of a piece that was struck.
	pushed       int
	at, velocity vec.Vec3
}

func (c *pieceChange) apply(actor *sim.Actor) {
	if c.severs {
		_ = actor.Sever(c.blow, c.torn) // it has been made once, in the same way
	} else {
		actor.Internal(bridge.Key{}).Severed().Push(c.pushed, c.at, c.velocity)
	}
}

// logPieces passes on the cuts of an event. Blood and guts ride on pieces, and so need their every move.
func (w *woundAspect) logPieces(e *script.Event, impact *sim.Impact, made []sim.Piece) {
	if impact.Push != (vec.Vec3{}) {
		push := action{Event: e, pieces: pieceChange{pushed: impact.Piece, at: impact.Position, velocity: impact.Push}}
		w.gutsActions, w.bloodActions = append(w.gutsActions, push), append(w.bloodActions, push)
	}
	for _, piece := range made {
		cut := action{Event: e, pieces: pieceChange{blow: piece.Blow, severs: true, torn: piece.Torn}}
		w.gutsActions, w.bloodActions = append(w.gutsActions, cut), append(w.bloodActions, cut)
	}
}

func (w *woundAspect) recordPieces(r *Recording, last *sim.Actor) {
	r.Refusals = append([]Refusal(nil), w.refusals...)
	for _, piece := range last.Internal(bridge.Key{}).Severed().Pieces() {
		r.cuts = append(r.cuts, piece.Cut)
	}
	for _, piece := range last.Pieces() {
		r.Pieces = append(r.Pieces, Piece{piece.Tick, piece.Zone, piece.WorldCenter(), piece.MassKG, piece.AtRest})
		r.Marks = append(r.Marks, Mark{piece.Tick, sim.Severed, 1})
	}
}

// cutsBefore returns those that were made before a tick. A nil recording has none.
func (r *Recording) cutsBefore(tick int) sever.Cuts {
	if r == nil {
		return nil
	}
	earlier, _ := split(r.Pieces, func(p Piece) int { return p.Tick }, tick)
	return r.cuts[:len(earlier)]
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
