package bind

import (
	"sync"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/masks"
)

// Masks is a [masks.Buffer] that actors on different threads may write to.
type Masks struct {
	mutex   sync.Mutex
	buffer  *masks.Buffer
	perSlot int
}

// NewMasks returns a buffer of free slots.
func NewMasks(slots, perSlot int) *Masks {
	buffer, err := masks.NewBuffer(slots, perSlot)
	Check(BadArgument, err)
	return &Masks{buffer: buffer, perSlot: perSlot}
}

// Add gives a borrowed character a slot, until it is released.
func (m *Masks) Add(a *Actor) (slot int) {
	a.Character() // refuses a slab
	if a.maskBuffer != nil {
		Fail(BadArgument, "the character already has a slot")
	}
	m.requireRoom(a.Preset())
	m.mutex.Lock()
	defer m.mutex.Unlock()
	handle, err := m.buffer.Acquire()
	Check(Full, err)
	a.maskBuffer, a.maskSlot = m, handle
	return handle.Slot()
}

// Read lends the whole buffer.
func (m *Masks) Read(use func(floats []float32)) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	use(m.buffer.Floats())
}

func (m *Masks) requireRoom(preset *presets.Preset) {
	if kept := preset.Masks.PerTarget; kept > m.perSlot {
		Fail(BadArgument, "the preset keeps %d masks, but a slot of the mask buffer holds %d", kept, m.perSlot)
	}
}

func (m *Masks) write(a *Actor) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	Check(Internal, m.buffer.Write(a.maskSlot, a.Masks()))
}

func (m *Masks) remove(a *Actor) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	a.maskBuffer = nil
	return m.buffer.Release(a.maskSlot)
}
