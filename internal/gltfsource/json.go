package gltfsource

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/qmuntal/gltf"
)

// Object is a JSON object. Its numbers are [json.Number], and so keep all their digits.
type Object = map[string]any

// Decode returns a copy of some part of a document that can be edited, or nil if that is no object.
func Decode(value any) (object Object) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&object) // leaves nil
	return object
}

// MapTextures gives each reference to a texture within a value the index that
// remap returns, and deletes those that it refuses. It knows them, in extensions
// that are still to be invented too, by keys that end in "Texture".
func MapTextures(value any, remap func(index int) (int, bool)) {
	if list, ok := value.([]any); ok {
		for _, item := range list {
			MapTextures(item, remap)
		}
	}
	object, _ := value.(Object)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		info, _ := object[key].(Object)
		index, refers := indexIn(info["index"])
		switch {
		case key == "extras":
		case !refers || !strings.HasSuffix(key, "Texture"):
			MapTextures(object[key], remap)
		default:
			mapped, kept := remap(index)
			info["index"] = json.Number(strconv.Itoa(mapped))
			if !kept {
				delete(object, key)
			}
		}
	}
}

func indexIn(value any) (int, bool) {
	number, _ := value.(json.Number)
	index, err := number.Float64()
	return int(max(min(index, 1<<30), -1)), err == nil
}

// Mapping gives a primitive another material in some variants.
type Mapping struct {
	Material int    `json:"material"`
	Variants []int  `json:"variants"`
	Name     string `json:"name,omitempty"`
}

// Mappings returns those of a primitive whose materials exist.
func (f *File) Mappings(primitive *gltf.Primitive) []Mapping {
	var extension struct{ Mappings []Mapping }
	text, err := json.Marshal(primitive.Extensions[Variants])
	if err != nil || json.Unmarshal(text, &extension) != nil || f.Doc.Extensions[Variants] == nil {
		return nil
	}
	return slices.DeleteFunc(extension.Mappings, func(m Mapping) bool {
		return m.Material < 0 || m.Material >= len(f.Doc.Materials) || f.Doc.Materials[m.Material] == nil
	})
}
