package replay

import "github.com/flaybench/flaybench/internal/base/bridge"

// Internal is for this module's own packages. No other can call it.
func (s Scene) Internal(bridge.Key) internalScene { return internalScene{s} }

// internalScene has the methods that the workbench needs, and a game doesn't.
type internalScene struct{ Scene }
