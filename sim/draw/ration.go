package draw

// Ration spreads the cost of new wounds over frames. Call it once a frame, before
// the lists' updates: of those with new wounds, only the limit that have waited
// longest will send them. The limit is usually the preset's MaxUpdatesPerTick.
func Ration(lists []*List, limit int) {
	for _, l := range lists {
		l.held = l.behind()
		if l.held {
			l.waited++
		}
	}
	for range min(limit, len(lists)) {
		var longest *List
		for _, l := range lists {
			if l.held && (longest == nil || l.waited > longest.waited) {
				longest = l
			}
		}
		if longest == nil {
			return
		}
		longest.held = false
	}
}

// behind reports whether the actor has wounds that the list has yet to send.
func (l *List) behind() bool {
	if l.view.Changes == nil || l.Tier == TierMasks {
		return false
	}
	latest := l.view.Changes.Latest
	return l.preset.Flay.PerPixel && l.pages.seen != latest || l.Tier == TierCarved && l.body != nil && l.craters.seen != latest
}
