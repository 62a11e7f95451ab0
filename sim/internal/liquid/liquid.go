// Package liquid holds what package blood shares with the actor above it, with
// replays and with the draw list. Lengths are in metres unless their names say otherwise.
package liquid

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

// Host is the actor that bleeds.
type Host struct {
	Skin terrain.Skin
	// Canvas is where runs show, and TexelMM the width of its texels.
	Canvas  paged.View
	TexelMM float32
	// Soaks reports whether a triangle is of cloth.
	Soaks func(triangle int) bool
	// CutOff, unless it is nil, reports whether a place lies on a severed piece.
	CutOff  func(at terrain.Place) bool
	GroundY func(point vec.Vec3) float32
	Tick    func() int
}

// Spray is how a blow throws blood.
type Spray uint8

// The sprays.
const (
	NoSpray Spray = iota
	// Back comes out of an entry wound, against the shot.
	Back
	// Forward follows a shot out of the body.
	Forward
	// Arc is cast off a blade.
	Arc
)

// Wound is all that blood needs to know of a blow. No setting of blood has a part in it.
type Wound struct {
	// Outlets are places scattered over it.
	Outlets          [paged.Outlets]terrain.Place
	AreaMM2, DepthMM float32
	// Face is set for one side of a cut, which bleeds apart from the other.
	Face bool
	// Vessels is how richly its zone bleeds, where a chest has 1.
	Vessels float32
	// Jet is the way that an artery spurts, in the rest pose, or zero.
	Jet vec.Vec3
	// Direction is that of the shot or the blade, in world space, or zero.
	Spray     Spray
	Direction vec.Vec3
}

// View is the blood that has a shape of its own, in world space. Stains and Pools
// are the simulation's own slots, of which those without volume are empty.
type View struct {
	Drops []Drop
	// Roster changes when any drop has another index than before.
	Roster uint32
	Stains []Stain
	Pools  []Pool
	// PoolDepth is that of every pool.
	PoolDepth float32
}

// Drop is one in the air or on the skin. It reaches Radius from its center, and further by Tail on one side.
type Drop struct {
	Center, Tail vec.Vec3
	Radius       float32
	OnSkin       bool
}

// Volume counts nanolitres, so that sums are exact.
type Volume int64

// Millilitre is the unit of reports.
const Millilitre Volume = 1e6

// ML returns the volume in millilitres.
func (v Volume) ML() float32 { return float32(float32(v) / float32(Millilitre)) }

// Puddle is what stains and pools have in common.
type Puddle struct {
	Center, Normal vec.Vec3
	Volume         Volume
	// WetAt is the tick from which it dries, and GoneAt that by which it has faded, or 0.
	WetAt, GoneAt int
}

// Seed picks a puddle's outline.
func (p *Puddle) Seed() uint32 {
	return exact.Scramble(exact.Scramble(math.Float32bits(p.Center.X)) ^ math.Float32bits(p.Center.Z))
}

// FadeTicks is how long a puddle takes to make room for others.
const FadeTicks = 90

// Size falls from 1 to 0 as a puddle fades.
func (p *Puddle) Size(tick int) float32 {
	if p.GoneAt == 0 {
		return 1
	}
	return float32(min(max(p.GoneAt-tick, 0), FadeTicks)) / FadeTicks
}

// Stain is the mark of one drop, or of a few.
type Stain struct {
	Puddle
	// Along points the way that the drop flew, and is half as long as the stain.
	Along vec.Vec3
	// Radius is half its width. Splash runs from 0, for a smooth outline, to 1 for spines.
	Radius, Splash float32
}

// MostPools is the number of slots for pools.
const MostPools = 16

// Spokes is the number of radii that make an outline.
const Spokes = 24

// Pool is blood that lies deep enough to spread.
type Pool struct {
	Puddle
	// Radii are level, and go round from +X towards +Z.
	Radii [Spokes]float32
	// Group is the lowest slot among the pools that it has merged with.
	Group int
}
