package viscera

import "github.com/flaybench/flaybench/internal/base/bridge"

// Internal is for this module's own packages. No other can call it.
func (s *Scene) Internal(bridge.Key) internalScene { return internalScene{s} }

// internalScene has the methods that the actor needs, and a game doesn't.
type internalScene struct{ *Scene }

// SaveVersion is the oldest version of saved actor that can hold the scene.
func (s internalScene) SaveVersion() int { return s.saveVersion() }
