package savefile

import "sync"

// saving is held for reading while temporary files exist.
var saving sync.RWMutex

// Uninterrupted runs work that would leave temporary files behind if the process
// ended in its middle. The work must not call [Write] or [Check].
func Uninterrupted(work func() error) error {
	saving.RLock()
	defer saving.RUnlock()
	return work()
}

// Stop waits for the saves that are under way and holds up all later ones, so
// that the process can end while other work still runs.
func Stop() { saving.Lock() }
