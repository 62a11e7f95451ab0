// Package mesh holds triangles and skeletons: posing, picking and the wound atlas.
package mesh
