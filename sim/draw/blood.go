package draw

import (
	"hash/maphash"
	"image"
	"image/color"
	"math"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

// The meshes of blood: one for all drops, one for each group of pools, and one for each batch of stains.
const (
	stainsPerMesh = 16
	firstPoolMesh = 1
	firstStains   = firstPoolMesh + liquid.MostPools
	bloodMeshes   = firstStains + blood.MaxStains/stainsPerMesh
)

// shedBlood sends the blood that has a shape of its own, whenever that changes.
type shedBlood struct {
	view     liquid.View
	look     bloodLook
	textures *Textures
	// tick is the present, and dryingTick that at which the present stage of drying began.
	tick, dryingTick, dryTicks int
	sent                       [bloodMeshes]sentBlood
	// roster is that of the drops last sent, and rosters counts its changes.
	roster, rosters       uint32
	stateBytes, meshBytes int
}

type sentBlood struct {
	// key is a hash of all that the mesh depends on, or 0 for none.
	key   uint64
	bytes int
}

func (b *shedBlood) update(u *Update, l *List) {
	flow := l.actor.Internal(bridge.Key{}).Blood()
	if flow == nil {
		return
	}
	b.stateBytes = flow.Show(&b.view)
	if l.NoBlood {
		b.view = liquid.View{Drops: b.view.Drops[:0]}
	}
	if look := bloodLookOf(l.preset); look != b.look || b.textures == nil {
		b.look, b.textures = look, bloodTextures.Get(look, fewLooks, look.paint)
	}
	const dryingStages = 24
	b.tick, b.dryTicks = l.actor.Tick(), l.preset.Flay.BloodDryTicks
	b.dryingTick = b.tick - b.tick%max(b.dryTicks/dryingStages, 1)
	b.updateDrops(u)
	b.updatePools(u)
	b.updateStains(u)
}

// renew returns a mesh to fill if its key has changed, and else nil.
func (b *shedBlood) renew(u *Update, number int, key uint64) *Mesh {
	sent := &b.sent[number]
	if key != 0 {
		key = joinKey(key, b.textures)
	}
	if key == sent.key {
		return nil
	}
	b.meshBytes -= sent.bytes
	*sent = sentBlood{key: key}
	if key == 0 {
		u.Removed = append(u.Removed, firstBloodID+number)
		return nil
	}
	m := u.addMesh(firstBloodID+number, Opaque)
	m.Textures = b.textures
	return m
}

// filled is for the mesh that renew last returned.
func (b *shedBlood) filled(u *Update, m *Mesh) {
	b.sent[m.ID-firstBloodID].bytes = m.Bytes()
	b.meshBytes += m.Bytes()
	if len(m.Indices) == 0 {
		u.Meshes, u.Removed = u.Meshes[:len(u.Meshes)-1], append(u.Removed, m.ID)
	}
}

// joinKey never gives 0.
func joinKey[T comparable](key uint64, value T) uint64 {
	return (key*0x9e3779b97f4a7c15 + maphash.Comparable(hashSeed, value)) | 1
}

// age returns how many drying times old a puddle is, up to some most, after which its mesh stays as it is.
func (b *shedBlood) age(p *liquid.Puddle, most float32) float32 {
	if b.dryTicks <= 0 {
		return 0
	}
	return min(exact.AtLeast(float32(b.dryingTick-p.WetAt)/float32(b.dryTicks), 0), most)
}

// addBlood appends a vertex. Dryness and thickness run from 0 to 1.
func (m *Mesh) addBlood(position, normal vec.Vec3, dryness, thickness float32) uint32 {
	// The margin keeps the smaller mipmaps from wrapping round.
	const margin = 0.125
	m.Positions, m.Normals = append(m.Positions, position), append(m.Normals, normal)
	m.UVs = append(m.UVs, vec.Vec2{X: exact.Mix(margin, 1-margin, dryness), Y: exact.Mix(margin, 1-margin, thickness)})
	return uint32(len(m.Positions) - 1)
}

// addFan joins a vertex to a ring of them, which runs anticlockwise round it.
func (m *Mesh) addFan(center, ring, count uint32) {
	for i := range count {
		m.Indices = append(m.Indices, center, ring+i, ring+(i+1)%count)
	}
}

// addBand joins two such rings.
func (m *Mesh) addBand(inner, outer, count uint32) {
	for i := range count {
		next := (i + 1) % count
		m.Indices = append(m.Indices, inner+i, outer+i, outer+next, inner+i, outer+next, inner+next)
	}
}

func sinCos(turns float32) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * float64(turns))
	return float32(s), float32(c)
}

// bloodLook is all that the textures depend on.
type bloodLook struct {
	fresh, dried [3]float32
	flatness     float32
}

var bloodTextures memo.Recent[bloodLook, *Textures]

func bloodLookOf(preset *presets.Preset) bloodLook {
	s, degrees := &preset.Flay, preset.Flay.HueDegrees+preset.Blood.HueDegrees
	return bloodLook{turnHue(s.BloodColor, degrees), turnHue(s.DriedBloodColor, degrees), s.Flatness}
}

// paint returns palettes, with dryness along u and thickness along v, in the colours of [Mirror.shadeBlood].
func (l bloodLook) paint() *Textures {
	const size, margin, dryRoughness, neverMinified = 32, 4, 0.55, 1e6
	bounds := image.Rect(0, 0, size, size)
	t := &Textures{Albedo: image.NewRGBA(bounds), Material: image.NewRGBA(bounds), Normal: image.NewRGBA(bounds), WidthMM: neverMinified}
	triple := func(c [3]float32) vec.Vec3 { return vec.Vec3{X: c[0], Y: c[1], Z: c[2]} }
	for i := range size * size {
		x, y := i%size, i/size
		dryness, thickness := exact.Saturate(float32(x-margin)/(size-2*margin-1)), exact.Saturate(float32(y-margin)/(size-2*margin-1))
		own := triple(l.fresh).Lerp(triple(l.dried), dryness)
		tone := own.Lerp(layout.Thinned(own), 0.3).Lerp(own.Scale(0.66), thickness).Lerp(own, l.flatness)
		t.Albedo.SetRGBA(x, y, color.RGBA{toByte(tone.X), toByte(tone.Y), toByte(tone.Z), 255})
		t.Material.SetRGBA(x, y, color.RGBA{255, toByte(exact.Mix(exact.Mix(layout.WetRoughness, dryRoughness, dryness), 1, l.flatness)), 0, 255})
		t.Normal.SetRGBA(x, y, color.RGBA{128, 128, 255, 255})
	}
	return t
}

// flowed reports whether a page shows blood that has run there.
func (t *pageTexels) flowed(marks *paged.Marks, page int) bool {
	return marks.Flow != nil && anyFrom(&t.traces, &marks.Flow.Runs, page, paged.NewTrace(1, 0))
}

// addFlow lays runs over a page's blood, and wells over that in its wounds.
func (t *pageTexels) addFlow(flow *paged.Flow, page int) {
	if flow == nil {
		return
	}
	tops := [...]int{255, int(toByte(paged.ThickestRun))}
	for i, plane := range [...]*paged.Plane[paged.Trace]{&flow.Wells, &flow.Runs} {
		if !plane.ReadFrame(&t.traces, page) {
			continue
		}
		for y := range t.traces {
			for x, trace := range &t.traces[y] {
				if trace != 0 && (plane == &flow.Runs || t.depths[y][x] > 0) {
					t.blood[y][x] = flow.Over(t.blood[y][x], trace, tops[i])
				}
			}
		}
	}
}
