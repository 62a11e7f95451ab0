package jsonfile

import (
	"slices"
	"strings"
)

// Entry is something that belongs at a dotted path in an object, such as "flay.tints.fat".
type Entry[T any] struct {
	Key  string
	Leaf T
	// Block is set by [Nest] in place of Leaf, for a key that holds an object.
	Block []Entry[T]
}

// At returns the entry for a leaf.
func At[T any](path string, leaf T) Entry[T] { return Entry[T]{Key: path, Leaf: leaf} }

// Nest gathers entries by the first key of their paths, in order of first appearance.
func Nest[T any](entries []Entry[T]) []Entry[T] {
	var members []Entry[T]
	for _, entry := range entries {
		key, rest, nested := strings.Cut(entry.Key, ".")
		if !nested {
			members = append(members, entry)
			continue
		}
		at := slices.IndexFunc(members, func(member Entry[T]) bool { return member.Key == key })
		if at < 0 {
			at = len(members)
			members = append(members, Entry[T]{Key: key})
		}
		members[at].Block = append(members[at].Block, At(rest, entry.Leaf))
	}
	return members
}
