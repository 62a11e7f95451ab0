package replay

import (
	"context"

	"github.com/flaybench/flaybench/sim"
)

// DefaultMemoryCap is how many bytes a new [Player] spends on checkpoints at most.
const DefaultMemoryCap = 256 << 20

// Player shows a scene at any tick. However it got there, the state is exactly
// that of a straight run.
type Player struct {
	scene      Scene
	wounds     *woundHalf
	guts       *gutsHalf
	woundTrack *track
	gutsTrack  *track
	memoryCap  int
	progress   func(fraction float32)

	recording *Recording // nil until asked for, and after a change
	gutsState []byte     // scratch
}

// NewPlayer returns a player at tick 0.
func NewPlayer(scene Scene) (*Player, error) {
	p := &Player{memoryCap: DefaultMemoryCap}
	if err := p.Update(scene); err != nil {
		return nil, err
	}
	return p, p.Seek(context.Background(), 0)
}

// Run replays a scene once, from start to end. Progress, which may be nil, is as
// in [Player.SetProgress].
func Run(ctx context.Context, scene Scene, progress func(fraction float32)) (*Recording, error) {
	p := Player{progress: progress}
	if err := p.Update(scene); err != nil {
		return nil, err
	}
	return p.Record(ctx)
}

// Scene returns the scene being played.
func (p *Player) Scene() Scene { return p.scene }

// Actor returns the state that the last [Player.Seek] arrived at, for reading and
// drawing only. Ask again after each Seek: it may be another actor. Its events
// are not the replay's; see [Recording.Marks].
func (p *Player) Actor() *sim.Actor { return p.woundTrack.cursor }

// Tick returns the playhead that the last [Player.Seek] arrived at.
func (p *Player) Tick() int { return p.Actor().Tick() }

// SetMemoryCap bounds the bytes spent on checkpoints. Less makes seeking slower,
// and changes no result.
func (p *Player) SetMemoryCap(bytes int) {
	p.memoryCap = bytes
	for _, t := range [...]*track{p.woundTrack, p.gutsTrack} {
		t.checkpoints.capBytes = bytes / 2
		t.checkpoints.thin()
	}
}

// SetProgress has [Player.Seek] and [Player.Record] call report, on their own
// goroutine, with the share of their work that is done. Nil stops that.
func (p *Player) SetProgress(report func(fraction float32)) { p.progress = report }

// Seek moves to the state after a number of ticks, which is limited to the
// script's length. If it is cancelled, the work so far is kept for the next call,
// and the actor is not fit to be shown until then.
func (p *Player) Seek(ctx context.Context, tick int) error {
	tick = min(max(tick, 0), p.scene.Script.Ticks)
	if err := p.explore(ctx, tick); err != nil {
		return err
	}
	for _, t := range [...]*track{p.gutsTrack, p.woundTrack} {
		if err := t.seek(ctx, tick); err != nil {
			return err
		}
	}
	p.gutsState, _ = p.gutsTrack.cursor.Guts().AppendBinary(p.gutsState[:0])
	return p.Actor().Guts().UnmarshalBinary(p.gutsState)
}

// Record runs the script to its end, without moving the playhead. If it is
// cancelled, the work so far is kept for the next call.
func (p *Player) Record(ctx context.Context) (*Recording, error) {
	if p.recording != nil {
		return p.recording, nil
	}
	end := p.scene.Script.Ticks
	if err := p.explore(ctx, end); err != nil {
		return nil, err
	}
	// A shortened script can leave a scout behind the end of its log.
	for _, t := range [...]*track{p.woundTrack, p.gutsTrack} {
		if err := t.explore(ctx, end, &meter{}); err != nil {
			return nil, err
		}
	}
	p.recording = newRecording(p)
	return p.recording, nil
}

// explore makes sure that both logs reach a playhead.
func (p *Player) explore(ctx context.Context, tick int) error {
	m := meter{report: p.progress, total: max(tick-p.woundTrack.known, 0) + max(tick-p.gutsTrack.known, 0)}
	if p.woundTrack.known < tick {
		err := p.woundTrack.explore(ctx, tick, &m)
		if p.passOrders(); err != nil {
			return err
		}
		m.total = m.done + max(tick-p.gutsTrack.known, 0)
	}
	if p.gutsTrack.known < tick {
		return p.gutsTrack.explore(ctx, tick, &m)
	}
	return nil
}

// passOrders keeps as much of the guts as the wounds so far have left alone.
// What lies beyond the wounds' log is judged once that gets there.
func (p *Player) passOrders() {
	judged, _ := split(p.guts.orders, orderTick, p.woundTrack.known)
	if tick, changed := firstChange(judged, p.wounds.orders, orderTick, order.equal); changed {
		p.gutsTrack.forgetAfter(tick)
		p.guts.orders = append(p.guts.orders[:0], p.wounds.orders...)
	}
}
