package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// PartKind returns the present kind of one of the [mesh.Mesh.Parts] of a
// character. Under atlas version 1 all is flesh, and so is a part that it lacks.
func (a *Actor) PartKind(part int) mesh.Kind {
	parts := a.characterOrNone().parts
	if parts == nil || part < 0 || part >= len(parts.mesh.Parts()) {
		return mesh.Flesh
	}
	return parts.kind(part)
}

// SetPartKind changes a part of a living character: [mesh.Hidden] takes off a
// helmet, and its old kind puts it back, with its wounds.
//
// The atlas was laid out for the mesh's own kinds, so only a part that is
// woundable there can be made so. To start with such a part hidden, give it its
// kind with [mesh.Mesh.WithKinds] and hide it here.
func (a *Actor) SetPartKind(part int, kind mesh.Kind) error {
	switch {
	case a.character == nil:
		return errors.New("a slab has no parts")
	case a.character.parts == nil:
		return fmt.Errorf("parts have kinds from character.atlas_version %d on, and the preset has %d",
			mesh.PartsAtlasVersion, a.preset.Character.AtlasVersion)
	}
	parts := a.character.parts
	defer parts.announce(parts.materials())
	return parts.set(part, kind)
}

// partKinds is the component that holds the kinds of a character's parts.
type partKinds struct {
	mesh     *mesh.Mesh
	hasAtlas bool
	// changed is empty while all parts have the mesh's kinds, and else has a kind for each.
	changed []mesh.Kind
	// restyle, unless it is nil, is called when a part comes to be shaded as another material.
	restyle func()
}

// materials is a hash of what the parts are shaded as. One that is merely hidden keeps its own material.
func (p *partKinds) materials() fnv.Hash {
	hash := fnv.Empty
	for part, kind := range p.changed {
		if kind.Woundable() && kind != p.mesh.Parts()[part].Kind {
			hash = hash.Uint32(uint32(part)).Byte(uint8(kind))
		}
	}
	return hash
}

func (p *partKinds) announce(before fnv.Hash) {
	if p.restyle != nil && p.materials() != before {
		p.restyle()
	}
}

func (p *partKinds) kind(part int) mesh.Kind {
	if len(p.changed) == 0 {
		return p.mesh.Parts()[part].Kind
	}
	return p.changed[part]
}

func (p *partKinds) anyWoundable() bool {
	return slices.ContainsFunc(p.mesh.Parts(), func(part mesh.Part) bool { return part.Kind.Woundable() })
}

func (p *partKinds) set(part int, kind mesh.Kind) error {
	parts := p.mesh.Parts()
	switch {
	case part < 0 || part >= len(parts):
		return fmt.Errorf("there is no part %d: the mesh has %d", part, len(parts))
	case kind >= mesh.KindCount:
		return fmt.Errorf("there is no kind %d: there are %d", kind, mesh.KindCount)
	case p.hasAtlas && kind.Woundable() && !parts[part].Kind.Woundable():
		return fmt.Errorf("part %d (%q) can't become %s: the actor was made with it as %s, so it has no room in the atlas",
			part, parts[part].Node, kind, parts[part].Kind)
	}
	for i := len(p.changed); i < len(parts); i++ {
		p.changed = append(p.changed, parts[i].Kind)
	}
	p.changed[part] = kind
	for i := range parts {
		if p.changed[i] != parts[i].Kind {
			return nil
		}
	}
	p.changed = p.changed[:0]
	return nil
}

func (*partKinds) tag() fnv.Tag           { return fnv.Parts }
func (*partKinds) retune(*presets.Preset) {}
func (*partKinds) step(*Actor)            {}

func (p *partKinds) StateDigest() (uint64, bool) {
	hash := fnv.Empty
	for _, kind := range p.changed {
		hash = hash.Byte(uint8(kind))
	}
	return uint64(hash), len(p.changed) > 0
}

func (p *partKinds) saveVersion() int {
	if len(p.changed) == 0 {
		return unsaved
	}
	return 2
}

func (p *partKinds) save(data []byte) []byte {
	for _, kind := range p.changed {
		data = append(data, byte(kind))
	}
	return data
}

func (p *partKinds) restore(data []byte, version int) error {
	defer p.announce(p.materials())
	p.changed = p.changed[:0]
	if version != unsaved && len(data) != len(p.mesh.Parts()) {
		return wire.ErrDamaged
	}
	for part, kind := range data {
		if mesh.Kind(kind) != p.kind(part) && p.set(part, mesh.Kind(kind)) != nil {
			return wire.ErrDamaged
		}
	}
	return nil
}

// kindAt returns the present kind of the part that holds a triangle.
func (c *character) kindAt(triangle int) mesh.Kind {
	if c.parts == nil {
		return mesh.Flesh
	}
	return c.parts.kind(c.mesh.TrianglePart(triangle))
}

// stops is the [mesh.Filter] of what a blow lands on.
func (c *character) stops(triangle int, weights [3]float32) bool {
	return c.stopsIfWhole(triangle, weights) && c.cuts().Owner(triangle, weights) == c.owner
}

func (c *character) stopsIfWhole(triangle int, weights [3]float32) bool {
	if c.parts == nil {
		return true
	}
	part := c.mesh.TrianglePart(triangle)
	solid := c.mesh.Parts()[part].Solid
	return c.parts.kind(part).Stops() && (solid == nil || solid(triangle, weights))
}

// takesWounds is the [mesh.Filter] of what a blow harms.
func (c *character) takesWounds(triangle int, weights [3]float32) bool {
	return c.kindAt(triangle).Woundable() && c.stops(triangle, weights)
}

func (c *character) appendCapsules(capsules []vec.Capsule) []vec.Capsule {
	if c.parts == nil {
		return c.mesh.AppendCapsules(capsules, c.pose)
	}
	return c.mesh.Internal(bridge.Key{}).AppendWoundableCapsules(capsules, c.pose)
}
