package script

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/sim/vec"
)

// Encode returns the script as a file, one event to a line.
func (s *Script) Encode() []byte {
	var top jsonfile.Fields
	top.Add("format", jsonfile.Int(newestFormat))
	top.AddText("$schema", s.Schema)
	top.AddText("preset", s.Preset)
	top.Add("target", s.Target.encode())
	top.Add("ticks", jsonfile.Int(s.Ticks))
	top.Add("events", jsonfile.Lines(s.Events, Event.encode))
	if len(s.Expectations) > 0 {
		top.Add("expect", jsonfile.Lines(s.Expectations, Expectation.encode))
	}
	return top.Block().File()
}

func (t Target) encode() jsonfile.JSON {
	var fields, regions jsonfile.Fields
	if t.Model == "" {
		fields.AddText("region", t.Region.String())
		return fields.Inline()
	}
	fields.AddText("model", t.Model)
	fields.AddText("clip", t.Clip)
	if t.Scale != 0 {
		fields.Add("scale", jsonfile.Float(t.Scale))
	}
	if t.Velocity != (vec.Vec3{}) {
		fields.Add("velocity", encodeVec3(t.Velocity))
	}
	for _, joint := range slices.Sorted(maps.Keys(t.Regions)) {
		regions.AddText(joint, t.Regions[joint].String())
	}
	if regions != nil {
		fields.Add("regions", regions.Inline())
	}
	return fields.Inline()
}

func (e Event) encode() jsonfile.JSON {
	var fields jsonfile.Fields
	fields.Add("tick", jsonfile.Int(e.Tick))
	fields.AddText("type", e.Type.String())
	switch e.Type {
	case Hit:
		fields.Add("uv", jsonfile.Floats(e.UV.X, e.UV.Y))
		if e.Dragged {
			fields.Add("end_uv", jsonfile.Floats(e.EndUV.X, e.EndUV.Y))
		}
		e.encodeSize(&fields)
	case Shot:
		fields.Add("from", encodeVec3(e.Origin))
		fields.Add("direction", encodeVec3(e.Direction))
		if e.Dragged {
			fields.Add("end_direction", encodeVec3(e.EndDirection))
		}
		e.encodeSize(&fields)
	case Spill:
		e.encodeSpill(&fields)
	case CutStrand, CutLink, Grab:
		fields.Add("strand", jsonfile.Int(e.Strand))
		fields.Add(e.Type.indexKey(), jsonfile.Int(e.Index))
		if e.Type == Grab {
			fields.Add("to", encodeVec3(e.To))
		}
	}
	return fields.Inline()
}

func (e Event) encodeSize(fields *jsonfile.Fields) {
	switch {
	case e.Weapon != "":
		fields.AddText("weapon", e.Weapon)
		return
	case e.RadiusInUV:
		fields.Add("radius_uv", jsonfile.Float(e.Radius))
	default:
		fields.Add("radius_mm", jsonfile.Float(e.Radius))
	}
	fields.Add("depth_mm", jsonfile.Float(e.DepthMM))
}

func (e Event) encodeSpill(fields *jsonfile.Fields) {
	if e.AtWound {
		fields.Add("at_wound", jsonfile.Bool(true))
	} else {
		fields.Add("origin", encodeVec3(e.Origin))
		fields.Add("direction", encodeVec3(e.Direction))
	}
	fields.Add("count", jsonfile.Int(e.Count))
	if e.HasSeed {
		fields.Add("seed", jsonfile.Int(e.Seed))
	}
	switch len(e.AnchorEvery) {
	case 0:
	case 1:
		fields.Add("anchor_every", jsonfile.Int(e.AnchorEvery[0]))
	default:
		fields.Add("anchor_every", jsonfile.List(e.AnchorEvery, jsonfile.Int))
	}
}

func (e Expectation) encode() jsonfile.JSON {
	var fields jsonfile.Fields
	fields.AddText("measure", e.Measure.String())
	if e.Tick != 0 {
		fields.Add("tick", jsonfile.Int(e.Tick))
	}
	if e.Measure == Digest {
		fields.AddText("equals", fmt.Sprintf("%016x", e.Digest))
		return fields.Inline()
	}
	fields.Add("min", jsonfile.Float(e.Min))
	if e.Max <= math.MaxFloat32 {
		fields.Add("max", jsonfile.Float(e.Max))
	}
	return fields.Inline()
}

func encodeVec3(v vec.Vec3) jsonfile.JSON { return jsonfile.Floats(v.X, v.Y, v.Z) }
