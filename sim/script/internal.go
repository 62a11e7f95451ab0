package script

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/keytable"
)

// Internal is for this module's own packages. No other can call it.
func (s *Script) Internal(bridge.Key) internalScript { return internalScript{s} }

// Internal is for this module's own packages, which reach it through package tables.
func Internal(bridge.Key) internals {
	return internals{targetKeys, cameraKeys, len(eventTypes), Type.entry}
}

// internals has the tables that describe a script's file.
type internals struct {
	TargetKeys []targetKey
	CameraKeys []keytable.Key[Camera]
	TypeCount  int
	Event      func(Type) *keytable.Variant[Event]
}

// internalScript has the methods that replays need, and a game doesn't.
type internalScript struct{ *Script }
