package bind

import (
	"math"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostTicksPerFrame keeps one slow frame from making the next slower. Time beyond it is dropped.
const mostTicksPerFrame = 15

// clock turns frames of any length into ticks. The simulation runs up to a tick
// ahead of the game, so that what is drawn lies between two ticks and doesn't
// trail behind the body. Times are in ticks.
type clock struct {
	// ahead is how far the actor's tick lies past the game's present.
	ahead float64
	// earlier is the pose of the last frame that had a tick, and age how long ago
	// that was. It has no joints after a jump. Under a script it is that of the tick before.
	earlier mesh.Pose
	age     float64
	// present holds the game's pose while ticks borrow the actor's.
	present mesh.Pose
	// jumps counts the times that nothing should be interpolated across.
	jumps int
}

func (c *clock) restart() {
	c.ahead = 0
	c.jump()
}

func (c *clock) jump() {
	c.earlier.Joints = c.earlier.Joints[:0]
	c.jumps++
}

// Advance lets some seconds pass for all the actors, which step as many whole ticks
// as that takes. One that a playback made also plays its script, and stops at the end.
func Advance(handles []Handle, seconds float64) {
	if !(seconds >= 0) || math.IsInf(seconds, 0) {
		Fail(BadArgument, "seconds is %g, but must be finite and not negative", seconds)
	}
	withGroup(handles, func(g *group) {
		for _, a := range g.borrowed {
			a.beginFrame(min(seconds*sim.TicksPerSecond, mostTicksPerFrame))
		}
		for g.stepDue() {
		}
		for _, a := range g.borrowed {
			a.endFrame()
		}
	})
}

// stepDue steps the actors that are behind, and reports whether there were any.
func (g *group) stepDue() bool {
	g.actors = emptied(g.actors)
	for _, a := range g.borrowed {
		if a.behind() {
			a.beginTick()
			g.actors = append(g.actors, a.Actor)
		}
	}
	g.crowd.Step(g.actors...)
	stepped := g.actors
	for _, a := range g.borrowed {
		if len(stepped) > 0 && stepped[0] == a.Actor {
			a.noteEvents()
			stepped = stepped[1:]
		}
	}
	return len(g.actors) > 0
}

func (a *Actor) beginFrame(ticks float64) {
	c := &a.clock
	a.forgetEvents()
	c.ahead -= ticks
	c.age += ticks
	// A sixtieth of a second is one tick, however it was rounded.
	const rounding = 1e-3
	if whole := math.Round(c.ahead); math.Abs(c.ahead-whole) < rounding*ticks {
		c.ahead = whole
	}
	c.present.Joints = c.present.Joints[:0]
}

func (a *Actor) behind() bool {
	return a.clock.ahead < 0 && (a.script == nil || a.Tick() < a.script.Scene().Script.Ticks)
}

// beginTick gives the actor the pose that it has at the time of its next tick.
func (a *Actor) beginTick() {
	c := &a.clock
	c.ahead++
	if a.script != nil {
		copyPose(&c.earlier, a.Pose())
		Check(BadArgument, a.script.Apply(a.Actor))
		return
	}
	if len(c.present.Joints) == 0 {
		copyPose(&c.present, a.Pose())
	}
	if len(c.earlier.Joints) > 0 && a.trailsBody() {
		mixPoses(&a.pose, c.earlier, c.present, float32(min(1+c.ahead/c.age, 2)))
		_ = a.Actor.SetPose(a.pose) // should the blend overflow, the game's own will do
	}
}

// endFrame puts back the game's own pose, for its blows to meet.
func (a *Actor) endFrame() {
	c := &a.clock
	c.ahead = max(c.ahead, 0)
	if len(c.present.Joints) > 0 {
		Check(Internal, a.Actor.SetPose(c.present))
		c.earlier, c.present, c.age = c.present, c.earlier, 0
	}
}

// now is the game's present, in ticks.
func (a *Actor) now() float64 { return float64(a.Tick()) - a.clock.ahead }

// shownPose returns the pose at the game's present, which is valid until the next call.
func (a *Actor) shownPose() mesh.Pose {
	c := &a.clock
	if a.script == nil || c.ahead == 0 || len(c.earlier.Joints) == 0 {
		return a.Pose()
	}
	mixPoses(&a.pose, c.earlier, a.Pose(), float32(1-c.ahead))
	return a.pose
}

func copyPose(to *mesh.Pose, from mesh.Pose) {
	to.Joints = append(to.Joints[:0], from.Joints...)
	to.MorphWeights = append(to.MorphWeights[:0], from.MorphWeights...)
}

// mixPoses blends matrices, which will do for the little that a joint turns in a frame.
func mixPoses(out *mesh.Pose, from, to mesh.Pose, share float32) {
	copyPose(out, to)
	if share == 1 {
		return
	}
	for i, start := range from.Joints {
		out.Joints[i] = mixAffines(start, to.Joints[i], share)
	}
}

func mixAffines(from, to vec.Affine, share float32) vec.Affine {
	return vec.Affine{
		X: from.X.Lerp(to.X, share), Y: from.Y.Lerp(to.Y, share), Z: from.Z.Lerp(to.Z, share), Origin: from.Origin.Lerp(to.Origin, share),
	}
}

// Events returns what happened in the last [Step] or [Advance], and in the calls that led up to it.
func (a *Actor) Events() []sim.Event { return a.events }
