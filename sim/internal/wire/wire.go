// Package wire writes and reads the little-endian fields of saved state.
package wire

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// ErrDamaged means that saved bytes are cut off or hold an impossible value.
var ErrDamaged = errors.New("the saved state is damaged")

// Writer appends fields to Data.
type Writer struct{ Data []byte }

// Byte appends one byte.
func (w *Writer) Byte(b uint8) { w.Data = append(w.Data, b) }

// Bool appends one byte, 0 or 1.
func (w *Writer) Bool(set bool) {
	if set {
		w.Byte(1)
	} else {
		w.Byte(0)
	}
}

// Uint32 appends four bytes.
func (w *Writer) Uint32(word uint32) { w.Data = binary.LittleEndian.AppendUint32(w.Data, word) }

// Uint64 appends eight bytes.
func (w *Writer) Uint64(word uint64) { w.Data = binary.LittleEndian.AppendUint64(w.Data, word) }

// Int appends a signed number in four bytes.
func (w *Writer) Int(n int) { w.Uint32(uint32(int32(n))) }

// Float appends the bits of x.
func (w *Writer) Float(x float32) { w.Uint32(math.Float32bits(x)) }

// Vec3 appends X, Y and Z.
func (w *Writer) Vec3(v vec.Vec3) { w.Float(v.X); w.Float(v.Y); w.Float(v.Z) }

// Reader takes fields from the front of Data. After the first fault every
// read gives a harmless value, so a caller checks once, with Finish.
type Reader struct {
	Data    []byte
	damaged bool
}

// Require marks the data as damaged unless ok.
func (r *Reader) Require(ok bool) { r.damaged = r.damaged || !ok }

// More reports whether there is anything left to read, and no fault so far.
func (r *Reader) More() bool { return !r.damaged && len(r.Data) > 0 }

// Finish returns ErrDamaged if any read failed or bytes are left over.
func (r *Reader) Finish() error {
	if r.damaged || len(r.Data) > 0 {
		return ErrDamaged
	}
	return nil
}

// Bytes takes the next count bytes, or none if there are fewer.
func (r *Reader) Bytes(count int) []byte {
	r.Require(count >= 0 && count <= len(r.Data))
	if r.damaged {
		return nil
	}
	taken := r.Data[:count]
	r.Data = r.Data[count:]
	return taken
}

func (r *Reader) word(size int) (word uint64) {
	for i, b := range r.Bytes(size) {
		word |= uint64(b) << (8 * i)
	}
	return word
}

// Byte takes one byte.
func (r *Reader) Byte() uint8 { return uint8(r.word(1)) }

// Bool takes one byte, which must be 0 or 1.
func (r *Reader) Bool() bool {
	b := r.Byte()
	r.Require(b <= 1)
	return b == 1
}

// Uint32 takes four bytes.
func (r *Reader) Uint32() uint32 { return uint32(r.word(4)) }

// Uint64 takes eight bytes.
func (r *Reader) Uint64() uint64 { return r.word(8) }

// Int takes a number that must lie in low…high. A fault gives low.
func (r *Reader) Int(low, high int) int {
	n := int(int32(r.Uint32()))
	r.Require(low <= n && n <= high)
	if r.damaged {
		return low
	}
	return n
}

// Uvarint takes a varint that must lie in 0…high. A fault gives 0.
func (r *Reader) Uvarint(high int) int {
	n, size := binary.Uvarint(r.Data)
	r.Require(size > 0 && high >= 0 && n <= uint64(high))
	if r.damaged {
		return 0
	}
	r.Data = r.Data[size:]
	return int(n)
}

// Varint takes a signed varint. A fault gives 0.
func (r *Reader) Varint() int64 {
	n, size := binary.Varint(r.Data)
	r.Require(size > 0)
	if r.damaged {
		return 0
	}
	r.Data = r.Data[size:]
	return n
}

// Count takes the length of a list whose items need at least itemBytes each,
// so that damaged data cannot ask for more memory than it occupies.
func (r *Reader) Count(itemBytes int) int { return r.Int(0, max(len(r.Data)-4, 0)/itemBytes) }

// Float takes a number that must be finite.
func (r *Reader) Float() float32 {
	x := math.Float32frombits(r.Uint32())
	r.Require(exact.Finite(x))
	return exact.FiniteOr(x, 0)
}

// Vec3 takes X, Y and Z.
func (r *Reader) Vec3() vec.Vec3 { return vec.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()} }
