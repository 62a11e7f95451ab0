extends RefCounted
## Owns a handle of the library, which is 0 after an error.

var id: int


func _init(handle: int) -> void:
	id = handle


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and id != 0:
		FlaybenchLibrary.release(id)
