package model

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/sim/vec"
)

// accessor reads elements where they lie, so that primitives which share one
// large accessor each pay only for their own vertices. The library's readers
// trust offsets and counts, and refuse quantised data.
type accessor struct {
	place      string
	count      int
	width      int // components per element
	component  gltf.ComponentType
	size       int // bytes per component
	normalized bool

	// view is nil if every element starts as zero.
	view           *gltf.BufferView
	offset, stride int
	// patchAt and patches are the two halves of a sparse accessor.
	patchAt, patches *accessor

	data []byte // set by fetchAccessors
}

// accessor plans to read an accessor of one of the given types. It returns nil
// after a fault.
func (l *loader) accessor(place string, index int, types ...gltf.AccessorType) *accessor {
	source := follow(l, place, "accessors", l.doc.Accessors, index)
	if source == nil {
		return nil
	}
	if !slices.Contains(types, source.Type) {
		l.fail(place, "needs %v data, but %s holds %v", types[0], entry("accessors", index), source.Type)
		return nil
	}
	planned, known := l.accessors[index]
	if !known {
		planned = l.planAccessor(entry("accessors", index), source)
		l.accessors[index] = planned
	}
	return planned
}

func (l *loader) planAccessor(place string, source *gltf.Accessor) *accessor {
	a := &accessor{
		place: place, count: source.Count, width: source.Type.Components(), offset: source.ByteOffset,
		component: source.ComponentType, size: source.ComponentType.ByteSize(), normalized: source.Normalized,
	}
	if a.count < 0 || a.count > maxAccessorElements {
		l.fail(place+".count", "%d is outside 0 to the limit of %s", a.count, humanize.Comma(maxAccessorElements))
		return nil
	}
	if source.BufferView != nil && !l.locate(a, *source.BufferView) {
		return nil
	}
	if source.Sparse != nil && !l.planPatches(a, source.Sparse) {
		return nil
	}
	l.pending = append(l.pending, a)
	return a
}

// blank reports whether every element is zero, for want of any data.
func (a *accessor) blank() bool { return a.view == nil && a.patches == nil }

// locate checks that all of an accessor lies within a view.
func (l *loader) locate(a *accessor, view int) bool {
	a.view = l.view(a.place+".bufferView", view)
	if a.view == nil {
		return false
	}
	elementBytes := a.width * a.size
	a.stride = a.view.ByteStride
	if a.stride == 0 {
		a.stride = elementBytes
	}
	if a.stride < elementBytes {
		l.fail(a.place, "its elements take %d bytes, but the stride of %s is %d", elementBytes, entry("bufferViews", view), a.stride)
		return false
	}
	end := a.offset + max(0, (a.count-1)*a.stride+elementBytes)
	if a.offset < 0 || end > a.view.ByteLength {
		l.fail(a.place, "%d elements from offset %d don't fit in the %d bytes of %s",
			a.count, a.offset, a.view.ByteLength, entry("bufferViews", view))
		return false
	}
	return true
}

func (l *loader) planPatches(a *accessor, sparse *gltf.Sparse) bool {
	place := a.place + ".sparse"
	if sparse.Count < 0 || sparse.Count > a.count {
		l.fail(place+".count", "%d is outside 0 to the accessor's count of %d", sparse.Count, a.count)
		return false
	}
	a.patchAt = &accessor{
		place: place + ".indices", count: sparse.Count, width: 1, offset: sparse.Indices.ByteOffset,
		component: sparse.Indices.ComponentType, size: sparse.Indices.ComponentType.ByteSize(),
	}
	a.patches = &accessor{place: place + ".values", count: sparse.Count, width: a.width, size: a.size, offset: sparse.Values.ByteOffset}
	return l.locate(a.patchAt, sparse.Indices.BufferView) && l.locate(a.patches, sparse.Values.BufferView) &&
		l.spend(place, numberLimit, a.count*a.width)
}

func (l *loader) fetchAccessors() {
	for _, a := range l.pending {
		if l.ctx.Err() == nil && l.fetch(a) && a.patches != nil && l.fetch(a.patchAt) && l.fetch(a.patches) {
			l.applyPatches(a)
		}
	}
}

func (l *loader) fetch(a *accessor) bool {
	if a.view == nil {
		a.data = make([]byte, a.width*a.size) // with a stride of 0, one element stands for all
		return true
	}
	data := l.bytesOf(a.view)
	if data != nil {
		a.data = data[a.offset:]
	}
	return data != nil
}

func (l *loader) applyPatches(a *accessor) {
	elementBytes := a.width * a.size
	dense := make([]byte, 0, a.count*elementBytes)
	for i := range a.count {
		dense = append(dense, a.data[i*a.stride:][:elementBytes]...)
	}
	a.data, a.stride = dense, elementBytes
	for i := range a.patches.count {
		at := a.patchAt.index(i, 0)
		if at >= a.count {
			l.fail(a.patchAt.place, "entry %d is %d, but the accessor has %d elements", i, at, a.count)
			return
		}
		copy(dense[at*elementBytes:], a.patches.data[i*a.patches.stride:][:elementBytes])
	}
}

// index reads a component as an index. Whatever can't be one comes out too large.
func (a *accessor) index(element, component int) int {
	value := a.stored(element, component)
	if value >= 0 && value < math.MaxInt32 {
		return int(value)
	}
	return math.MaxInt32
}

func (a *accessor) stored(element, component int) float64 {
	data := a.data[element*a.stride+component*a.size:]
	switch a.component {
	case gltf.ComponentByte:
		return float64(int8(data[0]))
	case gltf.ComponentUbyte:
		return float64(data[0])
	case gltf.ComponentShort:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case gltf.ComponentUshort:
		return float64(binary.LittleEndian.Uint16(data))
	case gltf.ComponentUint:
		return float64(binary.LittleEndian.Uint32(data))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
}

// fullScale is the stored value that stands for 1, by component type.
var fullScale = [...]float32{
	gltf.ComponentFloat: 1, gltf.ComponentByte: math.MaxInt8, gltf.ComponentUbyte: math.MaxUint8,
	gltf.ComponentShort: math.MaxInt16, gltf.ComponentUshort: math.MaxUint16, gltf.ComponentUint: math.MaxUint32,
}

// fraction reads a component that is normalised whether or not the file says so.
func (a *accessor) fraction(element, component int) float32 {
	return max(float32(a.stored(element, component))/fullScale[a.component], -1)
}

func (a *accessor) number(element, component int) float32 {
	if a.normalized && a.component != gltf.ComponentFloat {
		return a.fraction(element, component)
	}
	return float32(a.stored(element, component))
}

// vec3 reads three components from the given one on.
func (a *accessor) vec3(element, first int) vec.Vec3 {
	return vec.Vec3{X: a.number(element, first), Y: a.number(element, first+1), Z: a.number(element, first+2)}
}
