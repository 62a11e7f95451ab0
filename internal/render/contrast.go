package render

import (
	"fmt"
	"image/color"
	"math"

	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// contrast sums up how two stages differ.
type contrast struct {
	a, b *stage
	// sameBody is set for two slabs, or two characters of one model.
	sameBody, gutsDiffer bool
	// deeperMM holds the most by which a, and by which b, is deeper than the other.
	deeperMM [2]float32
	// swaps counts the samples that bare one layer in a and another in b.
	swaps [tissue.Cavity + 1][tissue.Cavity + 1]int
}

func compare(a, b *stage) *contrast {
	c := &contrast{a: a, b: b, sameBody: a.Model == b.Model}
	c.gutsDiffer = a.Actor.Guts().Digest() != b.Actor.Guts().Digest()
	if c.sameBody && a.Model != nil && a.Actor.Atlas() != b.Actor.Atlas() {
		c.sampleTriangles()
	} else {
		c.sampleTexels()
	}
	return c
}

// sampleTexels visits every texel of the finer canvas.
func (c *contrast) sampleTexels() {
	a, b := c.a.Actor.Canvas(), c.b.Actor.Canvas()
	if a == nil || b == nil {
		return
	}
	size := max(a.Size(), b.Size())
	rowA, rowB := make([]int, size), make([]int, size)
	for i := range size {
		rowA[i], rowB[i] = (2*i+1)*a.Size()/(2*size), (2*i+1)*b.Size()/(2*size)
	}
	for y := range size {
		depthsA, depthsB := a.Depths()[rowA[y]*a.Size():], b.Depths()[rowB[y]*b.Size():]
		for x := range size {
			if depthsA[rowA[x]]|depthsB[rowB[x]] != 0 {
				uv := vec.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5}.Scale(1 / float32(size))
				c.note(figure.TissueOn(a, uv), figure.TissueOn(b, uv))
			}
		}
	}
}

// sampleTriangles serves atlases whose layouts differ, with a lattice on each triangle.
func (c *contrast) sampleTriangles() {
	const samples = 400_000
	triangles := c.a.Model.Mesh.TriangleCount()
	steps := max(int(math.Sqrt(2*samples/float64(triangles))), 1)
	for triangle := range triangles {
		for i := range steps {
			for j := range steps - i {
				b, g := (float32(i)+1.0/3)/float32(steps), (float32(j)+1.0/3)/float32(steps)
				place := figure.Place{Triangle: triangle, On: raster.Weights{A: 1 - b - g, B: b, C: g}}
				c.note(c.a.body.TissueAt(place), c.b.body.TissueAt(place))
			}
		}
	}
}

func (c *contrast) note(a, b figure.Tissue) {
	c.deeperMM = [2]float32{max(c.deeperMM[0], a.DepthMM-b.DepthMM), max(c.deeperMM[1], b.DepthMM-a.DepthMM)}
	if a.Layer != b.Layer {
		c.swaps[a.Layer][b.Layer]++
	}
}

// stripe counts diagonal stripes, about ten pixels apart, up to a place.
func (c *contrast) stripe(place figure.Place, pixelMetres float32) float32 {
	// A power of two keeps them from bending as the distance changes.
	const exponent = 0xff << 23
	period := 16 * math.Float32frombits(math.Float32bits(pixelMetres)&exponent)
	return (place.Point.X - place.Point.Y + place.Point.Z/2) / period
}

// color shows a difference in depth, crossed by stripes in both layers' colours
// if those differ too.
func (c *contrast) color(a, b figure.Tissue, stripe float32) texel.Texel {
	phase := studio.Fraction(stripe)
	switch {
	case a.Layer != b.Layer && phase < 0.3:
		return texel.Of(palette.Layer(a.Layer))
	case a.Layer != b.Layer && phase < 0.6:
		return texel.Of(palette.Layer(b.Layer))
	}
	// The square root lets small differences show beside large ones.
	gapMM := float64(b.DepthMM - a.DepthMM)
	share := math.Sqrt(math.Abs(gapMM) / float64(max(c.deeperMM[0], c.deeperMM[1], 0.01)))
	return texel.Of(palette.Difference(float32(math.Copysign(share, gapMM))))
}

func (c *contrast) legend() legend {
	var l legend
	solid := func(side int, text string) {
		shade := palette.Difference(float32(2*side - 1))
		l.keys = append(l.keys, legendKey{[2]color.NRGBA{shade, shade}, text})
	}
	for side, name := range [...]string{"A", "B"} {
		if c.deeperMM[side] > 0 {
			solid(side, fmt.Sprintf("%s is deeper, by up to %.2f mm", name, c.deeperMM[side]))
		}
		if c.gutsDiffer {
			solid(side, "guts of "+name)
		}
	}
	for inA := range tissue.Cavity + 1 {
		for inB := range tissue.Cavity + 1 {
			if c.swaps[inA][inB] > 0 {
				colors := [2]color.NRGBA{palette.Layer(inA), palette.Layer(inB)}
				l.keys = append(l.keys, legendKey{colors, fmt.Sprintf("%s in A, %s in B", inA, inB)})
			}
		}
	}
	switch {
	case !c.sameBody:
		l.notes = []string{"The targets differ, so their textures are compared."}
	case len(l.keys) == 0:
		l.notes = []string{"Depths, exposed layers and guts are the same."}
	case c.deeperMM == [2]float32{}:
		l.notes = []string{"Depths are the same."}
	}
	return l
}
