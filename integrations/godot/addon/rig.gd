extends RefCounted
## An imported character's nodes and bones, matched to the joints and parts of the runtime's model.

const Handle := preload("handle.gd")
const Model := preload("model.gd")
const Shared := preload("shared.gd")
## A rest that says that a node has the axes that it has in the file.
const _AS_IN_FILE := Transform3D(Vector3.ZERO, Vector3.ZERO, Vector3.ZERO, Vector3.ZERO)

## For each part, the node that Godot drew it with, or null, and which of its surfaces.
var sources: Array[MeshInstance3D] = []
var surfaces := PackedInt32Array()

var _root: Node3D
var _model: Model
var _skeleton: Handle
var _meshes: Array[MeshInstance3D] = []
var _morph_weights := PackedFloat32Array()
# These have an entry for each bone of the library, which is a node or a bone of one.
var _nodes: Array[Node3D] = []
var _names: Array[String] = []
var _parents := PackedInt32Array()
var _rests: Array[Transform3D] = []
var _in_node: Array[Transform3D] = []
var _in_world: Array[Transform3D] = []


func _init(root: Node3D, model: Model) -> void:
	_root = root
	_model = model
	_add_children(root, -1)
	_in_world.resize(_nodes.size())
	var create := func() -> Handle:
		return Handle.new(FlaybenchLibrary.skeleton_create(model.handle.id, _parents.to_byte_array(), _names, _rests, model.node_scale))
	_skeleton = Shared.find(["skeleton", model.handle.id, _names, _parents, _rests], create)
	if is_matched():
		_match_parts()


func is_matched() -> bool:
	return _skeleton.id != 0


## Gives an actor the pose that Godot is about to draw.
func pose(actor: int) -> void:
	var latest: Node3D
	var placement: Transform3D
	for bone in _nodes.size():
		if not is_instance_valid(_nodes[bone]) or not _nodes[bone].is_inside_tree():
			continue
		if _nodes[bone] != latest:
			latest = _nodes[bone]
			placement = latest.get_global_transform_interpolated()
		_in_world[bone] = placement * _in_node[bone]
	_read_morphs()
	FlaybenchLibrary.pose(actor, _skeleton.id, _root.get_global_transform_interpolated(), _in_world, _morph_weights.to_byte_array())


func _add_children(node: Node, parent: int) -> void:
	var first_bone := _nodes.size()
	if node is Skeleton3D:
		_add_bones(node as Skeleton3D, parent)
	for child in node.get_children():
		if child is MeshInstance3D and (child as MeshInstance3D).mesh:
			_meshes.append(child)
		if child is BoneAttachment3D and node is Skeleton3D:
			_add_children(child, first_bone + (child as BoneAttachment3D).bone_idx)
		elif child is Skeleton3D:
			_add_children(child, parent)
		elif child.get_class() in ["Node3D", "MeshInstance3D"] and child is not FlaybenchBody:
			_add_children(child, _add(child, child.name, parent, _AS_IN_FILE))


func _add_bones(skeleton: Skeleton3D, parent: int) -> void:
	var first := _nodes.size()
	var to_root := Transform3D.IDENTITY
	var above: Node3D = skeleton
	while above != _root:
		to_root = above.transform * to_root
		above = above.get_parent_node_3d()
	for bone in skeleton.get_bone_count():
		var own_parent := skeleton.get_bone_parent(bone)
		var rest := to_root * skeleton.get_bone_global_rest(bone)
		_add(skeleton, skeleton.get_bone_name(bone), first + own_parent if own_parent >= 0 else parent, rest)
	_read_bones(skeleton, first)
	# Only during this signal do poses include modifiers, such as IK and ragdolls.
	skeleton.skeleton_updated.connect(_read_bones.bind(skeleton, first))


func _add(node: Node3D, bone_name: String, parent: int, rest: Transform3D) -> int:
	_nodes.append(node)
	_names.append(bone_name)
	_parents.append(parent)
	_rests.append(rest)
	_in_node.append(Transform3D.IDENTITY)
	return _nodes.size() - 1


func _read_bones(skeleton: Skeleton3D, first: int) -> void:
	for bone in mini(skeleton.get_bone_count(), _in_node.size() - first):
		_in_node[first + bone] = skeleton.get_bone_global_pose(bone)


func _read_morphs() -> void:
	if _morph_weights.is_empty():
		return
	for index in sources.size():
		var part := _model.parts[index]
		if is_instance_valid(sources[index]):
			for morph in mini(part.morph_count, sources[index].get_blend_shape_count()):
				_morph_weights[part.first_morph + morph] = sources[index].get_blend_shape_value(morph)


func _match_parts() -> void:
	var bones: PackedInt32Array = FlaybenchLibrary.skeleton_matches(_skeleton.id).to_int32_array()
	var taken: Dictionary[Array, bool] = {}
	for part in _model.parts:
		var best := [null, 0]
		var best_score := 3  # so that no one likeness but that of the node is enough
		for mesh in _meshes:
			var is_its_node := bones[part.joint] >= 0 and _nodes[bones[part.joint]] == mesh
			for surface in mesh.mesh.get_surface_count():
				var score := 4 * int(is_its_node) + _likeness(part, mesh.mesh, surface)
				if score > best_score and not taken.has([mesh, surface]):
					best = [mesh, surface]
					best_score = score
		taken[best] = true
		sources.append(best[0])
		surfaces.append(best[1])
		_morph_weights.resize(maxi(_morph_weights.size(), part.first_morph + part.morph_count))


static func _likeness(part: Dictionary, mesh: Mesh, surface: int) -> int:
	var imported := mesh as ArrayMesh
	if not imported:
		return 0
	var corners := imported.surface_get_array_index_len(surface)
	var same_size: bool = 3 * part.triangles == (corners if corners > 0 else imported.surface_get_array_len(surface))
	var same_material: bool = imported.surface_get_name(surface) == part.material
	return 2 * int(same_size) + 2 * int(same_material) + int(surface == part.primitive)
