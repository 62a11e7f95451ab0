package meshopt

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

const (
	groupElements    = 16
	maxBlockElements = 256
	maxBlockBytes    = 8192
	// A channel is four bytes of each element, which share a kind of delta.
	channelBytes = 4
)

// The kinds of delta, in the low bits of a channel's mode. Version 0 has only the first.
const (
	byteDeltas = iota
	shortDeltas
	rotatedXOR
)

// decodeAttributes reads blocks of elements. Within a block, each byte of the
// element has a plane of its own, with its differences from the element before.
func decodeAttributes(out, stream []byte, stride int) error {
	if stream[0] != 0xa0 && stream[0] != 0xa1 {
		return headerError(stream)
	}
	// The tail has the element before the first and, in version 1, each channel's mode.
	version1, tailBytes, paddedBytes := stream[0] == 0xa1, stride, max(stride, 32)
	if version1 {
		tailBytes += stride / channelBytes
		paddedBytes = max(tailBytes, 24)
	}
	if len(stream) < 1+paddedBytes {
		return errCutOff
	}
	in, tail := reader{left: stream[1 : len(stream)-paddedBytes]}, stream[len(stream)-tailBytes:]
	previous, channelModes := tail[:stride], zeros[:stride/channelBytes]
	if version1 {
		channelModes = tail[stride:]
	}
	blockElements := min(maxBlockBytes/stride&^(groupElements-1), maxBlockElements)
	for len(out) > 0 && !in.cutOff {
		count := min(blockElements, len(out)/stride)
		block := out[:count*stride]
		in.readBlock(block, stride, version1)
		for channel, mode := range channelModes {
			at := channel * channelBytes
			if err := addUp(block[at:], stride, binary.LittleEndian.Uint32(previous[at:]), mode); err != nil {
				return err
			}
		}
		previous, out = block[len(block)-stride:], out[len(block):]
	}
	return in.finish()
}

// readBlock puts each delta where its byte will be.
func (r *reader) readBlock(block []byte, stride int, version1 bool) {
	var controls []byte
	if version1 {
		controls = r.take(stride / channelBytes)
	}
	var room [maxBlockElements]byte
	for position := range stride {
		plane := room[:len(block)/stride]
		if !version1 {
			r.readPlane(plane, [4]int{0, 2, 4, 8})
		} else {
			switch twoBits(controls, position) {
			case 0:
				r.readPlane(plane, [4]int{0, 1, 2, 4})
			case 1:
				r.readPlane(plane, [4]int{1, 2, 4, 8})
			case 2:
				clear(plane)
			default:
				copy(plane, r.take(len(plane)))
			}
		}
		for element, delta := range plane {
			block[element*stride+position] = delta
		}
	}
}

func twoBits(packed []byte, index int) byte { return packed[index/4] >> (index % 4 * 2) & 3 }

// readPlane reads whole groups, so it fills the plane's capacity to a multiple
// of sixteen. A header chooses one of four widths in bits for each group.
func (r *reader) readPlane(plane []byte, widths [4]int) {
	groups := (len(plane) + groupElements - 1) / groupElements
	header := r.take((groups + 3) / 4)
	for group := range groups {
		r.readGroup(plane[group*groupElements:(group+1)*groupElements], widths[twoBits(header, group)])
	}
}

func (r *reader) readGroup(group []byte, width int) {
	packed := r.take(groupElements * width / 8)
	if width == 0 || width == 8 {
		clear(group)
		copy(group, packed)
		return
	}
	escape := byte(1<<width - 1) // the value follows the group as a whole byte
	for i := range group {
		shift := 8 - width - i*width%8
		if width == 1 {
			shift = i % 8 // single bits alone start from the low end
		}
		group[i] = packed[i*width/8] >> shift & escape
		if group[i] == escape {
			group[i] = r.take(1)[0]
		}
	}
}

// addUp turns the deltas of the channel that the block starts with into values.
func addUp(block []byte, stride int, value uint32, mode byte) error {
	for at := 0; at < len(block); at += stride {
		delta := binary.LittleEndian.Uint32(block[at:])
		switch mode & 3 {
		case byteDeltas:
			sum := func(shift int) uint32 { return uint32(uint8(value>>shift)+unzigzag(uint8(delta>>shift))) << shift }
			value = sum(0) | sum(8) | sum(16) | sum(24)
		case shortDeltas:
			sum := func(shift int) uint32 { return uint32(uint16(value>>shift)+unzigzag(uint16(delta>>shift))) << shift }
			value = sum(0) | sum(16)
		case rotatedXOR:
			value ^= bits.RotateLeft32(delta, -int(mode>>4))
		default:
			return errors.New("the compressed data is damaged: a channel has an unknown mode")
		}
		binary.LittleEndian.PutUint32(block[at:], value)
	}
	return nil
}
