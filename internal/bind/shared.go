package bind

import (
	"runtime"
	"sync"
	"sync/atomic"
	"weak"
)

// Shared numbers a thing that many actors draw, so that an engine uploads it once. None is reused, and 0 is none.
type Shared uint32

var lastShared atomic.Uint32

func newShared() Shared { return Shared(lastShared.Add(1)) }

// weakMap keeps a value for each object, for as long as that lives. The value must not point to it.
type weakMap[Object, Value any] struct {
	mutex  sync.Mutex
	values map[weak.Pointer[Object]]Value
}

func (c *weakMap[Object, Value]) of(object *Object, create func() Value) Value {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := weak.Make(object)
	value, known := c.values[key]
	if known {
		return value
	}
	if c.values == nil {
		c.values = map[weak.Pointer[Object]]Value{}
	}
	c.values[key] = create()
	runtime.AddCleanup(object, c.forget, key)
	return c.values[key]
}

func (c *weakMap[Object, Value]) forget(key weak.Pointer[Object]) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.values, key)
}
