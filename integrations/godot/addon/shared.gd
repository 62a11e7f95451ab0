extends RefCounted
## What bodies have in common, for as long as one of them holds it.

static var _held: Dictionary[Array, WeakRef] = {}


## Returns what is held under a key, or else what [param make] returns, which may be null.
static func find(key: Array, make: Callable) -> RefCounted:
	var found: RefCounted = _held[key].get_ref() if _held.has(key) else null
	if found:
		return found
	for old: Array in _held.keys():
		if not _held[old].get_ref():
			_held.erase(old)
	found = make.call()
	_held[key] = weakref(found)
	return found
