// Package shade is the GPU's half of the draw list, on the CPU. A [Mirror] takes an
// actor's updates, and its Shade is flayShade of package shaders. The viewport and
// the exports draw with it.
package shade
