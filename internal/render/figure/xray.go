package figure

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// The colours of an X-ray.
var (
	xrayFlesh  = studio.RGB{R: 0.03, G: 0.1, B: 0.19}
	xrayBone   = studio.RGB{R: 0.72, G: 0.8, B: 0.84}
	xrayOrgans = [anatomy.OrganCount]studio.RGB{
		anatomy.Lung: {R: 0.2, G: 0.08, B: 0.14}, anatomy.Liver: {R: 0.2, G: 0.04, B: 0.03},
		anatomy.Bowel: {R: 0.36, G: 0.16, B: 0.1}, anatomy.Brain: {R: 0.3, G: 0.16, B: 0.2},
	}
)

// sight is a line of sight that enters the skin. It is in the rest pose.
type sight struct {
	vec.Ray
	fitted   *anatomy.Anatomy
	stack    anatomy.Stack
	lengthMM float32
}

// XRay implements [Body].
func (c *Character) XRay(at *studio.Fragment, out *studio.Material) {
	place, fitted := c.Locate(at), c.actor.Internal(bridge.Key{}).Anatomy()
	*out = xrayMaterial(place.Normal, at.ToEye)
	if fitted == nil {
		return
	}
	s := sight{fitted: fitted, stack: fitted.StackAt(place.Joint, place.Rest)}
	s.Origin = place.Rest.Add(c.sinkAt(at))
	s.Direction = studio.Unit(c.toRest[place.Joint].Direction(at.ToEye.Neg()))
	// It ends about where it leaves the part, and so shows nothing that lies behind that only in the rest pose.
	inward := fitted.Inward(place.Triangle, place.Rest)
	s.lengthMM = 2 * inward.MiddleMM * (0.5 + max(s.Direction.Dot(inward.Direction), 0))
	// What is thin, such as a visor or an ear, hides nothing of its part.
	if landmark, outlying := c.actor.Mesh().LandmarkAt(place.Joint, place.Rest); landmark >= 0 && !outlying {
		s.lengthMM = max(s.lengthMM, 1500*c.actor.Mesh().Landmarks()[landmark].Radius)
	}
	out.Glow = s.follow(out.Glow)
}

// sinkAt returns the step from the skin to the floor of a crater.
func (c *Character) sinkAt(at *studio.Fragment) vec.Vec3 {
	f := &c.facets[at.Triangle]
	if m := &c.meshes[f.mesh]; len(m.Sinks) > 0 {
		return blend3(m.Sinks, m.Indices[3*f.triangle:], at.Weights)
	}
	return vec.Vec3{}
}

// XRay implements [Body].
func (s *Slab) XRay(at *studio.Fragment, out *studio.Material) {
	*out = xrayMaterial(s.Locate(at).Normal, at.ToEye)
	fitted := s.canvas.Internal(bridge.Key{}).Anatomy()
	if fitted == nil {
		return
	}
	ray := vec.Ray{Origin: at.Point.Sub(SlabCenter), Direction: at.ToEye.Neg()}
	// The line ends at the first wall that it meets.
	toWall := func(at, way, halfWidth float32) float32 {
		if way < 0 {
			at, way = -at, -way
		}
		return (halfWidth - at) / (way + 1e-9)
	}
	length := min(
		toWall(ray.Origin.X, ray.Direction.X, s.Edge/2), toWall(ray.Origin.Y, ray.Direction.Y, s.Edge/2),
		toWall(ray.Origin.Z+s.Thickness/2, ray.Direction.Z, s.Thickness/2),
	)
	line := sight{ray, fitted, fitted.StackAt(0, ray.Origin), 1000 * length}
	out.Glow = line.follow(out.Glow)
}

// xrayMaterial gives flesh a bright outline.
func xrayMaterial(normal, toEye vec.Vec3) studio.Material {
	facing := normal.Dot(toEye)
	edge := 1 - facing*facing
	return studio.Material{Normal: toEye, Roughness: 1, Metal: 1, Glow: xrayFlesh.Scale(0.35 + 1.6*edge*edge), Label: intactLabel}
}

func (s *sight) at(mm float32) vec.Vec3 { return s.Origin.Add(s.Direction.Scale(mm / 1000)) }

func (s *sight) sample(point vec.Vec3) anatomy.Sample { return s.fitted.Sample(s.stack, point, 1000) }

// follow returns the nearest bone, behind a veil of whatever organ lies before it.
func (s *sight) follow(flesh studio.RGB) studio.RGB {
	const mostSteps, touchingMM = 64, 0.3
	color, veiled := flesh, false
	for step, mm := 0, float32(0); step < mostSteps && mm < s.lengthMM; step++ {
		sample := s.sample(s.at(mm))
		if sample.BoneMM < touchingMM {
			bone := xrayBone.Scale(s.light(s.at(mm), sample.BoneMM) / (1 + mm/250))
			if veiled {
				return color.Mix(bone, 0.14)
			}
			return flesh.Scale(0.5).Add(bone)
		}
		freeMM := sample.BoneMM
		if !veiled {
			toOrgan := max(sample.CavityMM, min(sample.OrganMM, sample.CavityMM+9))
			if sample.CavityMM < 0 && sample.OrganMM < touchingMM {
				color, veiled = flesh.Scale(0.4).Add(xrayOrgans[sample.Organ].Scale(1-0.9*sample.Shadow)), true
			}
			freeMM = min(freeMM, max(toOrgan, 1.5))
		}
		mm += max(0.9*freeMM, touchingMM)
	}
	return color
}

// light is that of a lamp at the eye.
func (s *sight) light(point vec.Vec3, boneMM float32) float32 {
	const stepMM = 0.5
	facing := studio.Saturate((s.sample(point.Sub(s.Direction.Scale(stepMM/1000))).BoneMM - boneMM) / stepMM)
	return (0.12 + 0.88*facing*facing) * (1 - 0.8*s.sample(point).Shadow)
}
