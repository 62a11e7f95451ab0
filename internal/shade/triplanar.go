package shade

import (
	"encoding/binary"
	"math"

	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// projection lays a tile on a surface from the three sides of a box. Mostly one
// side has all the weight.
type projection struct {
	planes [3]plane
	count  int
}

type plane struct {
	// right and up are the tile's axes in the rest pose, and atMM is the point on it.
	right, up vec.Vec3
	atMM      vec.Vec2
	weight    float32
}

// set takes the box's axes. Tiles stand upright along the second, or lie along the third.
func (p *projection) set(atMM, normal, x, y, z vec.Vec3) {
	const overlap = 0.16
	facing := [3]float32{abs(normal.Dot(x)), abs(normal.Dot(y)), abs(normal.Dot(z))}
	least := atLeast(facing[0], atLeast(facing[1], facing[2])) - overlap
	p.count = 0
	add := func(weight float32, right, up vec.Vec3) {
		if weight > 0 {
			p.planes[p.count] = plane{right, up, vec.Vec2{X: atMM.Dot(right), Y: -atMM.Dot(up)}, weight}
			p.count++
		}
	}
	add(facing[0]-least, z, y)
	add(facing[1]-least, x, z)
	add(facing[2]-least, x, y)
}

// tileSample is a tile's eight channels at a point, from 0 to 1.
type tileSample struct {
	color  vec.Vec3
	crease float32
	// lean is the first two channels of the relief as a direction in the rest pose,
	// and otherLean the last two, which a tissue has as roughness and height.
	lean, otherLean   vec.Vec3
	roughness, height float32
}

// readTile blends the planes of a projection. Where two overlap, the higher
// grain wins, so that they interlock and neither shows as a ghost.
func (m *Mirror) readTile(index int, p *projection, pixelMM, enlarged float32, out *tileSample) {
	tile, perMM := m.tiles[index], m.data[layout.RowTiles+index][0]/enlarged
	*out = tileSample{}
	var weights float32
	for i := range p.planes[:p.count] {
		plane := &p.planes[i]
		texel := sampleTile(tile, plane.atMM.Scale(perMM), pixelMM*perMM)
		channel := func(number int) float32 { return float32(uint8(texel>>(8*number))) * (1.0 / 255) }
		weight := plane.weight
		if index != layout.NoiseTile {
			weight *= 0.2 + channel(7)
			weight *= weight
			weight *= weight
		}
		share := weight / (weights + weight + 1e-30)
		weights += weight
		out.color = out.color.Lerp(vec.Vec3{X: channel(0), Y: channel(1), Z: channel(2)}, share)
		out.crease = mix(out.crease, channel(3), share)
		out.lean = out.lean.Lerp(plane.direction(channel(4), channel(5)), share)
		if index == layout.NoiseTile {
			out.otherLean = out.otherLean.Lerp(plane.direction(channel(6), channel(7)), share)
		} else {
			out.roughness, out.height = mix(out.roughness, channel(6), share), mix(out.height, channel(7), share)
		}
	}
}

func (p *plane) direction(right, up float32) vec.Vec3 {
	return p.right.Scale(2*right - 1).Add(p.up.Scale(2*up - 1))
}

// sampleTile returns the eight channels, lowest first, as a GPU's trilinear filter does
// for a pixel that is some share of the tile wide.
func sampleTile(t *draw.Tile, uv vec.Vec2, width float32) uint64 {
	// The bits of a float are its logarithm, near enough, in fixed point.
	level := min(int32(math.Float32bits(width*float32(t.Size)))>>15-127<<8, int32(len(t.Color)-1)<<8)
	if level <= 0 || level&255 == 0 {
		return bilinear(t, uv, int(max(level, 0)>>8))
	}
	return mixChannels(bilinear(t, uv, int(level>>8)), bilinear(t, uv, int(level>>8)+1), uint64(level&255))
}

func bilinear(t *draw.Tile, uv vec.Vec2, level int) uint64 {
	size, colors, reliefs := t.Size>>level, t.Color[level], t.Relief[level]
	x, y := int64(uv.X*float32(size<<8))-128, int64(uv.Y*float32(size<<8))-128
	left, right := int(x>>8)&(size-1), int(x>>8+1)&(size-1)
	top, bottom := int(y>>8)&(size-1)*size, int(y>>8+1)&(size-1)*size
	load := func(index int) uint64 {
		return uint64(binary.LittleEndian.Uint32(colors[4*index:])) | uint64(binary.LittleEndian.Uint32(reliefs[4*index:]))<<32
	}
	above := mixChannels(load(top+left), load(top+right), uint64(x&255))
	below := mixChannels(load(bottom+left), load(bottom+right), uint64(x&255))
	return mixChannels(above, below, uint64(y&255))
}

// mixChannels blends eight bytes at once, by a share in 256ths.
func mixChannels(a, b, share uint64) uint64 {
	const even, half = 0x00ff00ff00ff00ff, 0x0080008000800080
	low := (a&even*(256-share) + b&even*share + half) >> 8
	high := a>>8&even*(256-share) + b>>8&even*share + half
	return low&even | high&^even
}
