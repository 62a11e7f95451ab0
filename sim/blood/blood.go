// Package blood holds the settings of flowing blood, and what an actor reports of it.
//
// Rivulets creep over the posed skin, drops fly and fall, and stains and pools gather
// on the ground. Blood is the same on every machine and is saved with its actor, but
// no digest covers it and nothing else depends on it. Package draw gives it its shape.
package blood

import "github.com/flaybench/flaybench/sim/vec"

// Stats is an actor's blood in figures.
type Stats struct {
	// ShedML is all that has left the wounds: the sum of the next three.
	ShedML, OnBodyML, InAirML, OnGroundML float64
	// MLPerSecond is how fast the wounds bleed now, over a whole heartbeat.
	MLPerSecond float32
	// LongestRunMM is the length of the longest unbroken rivulet so far.
	LongestRunMM float32
	// PoolMM2 is the area of all pools. PoolWidthMM is the width of a circle as large
	// as the largest, with those that it has merged with.
	PoolMM2, PoolWidthMM float32
}

// Landing is blood that has reached the ground.
type Landing struct {
	// Normal is the ground's. Velocity, in m/s, is zero for blood that runs off a body that touches it.
	Position, Normal, Velocity vec.Vec3
	ML                         float32
	// WidthMM and LengthMM are those of the stain that it makes alone, whose length lies along Velocity.
	WidthMM, LengthMM float32
}
