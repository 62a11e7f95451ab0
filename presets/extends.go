package presets

import (
	"os"
	"slices"
)

// Parent returns the preset that p extends, or nil. Do not change it.
func (p *Preset) Parent() *Preset { return p.parent }

// Source returns the built-in's name or the path that p was read from, or "".
func (p *Preset) Source() string { return p.source.target }

// Files lists the files that p was read from or names: its own, its ancestors' and their images.
func (p *Preset) Files() []string {
	var files []string
	for preset := p; preset != nil; preset = preset.parent {
		if !preset.source.builtin() {
			files = append(files, preset.Source())
		}
		for _, slot := range imageSlots {
			if image := slot.Image(preset); image != nil {
				files = append(files, image.Path)
			}
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(path string) bool { return path == "" })
}

// SetParent makes p an extension of a loaded preset, or with nil a preset that
// stands alone. No value changes: only what saving leaves out.
func (p *Preset) SetParent(parent *Preset) {
	if parent != nil && parent.Source() == "" {
		parent = nil // no file could name it
	}
	if parent != nil && parent.Source() == p.Source() {
		p.source = link{} // a clone of its parent is a new preset
	}
	p.parent = parent
}

// extension returns a preset that takes every value from p.
func (p *Preset) extension() *Preset {
	child := p.Clone()
	child.Name, child.Schema, child.parent = "", "", p
	return child
}

// parentFor returns what p extends once it is saved at path. A file cannot
// extend itself, so p takes the place of an ancestor that it overwrites.
func (p *Preset) parentFor(path string) *Preset {
	parent := p.parent
	for ancestor := p.parent; ancestor != nil; ancestor = ancestor.parent {
		if !ancestor.source.builtin() && sameFile(ancestor.Source(), path) {
			parent = ancestor.parent
		}
	}
	return parent
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
