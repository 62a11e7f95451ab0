package sim

import (
	"encoding/binary"
	"fmt"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// Version 1 holds those of these components that the actor has, each as a length
// and its bytes. Later versions hold any components, in the actor's order, each
// after its tag and its own version.
var version1Tags = [...]fnv.Tag{fnv.Guts, fnv.Canvas, fnv.Masks}

// saveVersion is the oldest that holds the actor's state, so that a new feature
// changes no save until it is used.
func (a *Actor) saveVersion() int {
	version := 1
	for _, c := range a.components {
		version = max(version, c.saveVersion())
	}
	return version
}

func (a *Actor) writeComponents(w *wire.Writer, version int) {
	if version == 1 {
		for _, tag := range version1Tags {
			if c := a.component(tag); c != nil {
				writeComponent(w, c)
			}
		}
		return
	}
	for _, c := range a.components {
		if own := c.saveVersion(); own != unsaved {
			w.Byte(uint8(c.tag()))
			w.Int(own)
			writeComponent(w, c)
		}
	}
}

func writeComponent(w *wire.Writer, c component) {
	w.Int(0)
	start := len(w.Data)
	w.Data = c.save(w.Data)
	binary.LittleEndian.PutUint32(w.Data[start-4:], uint32(len(w.Data)-start))
}

// record is one component of a saved actor. The zero value is one left out.
type record struct {
	version int
	data    []byte
}

// readComponents takes the rest of the data.
func (a *Actor) readComponents(r *wire.Reader, version int) error {
	var records [1 << 8]record // by tag
	if version == 1 {
		for _, tag := range version1Tags {
			if a.component(tag) != nil {
				records[tag] = record{1, r.Bytes(r.Count(1))}
			}
		}
	}
	for version > 1 && r.More() {
		tag := fnv.Tag(r.Byte())
		if a.component(tag) == nil {
			return fmt.Errorf("the saved actor has a component (%q) that this one lacks: is a feature of its preset off?", rune(tag))
		}
		r.Require(records[tag].version == unsaved)
		records[tag] = record{r.Int(1, version), r.Bytes(r.Count(1))}
	}
	if err := r.Finish(); err != nil {
		return err
	}
	for _, c := range a.components {
		saved := records[c.tag()]
		if err := c.restore(saved.data, saved.version); err != nil {
			return err
		}
	}
	return nil
}
