package flay

import (
	"image"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// binSize is the least edge of a patch's bins, in texels.
const binSize = 16

// mostBins is the greatest number of bins along a patch's edge.
const mostBins = 256

// patch is the part of an atlas round a blow.
type patch struct {
	surface mesh.Patch
	spines  []terrain.Spine
	// covering is either scratch, or one that is remembered.
	*covering
	scratch covering
}

// covering is the texels that an injury can mark. They are sorted into square
// bins by offset, so that each pellet and drop looks only at those near it.
type covering struct {
	texels []patchTexel
	// starts holds where each bin begins in texels, row by row, and then their end.
	starts        []int32
	columns       int
	reach, perBin float32
	// layered is only for a blow through garments.
	layered layerTexels
}

var patches spare.Stock[patch]

type patchTexel struct {
	offset vec.Vec2
	index  int32
}

// cover gathers the texels within reach of a hit and, if there are spines, near one of them.
func (p *patch) cover(atlas *mesh.Atlas, hit mesh.Hit, reach float32) {
	reach = withinAtlas(atlas, reach)
	p.sort(atlas, p.surface.Internal(bridge.Key{}).CoverNear(atlas, hit, float32(reach*atlas.MMPerTexel()), p.spines...), reach)
}

// withinAtlas bounds a reach: no surface is longer than all its texels in a row.
func withinAtlas(atlas *mesh.Atlas, reach float32) float32 {
	return exact.Clamp(reach, 1, float32(atlas.Size()*atlas.Size()))
}

// sort puts texels that lie within reach into their bins.
func (p *covering) sort(atlas *mesh.Atlas, found []mesh.PatchTexel, reach float32) {
	p.reach = withinAtlas(atlas, reach)
	p.columns = min(int(float32(p.reach*(2.0/binSize)))+1, mostBins)
	p.perBin = float32(p.columns) / float32(2*p.reach)

	// A counting sort, in which starts[bin+1] is the place for a bin's next texel.
	bins, perMM := p.columns*p.columns, 1/atlas.MMPerTexel()
	p.starts = slices.Grow(p.starts[:0], bins+2)[:bins+2]
	clear(p.starts)
	for _, texel := range found {
		p.starts[p.binOf(texel.OffsetMM.Scale(perMM))+2]++
	}
	for bin := range bins {
		p.starts[bin+2] += p.starts[bin+1]
	}
	p.texels = slices.Grow(p.texels[:0], len(found))[:len(found)]
	for _, texel := range found {
		offset := texel.OffsetMM.Scale(perMM)
		next := &p.starts[p.binOf(offset)+1]
		p.texels[*next] = patchTexel{offset, texel.Index}
		*next++
	}
}

func (p *covering) cell(offset vec.Vec2) image.Point {
	last := float32(p.columns - 1)
	column := exact.Clamp(float32((offset.X+p.reach)*p.perBin), 0, last)
	row := exact.Clamp(float32((offset.Y+p.reach)*p.perBin), 0, last)
	return image.Pt(int(column), int(row))
}

func (p *covering) binOf(offset vec.Vec2) int {
	cell := p.cell(offset)
	return cell.Y*p.columns + cell.X
}

func (p *covering) visit(within box, paint func(index int, offset vec.Vec2)) {
	first, last := p.cell(within.low), p.cell(within.high)
	for row := first.Y; row <= last.Y && first.X <= last.X; row++ {
		for _, texel := range p.texels[p.starts[row*p.columns+first.X]:p.starts[row*p.columns+last.X+1]] {
			if within.holds(texel.offset) {
				paint(int(texel.index), texel.offset)
			}
		}
	}
}
