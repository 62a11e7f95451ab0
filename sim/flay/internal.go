package flay

import "github.com/flaybench/flaybench/internal/base/bridge"

// Internal is for this module's own packages. No other can call it.
func (c *Canvas) Internal(bridge.Key) internalCanvas { return internalCanvas{c} }

// internalCanvas has the methods that the actor and the draw list need, and a game doesn't.
type internalCanvas struct{ *Canvas }

// BowelTexel says where a blow has laid bowel open, if it has.
func (internalCanvas) BowelTexel(report *Report) (texel int, shows bool) {
	return report.bowel, report.showsBowel
}
