// Package soak has only tests. They play random fights on every character, and
// put to use whatever the fuzzed readers of the runtime accept.
package soak
