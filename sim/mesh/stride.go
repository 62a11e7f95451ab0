package mesh

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// The hips are the last joint that carries this share of the skin.
	hipsShare = 0.75
	// Less than this, in a loop of a clip, is sway and not travel.
	leastTravel      = 0.01 // of the body's size
	leastTurnDegrees = 3
	// A loop's ends may differ by 30°, since many lack the key that closes them.
	loopCosine     = 0.866
	loopHalfCosine = 0.966
)

// footing is what placing a mesh needs to know of it.
type footing struct {
	// trunk lists the joints from a root down to the hips.
	trunk []int
	// soleY is the lowest point of the body and its clothes in the rest pose.
	soleY float32
}

func (m *Mesh) findFooting() footing {
	joints := m.geometry.Joints
	skins, total := m.skinOfJoints(everyTriangle)
	hips := 0
	for i, joint := range slices.Backward(joints) {
		if joint.Parent >= 0 {
			skins[joint.Parent].area += skins[i].area
		}
	}
	for i := range joints {
		if skins[i].area >= min(skins[hips].area, float32(hipsShare*total)) {
			hips = i
		}
	}
	f := footing{soleY: m.lowestY()}
	for joint := hips; joint >= 0; joint = joints[joint].Parent {
		f.trunk = append(f.trunk, joint)
	}
	slices.Reverse(f.trunk)
	return f
}

// lowestY leaves out props, which may hang lower than the feet.
func (m *Mesh) lowestY() float32 {
	lowest := float32(math.MaxFloat32)
	for _, part := range m.geometry.Parts {
		if !part.Kind.Woundable() {
			continue
		}
		for _, vertex := range m.geometry.Indices[3*part.FirstTriangle:][:3*part.Triangles] {
			lowest = min(lowest, m.restPositions[vertex].Y)
		}
	}
	if lowest == math.MaxFloat32 {
		return m.bounds.Low.Y
	}
	return lowest
}

// Standing returns the placement that faces the rest pose along +Z, with its feet at y = 0.
func (m internalMesh) Standing() Placement {
	return Placement{Position: vec.Vec3{Y: 0 - m.footing().soleY}, YawDegrees: 0 - yawOf(m.Facing())}
}

// Loops reports whether a clip ends in about the pose that it starts in, as a
// walk does and a death doesn't.
func (m internalMesh) Loops(clip *Clip) bool {
	if clip == nil {
		return true
	}
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		if channel.Property != Rotation || m.onTrunk(channel.Target) {
			continue
		}
		first, ok := channel.sample(0)
		last, _ := channel.sample(clip.Seconds)
		if ok && exact.Abs(first.unit().dot(last.unit())) < loopHalfCosine {
			return false
		}
	}
	// The trunk may turn about the vertical.
	turn := turnOf(m.hipsAt(clip, 0, Placement{}), m.hipsAt(clip, clip.Seconds, Placement{}))
	return turn.Y.UnitOr(vec.Vec3{Y: 1}).Y >= loopCosine
}

// Travels reports whether a clip ends somewhere else than it starts, or faces another way.
func (m internalMesh) Travels(clip *Clip) bool { return m.strideOf(clip, Placement{}) != Placement{} }

// strideOf returns what takes the start of a clip to its end, for a mesh that is placed by stand.
func (m *Mesh) strideOf(clip *Clip, stand Placement) (stride Placement) {
	if clip == nil {
		return stride
	}
	path := m.hipsPath(clip, stand, clip.Seconds)
	start, end := path[0].Position, path[pathSteps]
	move := end.Position.Sub(start)
	least := float32(leastTravel * m.bounds.High.Sub(m.bounds.Low).Len())
	// A body that falls over neither sinks nor turns.
	upright := internalMesh{m}.Loops(clip)
	if !upright || !path.gains(least, func(p Placement) vec.Vec3 { return vec.Vec3{Y: p.Position.Y} }) {
		move.Y = 0
	}
	switch {
	case upright && path.gains(leastTurnDegrees, func(p Placement) vec.Vec3 { return vec.Vec3{X: p.YawDegrees} }):
		stride = Placement{start.Add(move).Sub(turned(start, end.YawDegrees)), end.YawDegrees}
	case path.gains(least, func(p Placement) vec.Vec3 { return vec.Vec3{X: p.Position.X, Z: p.Position.Z} }):
		stride.Position = move
	default:
		stride.Position.Y = move.Y
	}
	if !stride.finite() {
		return Placement{}
	}
	return stride
}

