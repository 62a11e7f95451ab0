extends Node3D
## Draws an actor's draw list, in world space, in place of the character's own meshes.

const Materials := preload("materials.gd")
const Model := preload("model.gd")
const Rig := preload("rig.gd")
const Shape := preload("shape.gd")
const Shared := preload("shared.gd")
const Textures := preload("textures.gd")

var show_layers := false

var _actor: int
var _model: Model
var _rig: Rig
var _textures := Textures.new()
var _skeleton := RenderingServer.skeleton_create()
var _skin := []
var _drawn: Dictionary[int, Drawn] = {}
var _materials: Dictionary[int, ShaderMaterial] = {}  # by part
## The render layers of the character's own meshes, which are hidden by having none.
var _layers: Dictionary[MeshInstance3D, int] = {}


## One mesh of the list.
class Drawn:
	extends MeshInstance3D
	var shape: Shape
	var part: int
	var is_piece: bool


func _init(actor: int, model: Model, rig: Rig) -> void:
	_actor = actor
	_model = model
	_rig = rig
	top_level = true
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


func _enter_tree() -> void:
	for part in _model.parts.size():
		var source := _source_of(part)
		if source and not _layers.has(source):
			_layers[source] = source.layers
			source.layers = 0


func _exit_tree() -> void:
	for source: Variant in _layers.keys():
		if is_instance_valid(source):
			source.layers = _layers[source]
	_layers.clear()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_skeleton)


## Takes over all that has changed of the actor.
func update() -> void:
	var changes: Dictionary = FlaybenchLibrary.draw(_actor)
	if not changes:
		return
	if _textures.update(changes):
		_materials.values().map(_textures.lend)
	_set_skin(changes.skin)
	for id: int in changes.removed.to_int32_array():
		_drawn[id].free()
		_drawn.erase(id)
	for index: int in changes.mesh_count:
		_set_mesh(index)
	for trim: Dictionary in changes.trims:
		_drawn[trim.id].mesh = _drawn[trim.id].shape.with_indices(trim.indices)
	var morph_weights: PackedFloat32Array = changes.morph_weights.to_float32_array()
	for drawn: Drawn in _drawn.values():
		if drawn.part >= 0:
			_follow_source(drawn, morph_weights)
	if show_layers and _materials:
		_label_parts()


## Makes the parts' materials anew from those of the character's meshes.
func refresh_materials() -> void:
	_materials.clear()
	for drawn: Drawn in _drawn.values():
		if drawn.part >= 0:
			drawn.material_override = _material_of(drawn)


## Returns the box round the meshes that have left the body, such as guts and severed pieces.
func loose_bounds() -> AABB:
	var bounds := AABB()
	for drawn: Drawn in _drawn.values():
		if drawn.shape.is_skinned and not drawn.is_piece:
			continue
		var box: AABB = _skin[drawn.shape.first_joint] * drawn.get_aabb() if drawn.is_piece else drawn.get_aabb()
		bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds


func _set_skin(skin: Array) -> void:
	if skin.size() != _skin.size():
		RenderingServer.skeleton_allocate_data(_skeleton, skin.size())
	_skin = skin
	for bind in skin.size():
		RenderingServer.skeleton_bone_set_transform(_skeleton, bind, skin[bind])


func _set_mesh(index: int) -> void:
	var header: Dictionary = FlaybenchLibrary.mesh_header(index)
	var make := func() -> Shape: return Shape.new(FlaybenchLibrary.mesh_arrays(index))
	var drawn: Drawn = _drawn.get(header.id)
	if not drawn:
		drawn = Drawn.new()
		drawn.gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
		drawn.tree_entered.connect(_attach_skeleton.bind(drawn))
		_drawn[header.id] = drawn
	drawn.shape = Shared.find(["shape", header.shared], make) if header.shared != 0 else make.call()
	drawn.part = header.part
	drawn.is_piece = header.piece >= 0
	drawn.mesh = drawn.shape.mesh
	drawn.material_override = _material_of(drawn) if drawn.part >= 0 else Materials.for_textured(index, header, show_layers)
	if drawn.is_inside_tree():
		_attach_skeleton(drawn)
	else:
		add_child(drawn)


# A MeshInstance3D drops its skeleton whenever it enters the tree.
func _attach_skeleton(drawn: Drawn) -> void:
	RenderingServer.instance_attach_skeleton(drawn.get_instance(), _skeleton if drawn.shape.is_skinned else RID())


func _source_of(part: int) -> MeshInstance3D:
	return _rig.sources[part] if _rig and is_instance_valid(_rig.sources[part]) else null


func _material_of(drawn: Drawn) -> ShaderMaterial:
	if not _materials.has(drawn.part):
		var source := _source_of(drawn.part)
		var own := source.get_active_material(_rig.surfaces[drawn.part]) if source else null
		var material := Materials.for_part(own, drawn.shape.has_tangents, show_layers)
		var is_imported := not source or own == source.mesh.surface_get_material(_rig.surfaces[drawn.part])
		material.set_shader_parameter(&"flay_bare_skin", _model.parts[drawn.part].bare_skin and is_imported)
		_textures.lend(material)
		_materials[drawn.part] = material
	return _materials[drawn.part]


func _follow_source(drawn: Drawn, morph_weights: PackedFloat32Array) -> void:
	for morph in drawn.get_blend_shape_count():
		drawn.set_blend_shape_value(morph, morph_weights[_model.parts[drawn.part].first_morph + morph])
	var source := _source_of(drawn.part)
	if source:
		drawn.visible = source.is_visible_in_tree()
		drawn.layers = _layers.get(source, 1)
		drawn.cast_shadow = source.cast_shadow
		drawn.material_overlay = source.material_overlay


func _label_parts() -> void:
	var kinds: PackedInt32Array = FlaybenchLibrary.part_kinds(_actor).to_int32_array()
	for part in _materials:
		_materials[part].set_shader_parameter(&"flay_is_flesh", kinds[part] == FlaybenchBody.Kind.FLESH)
