// Package bridge lets a public type lend its workings to the rest of this module
// without promising them to anyone else. The type has a method
//
//	Internal(bridge.Key)
//
// in its package's internal.go, and what that returns may change in any release.
package bridge

// Key can't be made outside this module, so no other can call a function that asks for one.
type Key struct{ _ struct{} }
