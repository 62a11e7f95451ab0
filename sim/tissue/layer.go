package tissue

import "github.com/flaybench/flaybench/internal/base/enum"

// Layer is one of the five tissues, from the surface inwards.
type Layer uint8

// The layers.
const (
	Skin Layer = iota
	Fat
	Muscle
	Cortex
	Marrow
)

// LayerCount is the number of layers.
const LayerCount = 5

// Cavity is the hollow, with its organs, that only fitted anatomy has. It is no
// layer of a [Table], and lies past the end of the arrays that hold one value for each.
const Cavity Layer = LayerCount

// String returns the layer's name as files and reports spell it.
func (l Layer) String() string {
	return enum.Name(l, "skin", "fat", "muscle", "cortex", "marrow", "cavity")
}

// Region is a part of the body with its own thicknesses.
type Region uint8

// The regions.
const (
	Limb Region = iota
	Torso
	Head
)

// RegionCount is the number of regions.
const RegionCount = 3

// String returns the region's name as files and reports spell it.
func (r Region) String() string { return enum.Name(r, "limb", "torso", "head") }

// Thickness holds the thickness of each [Layer] in millimetres.
type Thickness [LayerCount]float32

// DefaultThickness returns an adult human's layers in each [Region].
func DefaultThickness() [RegionCount]Thickness {
	return [RegionCount]Thickness{
		Limb:  {1.9, 7.2, 18.7, 5, 8},
		Torso: {2.2, 16, 7.3, 2, 4},
		Head:  {2, 2.6, 2.2, 6, 4},
	}
}
