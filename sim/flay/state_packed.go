package flay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// The encoding of version 2 is a DEFLATE stream of channels. A channel lists its
// pages, each after its distance from the last, and ends with a 0. A page has the
// stretch of each row that holds anything, and each value there as its difference
// from what its neighbours foretell. All numbers are varints.

// channel is a range of a plane's bits.
type channel struct {
	shift, bits int
	// stepped values come in level patches, and are foretold by the last one alone.
	stepped bool
}

var (
	byteChannel   = []channel{{bits: 8}}
	depthChannel  = []channel{{bits: 16}}
	filmChannels  = []channel{{shift: 24, bits: 8}, {bits: 24, stepped: true}}
	shaftChannels = []channel{{bits: 12}, {shift: 12, bits: 12}, {shift: 24, bits: 8, stepped: true}}
	floorChannels = []channel{{bits: 8}, {shift: 8, bits: 8}, {shift: 16, bits: 8}, {shift: 24, bits: 8}}
	maskChannels  = []channel{{bits: 8}, {shift: 8, bits: 8}}
)

// packer holds the buffers of DEFLATE, which are larger than a wounded actor.
type packer struct {
	plain   bytes.Buffer
	packed  bytes.Buffer
	source  bytes.Reader
	limited io.LimitedReader
	writer  *flate.Writer
	reader  io.Reader
}

var packers spare.Stock[packer]

func appendPacked(data []byte, marks *paged.Marks) ([]byte, error) {
	p := packers.Take()
	defer packers.Return(p)
	if p.writer == nil {
		p.writer, _ = flate.NewWriter(nil, flate.HuffmanOnly) // the level is valid
	}
	p.packed.Reset()
	p.writer.Reset(&p.packed)
	packPlane(p, &marks.Depths, depthChannel)
	packPlane(p, &marks.Rims, byteChannel)
	packPlane(p, &marks.Blood, filmChannels)
	packPlane(p, &marks.Bruises, byteChannel)
	packPlane(p, &marks.Baked, maskChannels)
	packPlane(p, &marks.Shafts, shaftChannels)
	packPlane(p, &marks.Floors, floorChannels)
	err := p.writer.Close()
	return append(data, p.packed.Bytes()...), err
}

func packPlane[T paged.Value](p *packer, plane *paged.Plane[T], channels []channel) {
	for _, ch := range channels {
		p.plain.Reset()
		last := -1
		for page := 0; page < plane.Pages() && !plane.Empty(); page++ {
			if !plane.Has(page) {
				continue
			}
			p.plain.Grow(mostPageBytes)
			data := binary.AppendUvarint(p.plain.AvailableBuffer(), uint64(page-last))
			if data, used := packPage(data, plane, page, ch); used {
				p.plain.Write(data)
				last = page
			}
		}
		p.plain.WriteByte(0)
		// Each channel gets codes of its own. Close reports any error.
		_, _ = p.writer.Write(p.plain.Bytes())
		_ = p.writer.Flush()
	}
}

// mostPageBytes bounds one page of one channel.
const mostPageBytes = 4 + paged.Size*(2+4*paged.Size)

// predictor walks through a page, and foretells each value from those before it.
type predictor struct {
	channel
	// Both rows start with a 0 that lies left of the page.
	above, row [1 + paged.Size]int32
	latest     int32
}

func (p *predictor) guess(x int) int32 {
	if p.stepped {
		return p.latest
	}
	left, above, corner := p.row[x], p.above[x+1], p.above[x]
	if left == 0 || above == 0 || corner == 0 {
		return max(left, above)
	}
	return left + above - corner
}

func (p *predictor) learn(x int, value int32) { p.row[x+1], p.latest = value, value }

func (p *predictor) nextRow() { p.above, p.row = p.row, [1 + paged.Size]int32{} }

func packPage[T paged.Value](data []byte, plane *paged.Plane[T], page int, ch channel) (_ []byte, used bool) {
	p, r := predictor{channel: ch}, plane.Rect(page)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		var values [paged.Size]uint32
		for x, value := range plane.Row(r.Min.X, y) {
			values[x] = uint32(value) >> ch.shift & (1<<ch.bits - 1)
		}
		stretch, left := trimmed(values[:])
		data = append(data, uint8(len(stretch)))
		if len(stretch) > 0 {
			data, used = append(data, uint8(left)), true
		}
		for i, value := range stretch {
			data = binary.AppendVarint(data, int64(int32(value)-p.guess(left+i)))
			p.learn(left+i, int32(value))
		}
		p.nextRow()
	}
	return data, used
}

func readPacked(data []byte, into *paged.Marks) error {
	const channels = 14
	p := packers.Take()
	defer packers.Return(p)
	p.source.Reset(data)
	if p.reader == nil {
		p.reader = flate.NewReader(&p.source)
	}
	_ = p.reader.(flate.Resetter).Reset(&p.source, nil) // it never fails
	p.limited = io.LimitedReader{R: p.reader, N: channels * int64(into.Depths.Pages()+1) * mostPageBytes}
	p.plain.Reset()
	if _, err := p.plain.ReadFrom(&p.limited); err != nil {
		return err
	}
	r := wire.Reader{Data: p.plain.Bytes()}
	r.Require(p.source.Len() == 0)
	unpackPlane(&r, &into.Depths, depthChannel)
	unpackPlane(&r, &into.Rims, byteChannel)
	unpackPlane(&r, &into.Blood, filmChannels)
	unpackPlane(&r, &into.Bruises, byteChannel)
	unpackPlane(&r, &into.Baked, maskChannels)
	unpackPlane(&r, &into.Shafts, shaftChannels)
	unpackPlane(&r, &into.Floors, floorChannels)
	return r.Finish()
}

func unpackPlane[T paged.Value](r *wire.Reader, plane *paged.Plane[T], channels []channel) {
	for _, ch := range channels {
		page := -1
		for step := r.Uvarint(plane.Pages()); step > 0; step = r.Uvarint(plane.Pages() - 1 - page) {
			page += step
			unpackPage(r, plane, page, ch)
		}
	}
}

func unpackPage[T paged.Value](r *wire.Reader, plane *paged.Plane[T], page int, ch channel) {
	p, rect := predictor{channel: ch}, plane.Rect(page)
	plane.Ref(rect.Min.Y*plane.Texels + rect.Min.X)
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		row, left := plane.Row(rect.Min.X, y), 0
		length := r.Uvarint(len(row))
		if length > 0 {
			left = r.Uvarint(len(row) - length)
		}
		for x := left; x < left+length; x++ {
			value := p.guess(x) + int32(r.Varint())
			r.Require(value>>ch.bits == 0)
			row[x] |= T(value) << ch.shift
			p.learn(x, value)
		}
		p.nextRow()
	}
}
