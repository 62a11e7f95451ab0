package tissue

// Zone is a part of the body with layers of its own, where anatomy is fitted.
type Zone struct {
	Name string
	// Region supplies the layers that are not the zone's own.
	Region Region
	// Joints puts these joints and their children in the zone. A * in a name stands for any text.
	Joints []string
	// Thickness counts only for the layers that Own marks.
	Thickness Thickness
	Own       [LayerCount]bool
}

// Layers returns the zone's thicknesses over those of a region.
func (z *Zone) Layers(inherited Thickness) Thickness {
	for layer, own := range z.Own {
		if own {
			inherited[layer] = z.Thickness[layer]
		}
	}
	return inherited
}
