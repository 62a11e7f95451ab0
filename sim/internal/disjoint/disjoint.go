// Package disjoint sorts numbers into sets, by union and find.
package disjoint

import "slices"

// Sets is a forest of disjoint sets. The least member of each is its root.
type Sets []int32

// Reset makes a set of each number below count.
func (s *Sets) Reset(count int) {
	*s = slices.Grow((*s)[:0], count)[:count]
	for i := range *s {
		(*s)[i] = int32(i)
	}
}

// Root returns the least member of a member's set.
func (s Sets) Root(member int32) int32 {
	for s[member] != member {
		s[member] = s[s[member]]
		member = s[member]
	}
	return member
}

// Join merges the sets of two members.
func (s Sets) Join(a, b int32) {
	a, b = s.Root(a), s.Root(b)
	s[max(a, b)] = min(a, b)
}
