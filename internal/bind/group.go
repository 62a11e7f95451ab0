package bind

import (
	"slices"
	"sync"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/flay"
)

// group is several actors borrowed for one call, with that call's scratch.
type group struct {
	borrowed      []*Actor
	actors        []*sim.Actor
	canvases, due []*flay.Canvas
	lists         []*draw.List
	crowd         sim.Crowd
}

var idleGroups = sync.Pool{New: func() any { return new(group) }}

func withGroup(handles []Handle, use func(*group)) {
	g := idleGroups.Get().(*group)
	defer g.disband()
	for _, handle := range handles {
		a := Borrow(handle)
		g.borrowed, g.actors, g.canvases = append(g.borrowed, a), append(g.actors, a.Actor), append(g.canvases, a.Canvas())
	}
	use(g)
}

func (g *group) disband() {
	for _, a := range g.borrowed {
		a.Return()
	}
	g.borrowed, g.actors, g.canvases, g.due = emptied(g.borrowed), emptied(g.actors), emptied(g.canvases), emptied(g.due)
	g.lists = emptied(g.lists)
	idleGroups.Put(g)
}

// emptied keeps a list's memory, but not what it points to.
func emptied[T any](list []T) []T { return slices.Delete(list, 0, len(list)) }

// Step advances all the actors by one tick or, if one cannot be had, none.
func Step(handles []Handle) {
	withGroup(handles, func(g *group) {
		g.crowd.Step(g.actors...)
		for _, a := range g.borrowed {
			a.forgetEvents()
			a.noteEvents()
		}
	})
}

// Due fills due with the actors whose textures have waited longest, and says how many.
func Due(handles, due []Handle) (count int) {
	withGroup(handles, func(g *group) {
		g.due = flay.Due(g.due, g.canvases, len(due))
		for i, canvas := range g.due {
			due[i] = handles[slices.Index(g.canvases, canvas)]
		}
		count = len(g.due)
	})
	return count
}
