package model

import (
	"slices"

	"github.com/qmuntal/gltf"
)

// readKindMasks paints the parts whose primitives have the custom property
// flaybench_kind_mask, which names one of the file's images.
func (l *loader) readKindMasks() {
	masks := map[string]*kindMask{}
	for part, from := range l.partSources {
		var property struct {
			Name string `json:"flaybench_kind_mask"`
		}
		extras, place := from.primitive.source.Extras, from.primitive.place+".extras.flaybench_kind_mask"
		if !mentions(extras, `"flaybench_kind_mask"`) || !l.decodeKept(place, extras, &property) || property.Name == "" {
			continue
		}
		if _, known := masks[property.Name]; !known {
			masks[property.Name] = l.fetchKindMask(place, property.Name)
		}
		if mask := masks[property.Name]; mask != nil && l.model.Parts[part].UVSets > 0 {
			mask.paint(&l.model.Looks, &l.geometry, part)
		}
	}
}

func (l *loader) fetchKindMask(place, name string) *kindMask {
	index := slices.IndexFunc(l.doc.Images, func(image *gltf.Image) bool { return image != nil && image.Name == name })
	if index < 0 {
		l.warn(place, "is ignored: the file has no image named %q", name)
		return nil
	}
	picture, pixels := l.fetchImage(index)
	if picture == nil || !l.spend(entry("images", index), pixelLimit, pixels) {
		return nil
	}
	mask, err := decodeKindMask(l.ctx, picture)
	if err != nil {
		l.warn(place, "is ignored: %v", err)
	}
	return mask
}
