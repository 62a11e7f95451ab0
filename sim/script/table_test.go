package script_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// exampleOf returns a script with one new event, on a target that takes it.
func exampleOf(kind script.Type) *script.Script {
	event := tables.Event(kind).Example
	event.Type = kind
	s := &script.Script{Ticks: 1, Events: []script.Event{event}}
	if tables.Event(kind).Only.OnSlab == "" {
		s.Target.Model = "mannequin"
	}
	return s
}

func TestEveryEntryIsComplete(t *testing.T) {
	for _, kind := range tables.EventTypes() {
		wantRoundTrip(t, exampleOf(kind))
		seen := map[string]bool{"tick": true, "type": true}
		for _, key := range keytable.All(tables.Event(kind).Keys) {
			if seen[key.Name] || key.Label == "" || key.Help == "" || key.Flag != nil && key.Switch == "" {
				t.Errorf("%s.%s is listed twice, or lacks a label, a help text or a switch", kind, key.Name)
			}
			seen[key.Name] = true
			if _, err := presets.Default().Parameter(key.Parameter); key.Parameter != "" && err != nil {
				t.Errorf("%s.%s: %v", kind, key.Name, err)
			}
		}
	}
}

func TestSwitchingKeysLeavesAnEventThatAFileCanHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := exampleOf(rapid.SampledFrom(tables.EventTypes()).Draw(t, "type"))
		event := &s.Events[0]
		for range 6 {
			for _, key := range keytable.Counting(tables.Event(event.Type).Keys, event) {
				switchable := key.Flag != nil || key.With != nil || key.Without != nil
				if switchable && key.Only.Refusal(s.Target.Model != "") == "" && rapid.Bool().Draw(t, key.Name) {
					toggle(key, event)
					break
				}
			}
			wantRoundTrip(t, s)
		}
	})
}

func toggle(key *keytable.Key[script.Event], event *script.Event) {
	if key.Given(event) {
		key.Drop(event)
		return
	}
	key.Give(event)
	switch value := key.Value(event).(type) {
	case *bool:
		*value = true
	case *string:
		*value = "name"
	}
}

// The released program reads exactly these.
const firstFormat = ` model region clip scale velocity regions
	hit hit.uv hit.end_uv hit.weapon hit.radius_uv hit.radius_mm hit.depth_mm
	shot shot.from shot.direction shot.end_direction shot.weapon shot.radius_uv shot.radius_mm shot.depth_mm
	spill spill.at_wound spill.origin spill.direction spill.count spill.seed spill.anchor_every clear release
	cut_strand cut_strand.strand cut_strand.segment cut_link cut_link.strand cut_link.link grab grab.strand grab.node grab.to`

func TestWhatTheFirstFormatLacksRaisesTheFormat(t *testing.T) {
	released := map[string]bool{}
	for name := range strings.FieldsSeq(firstFormat) {
		released[name] = true
	}
	wantFormats(t, released, "", tables.TargetKeys(), 1)
	for _, kind := range tables.EventTypes() {
		format := max(tables.Event(kind).Format, 1)
		if released[kind.String()] != (format == 1) {
			t.Errorf("%s has format %d", kind, format)
		}
		if saved := exampleOf(kind).Encode(); !bytes.Contains(saved, fmt.Appendf(nil, `"format": %d`, format)) {
			t.Errorf("want format %d:\n%s", format, saved)
		}
		wantFormats(t, released, kind.String()+".", tables.Event(kind).Keys, format)
	}
}

func wantFormats[T any](t *testing.T, released map[string]bool, prefix string, keys []keytable.Key[T], oldest int) {
	t.Helper()
	for _, key := range keys {
		format := max(key.Format, oldest)
		if released[prefix+key.Name] != (format == 1) {
			t.Errorf("%s%s has format %d", prefix, key.Name, format)
		}
		wantFormats(t, released, prefix, key.With, format)
		wantFormats(t, released, prefix, key.Without, oldest)
	}
}

func TestACloneSharesNothing(t *testing.T) {
	s := &script.Script{Events: make([]script.Event, 1)}
	containers := func(s *script.Script) (found []reflect.Value) {
		for _, fields := range []reflect.Value{reflect.ValueOf(&s.Target).Elem(), reflect.ValueOf(&s.Events[0]).Elem()} {
			for _, field := range fields.Fields() {
				if field.Kind() == reflect.Slice || field.Kind() == reflect.Map {
					found = append(found, field)
				}
			}
		}
		return found
	}
	for i, field := range containers(s) {
		before := s.Clone()
		if field.Kind() == reflect.Slice {
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		} else {
			field.Set(reflect.MakeMap(field.Type()))
			field.SetMapIndex(reflect.ValueOf("name"), reflect.Zero(field.Type().Elem()))
		}
		clone := s.Clone()
		if s.Equal(before) || !s.Equal(clone) || containers(clone)[i].Pointer() == field.Pointer() {
			t.Errorf("a %s is shared, or is not compared", field.Type())
		}
	}
}

func TestInvalidEnumsAreNotGivenValidNames(t *testing.T) {
	s := &script.Script{Ticks: 1, Events: []script.Event{{Type: 200}}, Expectations: []script.Expectation{{Measure: 200}}}
	s.Target.Region = 200
	err := s.Validate()
	for _, want := range []string{"Type(200)", "Measure(200)", "target.region"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s is not named in: %v", want, err)
		}
	}
}
