package tissue

import "github.com/flaybench/flaybench/sim/internal/exact"

// The order of these operations is fixed: golden digests depend on every bit.
// A blotch of 0, and no mottling, leave the reference colours as they are.

func (p *Palette) skin(fraction float32, where *place, blotch float32) Sample {
	const epidermisShare = 0.15
	if fraction < epidermisShare {
		return Sample{Color: p.epidermis.Array(), Roughness: 0.55}
	}
	fibres := p.dermalFibres.smooth(where)
	color := p.dermis.Tint(0.92+float32(0.12*fibres)).Blend(p.muscle, float32(0.4*blotch))
	return Sample{
		Color:     color.Array(),
		Roughness: 0.6 - float32(0.1*fibres),
		HeightMM:  float32(float32(0.2*fibres) * p.dermalFibres.cellMM),
	}
}

func (p *Palette) fat(where *place, blotch float32) Sample {
	nearest, gap := p.lobules.cells(where)
	septum := p.lobules.line(exact.Saturate(gap), 0.12)
	crease := p.lobules.crease(gap)
	color := p.lobule.Tint(0.9+float32(0.15*exact.Saturate(1-nearest))).Blend(p.septum, septum)
	if p.mottling > 0 {
		vessel := p.vessels.line(exact.Abs(p.vessels.smooth(where)-0.5), 0.05)
		color = color.Blend(p.muscle, float32(blotch*(0.12+float32(0.5*crease)+float32(0.5*vessel))))
	}
	sunk := float32(0.14*crease) + float32(0.3*float32(nearest*nearest))
	return Sample{
		Color:     color.Array(),
		Roughness: 0.32 + float32(0.25*septum),
		HeightMM:  float32(-sunk * p.lobules.cellMM),
		Crease:    crease,
	}
}

func (p *Palette) muscleAt(where *place, blotch float32) Sample {
	_, bundleGap := p.bundles.cells(where)
	nearest, gap := p.fascicles.cells(where)
	sheath, film := p.bundles.line(bundleGap, 0.06), float32(p.fascicles.line(gap, 0.08)*0.35)
	bundleCrease, crease := p.bundles.crease(bundleGap), p.fascicles.crease(gap)
	// Mottled muscle is darker in its blotches, and shows its sheaths only between them.
	shade := 0.85 + float32(0.2*exact.Saturate(1-nearest)) + float32(0.3*(float32(0.5*p.mottling)-blotch))
	shown := 1 - float32(0.5*(p.mottling+blotch))
	return Sample{
		Color:     p.muscle.Tint(shade).Blend(p.sheath, float32((sheath+film)*shown)).Array(),
		Roughness: 0.22 + float32(0.3*sheath),
		HeightMM:  -float32(float32(0.16*bundleCrease)*p.bundles.cellMM) - float32(float32(0.2*crease)*p.fascicles.cellMM),
		Crease:    float32(0.6*bundleCrease) + float32(0.4*crease),
	}
}

func (p *Palette) cortex(where *place, blotch float32) Sample {
	nearest, _ := p.canals.cells(where)
	canal := p.canals.fade(exact.Smoothstep((0.28-nearest)/0.1), 0.15)
	grain := p.boneGrain.smooth(where)
	color := p.ivory.Tint(0.94+float32(0.08*grain)).Blend(p.canal, float32(canal*(1-float32(0.7*p.mottling))))
	var crack float32
	if p.mottling > 0 {
		_, gap := p.blotches.cells(where)
		crack = float32(p.blotches.line(gap, 0.035) * blotch)
		color = color.Blend(p.canal, float32(0.18*blotch)+crack)
	}
	return Sample{
		Color:     color.Array(),
		Roughness: 0.65 + float32(0.2*canal),
		HeightMM:  float32(float32(0.15*grain)*p.boneGrain.cellMM) - float32(float32(0.04*crack)*p.blotches.cellMM),
		Crease:    crack,
	}
}

func (p *Palette) marrow(fraction float32, where *place) Sample {
	strut := p.struts.line(exact.Abs(p.struts.smooth(where)-0.5), 0.12)
	strut = float32(strut * (1 - exact.Smoothstep(fraction/0.55)))
	patch := p.marrowPatches.smooth(where)
	yellow := float32(exact.Smoothstep(float32(patch*1.4)-0.2) * (1 - float32(0.75*p.mottling)))
	return Sample{
		Color:     p.redMarrow.Blend(p.yellowMarrow, yellow).Blend(p.strut, strut).Array(),
		Roughness: (0.4 - float32(0.15*min(strut, 1))) + float32(0.25*strut),
		HeightMM:  float32(float32(0.3*strut)*p.struts.cellMM) + float32(float32(0.3*patch)*p.marrowPatches.cellMM),
		Crease:    1 - patch,
	}
}
