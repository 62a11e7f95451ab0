package draw

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Each tissue returns its pattern over one tile. Fibres run downwards.

// warp bends the straight walls of cells.
type warp struct{ x, y *lattice }

func newWarp(seed uint32, columns, rows int) warp {
	return warp{newLattice(seed, columns, rows), newLattice(^seed, columns, rows)}
}

func (w warp) move(at vec.Vec2, by float32) vec.Vec2 {
	return vec.Vec2{X: at.X + by*w.x.smooth(at), Y: at.Y + by*w.y.smooth(at)}
}

// dermis is a tough, pale mesh, with points of blood where its vessels are cut.
func dermis(g grain) func(vec.Vec2) texel {
	bend, patches := newWarp(10, 9, 9), newLattice(11, 4, 4)
	bundles, threads, vessels := newLattice(12, 25, 25), newLattice(13, 56, 56), newLattice(14, 17, 17)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.02)
		patch, thread, vessel := patches.smooth(bent), threads.smooth(bent), vessels.cells(at)
		ridge := 1 - exact.Saturate(1.6*exact.Abs(bundles.smooth(bent)))
		point := line(vessel.nearest, 0.1+0.26*vessel.own)
		return texel{
			shade:     0.43 + 0.04*ridge + 0.025*thread,
			pale:      0.12 * ridge * ridge,
			red:       0.75*point + g.mottling*exact.Saturate(0.42+0.5*patch-0.16*ridge),
			crease:    0.15 + 0.4*(1-ridge),
			roughness: 0.3 + 0.06*thread,
			height:    0.45 + 0.2*ridge + 0.08*thread + 0.35*patch,
		}
	}
}

// fat is lobules, bunched into lobes, with vessels in the clefts between them.
func fat(g grain) func(vec.Vec2) texel {
	bend, patches, veins := newWarp(20, 10, 10), newLattice(21, 3, 3), newLattice(22, 6, 6)
	lobes, lobules, globules := newLattice(23, 4, 4), newLattice(24, 16, 16), newLattice(25, 40, 40)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.011)
		lobe, lobule, globule := lobes.cells(bent), lobules.cells(bent), globules.cells(bent)
		patch := exact.Saturate(0.5 + 0.7*patches.smooth(at))
		round, cleft := exact.Mix(lobule.dome(0.45), 1, 0.45)*exact.Saturate(1-1.55*lobule.nearest*lobule.nearest), 1-lobe.dome(0.16)
		height := round*(0.5+0.25*lobule.own) + 0.22*(1-cleft) + 0.09*globule.dome(0.6)*round
		crease := exact.Saturate(0.95 - 1.1*round + 0.3*cleft)
		vessel := line(veins.smooth(bent), 0.055) * patch
		return texel{
			shade:     0.41 + 0.06*round + 0.05*lobule.own + 0.012*globule.dome(0.6),
			pale:      0.2*lobule.own*round + 0.3*line(lobule.gap, 0.09)*(1-patch),
			red:       g.mottling * (crease*crease*(0.35+0.55*patch) + 0.6*vessel + 0.2*patch),
			crease:    crease,
			roughness: 0.22 + 0.1*crease,
			height:    height,
		}
	}
}

// muscle is fibres, in fascicles, in bundles that are torn to different depths.
func muscle(g grain) func(vec.Vec2) texel {
	along := func(columns int) int { return max(int(float32(columns)/(1+9*g.fibres)+0.5), 2) }
	sway, patches, beads := newWarp(30, 4, 3), newLattice(31, 5, 3), newLattice(32, 34, 30)
	bundles, fascicles, fibres := newLattice(33, 8, along(8)), newLattice(34, 31, along(31)), newLattice(35, 96, along(96))
	return func(at vec.Vec2) texel {
		bead := beads.smooth(at)
		bent := sway.move(at, 0.022)
		bent.X += 0.0018 * bead
		bundle, fascicle, fibre := bundles.cells(bent), fascicles.cells(bent), fibres.smooth(bent)
		patch := patches.smooth(bent)
		round, cord := bundle.dome(0.5), fascicle.dome(0.55)
		// A silvery fascia hangs on in shreds.
		fascia := exact.Smoothstep(2.4*patch-0.9+0.5*fibre+0.35*bead) * g.mottling
		sheath := line(bundle.gap, 0.07)*exact.Saturate(0.45+patch) + 0.14*line(fascicle.gap, 0.12)
		return texel{
			shade:     0.39 + 0.12*round + 0.1*cord*fascicle.own + 0.035*fibre + 0.08*g.mottling*(bundle.own-0.5),
			pale:      0.36*sheath + 0.3*fascia,
			crease:    exact.Saturate(0.75*(1-round) + 0.4*(1-cord)),
			roughness: 0.23 + 0.08*sheath,
			height:    round*(0.34+0.28*bundle.own) + 0.16*cord + 0.035*fibre + 0.085*bead + 0.14*patch + 0.12,
		}
	}
}

