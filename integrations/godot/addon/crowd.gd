extends RefCounted
## Runs one frame of all bodies together, which is faster, and lets them share the upload budget.

const Actor := preload("actor.gd")

static var _enlisted: Array[Actor] = []


static func enlist(actor: Actor, seconds: float) -> void:
	if _enlisted.is_empty():
		_run.call_deferred(seconds)  # until animations and skeletons have had their turn
	_enlisted.append(actor)


static func _run(seconds: float) -> void:
	var actors := _enlisted.filter(func(actor: Actor) -> bool: return actor.is_present())
	_enlisted.clear()
	var ids := PackedInt64Array()
	var uploads := 0
	for actor: Actor in actors:
		actor.pose()
		ids.append(actor.id)
		uploads = maxi(uploads, actor.preset.uploads_per_frame)
	FlaybenchLibrary.advance(ids.to_byte_array(), seconds)
	FlaybenchLibrary.ration(ids.to_byte_array(), uploads)
	for actor: Actor in actors:
		actor.view.update()
	for actor: Actor in actors:
		actor.report()
