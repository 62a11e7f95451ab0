package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func rayOf(ray *C.flay_ray) vec.Ray { return as[vec.Ray](*need(ray, "the ray")) }

func uvOf(uv *C.flay_uv) vec.Vec2 { return as[vec.Vec2](*need(uv, "uv")) }

func weaponOf(a *bind.Actor, weapon *C.flay_weapon) bind.Weapon {
	return a.Weapon(text(need(weapon, "weapon").name), float32(weapon.radius_mm), float32(weapon.depth_mm))
}

func spotFor(spot sim.Spot, region tissue.Region) C.flay_spot {
	return C.flay_spot{
		position: as[C.flay_vec3](spot.Position), normal: as[C.flay_vec3](spot.Normal), uv: as[C.flay_uv](spot.UV),
		joint: C.int32_t(spot.Joint), region: C.int32_t(region),
	}
}

// strike runs the body of a function that deals a blow.
func strike(actor C.flay_actor, out *C.flay_impact, blow func(*bind.Actor) sim.Impact) C.flay_status {
	return report(actor, out, func(a *bind.Actor) sim.Impact {
		a.LatestImpact = blow(a)
		return a.LatestImpact
	})
}

// report runs the body of a function that reports an impact, if one is wanted.
func report(actor C.flay_actor, out *C.flay_impact, blow func(*bind.Actor) sim.Impact) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		impact := blow(a)
		if out != nil {
			*out = C.flay_impact{
				spot: spotFor(impact.Spot, impact.Region), deepest_layer: C.int32_t(impact.DeepestLayer), depth_mm: C.float(impact.DepthMM),
				landed: C.bool(impact.Landed), bone_reached: C.bool(impact.BoneReached),
			}
		}
	})
}

//export flay_actor_shoot
func flay_actor_shoot(actor C.flay_actor, ray *C.const_ray, weapon *C.const_weapon, out *C.flay_impact) C.flay_status {
	return strike(actor, out, func(a *bind.Actor) sim.Impact { return a.Shoot(rayOf(ray), weaponOf(a, weapon)) })
}

//export flay_actor_slash
func flay_actor_slash(actor C.flay_actor, from, to *C.const_ray, weapon *C.const_weapon, out *C.flay_impact) C.flay_status {
	return strike(actor, out, func(a *bind.Actor) sim.Impact { return a.Slash(rayOf(from), rayOf(to), weaponOf(a, weapon)) })
}

//export flay_actor_pick
func flay_actor_pick(actor C.flay_actor, ray *C.const_ray, out *C.flay_impact) C.flay_status {
	return report(actor, out, func(a *bind.Actor) (impact sim.Impact) {
		impact.Spot, impact.Landed = a.Pick(rayOf(ray))
		regions := a.JointRegions()
		if impact.Landed && regions != nil {
			impact.Region = regions[impact.Joint]
		}
		return impact
	})
}

//export flay_actor_hit
func flay_actor_hit(actor C.flay_actor, uv, end *C.const_uv, weapon *C.const_weapon, out *C.flay_impact) C.flay_status {
	return strike(actor, out, func(a *bind.Actor) sim.Impact {
		a.RequireSlab()
		if end != nil {
			return a.HitAlong(uvOf(uv), uvOf(end), weaponOf(a, weapon).Weapon)
		}
		return a.Hit(uvOf(uv), weaponOf(a, weapon).Weapon)
	})
}

//export flay_actor_dig
func flay_actor_dig(actor C.flay_actor, uv *C.const_uv, radiusUV, depthMM C.float, out *C.flay_impact) C.flay_status {
	return strike(actor, out, func(a *bind.Actor) sim.Impact {
		a.RequireSlab()
		return a.Dig(uvOf(uv), float32(radiusUV), float32(depthMM))
	})
}
