// Package inspect says whether a character is fit to be wounded.
package inspect

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

// Report is what "workbench inspect --json" prints.
type Report struct {
	Triangles int `json:"triangles"`
	Vertices  int `json:"vertices"`
	Parts     int `json:"parts"`
	Materials int `json:"materials"`
	Morphs    int `json:"morphs"`
	// Joints counts the nodes that skins list.
	Joints int      `json:"joints"`
	Clips  []string `json:"clips"`
	// Bounds is in metres, in the default pose.
	Bounds struct {
		Min [3]float32 `json:"min"`
		Max [3]float32 `json:"max"`
	} `json:"bounds"`
	UVs UVs `json:"uvs"`
	// Atlas is nil if the preset asks for none, or the model can have none.
	Atlas    *Atlas   `json:"atlas"`
	Memory   Memory   `json:"memory"`
	Warnings []string `json:"warnings"`
	// Skeleton lists every node that a script can give a region, parents first.
	Skeleton []Node `json:"skeleton"`
	// Facing is the way that the character faces in its default pose.
	Facing [3]float32 `json:"facing"`
	// Landmarks names the joint of each landmark that the model has.
	Landmarks map[string]string `json:"landmarks"`
	// PartList has the kinds that count from atlas version 2 on, whatever the preset.
	PartList []Part `json:"part_list"`
}

// Part is one material of one node.
type Part struct {
	Node      string `json:"node"`
	Mesh      string `json:"mesh"`
	Material  string `json:"material"`
	Kind      string `json:"kind"`
	Triangles int    `json:"triangles"`
}

// Atlas is how finely wounds can be drawn.
type Atlas struct {
	Size        int     `json:"size"`
	MMPerTexel  float32 `json:"mm_per_texel"`
	SurfaceM2   float32 `json:"surface_m2"`
	UsedPercent float32 `json:"used_percent"`
}

// Memory is an estimate. Actors of one model share all but ActorBytes.
type Memory struct {
	MeshBytes  int `json:"mesh_bytes"`
	ImageBytes int `json:"image_bytes"`
	AtlasBytes int `json:"atlas_bytes"`
	// ActorBytes is the depths and textures of one wounded actor.
	ActorBytes int `json:"actor_bytes"`
}

// Node is a joint, or a node that carries a rigid part.
type Node struct {
	Name string `json:"name"`
	// Parent is an index into the skeleton, or −1.
	Parent int    `json:"parent"`
	Region string `json:"region"`
}

// Model reports on a model that was loaded at the given scale.
func Model(m *model.Model, scale float32, preset *presets.Preset) *Report {
	geometry := m.Mesh.Geometry()
	r := &Report{
		Triangles: m.Mesh.TriangleCount(), Vertices: len(geometry.Positions), Parts: len(m.Parts), Materials: len(m.Materials),
		Morphs: len(geometry.Morphs), Joints: skinJoints(m), Clips: []string{}, UVs: surveyUVs(m),
		Memory: Memory{MeshBytes: meshBytes(m), ImageBytes: imageBytes(m)}, Warnings: append([]string{}, m.Warnings...),
	}
	low, high := m.Mesh.Bounds()
	r.Bounds.Min, r.Bounds.Max = [3]float32{low.X, low.Y, low.Z}, [3]float32{high.X, high.Y, high.Z}
	for _, clip := range m.Clips {
		r.Clips = append(r.Clips, clip.Name)
	}
	regions, _ := m.Mesh.Internal(bridge.Key{}).RegionsUnder(preset.Character.AtlasVersion, nil) // only an override can be wrong
	for i, joint := range geometry.Joints {
		r.Skeleton = append(r.Skeleton, Node{joint.Name, joint.Parent, regions[i].String()})
	}
	for _, part := range geometry.Parts {
		r.PartList = append(r.PartList, Part{part.Node, part.Mesh, part.Material, part.Kind.String(), part.Triangles})
	}
	r.listLandmarks(m.Mesh)
	r.measureAtlas(m.Mesh, preset)
	size := high.Sub(low)
	r.judgeSize(max(size.X, size.Y, size.Z), scale)
	return r
}

