package studio

import (
	"context"
	"image"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// shadowBlocks is the edge of the coarse grid that says where casters are.
	shadowBlocks = 32
	// maxPenumbraBlocks bounds how far a shadow's edge can spread.
	maxPenumbraBlocks = 2
)

// shadowMap is the scene as the key light sees it. All three of its axes count
// in texels, and the third grows towards the light.
type shadowMap struct {
	key        shadowKey
	buffer     raster.Buffer
	projection raster.Projection
	// tallest holds, per block, the greatest height within a penumbra of it.
	tallest [shadowBlocks][shadowBlocks]float32
}

// shadowKey is all that a shadow map depends on. Orbiting changes none of it.
type shadowKey struct {
	revision uint64
	lamp     Lamp
	covered  Sphere
	size     int
}

func (s *shadowMap) update(ctx context.Context, scene *Scene, view *View, lamp Lamp, size int) {
	// A close-up spends its texels on what is in the picture.
	covered := Sphere{view.Focus.Center, view.Focus.Radius * 2.4}
	if whole := scene.Bounds.Sphere(); whole.Radius < covered.Radius {
		covered = Sphere{whole.Center, whole.Radius * 1.1}
	}
	key := shadowKey{scene.Revision, lamp, covered, size}
	if key == s.key {
		return
	}
	s.key = shadowKey{}
	s.projection = lampProjection(lamp, covered, scene.Bounds.Sphere(), size)
	s.buffer.Draw(ctx, scene.Opaque.Mesh, s.projection, image.Pt(size, size))
	if ctx.Err() == nil {
		s.findTallest(size)
		s.key = key
	}
}

func lampProjection(lamp Lamp, covered, casters Sphere, size int) raster.Projection {
	texelsPerMetre := float32(size) / (2 * covered.Radius)
	axis := func(direction, origin vec.Vec3, atOrigin float32) raster.Linear {
		gradient := direction.Scale(texelsPerMetre)
		return raster.Linear{Gradient: gradient, Offset: atOrigin - gradient.Dot(origin)}
	}
	across, down := lamp.Toward.Frame()
	return raster.Projection{
		X:           axis(across, covered.Center, float32(size)/2),
		Y:           axis(down, covered.Center, float32(size)/2),
		Z:           axis(lamp.Toward, casters.Center, casters.Radius*texelsPerMetre+1),
		W:           raster.Linear{Offset: 1},
		MaxNearness: 1e30,
		SolidAlpha:  0.5,
		Mirrored:    across.Cross(down).Dot(lamp.Toward) > 0,
	}
}

func (s *shadowMap) findTallest(size int) {
	const stride = 2
	clear(s.tallest[:])
	block := size / shadowBlocks
	for row := range shadowBlocks {
		for column := range shadowBlocks {
			var tallest float32
			for y := row * block; y < (row+1)*block; y += stride {
				heights := s.buffer.Nearness[y*size+column*block:][:block]
				for x := 0; x < block; x += stride {
					if heights[x] > tallest {
						tallest = heights[x]
					}
				}
			}
			s.spread(row, column, tallest)
		}
	}
}

func (s *shadowMap) spread(row, column int, height float32) {
	for y := max(row-maxPenumbraBlocks, 0); y <= min(row+maxPenumbraBlocks, shadowBlocks-1); y++ {
		for x := max(column-maxPenumbraBlocks, 0); x <= min(column+maxPenumbraBlocks, shadowBlocks-1); x++ {
			if height > s.tallest[y][x] {
				s.tallest[y][x] = height
			}
		}
	}
}

// receiver is a patch of surface in the shadow map's space.
type receiver struct {
	x, y, height float32
	// slope is the rise in height per texel.
	slope vec.Vec2
}

// exposure returns how much of the lamp a point sees. As in percentage-closer
// soft shadows, it first finds how far away the casters are, and so how wide
// their penumbra is.
func (s *shadowMap) exposure(point, normal vec.Vec3, taps []tap) float32 {
	size := float32(s.key.size)
	at := receiver{x: s.projection.X.At(point), y: s.projection.Y.At(point)}
	if !(at.x >= 0 && at.y >= 0 && at.x < size && at.y < size) {
		return 1
	}
	block := size / shadowBlocks
	tallest := s.tallest[int(at.y/block)%shadowBlocks][int(at.x/block)%shadowBlocks]
	if tallest == 0 {
		return 1
	}
	s.lean(&at, point, normal)
	lampSize := s.key.lamp.Size
	searched := min((tallest-at.height)*lampSize, maxPenumbraBlocks*block)
	var gaps, casters float32
	if gap := s.gap(&at, vec.Vec2{}); gap > 0 {
		gaps, casters = 2*gap, 2
	}
	for _, tap := range taps {
		if gap := s.gap(&at, tap.offset.Scale(searched*tap.reach)); gap > 0 {
			gaps, casters = gaps+gap, casters+1
		}
	}
	if casters == 0 {
		return 1
	}
	penumbra := min(gaps/casters*lampSize, searched) + size/400
	var shaded float32
	for _, tap := range taps {
		shaded += Saturate(s.gap(&at, tap.offset.Scale(penumbra)) * (128 / size))
	}
	border := Saturate(min(at.x, at.y, size-at.x, size-at.y) / block)
	return 1 - border*shaded/float32(len(taps))
}

// lean sets a receiver's height and slope, raised so as not to shade itself.
func (s *shadowMap) lean(at *receiver, point, normal vec.Vec3) {
	p := &s.projection
	rise := max(normal.Dot(p.Z.Gradient), 0.3*p.Z.Gradient.Len())
	at.slope = vec.Vec2{X: -normal.Dot(p.X.Gradient) / rise, Y: -normal.Dot(p.Y.Gradient) / rise}
	at.height = p.Z.At(point) + 1 + exact.Abs(at.slope.X) + exact.Abs(at.slope.Y)
}

// gap returns how far above the receiver's plane a caster lies, or 0 or less.
func (s *shadowMap) gap(at *receiver, offset vec.Vec2) float32 {
	x, y, size := int(at.x+offset.X), int(at.y+offset.Y), s.key.size
	if uint(x) >= uint(size) || uint(y) >= uint(size) {
		return 0
	}
	height := s.buffer.Nearness[y*size+x]
	if height == 0 {
		return 0
	}
	return height - at.height - at.slope.Dot(offset)
}
