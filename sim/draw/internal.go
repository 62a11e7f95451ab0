package draw

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/flay"
)

// Internal is for this module's own renderer. No other can call it. The canvas
// is nil unless wounds are drawn from its whole textures.
func (u *Update) Internal(bridge.Key) (*flay.Settings, *flay.Canvas) { return u.settings, u.canvas }
