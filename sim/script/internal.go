package script

import "github.com/flaybench/flaybench/internal/base/bridge"

// Internal is for this module's own packages. No other can call it.
func (s *Script) Internal(bridge.Key) internalScript { return internalScript{s} }

// internalScript has the methods that replays need, and a game doesn't.
type internalScript struct{ *Script }
