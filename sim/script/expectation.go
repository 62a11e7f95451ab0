package script

import (
	"fmt"
	"math"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// Measure is an outcome of a replay.
type Measure uint8

// The measures. The first three are infinite if it never happens. The areas
// of the layers count only wounded surface, and follow [tissue.Layer] in order.
const (
	// BoneHit is the number, from 1, of the hit or shot that first reaches bone.
	BoneHit Measure = iota
	BoneTick
	// FirstTearTick is the tick on which a link first tears.
	FirstTearTick
	WoundedCM2
	SkinCM2
	FatCM2
	MuscleCM2
	CortexCM2
	MarrowCM2
	// DepthMM is the depth of the deepest wound.
	DepthMM
	LinksTorn
	LinksTornPercent
	SegmentsTorn
	// Digest is the digest of all state. It is the only measure that is no number.
	Digest
	// SeverHit is the number, from 1, of the hit or shot that first takes off a part, or infinite.
	SeverHit
	// BloodShedML is all that has left the wounds, where blood flows.
	BloodShedML
	// PoolCM2 is the area of all pools, and PoolWidthCM the width of a circle as large as the largest.
	PoolCM2
	PoolWidthCM
)

type measureNames struct{ key, label, unit string }

var measures = [...]measureNames{
	BoneHit:          {"bone_hit", "Hits to bone", ""},
	BoneTick:         {"bone_tick", "Tick of bone", ""},
	FirstTearTick:    {"first_tear_tick", "Tick of first tear", ""},
	WoundedCM2:       {"wounded_cm2", "Wounded area", "cm²"},
	SkinCM2:          {"skin_cm2", "Grazed skin", "cm²"},
	FatCM2:           {"fat_cm2", "Fat showing", "cm²"},
	MuscleCM2:        {"muscle_cm2", "Muscle showing", "cm²"},
	CortexCM2:        {"cortex_cm2", "Cortex showing", "cm²"},
	MarrowCM2:        {"marrow_cm2", "Marrow showing", "cm²"},
	DepthMM:          {"depth_mm", "Greatest depth", "mm"},
	LinksTorn:        {"links_torn", "Links torn", ""},
	LinksTornPercent: {"links_torn_percent", "Share of links torn", "%"},
	SegmentsTorn:     {"segments_torn", "Segments torn", ""},
	Digest:           {"digest", "Digest", ""},
	SeverHit:         {"sever_hit", "Hits to sever", ""},
	BloodShedML:      {"blood_shed_ml", "Blood shed", "ml"},
	PoolCM2:          {"pool_cm2", "Pool area", "cm²"},
	PoolWidthCM:      {"pool_width_cm", "Pool width", "cm"},
}

// Measures lists every measure.
func Measures() []Measure {
	all := make([]Measure, len(measures))
	for i := range all {
		all[i] = Measure(i)
	}
	return all
}

func (m Measure) names() measureNames {
	if int(m) >= len(measures) {
		invalid := fmt.Sprintf("Measure(%d)", m)
		return measureNames{key: invalid, label: invalid}
	}
	return measures[m]
}

// String returns the measure's name as files spell it.
func (m Measure) String() string { return m.names().key }

// Label returns the measure's name for people.
func (m Measure) Label() string { return m.names().label }

// Unit returns the measure's unit, or "" for a count.
func (m Measure) Unit() string { return m.names().unit }

// OfWounds reports whether the measure can be held to a zone.
func (m Measure) OfWounds() bool { return m <= DepthMM && m != FirstTearTick || m == SeverHit }

// Format writes a value of a numeric measure, with its unit.
func (m Measure) Format(value float32) string {
	switch {
	case value > math.MaxFloat32:
		return "never"
	case m.Unit() == "":
		return string(jsonfile.Float(value))
	}
	return fmt.Sprintf("%s %s", jsonfile.Float(value), m.Unit())
}

// Expectation is something that a replay should give.
type Expectation struct {
	Measure Measure
	// Tick is the playhead at which to measure. 0 means the end of the script.
	Tick int
	// Min and Max bound a number, and count as inside. Max is +Inf for no bound.
	Min, Max float32
	// Digest is the value expected of the measure [Digest].
	Digest uint64
	// Zone, if set, holds a measure of wounds to one zone.
	Zone string
}

// String words the expectation, as in "Hits to bone: 4 to 6".
func (e Expectation) String() string {
	subject := e.Measure.Label()
	if e.Zone != "" {
		subject += " in " + e.Zone
	}
	if e.Tick > 0 {
		subject += fmt.Sprintf(" at tick %d", e.Tick)
	}
	switch {
	case e.Measure == Digest:
		return fmt.Sprintf("%s: %016x", subject, e.Digest)
	case e.Min == e.Max:
		return fmt.Sprintf("%s: %s", subject, e.Measure.Format(e.Min))
	case e.Max > math.MaxFloat32:
		return fmt.Sprintf("%s: at least %s", subject, e.Measure.Format(e.Min))
	case e.Min <= 0:
		return fmt.Sprintf("%s: at most %s", subject, e.Measure.Format(e.Max))
	}
	return fmt.Sprintf("%s: %s to %s", subject, jsonfile.Float(e.Min), e.Measure.Format(e.Max))
}