// cortex is dense bone, grained along its length and pierced by canals.
func cortex(g grain) func(vec.Vec2) texel {
	along := func(columns int) int { return int(float32(columns) / (1 + 3*g.fibres)) }
	bend, patches, shreds := newWarp(40, 12, 12), newLattice(41, 4, 3), newLattice(42, 18, along(18))
	lamellae, canals, plates := newLattice(43, 70, along(70)), newLattice(44, 26, 19), newLattice(45, 3, 2)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.009)
		patch, shred, lamella := patches.smooth(bent), shreds.smooth(bent), lamellae.smooth(at)
		canal, plate := canals.cells(at), plates.cells(bent)
		pore := line(canal.nearest, 0.06+0.3*canal.own*canal.own)
		crack := line(plate.gap, 0.02) * exact.Smoothstep(0.4+patch) * g.mottling
		clinging := exact.Smoothstep(2*patch+1.4*shred+0.5*lamella-1.15) * g.mottling
		return texel{
			shade:     0.485 + 0.016*lamella - 0.02*g.mottling*shred - 0.13*pore - 0.17*crack,
			red:       0.55*pore + 0.5*crack + 0.8*clinging + 0.09*g.mottling*exact.Saturate(0.5+patch+0.6*lamella),
			crease:    exact.Saturate(0.1 + pore + crack - 0.15*lamella),
			roughness: 0.42 + 0.06*lamella - 0.15*clinging,
			height:    0.6 + 0.07*lamella + 0.13*shred + 0.14*plate.own - 0.45*pore - 0.4*crack + 0.2*clinging,
		}
	}
}

// marrow is a sponge of bone, part filled with pulp.
func marrow(g grain) func(vec.Vec2) texel {
	bend, patches, clots, pores := newWarp(50, 13, 13), newLattice(51, 4, 4), newLattice(52, 22, 22), newLattice(53, 19, 19)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.014)
		pore, patch, clot := pores.cells(bent), patches.smooth(bent), clots.smooth(at)
		hollow := exact.Smoothstep((0.3+0.3*pore.own-pore.nearest)*4+0.5) * pore.dome(0.22)
		sponge, pulp := 0.85-0.75*hollow, 0.5+(0.25+0.3*g.mottling)*patch+0.12*clot
		strut := exact.Smoothstep((sponge - pulp) * 3.5)
		return texel{
			shade:     0.46 + 0.08*clot + 0.12*patch,
			pale:      0.66 * strut,
			red:       0.15 * strut,
			crease:    hollow * exact.Saturate(1.3-pulp),
			roughness: 0.22 + 0.2*strut,
			height:    max(sponge, pulp),
		}
	}
}

// intactSkin is pores, where shallow furrows cross as they do on a forearm. Its
// shade and red vary a colour, and its roughness is added less a half.
func intactSkin(grain) func(vec.Vec2) texel {
	bend, freckles := newWarp(60, 7, 7), newLattice(62, 16, 16)
	furrows, pores := newLattice(63, 22, 58), newLattice(64, 27, 27)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.012)
		furrow, pit, freckle := 1-furrows.cells(bent).dome(0.5), pores.cells(at), freckles.smooth(at)
		pore := line(pit.nearest, 0.16+0.14*pit.own)
		return texel{
			shade:     0.505 - 0.022*pore - 0.005*furrow + 0.007*freckle,
			red:       0.5 + 0.25*freckle,
			crease:    exact.Saturate(0.2 + 0.35*furrow + 0.8*pore),
			roughness: 0.48 + 0.07*furrow + 0.1*pore,
			height:    0.7 - 0.11*furrow - 0.3*pore + 0.25*freckle,
		}
	}
}
