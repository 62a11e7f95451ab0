package mesh

import "github.com/flaybench/flaybench/sim/internal/memo"

// Memo lets packages draw and anatomy keep what they work out from the mesh. Other packages have no use for it.
func (m *Mesh) Memo() *memo.Slot { return &m.memo }

// Memo lets package draw keep what it works out from the atlas. Other packages have no use for it.
func (a *Atlas) Memo() *memo.Slot { return &a.memo }
