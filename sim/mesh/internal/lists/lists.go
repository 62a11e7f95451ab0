// Package lists keeps many short lists in one array.
package lists

import "iter"

// Lists holds one list for each key from 0 up.
type Lists[T any] struct {
	starts []int32
	items  []T
}

// Group sorts items into lists by key, keeping their order. It runs through
// them twice.
func Group[T any](keyCount int, items iter.Seq2[int, T]) Lists[T] {
	starts := make([]int32, keyCount+2)
	for key := range items {
		starts[key+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	grouped := make([]T, starts[keyCount+1])
	for key, item := range items {
		grouped[starts[key+1]] = item
		starts[key+1]++
	}
	return Lists[T]{starts, grouped}
}

// Of returns one key's list.
func (l Lists[T]) Of(key int) []T { return l.items[l.starts[key]:l.starts[key+1]] }

// Len returns the number of items in all lists.
func (l Lists[T]) Len() int { return len(l.items) }
