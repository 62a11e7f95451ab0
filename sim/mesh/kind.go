package mesh

import (
	"errors"
	"slices"

	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/internal/base/suggest"
)

// Kind says what a blow does to a [Part]. It counts from atlas version 2 on.
type Kind uint8

// The kinds of part.
const (
	// Flesh is wounded.
	Flesh Kind = iota
	// Cloth is a shirt, a cape and the like.
	Cloth
	// Armor is a helmet or a plate.
	Armor
	// Prop, such as a weapon, stops a blow and comes to no harm.
	Prop
	// Passable, such as hair or glass, lets a blow pass as if it weren't there.
	Passable
	// Hidden lets a blow pass, and is not drawn.
	Hidden
)

// KindCount is the number of kinds.
const KindCount = 6

var kindNames = [KindCount]string{"flesh", "cloth", "armor", "prop", "passable", "hidden"}

// ParseKind returns the kind that [Kind.String] spells so.
func ParseKind(name string) (Kind, error) {
	if kind := slices.Index(kindNames[:], name); kind >= 0 {
		return Kind(kind), nil
	}
	return Flesh, errors.New(suggest.Unknown("kind", name, kindNames[:]))
}

// String returns the kind's name as files and reports spell it.
func (k Kind) String() string { return enum.Name(k, kindNames[:]...) }

// Woundable reports whether parts of the kind take wounds, and so room in the atlas.
func (k Kind) Woundable() bool { return k <= Armor }

// Stops reports whether a blow lands on parts of the kind.
func (k Kind) Stops() bool { return k <= Prop }
