package mesh

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/memo"
)

// Internal is for this module's own packages. No other can call it.
func (m *Mesh) Internal(bridge.Key) internalMesh { return internalMesh{m} }

// Internal is for this module's own packages. No other can call it.
func (a *Atlas) Internal(bridge.Key) internalAtlas { return internalAtlas{a} }

// Internal is for this module's own packages. No other can call it.
func (p *Patch) Internal(bridge.Key) internalPatch { return internalPatch{p} }

// These have the methods that other kernels and the workbench need, and a game doesn't.
type (
	internalMesh  struct{ *Mesh }
	internalAtlas struct{ *Atlas }
	internalPatch struct{ *Patch }
)

// Memo holds what other packages work out from the mesh.
func (m internalMesh) Memo() *memo.Slot { return &m.memo }

// Memo holds what other packages work out from the atlas.
func (a internalAtlas) Memo() *memo.Slot { return &a.memo }
