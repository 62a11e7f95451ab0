package session

import (
	"context"
	"time"

	"github.com/flaybench/flaybench/internal/render"
)

// A draft should take between these times: quicker ones leave room for more pixels.
const (
	quickDraft = 25 * time.Millisecond
	slowDraft  = 40 * time.Millisecond
)

// nextDraftPixels returns how many pixels each pane's next draft may shade,
// given how long those with so many took, and how many the picture has.
func nextDraftPixels(pixels int, took time.Duration, whole int) int {
	switch {
	case took < quickDraft:
		pixels += pixels / 4
	case took > slowDraft:
		// At most half goes at once, since the first draft of a new scene is slow for other reasons.
		pixels = max(pixels/2, int(float64(pixels)*quickDraft.Seconds()/took.Seconds()))
	}
	return max(min(pixels, whole), render.LeastDraftPixels)
}

// drawPanes draws each pane's own picture, and fits the size of drafts to the machine.
func (w *worker) drawPanes(ctx context.Context, view View) {
	began, fresh := time.Now(), true
	for _, p := range w.panes {
		former := p.result.Picture
		p.renderer.SetDraftPixels(w.draftPixels)
		p.draw(ctx, view)
		fresh = fresh && p.result.Picture != former
	}
	if fresh && view.Options.Quality == render.Draft && view.Options.Texture == render.Lit {
		w.draftPixels = nextDraftPixels(w.draftPixels, time.Since(began), view.Size.X*view.Size.Y)
	}
}
