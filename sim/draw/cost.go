package draw

// Cost is the memory that one actor takes, in bytes, apart from what actors share.
type Cost struct {
	// State is its wounds, and what the list keeps track of.
	State int
	// Meshes and Textures are what a renderer holds for it.
	Meshes, Textures int
}

// Cost returns what the actor took at the last update.
func (l *List) Cost() Cost {
	cost := Cost{
		State:    l.view.Bytes + l.blood.stateBytes + l.pages.bytes() + bytesOf(l.data.rows),
		Meshes:   l.guts.bytes + l.blood.meshBytes + l.severed.bytes(),
		Textures: l.pages.textureBytes() + bytesOf(l.data.rows),
	}
	for _, c := range l.craters.all {
		cost.State += bytesOf(c.triangles)
		cost.Meshes += c.bytes
	}
	if l.preset != nil && !l.preset.Flay.PerPixel && l.view.Marks != nil && l.tier > TierMasks {
		images := 2
		if l.preset.Flay.NormalMap {
			images++
		}
		cost.Textures += images * 4 * l.view.Changes.Texels * l.view.Changes.Texels
	}
	return cost
}
