package bind

import (
	"image"
	"sync"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Actor is a [sim.Actor] with what C callers cannot hold for it.
type Actor struct {
	*sim.Actor
	create maker
	model  *model.Model     // nil for a slab
	script *replay.Playback // nil unless that made it
	inUse  sync.Mutex
	jumps  bool // to its next pose
	boned  bool // once a skeleton has posed it

	clock     clock
	events    []sim.Event
	landings  []blood.Landing
	history   []pastBlow
	obstacles []vec.Capsule
	drawing   *drawing // nil until it is first drawn

	// LatestImpact holds what the impact of the C interface has no room for.
	LatestImpact sim.Impact

	maskBuffer *Masks // nil without a slot
	maskSlot   masks.Handle

	// Scratch, so that a frame's calls allocate nothing once warm.
	pose      mesh.Pose
	rects     []image.Rectangle
	merger    merger
	strand    viscera.Mesh
	vertices  []Vertex
	indices   []uint32
	savedData []byte
}

// Borrow takes an actor for one call. Defer [Actor.Return].
func Borrow(handle Handle) *Actor {
	a := Find[Actor](handle, "actor")
	if !a.inUse.TryLock() {
		Fail(Busy, "the actor %d is in use by another thread, or is listed twice", handle)
	}
	return a
}

// Return ends a [Borrow], with the actor's slot of masks brought up to date.
func (a *Actor) Return() {
	defer a.inUse.Unlock()
	if a.maskBuffer != nil {
		a.maskBuffer.write(a)
	}
}

// Close frees the actor's slot of masks, once any call on another thread has ended.
func (a *Actor) Close() error {
	a.inUse.Lock()
	defer a.inUse.Unlock()
	if a.maskBuffer == nil {
		return nil
	}
	return a.maskBuffer.remove(a)
}

// Retune also refuses a preset that keeps more masks than the actor's slot holds.
func (a *Actor) Retune(preset *presets.Preset) {
	if a.maskBuffer != nil {
		a.maskBuffer.requireRoom(preset)
	}
	Check(BadArgument, a.Actor.Retune(preset))
}

// Character returns the model of an actor that must not be a slab.
func (a *Actor) Character() *model.Model {
	if a.model == nil {
		Fail(BadArgument, "the actor is a slab, and this call needs a character")
	}
	return a.model
}

// RequireSlab refuses a character, on which a blow by UV would miss in silence.
func (a *Actor) RequireSlab() {
	if a.model != nil {
		Fail(BadArgument, "a character is not struck by UV: use flay_actor_shoot")
	}
}

// Animate poses a character by a clip of its model, or at rest for the empty name.
func (a *Actor) Animate(clipName string, seconds float32, root vec.Affine) {
	clip, err := a.Character().Clip(clipName)
	Check(BadArgument, err)
	a.Mesh().Animate(clip, seconds, root, &a.pose)
	Check(BadArgument, a.SetPose(a.pose))
}

// PoseAs poses a character by the caller's transforms. Without weights, morphs are at rest.
func (a *Actor) PoseAs(joints []vec.Affine, morphWeights []float32) {
	morphs := a.Character().Mesh.Geometry().Morphs
	if len(morphWeights) == 0 {
		morphWeights = a.pose.MorphWeights[:0]
		for i := range morphs {
			morphWeights = append(morphWeights, morphs[i].RestWeight)
		}
		a.pose.MorphWeights = morphWeights
	}
	Check(BadArgument, a.SetPose(mesh.Pose{Joints: joints, MorphWeights: morphWeights}))
}

// Weapon returns one of the preset's, or for the empty name a round crater.
func (a *Actor) Weapon(name string, radiusMM, depthMM float32) Weapon {
	if name == "" {
		return Weapon{Weapon: presets.Weapon{Wound: flay.Wound{RadiusMM: radiusMM, DepthMM: depthMM}}}
	}
	weapon, err := a.Preset().Weapon(name)
	Check(BadArgument, err)
	return Weapon{weapon, name}
}

// SpillAtWound is Spill from the latest wound, if there is one.
func (a *Actor) SpillAtWound(spill viscera.Spill) {
	if wound, ok := a.LatestWound(); ok {
		fromWound := wound.Spill(spill.Count, spill.Seed)
		fromWound.AnchorEvery = spill.AnchorEvery
		a.Spill(fromWound)
	}
}

// Save returns the actor's state, in memory that the next call reuses.
func (a *Actor) Save() []byte {
	data, err := a.AppendBinary(a.savedData[:0])
	Check(Internal, err)
	a.savedData = data
	return data
}
