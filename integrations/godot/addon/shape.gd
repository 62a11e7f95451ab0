extends RefCounted
## A mesh of the draw list, in Godot's terms.

const _CUSTOM_FORMATS := (
	Mesh.ARRAY_CUSTOM_RGB_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	| Mesh.ARRAY_CUSTOM_RGB_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
	| Mesh.ARRAY_CUSTOM_RGB_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM2_SHIFT
	| Mesh.ARRAY_CUSTOM_RG_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM3_SHIFT
)
const _FLOAT_SLOTS: Dictionary[String, int] = {
	"TANGENT": Mesh.ARRAY_TANGENT,
	"WEIGHTS_0": Mesh.ARRAY_WEIGHTS,
	"_FLAY_REST": Mesh.ARRAY_CUSTOM0,
	"_FLAY_REST_NORMAL": Mesh.ARRAY_CUSTOM1,
	"_FLAY_SINK": Mesh.ARRAY_CUSTOM2,
	"_FLAY_UV": Mesh.ARRAY_CUSTOM3,
}

var mesh: ArrayMesh
var is_skinned: bool
var has_tangents: bool
## That of the first vertex, which on a severed piece carries them all.
var first_joint: int

var _arrays := []
var _morphs: Array[Array] = []


## Takes a result of the library's mesh_arrays.
func _init(from: Dictionary) -> void:
	_arrays.resize(Mesh.ARRAY_MAX)
	for attribute: String in from:
		if from[attribute] is PackedByteArray:
			_add_attribute(attribute, from[attribute])
	is_skinned = from.has("JOINTS_0")
	first_joint = from.JOINTS_0.decode_s32(0) if is_skinned else 0
	has_tangents = from.has("TANGENT")
	for morph: Dictionary in from.morphs:
		_add_morph(morph.POSITION, morph.NORMAL)
	mesh = with_indices(from.indices)


## Returns a mesh of some of the triangles, or null for none.
func with_indices(indices: PackedByteArray) -> ArrayMesh:
	if indices.is_empty():
		return null
	var made := ArrayMesh.new()
	made.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	for morph in _morphs.size():
		made.add_blend_shape(str(morph))
	_arrays[Mesh.ARRAY_INDEX] = indices.to_int32_array()
	made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, _arrays, _morphs, {}, _CUSTOM_FORMATS)
	return made


func _add_attribute(attribute: String, bytes: PackedByteArray) -> void:
	match attribute:
		"POSITION":
			_arrays[Mesh.ARRAY_VERTEX] = bytes.to_vector3_array()
		"NORMAL":
			_arrays[Mesh.ARRAY_NORMAL] = bytes.to_vector3_array()
		"TEXCOORD_0":
			_arrays[Mesh.ARRAY_TEX_UV] = bytes.to_vector2_array()
		"TEXCOORD_1":
			_arrays[Mesh.ARRAY_TEX_UV2] = bytes.to_vector2_array()
		"COLOR_0":
			_arrays[Mesh.ARRAY_COLOR] = _colors(bytes)
		"JOINTS_0":
			_arrays[Mesh.ARRAY_BONES] = bytes.to_int32_array()
		_ when _FLOAT_SLOTS.has(attribute):
			_arrays[_FLOAT_SLOTS[attribute]] = bytes.to_float32_array()


func _colors(bytes: PackedByteArray) -> PackedColorArray:
	var positions: PackedVector3Array = _arrays[Mesh.ARRAY_VERTEX]
	if bytes.size() == 16 * positions.size():
		return bytes.to_color_array()
	var colors := PackedColorArray()
	for color in bytes.to_vector3_array():
		colors.append(Color(color.x, color.y, color.z))
	return colors


func _add_morph(positions: PackedByteArray, normals: PackedByteArray) -> void:
	var morph := []
	morph.resize(Mesh.ARRAY_MAX)
	morph[Mesh.ARRAY_VERTEX] = positions.to_vector3_array()
	morph[Mesh.ARRAY_NORMAL] = normals.to_vector3_array()
	morph[Mesh.ARRAY_TANGENT] = _arrays[Mesh.ARRAY_TANGENT]
	_morphs.append(morph)
