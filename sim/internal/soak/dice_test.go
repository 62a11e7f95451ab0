package soak

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// dice draws scenes from the tables of parameters and events, so that it covers a new row at once.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool                  { return d.IntN(n) == 0 }
func (d dice) between(low, high float64) float64 { return low + d.Float64()*(high-low) }

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }

func (d dice) vector(radius float64) vec.Vec3 {
	number := func() float32 { return float32(d.between(-radius, radius)) }
	return vec.Vec3{X: number(), Y: number(), Z: number()}
}

func (d dice) scene(target *model.Model, mostTicks int) replay.Scene {
	scene := replay.Scene{Preset: d.preset(), Script: &script.Script{Ticks: 1 + mostTicks/4 + d.IntN(mostTicks*3/4)}, Model: target}
	scene.Script.Target = d.target(scene)
	ticks := make([]int, 4+d.IntN(20))
	for i := range ticks {
		ticks[i] = d.IntN(scene.Script.Ticks)
		if i > 0 && d.oneIn(4) {
			ticks[i] = ticks[i-1]
		}
	}
	// A ray is aimed at where the earlier events have put the body.
	slices.Sort(ticks)
	for _, tick := range ticks {
		event := d.event(scene, tick)
		// It takes several blows in one place to reach bone, or to tear a part off.
		if earlier := scene.Script.Events; len(earlier) > 0 && d.oneIn(4) {
			event = pick(d, earlier[max(len(earlier)-2, 0):]...)
			event.Tick = tick
		}
		scene.Script.Events = append(scene.Script.Events, event)
	}
	return scene
}

func (d dice) preset() *presets.Preset {
	p := must(presets.Load(pick(d, "realistic", "realistic", "horror", "toon")))
	p.Flay.CanvasSize, p.Character.AtlasSize, p.Character.TexelMM = pick(d, 40, 128), *atlasSize, 0
	if d.oneIn(12) {
		p.Character.AtlasSize = pick(d, 0, 1, 50)
	}
	for range pick(d, 0, 6, 30, 60) {
		d.slide(p)
	}
	return p
}

// slide changes one parameter, and returns its key. Groups count alike, or weapons and zones would crowd out the rest.
func (d dice) slide(p *presets.Preset) string {
	parameters := slices.DeleteFunc(p.Parameters(), func(r presets.Parameter) bool {
		return r.Key == "flay.canvas_size" || r.Key == "character.atlas_size"
	})
	group := pick(d, parameters...).Group
	if d.oneIn(2) {
		var groups []string
		for _, parameter := range parameters {
			groups = append(groups, parameter.Group)
		}
		slices.Sort(groups)
		group = pick(d, slices.Compact(groups)...)
	}
	parameter := pick(d, slices.DeleteFunc(parameters, func(r presets.Parameter) bool { return r.Group != group })...)
	number := d.between(parameter.SliderMin, parameter.SliderMax)
	switch {
	case parameter.Kind == presets.Color:
		must(0, parameter.SetColor(p, [3]float32{d.Float32(), d.Float32(), d.Float32()}))
		return parameter.Key
	case parameter.Kind != presets.Real: // large counts only cost time
		number = math.Round(number)
	case d.oneIn(5):
		number = pick(d, parameter.Min, parameter.Max)
	}
	must(0, parameter.SetNumber(p, number))
	return parameter.Key
}

func (d dice) target(scene replay.Scene) (t script.Target) {
	if scene.Model == nil {
		if !d.oneIn(4) {
			t.Zone = pick(d, scene.Preset.ZoneNames()...)
		}
		return t
	}
	t = script.Target{Model: scene.Model.Name, Clip: d.name(scene, keytable.Clip), Stand: d.oneIn(2)}
	t.RootMotion, t.HasLoop = d.oneIn(3), d.oneIn(4)
	if d.oneIn(4) {
		t.Velocity = d.vector(2)
	}
	if d.oneIn(4) {
		t.Position, t.YawDegrees = d.vector(pick(d, 1.0, 1, 5000)), float32(d.between(-180, 180))
	}
	if name := pick(d, scene.Model.Mesh.Parts()...).Node; name != "" && d.oneIn(5) {
		t.Parts = map[string]mesh.Kind{name: pick(d, mesh.Flesh, mesh.Cloth, mesh.Armor, mesh.Prop, mesh.Passable, mesh.Hidden)}
	}
	return t
}

