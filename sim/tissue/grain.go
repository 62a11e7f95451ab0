package tissue

import "github.com/flaybench/flaybench/internal/kernel/exact"

// The order of these operations is fixed: golden digests depend on every bit.
// A blotch of 0, and no mottling, leave the reference colours as they are.

func (p *Palette) skin(fraction float32, where *place, blotch float32) Sample {
	const epidermisShare = 0.15
	if fraction < epidermisShare {
		return Sample{Color: Color(p.epidermis), Roughness: 0.55}
	}
	fibres := p.dermalFibres.smooth(where)
	color := p.dermis.Tint(0.92+float32(0.12*fibres)).Blend(p.muscle, float32(0.4*blotch))
	return Sample{
		Color:     Color(color),
		Roughness: 0.6 - float32(0.1*fibres),
		HeightMM:  float32(float32(0.2*fibres) * p.dermalFibres.cellMM),
	}
}

func (p *Palette) fat(fraction float32, where *place, blotch float32) Sample {
	nearest, gap := p.lobules.cells(where)
	septum := p.lobules.line(exact.Saturate(gap), 0.12)
	// Lobules are globes, so the deepest creases lie where three of them meet.
	sunk := float32(nearest * nearest)
	crease := exact.Saturate(float32(1.1*sunk) + float32(0.25*p.lobules.crease(gap)) - 0.08)
	color := p.lobule.Tint(0.9+float32(0.15*exact.Saturate(1-nearest))).Blend(p.septum, float32(septum*(1-float32(0.6*p.mottling))))
	if p.mottling > 0 {
		vessel := p.vessels.line(exact.Abs(p.vessels.smooth(where)-0.5), 0.035)
		// A net of vessels lies just under the skin.
		plexus := float32(p.mottling * exact.Saturate(0.55-float32(3.5*fraction)))
		color = color.Blend(p.septum, float32(0.45*(p.mottling-blotch)))
		color = color.Blend(p.muscle, plexus+float32(blotch*(float32(0.55*crease)+float32(0.6*vessel))))
	}
	return Sample{
		Color:     Color(color),
		Roughness: 0.32 + float32(0.25*septum),
		HeightMM:  float32(float32(-0.45*sunk) * p.lobules.cellMM),
		Crease:    crease,
	}
}

func (p *Palette) muscleAt(fraction float32, where *place, blotch float32) Sample {
	bundleNearest, bundleGap := p.bundles.cells(where)
	nearest, gap := p.fascicles.cells(where)
	sheath, film := p.bundles.line(bundleGap, 0.06), float32(p.fascicles.line(gap, 0.08)*0.35)
	bundleCrease, crease := p.bundles.crease(bundleGap), p.fascicles.crease(gap)
	shade, pale := 0.85+float32(0.2*exact.Saturate(1-nearest)), sheath+film
	if p.mottling > 0 {
		// Bundles are brighter on their crowns, and show their sheaths only between blotches.
		shade += float32(p.mottling*(0.42-float32(0.55*bundleNearest))) - float32(0.25*blotch)
		// A silvery fascia wraps the muscle, and hangs on in shreds.
		fascia := exact.Smoothstep(float32(3*p.shreds.smooth(where)) - 1.15 - float32(9*fraction))
		pale = float32(pale*(1-float32(0.5*(p.mottling+blotch)))) + float32(float32(0.55*p.mottling)*fascia)
	}
	return Sample{
		Color:     Color(p.muscle.Tint(shade).Blend(p.sheath, pale)),
		Roughness: 0.22 + float32(0.3*sheath),
		HeightMM:  -float32(float32(0.24*bundleCrease)*p.bundles.cellMM) - float32(float32(0.12*crease)*p.fascicles.cellMM),
		Crease:    float32(0.7*bundleCrease) + float32(0.3*crease),
	}
}

func (p *Palette) cortex(fraction float32, where *place, blotch float32) Sample {
	nearest, _ := p.canals.cells(where)
	canal := p.canals.fade(exact.Smoothstep((0.28-nearest)/0.1), 0.15)
	grain := p.boneGrain.smooth(where)
	color := p.ivory.Tint(0.94+float32(0.08*grain)).Blend(p.canal, float32(canal*(1-float32(0.8*p.mottling))))
	heightMM, crease := float32(float32(0.15*grain)*p.boneGrain.cellMM), float32(0.3*canal)
	var clinging float32
	if p.mottling > 0 {
		shreds := p.shreds.smooth(where)
		crack := float32(p.shreds.line(exact.Abs(shreds-0.3), 0.03) * blotch)
		color = color.Blend(p.canal, float32(float32(0.3*blotch)*shreds)+float32(0.6*crack))
		// Muscle clings to the outside of the bone, and marrow seeps through the inside.
		outside, inside := float32(4.5*shreds)-1.3-float32(14*fraction), float32(2*blotch)+float32(7*fraction)-7
		clinging = float32(p.mottling * exact.Smoothstep(max(outside, inside)))
		color = color.Blend(p.muscle, clinging)
		heightMM += float32((float32(0.12*shreds) + float32(0.15*clinging) - float32(0.08*crack)) * p.shreds.cellMM)
		crease += crack
	}
	return Sample{
		Color:     Color(color),
		Roughness: 0.65 + float32(0.2*canal) - float32(0.3*p.mottling) - float32(0.1*clinging),
		HeightMM:  heightMM,
		Crease:    exact.Saturate(crease),
	}
}

func (p *Palette) marrow(fraction float32, where *place, blotch float32) Sample {
	strut := p.struts.line(exact.Abs(p.struts.smooth(where)-0.5), 0.12)
	strut = float32(strut * (1 - exact.Smoothstep(fraction/0.55)))
	patch := p.marrowPatches.smooth(where)
	yellow := float32(exact.Smoothstep(float32(patch*1.4)-0.2) * (1 - float32(0.5*(p.mottling+blotch))))
	return Sample{
		Color:     Color(p.redMarrow.Blend(p.yellowMarrow, yellow).Blend(p.strut, strut)),
		Roughness: (0.4 - float32(0.15*min(strut, 1))) + float32(0.25*strut),
		HeightMM:  float32(float32(0.3*strut)*p.struts.cellMM) + float32(float32(0.3*patch)*p.marrowPatches.cellMM),
		Crease:    float32((1 - patch) * (1 - strut)),
	}
}
