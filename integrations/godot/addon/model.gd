extends RefCounted
## The runtime's copy of a model.

const Handle := preload("handle.gd")

var handle: Handle
var parts: Array[Dictionary] = []
var joint_names: PackedStringArray
## The scale of the nodes that it was loaded for.
var node_scale := 1.0


func _init(model: int) -> void:
	handle = Handle.new(model)
	if model != 0:
		parts.assign(FlaybenchLibrary.model_parts(model))
		joint_names = FlaybenchLibrary.model_joint_names(model)


## Returns the parts whose node, mesh or material has a name, in which * stands for any text.
func find_parts(pattern: String) -> PackedInt32Array:
	var found: PackedByteArray = FlaybenchLibrary.model_find_parts(handle.id, pattern)
	if found.is_empty():
		push_error('Flaybench: no part of the model matches "%s".' % pattern)
	return found.to_int32_array()


## Corrects the kinds of parts. Where patterns overlap, the one with more literal characters wins.
func set_kinds(kinds: Dictionary) -> void:
	var patterns := kinds.keys()
	patterns.sort_custom(func(a: String, b: String) -> bool: return a.replace("*", "").length() < b.replace("*", "").length())
	for pattern: String in patterns:
		for part in find_parts(pattern):
			parts[part].kind = kinds[pattern]
	var all := PackedInt32Array(parts.map(func(part: Dictionary) -> int: return part.kind))
	handle = Handle.new(FlaybenchLibrary.model_with_kinds(handle.id, all.to_byte_array()))
