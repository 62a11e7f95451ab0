package sim

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func (a *Actor) shootCharacter(ray vec.Ray, weapon presets.Weapon) Impact {
	c := a.character
	entry, met := c.meet(ray)
	defer c.focus(0)
	switch {
	case !met:
		return Impact{}
	case entry.onFace:
		blow := a.blowAt(&entry, ray)
		face, _ := c.faceUnder(&blow)
		return a.strikeFace(face, blow.Direction, &weapon)
	}
	s := stroke{actor: a, weapon: weapon}
	return s.shoot(c.posedPicker(), ray, entry.Hit, vec.Vec3{})
}

// slashCharacter is the slash of atlas version 1: one cut, between where its two rays land.
func (a *Actor) slashCharacter(from, to vec.Ray, weapon presets.Weapon) Impact {
	picker := a.character.posedPicker()
	start, startsOn := picker.Pick(from)
	end, endsOn := picker.Pick(to)
	switch {
	case startsOn && endsOn:
		halfway := vec.Ray{Origin: from.Origin.Lerp(to.Origin, 0.5)}
		halfway.Direction = start.Point.Lerp(end.Point, 0.5).Sub(halfway.Origin)
		middle, middleOn := picker.Pick(halfway)
		if !middleOn {
			middle = start
		}
		s := stroke{actor: a, weapon: weapon}
		return a.settleOnCharacter(s.strike(flay.Blow{At: start, HasEnd: true, End: end}, middle))
	case startsOn:
		return a.shootCharacter(from, weapon)
	default:
		return a.shootCharacter(to, weapon)
	}
}

// strike leaves one wound, and a mask at its middle, unless it meets a prop.
func (s *stroke) strike(blow flay.Blow, middle mesh.Hit) Impact {
	a, c, weapon := s.actor, s.actor.character, &s.weapon
	s.outcome = outcome{passed: 1}
	report := flay.Report{Landed: true, Region: c.regions[blow.At.Joint]}
	kind, part := a.KindAt(blow.At.Triangle, blow.At.Weights), c.mesh.TrianglePart(blow.At.Triangle)
	zone := a.zoneAt(blow.At.Joint, blow.At.RestPoint, report.Region)
	if !kind.Woundable() {
		return Impact{Landed: true, Spot: c.spot(blow.At), Region: report.Region, Kind: kind, Part: part, Zone: zone}
	}
	if a.canvas != nil {
		blow.Wound, blow.Tick = weapon.Wound, a.tick
		a.confineWounds()
		report, s.outcome = a.strikeLayers(blow, weapon, s.atRest)
	}
	if !report.Landed {
		return Impact{}
	}
	if s.leaves(weapon.Mask) {
		mask := *weapon
		mask.MaskRadiusMM = c.maskRadiusAt(middle.RestPoint, weapon.MaskRadiusMM)
		a.leaveMask(middle, &mask)
	}
	for region, bared := range report.BoneIn {
		if bared {
			spot := c.spotUnder(report.BoneTexel[region], vec.Vec3{})
			a.pending = append(a.pending, Event{Kind: BoneExposed, Spot: spot, Region: tissue.Region(region)})
		}
	}
	impact := a.newImpact(report, c.spot(blow.At))
	impact.Kind, impact.Part, impact.Zone = kind, part, zone
	a.bleed(&blow, &impact)
	return impact
}

// spotUnder carries along with its joint the point that lies a step from a texel of the atlas.
func (c *character) spotUnder(texel int, step vec.Vec3) Spot {
	joint := c.atlas.Joint(texel)
	fromRest, _ := c.rest.Joints[joint].Inverse()
	move := c.pose.Joints[joint].Mul(fromRest)
	point, normal := c.atlas.Locate(texel)
	if step != (vec.Vec3{}) {
		point, normal = point.Add(step), step.Neg().UnitOr(normal)
	}
	return Spot{move.Point(point), move.Direction(normal).UnitOr(normal), texelUV(texel, c.atlas.Size()), joint}
}

func texelUV(texel, size int) vec.Vec2 {
	return vec.Vec2{X: (float32(texel%size) + 0.5) / float32(size), Y: (float32(texel/size) + 0.5) / float32(size)}
}

func (a *Actor) leaveMask(at mesh.Hit, weapon *presets.Weapon) {
	overwritten, ok := a.character.masks.Add(masks.Mask{
		Center: at.Point, RestCenter: at.RestPoint, Joint: at.Joint,
		Radius: weapon.MaskRadiusMM / 1000, Hardness: weapon.MaskHardness, Channel: weapon.Mask,
	}, a.character.pose)
	if ok && a.preset.Masks.Bake && a.canvas != nil {
		a.canvas.Bake(overwritten, a.tick)
	}
}

func (a *Actor) settleOnCharacter(impact Impact) Impact {
	if impact.Landed && impact.Kind.Woundable() {
		a.rememberWound(impact.Spot)
		a.spillIfDeep(&impact)
	}
	return impact
}

func (a *Actor) rememberWound(spot Spot) {
	if a.character.owner > 0 {
		return // it would not follow its piece
	}
	toJoint, _ := a.character.pose.Joints[spot.Joint].Inverse()
	a.latest = wound{true, spot.UV, spot.Joint, toJoint.Point(spot.Position), toJoint.Direction(spot.Normal)}
}