// partOfStride returns how much of its stride a clip has made by a time within it.
func (m *Mesh) partOfStride(clip *Clip, stand, stride Placement, seconds float32) Placement {
	if stride == (Placement{}) {
		return stride
	}
	start, now := m.hipsAt(clip, 0, stand).Origin, m.hipsAt(clip, seconds, stand).Origin
	if stride.YawDegrees == 0 {
		// Sway to the side and bobbing are no part of the way.
		share := now.Sub(start).Dot(stride.Position) / stride.Position.Dot(stride.Position)
		return Placement{Position: stride.Position.Scale(exact.FiniteOr(share, 0))}
	}
	yaw := m.hipsPath(clip, stand, seconds)[pathSteps].YawDegrees
	part := Placement{now.Sub(turned(start, yaw)), yaw}
	part.Position.Y = float32(stride.Position.Y * (seconds / clip.Seconds))
	return part
}

const pathSteps = 12

// path is where the hips are at even steps of time, and how far they have turned, which may pass 180°.
type path [pathSteps + 1]Placement

func (m *Mesh) hipsPath(clip *Clip, stand Placement, seconds float32) (p path) {
	start := m.hipsAt(clip, 0, stand)
	p[0].Position = start.Origin
	for step := 1; step <= pathSteps; step++ {
		now := m.hipsAt(clip, float32(seconds*(float32(step)/pathSteps)), stand)
		yaw := p[step-1].YawDegrees
		p[step] = Placement{now.Origin, yaw + yawOf(turned(turnOf(start, now).Z, -yaw))}
	}
	return p
}

// gains tells travel from the sway of a loop that doesn't quite close: some
// measure must end up changed by least, and by half of its whole range.
func (p *path) gains(least float32, measure func(Placement) vec.Vec3) bool {
	box := tree.Empty()
	for _, at := range p {
		box.Include(tree.Around(measure(at)))
	}
	gain := measure(p[pathSteps]).Sub(measure(p[0])).Len()
	return gain >= least && gain+gain >= box.High.Sub(box.Low).Len()
}

// turnOf returns a transform whose axes are turned as from is to become to.
func turnOf(from, to vec.Affine) vec.Affine {
	undo, _ := from.Inverse()
	return to.Mul(undo)
}

// hipsAt poses the trunk alone.
func (m *Mesh) hipsAt(clip *Clip, seconds float32, stand Placement) vec.Affine {
	trunk, locals := m.footing().trunk, sparePoses.Take()
	defer sparePoses.Return(locals)
	locals.Joints = spare.Resized(locals.Joints, len(m.geometry.Joints))
	for _, joint := range trunk {
		locals.Joints[joint] = m.geometry.Joints[joint].local().stow()
	}
	for i := range clip.Channels {
		if channel := &clip.Channels[i]; channel.Property != MorphWeight && m.onTrunk(channel.Target) {
			channel.apply(seconds, locals)
		}
	}
	return m.hipsAmong(locals, stand)
}

// hipsAmong chains the stowed locals of the trunk.
func (m *Mesh) hipsAmong(locals *Pose, root Placement) vec.Affine {
	hips := root.Transform()
	for _, joint := range m.footing().trunk {
		hips = hips.Mul(unstow(locals.Joints[joint]).compose())
	}
	return hips
}

func (m *Mesh) onTrunk(joint int) bool {
	_, found := slices.BinarySearch(m.footing().trunk, joint)
	return found
}
