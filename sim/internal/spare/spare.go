// Package spare lends scratch space, so that a crowd needs one lot of it for
// each goroutine at work and not one for each actor.
package spare

import "sync"

// Stock holds values between uses. Unlike a [sync.Pool] it never drops one, so a
// warm game doesn't allocate after a collection. The zero value is ready.
type Stock[T any] struct {
	mutex sync.Mutex
	idle  []*T
}

// Take returns a value as its last user left it, or a new one.
func (s *Stock[T]) Take() *T {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return new(T)
	}
	value := s.idle[last]
	s.idle = s.idle[:last]
	return value
}

// Return hands back a value from [Stock.Take].
func (s *Stock[T]) Return(value *T) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, value)
}
