package retarget

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

// ChooseClip gives a target one of its model's clips, as that wants to be played.
func ChooseClip(target *script.Target, loaded *model.Model, name string) {
	target.Clip = name
	SetLoop(target, SuitClip(target, loaded, name))
}

// SuitClip switches root motion on for a clip that travels, and reports whether
// the clip should loop. The model may be nil while it loads.
func SuitClip(target *script.Target, loaded *model.Model, name string) (loop bool) {
	if loaded == nil {
		return true
	}
	clip, _ := loaded.Clip(name) // an unknown one counts as the default pose
	target.RootMotion = target.RootMotion || loaded.Mesh.Internal(bridge.Key{}).Travels(clip)
	return loaded.Mesh.Internal(bridge.Key{}).Loops(clip)
}

// SetLoop leaves the key out for a clip that loops, so that the script needs no newer format.
func SetLoop(target *script.Target, loop bool) { target.Loop, target.HasLoop = false, !loop }

// FirstClip prefers a walk, and then an idle, to whatever comes first in the file.
func FirstClip(clips []mesh.Clip) string {
	for _, word := range []string{"walk", "idle", ""} {
		if at := slices.IndexFunc(clips, func(c mesh.Clip) bool { return strings.Contains(strings.ToLower(c.Name), word) }); at >= 0 {
			return clips[at].Name
		}
	}
	return ""
}
