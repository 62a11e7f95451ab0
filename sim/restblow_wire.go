package sim

import (
	"encoding/binary"
	"fmt"
)

// The lengths of a [RestBlow] as bytes.
const (
	shotBytes = 40
	cutBytes  = 24
)

// AppendBinary appends the blow in a form that every machine reads, from Go or C:
// 40 bytes, and 24 more for each cut.
func (b RestBlow) AppendBinary(data []byte) ([]byte, error) {
	if b.CutCount > uint32(len(b.Cuts)) {
		return data, fmt.Errorf("invalid blow: it has %d cuts, and the limit is %d", b.CutCount, len(b.Cuts))
	}
	whole, err := binary.Append(data, binary.LittleEndian, &b)
	if err != nil {
		return data, err
	}
	return whole[:len(data)+shotBytes+cutBytes*int(b.CutCount)], nil
}

// UnmarshalBinary reads what [RestBlow.AppendBinary] wrote. Whether it fits a
// mesh is for [Actor.Strike] to say.
func (b *RestBlow) UnmarshalBinary(data []byte) error {
	var read RestBlow
	var padded [shotBytes + cutBytes*len(read.Cuts)]byte
	copy(padded[:], data)
	if _, err := binary.Decode(padded[:], binary.LittleEndian, &read); err != nil {
		return err
	}
	if read.CutCount > uint32(len(read.Cuts)) || len(data) != shotBytes+cutBytes*int(read.CutCount) {
		return fmt.Errorf("invalid blow: %d bytes cannot hold one of %d cuts", len(data), read.CutCount)
	}
	*b = read
	return nil
}
