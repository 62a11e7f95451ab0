package draw

// numbering is a map from pairs of numbers to numbers, of which the first counts
// up from 0. It keeps a short chain for each, which lies near its neighbours' in memory.
type numbering struct {
	// heads and each entry's next are places in entries, counting from 1.
	heads   []uint32
	entries []numberingEntry
}

type numberingEntry struct{ key, number, next uint32 }

func (n *numbering) reset() { n.heads, n.entries = n.heads[:0], n.entries[:0] }

func (n *numbering) find(owner, key uint32) (number uint32, found bool) {
	if int(owner) >= len(n.heads) {
		return 0, false
	}
	for at := n.heads[owner]; at > 0; at = n.entries[at-1].next {
		if entry := &n.entries[at-1]; entry.key == key {
			return entry.number, true
		}
	}
	return 0, false
}

func (n *numbering) add(owner, key, number uint32) {
	for int(owner) >= len(n.heads) {
		n.heads = append(n.heads, 0)
	}
	n.entries = append(n.entries, numberingEntry{key, number, n.heads[owner]})
	n.heads[owner] = uint32(len(n.entries))
}
