package script

import (
	"math"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

const maxStrands = 1024

var atWoundKey = eventKey{
	Name: "at_wound", Label: "At wound", Help: "Starts at the latest wound, if there is one.",
	Value:        func(e *Event) any { return &e.AtWound },
	Without:      []eventKey{spillAimKey},
	IfClash:      `with "at_wound" this comes from the wound`,
	StartWithout: func(e *Event) { e.Origin, e.Direction = middle, spillDirection },
}

var spillOriginKey = pointKey("origin", "From", "Where the strands start.", func(e *Event) any { return &e.Origin })

var spillDirectionKey = eventKey{
	Name: "direction", Label: "Direction", Help: "Where the strands head.",
	Value: func(e *Event) any { return &e.Direction }, Required: true, Min: -maxMetres, Max: maxMetres, Typical: 1,
}

var countKey = eventKey{
	Name: "count", Label: "Strands", Help: "How many strands, up to the preset's max_strands.",
	Value: func(e *Event) any { return &e.Count }, Required: true, Max: maxStrands, Typical: 16,
}

var seedKey = eventKey{
	Name: "seed", Label: "Spill seed", Help: "The strands' seed. Without one, spill number k, from 0, takes the preset's plus k.",
	Value: func(e *Event) any { return &e.Seed }, Max: math.MaxUint32, Typical: 1000, Parameter: "viscera.seed",
	Switch: "Own seed", Flag: func(e *Event) *bool { return &e.HasSeed },
}

var anchorEveryKey = eventKey{
	Name: "anchor_every", Label: "Link every", Help: "Nodes from one link to the next: one number, or one for each strand.",
	Value: func(e *Event) any { return &e.AnchorEvery }, Max: 64, Typical: 16, MaxItems: maxStrands, Parameter: "viscera.anchor_every",
	AfterRead: func(e *Event, value *jsonfile.Value) {
		if value.IsList() && len(e.AnchorEvery) != e.Count {
			value.Failf("expected one number, or a list of %d, one for each strand; found a list of %d", e.Count, len(e.AnchorEvery))
		}
	},
}

var strandKey = eventKey{
	Name: "strand", Label: "Strand", Help: "Which strand, from 0, in the order spilled.",
	Value: func(e *Event) any { return &e.Strand }, Required: true, Max: math.MaxUint16, Typical: 32,
}

func indexKey(name, label string) eventKey {
	return eventKey{
		Name: name, Label: label, Help: "Which " + name + ", from 0.",
		Value: func(e *Event) any { return &e.Index }, Required: true, Max: math.MaxUint16, Typical: 32,
	}
}

var toKey = pointKey("to", "To", "Where the hand pulls.", func(e *Event) any { return &e.To })
