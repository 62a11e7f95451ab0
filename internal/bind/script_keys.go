package bind

import (
	"reflect"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/sim/script"
)

// TargetIndex stands for a script's target where an event's index is asked for.
const TargetIndex = -1

// KeyValue is the value of a key, both ways that C can ask for it. Both are empty if the key does not apply.
type KeyValue struct {
	// Numbers holds a number, a vector or a list of numbers, and 0 or 1 for false or true.
	Numbers []float64
	// Text holds a name as it is, and anything else as JSON.
	Text string
}

// ScriptValue returns a key of an event, by its index in the file, or of the target.
func ScriptValue(s *script.Script, index int32, name string) KeyValue {
	if index == TargetIndex {
		return valueOf(tables.TargetKeys(), &s.Target, name)
	}
	event := &s.Events[InRange("event", index, TargetIndex, len(s.Events)-1)]
	switch name {
	case "tick":
		return KeyValue{Numbers: []float64{float64(event.Tick)}, Text: string(jsonfile.Int(event.Tick))}
	case "type":
		return KeyValue{Text: event.Type.String()}
	}
	return valueOf(tables.Event(event.Type).Keys, event, name, "tick", "type")
}

func valueOf[T any](keys []keytable.Key[T], t *T, name string, known ...string) KeyValue {
	for _, key := range keytable.Counting(keys, t) {
		if key.Name == name && (key.Given(t) || hasFixedDefault(key)) {
			field := key.Field(t)
			return KeyValue{numbersIn(field), textOf(key, field)}
		}
	}
	for _, key := range keytable.All(keys) {
		if key.Name == name {
			return KeyValue{}
		}
		known = append(known, key.Name)
	}
	Fail(BadArgument, "%s", suggest.Unknown("key", name, known))
	return KeyValue{}
}

// hasFixedDefault is false where leaving a key out means something that no value of it does.
func hasFixedDefault[T any](key *keytable.Key[T]) bool {
	zeroIsValid := key.Min <= 0 && key.IfZero == ""
	return key.Default != nil || zeroIsValid && key.Flag == nil && key.Parameter == ""
}

func textOf[T any](key *keytable.Key[T], field reflect.Value) string {
	switch field.Kind() {
	case reflect.String:
		return field.String()
	case reflect.Uint8:
		return key.Choices[field.Uint()]
	default:
		return string(key.Encode(field))
	}
}

func numbersIn(field reflect.Value) (numbers []float64) {
	switch field.Kind() {
	case reflect.Bool:
		if field.Bool() {
			return []float64{1}
		}
		return []float64{0}
	case reflect.Int, reflect.Uint32, reflect.Float32:
		return []float64{field.Convert(reflect.TypeFor[float64]()).Float()}
	case reflect.Struct:
		for _, coordinate := range field.Fields() {
			numbers = append(numbers, numbersIn(coordinate)...)
		}
	case reflect.Slice:
		for _, item := range field.Seq2() {
			numbers = append(numbers, numbersIn(item)...)
		}
	default:
	}
	return numbers
}

// RequireFirstFormat refuses a script that the structs of flay_script_load cannot express.
func RequireFirstFormat(s *script.Script, path string) {
	const advice = "%s: flay_script_load has no place for %s: use flay_playback_open"
	if key := newerKey(tables.TargetKeys(), &s.Target); key != "" {
		Fail(BadData, advice, path, "target."+key)
	}
	for i := range s.Events {
		entry, place := tables.Event(s.Events[i].Type), "events["+string(jsonfile.Int(i))+"]"
		if entry.Format > 1 {
			Fail(BadData, advice, path, place+", a "+string(jsonfile.Text(entry.Name)))
		}
		if key := newerKey(entry.Keys, &s.Events[i]); key != "" {
			Fail(BadData, advice, path, place+"."+key)
		}
	}
}

func newerKey[T any](keys []keytable.Key[T], t *T) string {
	for _, key := range keytable.Counting(keys, t) {
		if key.Format > 1 && key.Given(t) {
			return key.Name
		}
	}
	return ""
}
