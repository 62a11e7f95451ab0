package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// The library's types without their decoding methods, which lose the place of
// a fault and refuse 4.0 for an integer.
type (
	plainNode      gltf.Node
	plainMaterial  gltf.Material
	plainPBR       gltf.PBRMetallicRoughness
	plainNormal    gltf.NormalTexture
	plainOcclusion gltf.OcclusionTexture
	plainAsset     gltf.Asset
)

var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// keepAsText leaves extras and extensions undecoded until they are wanted.
var keepAsText = json.JoinUnmarshalers(
	decodeAs(func(v *gltf.Extensions) *map[string]any { return (*map[string]any)(v) }),
	json.UnmarshalFromFunc(func(in *jsontext.Decoder, kept *any) error {
		value, err := in.ReadValue()
		*kept = value.Clone()
		return err
	}),
)

func (l *loader) decodeJSON(text []byte) {
	err := json.Unmarshal(text, &l.doc, lenient, json.WithUnmarshalers(json.JoinUnmarshalers(
		json.UnmarshalFromFunc(l.decodeInteger),
		json.UnmarshalFromFunc(func(in *jsontext.Decoder, node *gltf.Node) error {
			if !l.spend("nodes", nodeLimit, 1) {
				return errHopeless
			}
			*node = gltf.Node{Matrix: gltf.DefaultMatrix, Rotation: gltf.DefaultRotation, Scale: gltf.DefaultScale}
			return json.UnmarshalDecode(in, (*plainNode)(node))
		}),
		decodeAs(func(v *gltf.Material) *plainMaterial { return (*plainMaterial)(v) }),
		decodeAs(func(v *gltf.PBRMetallicRoughness) *plainPBR { return (*plainPBR)(v) }),
		decodeAs(func(v *gltf.NormalTexture) *plainNormal { return (*plainNormal)(v) }),
		decodeAs(func(v *gltf.OcclusionTexture) *plainOcclusion { return (*plainOcclusion)(v) }),
		decodeAs(func(v *gltf.Asset) *plainAsset { return (*plainAsset)(v) }),
		json.UnmarshalFromFunc(decodeAttributes),
		json.UnmarshalFromFunc(decodeAttributeIndex),
		keepAsText,
		// The library reads an unknown one of these as its default.
		decodeChoice[*gltf.ComponentType](l, "5120", "5121", "5122", "5123", "5125", "5126"),
		decodeChoice[*gltf.AccessorType](l, `"SCALAR"`, `"VEC2"`, `"VEC3"`, `"VEC4"`, `"MAT2"`, `"MAT3"`, `"MAT4"`),
		decodeChoice[*gltf.PrimitiveMode](l, "0", "1", "2", "3", "4", "5", "6"),
		decodeChoice[*gltf.Interpolation](l, `"LINEAR"`, `"STEP"`, `"CUBICSPLINE"`),
		decodeChoice[*gltf.TRSProperty](l, `"translation"`, `"rotation"`, `"scale"`, `"weights"`, `"pointer"`),
		decodeChoice[*gltf.WrappingMode](l),
		decodeChoice[*gltf.MagFilter](l),
		decodeChoice[*gltf.MinFilter](l),
		ignore[*gltf.Target](), ignore[*[]*gltf.Camera](),
	)))
	if err != nil {
		l.explainJSON(text, err)
	}
}

func decodeAs[T, Plain any](plain func(*T) *Plain) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(in *jsontext.Decoder, v *T) error { return json.UnmarshalDecode(in, plain(v)) })
}

func ignore[Pointer any]() *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(in *jsontext.Decoder, _ Pointer) error { return in.SkipValue() })
}

// decodeChoice reads an enumeration. With no choices listed, an unknown value
// is harmless and leaves the default.
func decodeChoice[Pointer json.Unmarshaler](l *loader, choices ...string) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(in *jsontext.Decoder, choice Pointer) error {
		value, err := in.ReadValue()
		if err != nil {
			return err
		}
		if integer, ok := parseInteger(value); ok {
			value = strconv.AppendInt(nil, int64(integer), 10)
		}
		if len(choices) > 0 && !slices.Contains(choices, string(value)) {
			l.fail(placeOf(in.StackPointer()), "%.40s is not one of %s", value, strings.Join(choices, ", "))
			return l.stopIfHopeless()
		}
		_ = choice.UnmarshalJSON(value) // fails only where the default will do
		return nil
	})
}

func (l *loader) decodeInteger(in *jsontext.Decoder, integer *int) error {
	value, err := in.ReadValue()
	if err != nil {
		return err
	}
	var ok bool
	*integer, ok = parseInteger(value)
	if !ok {
		l.fail(placeOf(in.StackPointer()), "%.40s is not a whole number up to the limit of %d", value, math.MaxInt32)
		return l.stopIfHopeless()
	}
	return nil
}

var errHopeless = errors.New("too many faults")

func (l *loader) stopIfHopeless() error {
	const enough = 50
	if len(l.faults.List) >= enough {
		return errHopeless
	}
	return nil
}

// parseInteger keeps to 32 bits, so that no product of two can overflow.
func parseInteger(value jsontext.Value) (int, bool) {
	if value.Kind() != '0' {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(value), 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return 0, false
	}
	return int(number), true
}

func (l *loader) explainJSON(text []byte, err error) {
	if errors.Is(err, errHopeless) {
		return
	}
	fault := jsonfile.Fault{Place: jsonfile.Place{File: l.model.Name}, Cause: err.Error()}
	var offset int64
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = min(syntax.ByteOffset, int64(len(text)))
		fault.Cause = jsonfile.HabitBetween(text[:offset], text[offset:], "the JSON is not valid: "+syntax.Err.Error())
		if errors.Is(err, io.ErrUnexpectedEOF) {
			fault.Cause = "the file is cut off: it ends before the JSON is complete"
		}
	} else if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		offset, fault.Key = semantic.ByteOffset, placeOf(semantic.JSONPointer)
		fault.Cause = "glTF 2.0 wants a value of another kind or size here"
		if semantic.JSONKind == '{' && !strings.ContainsAny(fault.Key, ".[") {
			fault.Cause += "; if this is glTF 1.0, export the model again as glTF 2.0"
		}
	}
	before := text[:min(offset, int64(len(text)))]
	fault.Line = bytes.Count(before, []byte("\n")) + 1
	fault.Column = len(before) - bytes.LastIndexByte(before, '\n')
	l.faults.Add(fault)
}

// placeOf turns "/nodes/3/mesh" into "nodes[3].mesh".
func placeOf(pointer jsontext.Pointer) string {
	var place strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			fmt.Fprintf(&place, "[%s]", token)
		} else {
			fmt.Fprintf(&place, ".%.60s", token)
		}
	}
	return strings.TrimPrefix(place.String(), ".")
}

// decodeKept decodes extras or an extension over the defaults in out, and
// reports whether there were any.
func (l *loader) decodeKept(place string, kept, out any) bool {
	text, ok := kept.(jsontext.Value)
	if !ok {
		return false
	}
	if err := json.Unmarshal(text, out, lenient, json.WithUnmarshalers(keepAsText)); err != nil {
		l.warn(place, "is malformed, and is ignored")
		return false
	}
	return true
}
