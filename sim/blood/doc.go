// Package blood makes wounds bleed: rivulets creep over the posed skin, drops fly
// and fall, and stains and pools gather on the ground.
//
// An actor whose preset has [Settings.Flow] owns a [Flow], and steps it. Blood is
// the same on every machine and is saved with its actor, but no digest covers it
// and nothing else depends on it. Package draw gives it its shape.
//
// Every nanolitre is in one place at a time:
//
//	source → rivulet → drop → stain → pool
//	            ↓  ↑_____|
//	           film
package blood
