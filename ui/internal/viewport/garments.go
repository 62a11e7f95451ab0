package viewport

import (
	"fmt"
	"strings"

	"github.com/flaybench/flaybench/internal/render"
)

// garmentsAt words what is worn at a probe, from the outside in and ready for the flesh to follow.
func garmentsAt(s paneView, probe render.Probe) string {
	var text strings.Builder
	for _, garment := range s.Picture.Garments(probe) {
		if s.Model == nil || garment.Part >= len(s.Model.Parts) {
			return ""
		}
		state := "holed"
		if garment.LeftMM > 0 {
			state = fmt.Sprintf("%.1f mm", garment.LeftMM)
		}
		fmt.Fprintf(&text, "%s (%s, %s) › ", s.Model.Mesh.Parts()[garment.Part].Node, garment.Kind, state)
	}
	return text.String()
}