func (d dice) event(scene replay.Scene, tick int) script.Event {
	onModel := scene.Model != nil
	types := slices.DeleteFunc(tables.EventTypes(), func(t script.Type) bool { return tables.Event(t).Only.Refusal(onModel) != "" })
	if d.oneIn(2) {
		types = slices.DeleteFunc(types, func(t script.Type) bool { return !t.Wounds() })
	}
	e := script.Event{Tick: tick, Type: pick(d, types...)}
	d.fill(scene, &e, tables.Event(e.Type).Keys)
	if e.Type != script.Hit && e.Type.Wounds() && e.Aim.At == "" && !d.oneIn(10) {
		d.pointAtBody(scene, &e)
	}
	return e
}

func (d dice) fill(scene replay.Scene, e *script.Event, keys []keytable.Key[script.Event]) {
	for i := range keys {
		key := &keys[i]
		likely := key.Names != keytable.Anything && key.Switch != "No slash"
		wanted := key.Required || d.oneIn(3) != likely
		if wanted && key.Only.Refusal(scene.Model != nil) == "" {
			d.give(scene, e, key)
		} else if key.Default != nil {
			key.Field(e).Set(reflect.ValueOf(key.Default))
		}
		d.fill(scene, e, key.Branch(e))
	}
}

func (d dice) give(scene replay.Scene, e *script.Event, key *keytable.Key[script.Event]) {
	if key.Flag != nil {
		*key.Flag(e) = true
	}
	reach, extreme := cmp.Or(key.Typical, key.Max), d.oneIn(15)
	number := func() float32 {
		if extreme {
			return float32(pick(d, key.Min, key.Max))
		}
		return float32(d.between(max(key.Min, -reach), reach))
	}
	// Small counts and indices are the ones that meet a strand.
	count := func() int { return d.IntN(1 + d.IntN(1+int(reach)/pick(d, 1, 4, 16))) }
	switch value := key.Value(e).(type) {
	case *bool:
		*value = d.oneIn(2)
	case *int:
		*value = count()
	case *[]int:
		*value = []int{count()}
	case *uint32:
		*value = d.Uint32()
	case *float32:
		*value = number()
	case *vec.Vec2:
		*value = vec.Vec2{X: number(), Y: number()}
	case *vec.Vec3:
		*value = vec.Vec3{X: number(), Y: number(), Z: number()}
	case *string:
		*value = d.name(scene, key.Names)
	default:
		panic("the dice can't draw a value for " + key.Name)
	}
}

func (d dice) name(scene replay.Scene, of keytable.Names) string {
	var names []string
	switch of {
	case keytable.Weapon:
		names = scene.Preset.WeaponNames()
	case keytable.Clip:
		for _, clip := range scene.Model.Clips {
			names = append(names, clip.Name)
		}
	case keytable.BodyPart:
		body := must(scene.Internal(bridge.Key{}).Body())
		names = append(mesh.LandmarkNames(), pick(d, body.Geometry().Joints...).Name)
		names = slices.DeleteFunc(names, func(name string) bool { return body.Internal(bridge.Key{}).CheckAim(name) != nil })
	default:
		panic("the dice can't draw such a name")
	}
	if len(names) == 0 {
		return ""
	}
	return pick(d, names...)
}

func (d dice) pointAtBody(scene replay.Scene, e *script.Event) {
	point, size := vec.Vec3{Y: sim.SlabCenterY}.Add(d.vector(0.05)), 0.5
	if scene.Model != nil {
		var pose mesh.Pose
		scene.Pose(e.Tick, &pose)
		weights := pick(d, [3]float32{0.3, 0.3, 0.4}, [3]float32{0.1, 0.7, 0.2}, [3]float32{1, 0, 0})
		point, size = scene.Model.Mesh.HitAt(d.IntN(scene.Model.Mesh.TriangleCount()), weights, pose).Point, float64(sizeOf(scene.Model))
	}
	e.Direction = pick(d, d.vector(1), d.vector(1), vec.Vec3{Z: -1}).UnitOr(vec.Vec3{Z: -1})
	origin := point.Sub(e.Direction.Scale(float32(size)))
	if origin.Len() < 1e6 {
		e.Origin = origin
	}
	if e.Dragged {
		e.EndDirection = e.Direction.Add(d.vector(0.3))
	}
}
