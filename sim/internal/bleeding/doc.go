// Package bleeding simulates what package blood describes. An actor whose preset
// lets blood flow owns a [Flow], and steps it.
//
// Every nanolitre is in one place at a time:
//
//	source → rivulet → drop → stain → pool
//	            ↓  ↑_____|
//	           film
package bleeding