func (r *Report) listLandmarks(body *mesh.Mesh) {
	facing := body.Facing()
	r.Facing, r.Landmarks = [3]float32{facing.X, facing.Y, facing.Z}, map[string]string{}
	for _, landmark := range body.Landmarks() {
		r.Landmarks[landmark.Name] = body.Geometry().Joints[landmark.Joint].Name
	}
}

func (r *Report) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r *Report) measureAtlas(body *mesh.Mesh, preset *presets.Preset) {
	const depthBytes, textureBytes = 2, 4
	size := preset.Character.AtlasSizeFor(body)
	if size == 0 {
		return
	}
	atlas, err := body.Atlas(size, preset.Character.AtlasVersion)
	if err != nil {
		r.warn("it cannot take wounds: %v", err)
		return
	}
	r.Atlas = &Atlas{
		Size: size, MMPerTexel: atlas.MMPerTexel(), SurfaceM2: float32(atlas.SurfaceMM2() / 1e6),
		UsedPercent: percent(float64(atlas.SurfaceTexels()), float64(size*size)),
	}
	textures := 2
	if preset.Flay.NormalMap {
		textures++
	}
	r.Memory.AtlasBytes, r.Memory.ActorBytes = atlas.Bytes(), size*size*(depthBytes+textures*textureBytes)
	if preset.Flay.PerPixel {
		// Pages and craters cost this much for each texel of the atlas, after nine blows.
		const typicalBytes = 3
		r.Memory.ActorBytes = size * size * typicalBytes
	}
}

// Rescaling returns the power of ten that gives a model a likely size, or 1 if it has one.
func Rescaling(longestMetres float32) float64 {
	const smallestMetres, usualMetres, largestMetres = 0.25, 1.6, 8
	if longestMetres > 0 && (longestMetres < smallestMetres || longestMetres > largestMetres) {
		return math.Pow(10, math.Round(math.Log10(usualMetres/float64(longestMetres))))
	}
	return 1
}

func (r *Report) judgeSize(longestMetres, scale float32) {
	const coarsestMM = 8
	switch factor := Rescaling(longestMetres); {
	case factor != 1:
		r.warn("its longest side is %.3g m, which suggests a wrong scale: with a scale of %.3g in the script's target it would be %.3g m",
			longestMetres, factor*float64(scale), factor*float64(longestMetres))
	case r.Atlas != nil && r.Atlas.MMPerTexel > coarsestMM:
		r.warn("a texel is %.1f mm wide, too coarse for bullet wounds: raise character.atlas_size, or make the model smaller", r.Atlas.MMPerTexel)
	}
}

func skinJoints(m *model.Model) int {
	binds, joints, seen := m.Mesh.Geometry().Binds, map[int]bool{}, map[*model.Skin]bool{nil: true}
	for _, part := range m.Parts {
		if !seen[part.Skin] {
			seen[part.Skin] = true
			for _, bind := range binds[part.Skin.FirstBind:][:part.Skin.Binds] {
				joints[bind.Joint] = true
			}
		}
	}
	return len(joints)
}

func bytesOf[T any](lists ...[]T) int {
	var item T
	items := 0
	for _, list := range lists {
		items += len(list)
	}
	return items * int(unsafe.Sizeof(item))
}

func meshBytes(m *model.Model) int {
	g := m.Mesh.Geometry()
	total := bytesOf(g.Positions, g.Normals, m.Mesh.RestPositions(), m.Mesh.RestNormals()) + bytesOf(g.Indices) + bytesOf(g.Influences) +
		bytesOf(append(slices.Clip(m.UVSets), m.UVs)...) + bytesOf(m.Colors)
	for _, morph := range g.Morphs {
		total += bytesOf(morph.Offsets, morph.NormalOffsets)
	}
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			total += bytesOf(channel.Seconds, channel.Values)
		}
	}
	return total
}

func imageBytes(m *model.Model) (total int) {
	seen := map[*model.Image]bool{}
	for i := range m.Materials {
		for _, texture := range m.Materials[i].Textures() {
			if picture := texture.Image; !seen[picture] {
				if seen[picture], total = true, total+len(picture.Encoded); picture.Pixels != nil {
					total += len(picture.Pixels.Pix)
				}
			}
		}
	}
	return total
}

// percent rounds to one decimal, and gives 0 for a share of nothing.
func percent(part, whole float64) float32 {
	if whole == 0 {
		return 0
	}
	return float32(math.Round(1000*part/whole) / 10)
}
