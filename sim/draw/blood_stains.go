package draw

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// groundLift keeps blood clear of the ground in a depth buffer.
	groundLift = 0.0003
	// stainDryings is how many drying times the middle of the thickest stain takes.
	stainDryings = 2
	stainSides   = 20
	// widestBead is the radius, in metres, above which a stain has a flat top.
	widestBead = 0.006
)

func (b *shedBlood) updateStains(u *Update) {
	for number := firstStains; number < bloodMeshes; number++ {
		first := min((number-firstStains)*stainsPerMesh, len(b.view.Stains))
		batch := b.view.Stains[first:min(first+stainsPerMesh, len(b.view.Stains))]
		var key uint64
		for i := range batch {
			if s := &batch[i]; s.Volume > 0 {
				key = joinKey(key, [...]vec.Vec3{s.Center, s.Normal, s.Along})
				key = joinKey(key, [...]float32{s.Radius, s.Splash, s.Volume.ML(), b.fade(&s.Puddle), b.age(&s.Puddle, stainDryings)})
			}
		}
		m := b.renew(u, number, key)
		if m == nil {
			continue
		}
		for i := range batch {
			if s := &batch[i]; s.Volume > 0 {
				m.addStain(s, b.fade(&s.Puddle), b.age(&s.Puddle, stainDryings))
			}
		}
		b.filled(u, m)
	}
}

// fade is a puddle's size, in steps that spare sending it on every tick.
func (b *shedBlood) fade(p *liquid.Puddle) float32 {
	const ticksPerStep = 9
	return p.Size(b.tick - b.tick%ticksPerStep)
}

var stainCircle, speckCircle = circle(stainSides), circle(5)

// addStain adds a low dome. A fast drop's has a scalloped edge and specks round it,
// and a slanting one's is drawn out to a point, the way that it flew.
func (m *Mesh) addStain(s *liquid.Stain, size, age float32) {
	seed := s.Seed()
	along, across := s.Along.Scale(size), s.Normal.Cross(unit(s.Along)).Scale(s.Radius*size)
	slant := exact.Saturate(1.3 * (1 - s.Radius/s.Along.Len()))
	depthMM := s.Volume.ML() / (3142 * s.Radius * s.Along.Len())
	thickness := exact.Saturate(0.3 + 0.45*depthMM)
	inner, outer := exact.Smoothstep(age/exact.Mix(0.6, stainDryings, thickness)), exact.Smoothstep(age/0.5)
	// Each lies a little higher or lower, so that two which overlap don't flicker.
	rise := min(0.0002+0.0005*depthMM, 0.0012) * exact.Mix(0.8, 1.2, exact.Draw(seed, 0)) * (1 - 0.5*inner) * size
	base, top := s.Center.Add(s.Normal.Scale(groundLift)), s.Normal.Scale(rise)

	var outline [stainSides]vec.Vec3
	for i, way := range stainCircle {
		chance, lobe := exact.Draw(seed, uint32(1+i)), exact.Draw(seed, uint32(32+i/4))
		spine := flag(i%2 == 0) * s.Splash * (0.05 + 0.4*chance*chance*chance) * exact.Mix(1, exact.Saturate(way.X), slant)
		reach := 0.93 + 0.08*lobe + 0.03*chance + spine
		pointed := 1 - 0.6*slant*exact.Saturate(way.X)
		outline[i] = along.Scale(way.X * reach * (1 + 0.5*slant*flag(i == 0))).Add(across.Scale(way.Y * reach * pointed))
	}
	center := m.addBlood(base.Add(top), s.Normal, inner, thickness)
	for _, step := range outline {
		m.addBlood(base.Add(step), unit(s.Normal.Add(unit(step).Scale(0.8-0.5*outer))), outer, 0.6*thickness)
	}
	if s.Radius <= widestBead {
		m.addFan(center, center+1, stainSides)
	} else {
		for i := 1; i < stainSides; i += 2 { // between the spines
			step := outline[i]
			m.addBlood(base.Add(top).Add(step.Scale(0.78)), unit(s.Normal.Add(unit(step).Scale(0.1))), exact.Mix(inner, outer, 0.4), thickness)
		}
		m.addFan(center, center+1+stainSides, stainSides/2)
		m.addShoulder(center+1+stainSides, center+1)
	}

	for speck := range uint32(3*s.Splash + slant) {
		sin, cos := sinCos((exact.Draw(seed, 40+speck) - 0.5) * (1 - 0.9*slant))
		at := base.Add(along.Scale(cos).Add(across.Scale(sin)).Scale(exact.Mix(1.5, 3.2-slant, exact.Draw(seed, 50+speck))))
		share := exact.Mix(0.08, 0.2, exact.Draw(seed, 60+speck))
		middle := m.addBlood(at.Add(top.Scale(0.5)), s.Normal, outer, 0.5)
		for _, way := range speckCircle {
			step := along.Scale(way.X * share).Add(across.Scale(way.Y * share))
			m.addBlood(at.Add(step), unit(s.Normal.Add(unit(step).Scale(0.6))), outer, 0.3)
		}
		m.addFan(middle, middle+1, uint32(len(speckCircle)))
	}
}

// addShoulder joins a stain's rim to a ring within it, which has a vertex for each odd one of the rim.
func (m *Mesh) addShoulder(ring, rim uint32) {
	const count = stainSides / 2
	for i := range uint32(count) {
		next := (i + 1) % count
		spine := rim + 2*next
		m.Indices = append(m.Indices, ring+i, rim+2*i+1, spine, ring+i, spine, ring+next, ring+next, spine, spine+1)
	}
}
