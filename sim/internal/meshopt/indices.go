package meshopt

import "encoding/binary"

// putIndex writes one of 2 or 4 bytes.
func putIndex(out []byte, position, stride int, index uint32) {
	if stride == 2 {
		binary.LittleEndian.PutUint16(out[2*position:], uint16(index))
	} else {
		binary.LittleEndian.PutUint32(out[4*position:], index)
	}
}

// decodeIndices reads steps, each from one of two running values.
func decodeIndices(out, stream []byte, stride int) error {
	const tailBytes = 4
	if stream[0] != 0xd1 {
		return headerError(stream)
	}
	if len(stream) < 1+tailBytes {
		return errCutOff
	}
	in := reader{left: stream[1 : len(stream)-tailBytes]}
	var running [2]uint32
	for position := range len(out) / stride {
		code := in.varint()
		running[code&1] += unzigzag(code >> 1)
		putIndex(out, position, stride, running[code&1])
	}
	return in.finish()
}

// recent is the last sixteen things that were pushed.
type recent[T any] struct {
	ring   [16]T
	pushed uint8
}

func (r *recent[T]) push(value T) {
	r.ring[r.pushed%16] = value
	r.pushed++
}

// at counts back from the latest, which has age 0.
func (r *recent[T]) at(age byte) T { return r.ring[(r.pushed-1-age)%16] }

// triangleDecoder has a byte of code for each triangle, which mostly names an
// edge and a vertex that were seen lately.
type triangleDecoder struct {
	// reader has what the codes have no room for.
	reader
	edges    recent[[2]uint32]
	vertices recent[uint32]
	// next is the lowest vertex not yet used, and last the latest to be spelt out.
	next, last uint32
}

// What half a code says of a vertex, unless it is an age.
const (
	nextVertex     = 0x0
	beforeLast     = 0xd
	afterLast      = 0xe
	explicitVertex = 0xf
)

func decodeTriangles(out, stream []byte, stride int) error {
	const tableBytes, noSharedEdge = 16, 0xf
	if stream[0] != 0xe1 {
		return headerError(stream)
	}
	triangles := len(out) / stride / 3
	if len(stream) < 1+triangles+tableBytes {
		return errCutOff
	}
	codes, table := stream[1:][:triangles], stream[len(stream)-tableBytes:]
	d := triangleDecoder{reader: reader{left: stream[1+triangles : len(stream)-tableBytes]}}
	for triangle, code := range codes {
		var corners [3]uint32
		if edgeAge := code >> 4; edgeAge != noSharedEdge {
			corners = d.onEdge(d.edges.at(edgeAge), code&0xf)
		} else {
			corners = d.apart(code&0xf, table)
		}
		d.edges.push([2]uint32{corners[2], corners[1]})
		d.edges.push([2]uint32{corners[0], corners[2]})
		for i, corner := range corners {
			putIndex(out, 3*triangle+i, stride, corner)
		}
	}
	return d.finish()
}

// onEdge reads a triangle that shares an edge with a recent one.
func (d *triangleDecoder) onEdge(edge [2]uint32, code byte) [3]uint32 {
	if code > nextVertex && code < beforeLast {
		return [3]uint32{edge[0], edge[1], d.vertices.at(code)}
	}
	third := d.newVertex(code)
	d.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// apart reads a triangle that shares none. One more byte, from the table or else
// from the data, has the codes of its second and third corners.
func (d *triangleDecoder) apart(code byte, table []byte) (corners [3]uint32) {
	const firstUntabled = 0xe
	first, others := byte(nextVertex), table[code]
	if code >= firstUntabled {
		others = d.take(1)[0]
		if others == 0 {
			d.next = 0 // another mesh starts here
		}
		if code == explicitVertex {
			first = explicitVertex
		}
	}
	before := d.vertices // ages don't count this triangle's own corners
	for i, code := range [3]byte{first, others >> 4, others & 0xf} {
		if code == nextVertex || code == explicitVertex {
			corners[i] = d.newVertex(code)
			d.vertices.push(corners[i])
		} else {
			corners[i] = before.at(code - 1)
		}
	}
	d.edges.push([2]uint32{corners[1], corners[0]})
	return corners
}

func (d *triangleDecoder) newVertex(code byte) uint32 {
	switch code {
	case nextVertex:
		d.next++
		return d.next - 1
	case beforeLast:
		d.last--
	case afterLast:
		d.last++
	default:
		d.last += unzigzag(d.varint())
	}
	return d.last
}
