package model

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/qmuntal/gltf"
)

// A VRM avatar is a .glb with one of these extensions.
const (
	extensionVRM0 = "VRM"
	extensionVRM1 = "VRMC_vrm"
)

// checkAvatarLicence passes on what a VRM's author has said about violence.
func (l *loader) checkAvatarLicence() {
	var avatar struct {
		Meta struct {
			ViolenceInVRM0 string `json:"violentUssageName"` // spelt as in the specification
			ViolenceInVRM1 bool   `json:"allowExcessivelyViolentUsage"`
		} `json:"meta"`
	}
	if l.decodeKept("extensions."+extensionVRM0, l.doc.Extensions[extensionVRM0], &avatar) && avatar.Meta.ViolenceInVRM0 == "Disallow" {
		l.warn("extensions."+extensionVRM0+".meta", "the avatar's licence doesn't allow violent use")
	}
	if l.decodeKept("extensions."+extensionVRM1, l.doc.Extensions[extensionVRM1], &avatar) && !avatar.Meta.ViolenceInVRM1 {
		l.warn("extensions."+extensionVRM1+".meta", "the avatar's licence doesn't allow excessively violent use")
	}
}

// decodeAttributes forgives early VRM exporters, which put a morph target's name
// among its attributes, and −1 for those that it lacks.
func decodeAttributes(in *jsontext.Decoder, attributes *gltf.PrimitiveAttributes) error {
	var given map[string]attributeIndex
	err := json.UnmarshalDecode(in, &given)
	*attributes = make(gltf.PrimitiveAttributes, len(given))
	for name, index := range given {
		if index != noAttribute {
			(*attributes)[name] = int(index)
		}
	}
	return err
}

type attributeIndex int

const noAttribute attributeIndex = -1

func decodeAttributeIndex(in *jsontext.Decoder, index *attributeIndex) error {
	if in.PeekKind() == '{' && strings.HasSuffix(string(in.StackPointer()), "/extra") {
		*index = noAttribute
		return in.SkipValue()
	}
	return json.UnmarshalDecode(in, (*int)(index))
}
