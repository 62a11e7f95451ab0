package sim

import (
	"fmt"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// SlabCenterY is the height in metres of the middle of a slab's face.
const SlabCenterY = 1.4

// slab is the upright square on which a flat canvas meets rays and guts.
type slab struct {
	region tissue.Region
	edge   float32 // m
}

// NewSlab returns an actor whose wounds cover one square of UV space, with the
// layers of one region. Use it to paint into a mesh's own UVs, too.
//
// For rays and guts the square stands upright at (0, [SlabCenterY], 0) and looks
// along +Z, with u along +X, v downwards and an edge of the preset's MMPerUnit.
func NewSlab(preset *presets.Preset, region tissue.Region) (*Actor, error) {
	if region >= tissue.RegionCount {
		return nil, fmt.Errorf("there is no region number %d", region)
	}
	a, err := newActor(preset)
	if err != nil {
		return nil, err
	}
	a.slab = &slab{region: region, edge: preset.Flay.MMPerUnit / 1000}
	a.canvas = flay.NewCanvas(preset.Flay, tissue.NewTable(preset.Layers[region]))
	a.listComponents()
	return a, nil
}

// Hit wounds a slab at a UV. It misses a character.
func (a *Actor) Hit(uv vec.Vec2, weapon presets.Weapon) Impact {
	return a.strikeSlab(flay.Blow{Wound: weapon.Wound, UV: uv})
}

// HitAlong slashes a slab from one UV to another. It misses a character.
func (a *Actor) HitAlong(from, to vec.Vec2, weapon presets.Weapon) Impact {
	return a.strikeSlab(flay.Blow{Wound: weapon.Wound, UV: from, HasEnd: true, EndUV: to})
}

// Dig is [Actor.Hit] for a round crater whose radius is in UV units.
func (a *Actor) Dig(uv vec.Vec2, radiusUV, depthMM float32) Impact {
	if a.slab == nil {
		return Impact{}
	}
	return a.settleOnSlab(a.canvas.Hit(uv, radiusUV, depthMM, a.tick), &flay.Blow{UV: uv})
}

func (a *Actor) strikeSlab(blow flay.Blow) Impact {
	if a.slab == nil {
		return Impact{}
	}
	blow.Tick = a.tick
	return a.settleOnSlab(a.canvas.Strike(blow), &blow)
}

func (a *Actor) settleOnSlab(report flay.Report, blow *flay.Blow) Impact {
	if !report.Landed {
		return Impact{}
	}
	a.latest = wound{made: true, uv: blow.UV}
	report.Region = a.slab.region
	impact := a.newImpact(report, a.slab.spot(blow.UV))
	impact.Zone = a.zoneAt(0, vec.Vec3{}, report.Region)
	if report.BoneReached {
		a.pending = append(a.pending, Event{Kind: BoneExposed, Spot: impact.Spot, Region: report.Region})
	}
	a.bleed(blow, &impact)
	a.spillIfDeep(&impact)
	return impact
}

func (a *Actor) shootSlab(ray vec.Ray, weapon presets.Weapon) Impact {
	uv, ok := a.slab.pick(ray)
	if !ok {
		return Impact{}
	}
	return a.strikeSlab(flay.Blow{Wound: weapon.Wound, UV: uv, Direction: ray.Direction})
}

func (a *Actor) slashSlab(from, to vec.Ray, weapon presets.Weapon) Impact {
	start, startsOn := a.slab.pick(from)
	end, endsOn := a.slab.pick(to)
	switch {
	case startsOn && endsOn:
		return a.HitAlong(start, end, weapon)
	case startsOn:
		return a.shootSlab(from, weapon)
	default:
		return a.shootSlab(to, weapon)
	}
}

// pick meets the square from either side. The comparisons reject NaN.
func (s *slab) pick(ray vec.Ray) (uv vec.Vec2, ok bool) {
	along := -ray.Origin.Z / ray.Direction.Z
	point := ray.Origin.Add(ray.Direction.Scale(along))
	uv = vec.Vec2{X: 0.5 + point.X/s.edge, Y: 0.5 - (point.Y-SlabCenterY)/s.edge}
	return uv, along > 0 && uv.X >= 0 && uv.X <= 1 && uv.Y >= 0 && uv.Y <= 1
}

func (s *slab) spot(uv vec.Vec2) Spot {
	position := vec.Vec3{X: float32((uv.X - 0.5) * s.edge), Y: SlabCenterY - float32((uv.Y-0.5)*s.edge)}
	return Spot{Position: position, Normal: vec.Vec3{Z: 1}, UV: uv}
}
