package session

import (
	"testing"
	"time"

	"github.com/flaybench/flaybench/internal/render"
)

func TestDraftsGrowOnAQuickMachineAndShrinkOnASlowOne(t *testing.T) {
	const whole = 1920 * 1080
	pixels := 0
	settle := func(perPixel time.Duration) int {
		for range 30 {
			pixels = nextDraftPixels(pixels, time.Duration(pixels)*perPixel, whole)
		}
		return pixels
	}
	if got := settle(5); got != whole {
		t.Errorf("a quick machine shades %d pixels of %d", got, whole)
	}
	if took := time.Duration(settle(40)) * 40; took < quickDraft-time.Millisecond || took > slowDraft {
		t.Errorf("a middling machine settles on drafts of %v", took)
	}
	if got := settle(500); got != render.LeastDraftPixels {
		t.Errorf("a slow machine shades %d pixels", got)
	}
}
