package mesh

import (
	"maps"
	"sync"
	"weak"
)

// weakCache lets go of the values that nobody uses, such as the atlases that a
// slider has passed through, except for the latest.
type weakCache[Key comparable, Value any] struct {
	mutex  sync.Mutex
	values map[Key]weak.Pointer[Value]
	latest *Value
}

func (c *weakCache[Key, Value]) get(key Key, create func() *Value) *Value {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value := c.values[key].Value()
	if value == nil {
		value = create()
		if c.values == nil {
			c.values = map[Key]weak.Pointer[Value]{}
		}
		maps.DeleteFunc(c.values, func(_ Key, old weak.Pointer[Value]) bool { return old.Value() == nil })
		c.values[key] = weak.Make(value)
	}
	c.latest = value
	return value
}
