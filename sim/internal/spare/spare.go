// Package spare lends scratch space, so that a crowd needs one lot of it for
// each goroutine at work and not one for each actor.
package spare

import (
	"slices"
	"sync"
)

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

// Resized returns a slice of the given length, in old's memory if that is
// large enough. Its contents are arbitrary.
func Resized[T any](old []T, length int) []T { return slices.Grow(old[:0], length)[:length] }
