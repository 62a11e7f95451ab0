package document

import (
	"fmt"
	"sync"
)

// Notice is something that happened unasked, which the artist should be told.
type Notice struct {
	Text string
	// Problem is false for plain news, such as a file having been reloaded.
	Problem bool
}

// notices carries news from any goroutine to the document's own.
type notices struct {
	wake func()

	mu      sync.Mutex
	pending []Notice
}

func (n *notices) post(notice Notice) {
	n.mu.Lock()
	n.pending = append(n.pending, notice)
	n.mu.Unlock()
	n.wake()
}

func (n *notices) problem(format string, arguments ...any) {
	n.post(Notice{Text: fmt.Sprintf(format, arguments...), Problem: true})
}

func (n *notices) take() []Notice {
	n.mu.Lock()
	defer n.mu.Unlock()
	taken := n.pending
	n.pending = nil
	return taken
}
