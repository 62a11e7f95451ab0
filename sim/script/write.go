package script

import (
	"fmt"
	"math"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
)

// Encode returns the script as a file, one event to a line, in the oldest format that can hold it.
func (s *Script) Encode() []byte {
	var top jsonfile.Fields
	top.Add("format", jsonfile.Int(s.format()))
	top.AddText("$schema", s.Schema)
	top.AddText("preset", s.Preset)
	top.Add("target", s.Target.encode())
	top.Add("ticks", jsonfile.Int(s.Ticks))
	top.Add("events", jsonfile.Lines(s.Events, Event.encode))
	if len(s.Expectations) > 0 {
		top.Add("expect", jsonfile.Lines(s.Expectations, Expectation.encode))
	}
	if len(s.Cameras) > 0 {
		top.Add("cameras", jsonfile.Lines(s.Cameras, Camera.encode))
	}
	return top.Block().File()
}

func (s *Script) format() int {
	format := keytable.Format(targetKeys, &s.Target)
	if len(s.Cameras) > 0 {
		format = max(format, 2)
	}
	for i := range s.Events {
		entry := s.Events[i].Type.entry()
		format = max(format, entry.Format, keytable.Format(entry.Keys, &s.Events[i]))
	}
	for _, e := range s.Expectations {
		if e.Zone != "" {
			format = max(format, 2)
		}
	}
	return format
}

func (t Target) encode() jsonfile.JSON {
	var fields jsonfile.Fields
	keytable.Write(&fields, targetKeys, &t)
	return fields.Inline()
}

func (e Event) encode() jsonfile.JSON {
	var fields jsonfile.Fields
	fields.Add("tick", jsonfile.Int(e.Tick))
	fields.AddText("type", e.Type.String())
	keytable.Write(&fields, e.Type.entry().Keys, &e)
	return fields.Inline()
}

func (e Expectation) encode() jsonfile.JSON {
	var fields jsonfile.Fields
	fields.AddText("measure", e.Measure.String())
	fields.AddText("zone", e.Zone)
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
