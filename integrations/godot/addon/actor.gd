extends RefCounted
## All that stands behind one FlaybenchBody: the runtime's actor, what poses it and what draws it.

const Ground := preload("ground.gd")
const Handle := preload("handle.gd")
const Model := preload("model.gd")
const ModelFile := preload("model_file.gd")
const Preset := preload("preset.gd")
const Rig := preload("rig.gd")
const Shared := preload("shared.gd")
const View := preload("view.gd")

## The library's handle, or 0 while there is no valid preset or model.
var id := 0
var preset: Preset
var model: Model
var view: View

var _body: FlaybenchBody
var _handle: Handle
var _rig: Rig
## This is null until the body is hurt, and under a hit script.
var _ground: Ground
## This is -1 without a hit script.
var _script_ticks := -1
var _script_finished := false


func _init(body: FlaybenchBody) -> void:
	_body = body
	use_preset(body.preset)


func use_preset(name_or_path: String) -> void:
	if preset:
		preset.changed.disconnect(_take_preset)
	preset = Shared.find(["preset", name_or_path], Preset.new.bind(name_or_path))
	preset.changed.connect(_take_preset)
	if preset.handle:
		_take_preset()


func is_present() -> bool:
	return is_instance_valid(_body) and _body.is_inside_tree()


func pose() -> void:
	if _script_ticks < 0:
		_rig.pose(id)


func follow_ground() -> void:
	if _ground:
		_ground.follow(id, _body.get_parent_node_3d(), view.loose_bounds(), _body.floor_mask)


func reset() -> void:
	FlaybenchLibrary.reset(id)
	_ground = null
	_script_finished = false
	pose()


func restore(saved: PackedByteArray) -> bool:
	var restored: bool = FlaybenchLibrary.restore(id, saved)
	if restored and _script_ticks < 0:
		_ground = Ground.new()
	return restored


## Takes note of a blow's result, and returns it for the game.
func landed(impact: Dictionary) -> Dictionary:
	if impact:
		need_ground()
	return named(impact)


func need_ground() -> void:
	if not _ground and _script_ticks < 0:
		_ground = Ground.new()
		_ground.lay_flat(id, _body.get_parent_node_3d().global_position)


## Gives a spot its joint's name in place of its number.
func named(spot: Dictionary) -> Dictionary:
	if spot:
		spot.joint = model.joint_names[spot.joint] if spot.joint in range(model.joint_names.size()) else ""
	return spot


## Emits the body's signals. Any handler may free it.
func report() -> void:
	for event: Dictionary in FlaybenchLibrary.events(id):
		if is_present():
			_announce(named(event))
	if is_present() and not _script_finished and FlaybenchLibrary.tick(id) == _script_ticks:
		_script_finished = true
		_body.script_finished.emit()


func _announce(event: Dictionary) -> void:
	match event.name:
		"bone exposed":
			_body.bone_exposed.emit(event.position, event.joint)
		"spilled":
			_body.spilled.emit(event.position)
		"severed":
			_body.severed.emit(event.position, event.index)
		"link torn", "strand torn":
			_body.torn.emit(event.position, event.strand)
	if is_present():
		_body.happened.emit(event)


func _take_preset() -> void:
	if id == 0:
		_create()
	elif FlaybenchLibrary.tune(id, preset.handle.id):
		_body.retuned.emit()


func _create() -> void:
	var character := _body.get_parent_node_3d()
	var path := _body.model_file if _body.model_file or not character else ModelFile.behind(character)
	if character and path:
		if not _wrap(character, path):
			return
	elif not _body.hit_script:
		push_error("Flaybench: the parent of %s must be an instance of a glTF file, or model_file must name its file." % _body.get_path())
		return
	_handle = Handle.new(_open_script() if _body.hit_script else FlaybenchLibrary.character_create(preset.handle.id, model.handle.id))
	id = _handle.id
	if id == 0:
		return
	FlaybenchLibrary.set_draw_options(id, _body.tier, _body.show_layers)
	pose()
	view = View.new(id, model, _rig)
	view.show_layers = _body.show_layers
	_body.add_child(view, false, Node.INTERNAL_MODE_BACK)
	view.update()


func _wrap(character: Node3D, path: String) -> bool:
	var scale := _scale_of(character)
	model = Shared.find(["model", path, scale, _body.part_kinds.duplicate()], _load_model.bind(path, scale))
	if not model:
		return false
	_rig = Rig.new(character, model)
	return _rig.is_matched()


## Wounds are measured on the character at its size in the world. That is rounded to
## a quarter of an octave, so that a crowd of all heights shares a few models.
static func _scale_of(character: Node3D) -> float:
	var scale := pow(absf(character.global_basis.determinant()), 1.0 / 3.0)
	return pow(2.0, snappedf(log(scale) / log(2.0), 0.25))


func _load_model(path: String, scale: float) -> Model:
	var file := ModelFile.read(path)
	if not file:
		return null
	var loaded := Model.new(FlaybenchLibrary.model_parse(path, file.bytes, scale * file.import_scale))
	loaded.node_scale = scale
	if loaded.handle.id != 0 and _body.part_kinds:
		loaded.set_kinds(_body.part_kinds)
	if loaded.handle.id == 0:
		return null
	FlaybenchLibrary.model_prepare(loaded.handle.id, preset.handle.id)
	return loaded


## Returns an actor that plays the hit script, on the character's model if there is one, or 0.
func _open_script() -> int:
	var path := _body.hit_script
	var playback: Handle
	if FileAccess.file_exists(path):
		var json := FileAccess.get_file_as_bytes(path)
		var on_disk := ProjectSettings.globalize_path(path)
		playback = Handle.new(FlaybenchLibrary.playback_parse(on_disk, json, preset.handle.id, model.handle.id if model else 0))
	elif model:
		push_error("Flaybench: there is no file %s. A built-in script brings its own body, so play it under a plain Node3D." % path)
		return 0
	else:
		playback = Handle.new(FlaybenchLibrary.playback_open(path, preset.handle.id))
	if playback.id == 0:
		return 0
	if not model:
		model = Model.new(FlaybenchLibrary.playback_model(playback.id))
	_script_ticks = FlaybenchLibrary.playback_ticks(playback.id)
	return FlaybenchLibrary.playback_create_actor(playback.id)
