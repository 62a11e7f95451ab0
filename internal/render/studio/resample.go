package studio

import (
	"image"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/kernel/exact"
)

// smoothEdges copies rows of an image, blurring along its sharp edges to hide
// their steps, after Lottes's FXAA.
func smoothEdges(to, from texel.Level, top, bottom int) {
	const sharp = 20
	stride := 4 * from.Size.X
	copy(to.Pix[top*stride:bottom*stride], from.Pix[top*stride:])
	for y := max(top, 1); y < min(bottom, from.Size.Y-1); y++ {
		above, below := from.Pix[(y-1)*stride:][:stride], from.Pix[(y+1)*stride:][:stride]
		// Red stands for brightness, since flesh is what matters here.
		for offset := 4; offset < stride-4; offset += 4 {
			falling := int(above[offset-4]) - int(below[offset+4])
			rising := int(below[offset-4]) - int(above[offset+4])
			if falling*falling+rising*rising > sharp*sharp {
				blurAlongEdge(from, offset/4, y).Store(to.Pix, y*stride+offset)
			}
		}
	}
}

func blurAlongEdge(from texel.Level, x, y int) texel.Texel {
	stride := 4 * from.Size.X
	center := y*stride + 4*x
	red := func(step int) int { return int(from.Pix[center+step]) }
	falling, rising := red(4+stride)-red(-4-stride), red(4-stride)-red(-4+stride)
	gradientX := float32(falling + rising + 2*(red(4)-red(-4)))
	gradientY := float32(falling - rising + 2*(red(stride)-red(-stride)))
	scale := 0.9 / (exact.Sqrt(gradientX*gradientX+gradientY*gradientY) + 1)
	dx, dy := -gradientY*scale, gradientX*scale
	ahead := texel.Clamped(float32(x)+0.5+dx, float32(y)+0.5+dy, from.Size)
	behind := texel.Clamped(float32(x)+0.5-dx, float32(y)+0.5-dy, from.Size)
	along := (ahead.Color(from.Pix) + behind.Color(from.Pix)).Mean(1)
	return along.Mix(texel.Load(from.Pix, center), texel.Whole/3)
}

// enlarge fills rows of a picture from a smaller image, bilinearly.
func enlarge(to *image.RGBA, from texel.Level, top, bottom int) {
	const one = 1 << 16
	size := to.Rect.Size()
	step := from.Size.Mul(one)
	step.X, step.Y = step.X/size.X, step.Y/size.Y
	blended := make([]texel.Texel, from.Size.X+1)
	for y := top; y < bottom; y++ {
		row := max(y*step.Y+(step.Y-one)/2, 0)
		upper := from.Pix[4*from.Size.X*(row/one):]
		lower := from.Pix[4*from.Size.X*min(row/one+1, from.Size.Y-1):]
		for x := range from.Size.X {
			blended[x] = texel.Load(upper, 4*x).Mix(texel.Load(lower, 4*x), uint32(row>>8&0xff))
		}
		blended[from.Size.X] = blended[from.Size.X-1]
		pix := to.Pix[y*to.Stride:]
		for x := range size.X {
			column := max(x*step.X+(step.X-one)/2, 0)
			blended[column>>16].Mix(blended[column>>16+1], uint32(column>>8&0xff)).Store(pix, 4*x)
		}
	}
}
