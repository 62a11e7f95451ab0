package sidebar

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// maskItems ends a part's menu, for a mesh that mixes skin and clothes.
func (p *Panel) maskItems(index int) []widgets.MenuItem {
	part, masks := p.parts.guessed.Parts()[index], p.parts.script.Target.KindMasks
	own := part.Node + "/" + part.Material
	items := []widgets.MenuItem{{Label: "Mask image…", Detail: "for painted clothes", Do: func() { p.host.BrowseForKindMask(own) }}}
	for _, pattern := range slices.Sorted(maps.Keys(masks)) {
		if part.Matches(pattern) {
			label := "Remove " + filepath.Base(masks[pattern])
			remove := func(edited *script.Script) { delete(edited.Target.KindMasks, pattern) }
			items = append(items, widgets.MenuItem{Label: label, Do: func() { p.editScript(widgets.Done, label, remove) }})
		}
	}
	return items
}
