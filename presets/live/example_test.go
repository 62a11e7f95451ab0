package live_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/flaybench/flaybench/presets/live"
)

func Example() {
	folder, _ := os.MkdirTemp("", "game")
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "zombie.json")
	_ = os.WriteFile(path, []byte(`{"format": 1}`), 0o600)

	watcher, err := live.Watch(path)
	if err != nil {
		log.Print(err)
		return
	}
	defer func() { _ = watcher.Close() }()

	// The artist saves.
	_ = os.WriteFile(path, []byte(`{"format": 1, "viscera": {"gravity": 9.81}}`), 0o600)

	for range time.Tick(time.Second / 60) {
		if preset, err := watcher.Poll(); err != nil {
			log.Print(err) // the last good version stays
		} else if preset != nil {
			fmt.Println("gravity is now", preset.Viscera.Gravity) // call Retune on each actor here
			break
		}
	}
	// Output: gravity is now 9.81
}
