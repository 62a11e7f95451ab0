package draw

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/flay"
)

// Internal is for this module's own renderer. No other can call it. The canvas
// is nil unless wounds are drawn from its whole textures.
func (u *Update) Internal(bridge.Key) (*flay.Settings, *flay.Canvas) { return u.settings, u.canvas }

// Internal is for this module's own packages. No other can call it.
func (m *Mesh) Internal(bridge.Key) internalMesh { return internalMesh{m} }

// internalMesh has the methods that exports need, and a game doesn't.
type internalMesh struct{ *Mesh }

// IsGuts is true of the strands' tubes, which are [Opaque], and of their sheets.
func (m internalMesh) IsGuts() bool { return m.ID == tubesID || m.ID == sheetsID }
