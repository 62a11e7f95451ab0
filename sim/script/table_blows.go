package script

import (
	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	maxMetres   = 1e6
	noDirection = "a ray needs a direction other than [0, 0, 0]"
	noSize      = `the size is missing: give a "weapon", or "depth_mm" with "radius_mm" or "radius_uv"`
)

var uvKey = eventKey{
	Name: "uv", Label: "At", Help: "Where it lands on the slab: u to the right, v downwards.",
	Value: func(e *Event) any { return &e.UV }, Required: true, Max: 1,
}

var endUVKey = eventKey{
	Name: "end_uv", Label: "To", Help: "Makes it a slash that ends here.",
	Value: func(e *Event) any { return &e.EndUV }, Max: 1,
	Switch: "Slash", Flag: func(e *Event) *bool { return &e.Dragged },
	Start: func(e *Event) { e.EndUV = vec.Vec2{X: min(e.UV.X+0.2, 1), Y: min(e.UV.Y+0.1, 1)} },
}

var fromKey = pointKey("from", "From", "Start of the ray.", func(e *Event) any { return &e.Origin })

var rayDirectionKey = eventKey{
	Name: "direction", Label: "Direction", Help: "Direction of the ray.",
	Value: func(e *Event) any { return &e.Direction }, Required: true, Min: -maxMetres, Max: maxMetres, Typical: 1, IfZero: noDirection,
}

var endDirectionKey = eventKey{
	Name: "end_direction", Label: "End direction", Help: "Makes it a slash that ends where this ray lands.",
	Value: func(e *Event) any { return &e.EndDirection }, Min: -maxMetres, Max: maxMetres, Typical: 1, IfZero: noDirection,
	Switch: "Slash", Flag: func(e *Event) *bool { return &e.Dragged },
	Start: func(e *Event) {
		sideways, _ := e.Direction.UnitOr(vec.Vec3{Z: -1}).Frame()
		e.EndDirection = e.Direction.Add(sideways.Scale(0.02 * e.Direction.Len()))
	},
}

var weaponKey = eventKey{
	Name: "weapon", Label: "Weapon", Help: "A weapon of the preset, which follows its sliders.",
	Value: func(e *Event) any { return &e.Weapon }, Names: keytable.Weapon, IfZero: "expected the name of a weapon",
	AfterRead: func(e *Event, value *jsonfile.Value) { e.weaponPlace = value.Place() },
	Switch:    "Own size", Without: []eventKey{radiusUVKey, depthKey}, IfClash: `the size comes from the "weapon": give one or the other`,
}

var radiusUVKey = eventKey{
	Name: "radius_uv", Label: "Radius", Help: "Radius of a round crater, in edges of the slab.", Unit: "UV",
	Value: func(e *Event) any { return &e.Radius }, Max: 4, Typical: 0.5,
	Only:   keytable.Only{OnSlab: `a model has no UV radius; give a "shot" a "radius_mm"`},
	Switch: "In UV", Flag: func(e *Event) *bool { return &e.RadiusInUV },
	Without: []eventKey{radiusMMKey}, IfClash: `give "radius_uv" or "radius_mm", not both`,
	Start:        func(e *Event) { e.Radius = 0.1 },
	StartWithout: func(e *Event) { e.Radius = 10 },
}

var radiusMMKey = eventKey{
	Name: "radius_mm", Label: "Radius", Help: "Radius of a round crater, on the surface.", Unit: "mm",
	Value: func(e *Event) any { return &e.Radius }, Required: true, IfMissing: noSize, Max: 10_000, Typical: 100,
}

var depthKey = eventKey{
	Name: "depth_mm", Label: "Depth", Help: "Depth of the crater.", Unit: "mm",
	Value: func(e *Event) any { return &e.DepthMM }, Required: true, IfMissing: noSize, Max: 1000, Typical: 50,
}
