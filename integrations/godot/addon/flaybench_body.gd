class_name FlaybenchBody
extends Node3D
## Gives wounds and guts to its parent, a character imported from glTF.
##
## Positions and directions are in world space. A blow returns an empty dictionary for a miss, and
## otherwise [code]position[/code], [code]normal[/code], [code]joint[/code] (a name),
## [code]kind[/code], [code]layer[/code] (the deepest reached) and [code]depth_mm[/code].

## A blow has bared bone, for the first time in a region of the body.
signal bone_exposed(at: Vector3, joint: String)
## A wound has grown deep enough to let out the guts.
signal spilled(at: Vector3)
## A strand of gut, or a link that holds it, has torn.
signal torn(at: Vector3, strand: int)
## A piece has come off. They count from 0.
signal severed(at: Vector3, piece: int)
## Any event of the runtime, including those above: see its [code]name[/code].
signal happened(event: Dictionary)
## The preset was saved or replaced, and the body has followed.
signal retuned
## The hit script has reached its last tick.
signal script_finished

enum Kind { FLESH, CLOTH, ARMOR, PROP, PASSABLE, HIDDEN }
enum Layer { SKIN, FAT, MUSCLE, CORTEX, MARROW, CAVITY }
enum Tier { MASKS, SURFACE, CARVED }

const _Actor := preload("actor.gd")
const _Crowd := preload("crowd.gd")

## A preset's file, or a built-in's name. Saving the file retunes the running game.
@export_file_path("*.json") var preset := "realistic":
	set(value):
		preset = value
		if _actor:
			_actor.use_preset(value)
## How much of the wounds is drawn. Lower it for distant bodies.
@export var tier := Tier.CARVED:
	set(value):
		tier = value
		if _is_alive():
			FlaybenchLibrary.set_draw_options(_actor.id, value, _actor.view.show_layers)
## The physics layers that guts land on.
@export_flags_3d_physics var floor_mask := 1

@export_group("Read when ready")
## The character's glTF file. If empty, it is the one that the parent is an instance of.
@export_file_path("*.glb", "*.gltf", "*.vrm") var model_file := ""
## Corrects the guessed kinds, by a node, mesh or material name in which * stands for any text.
@export var part_kinds: Dictionary[String, Kind] = {}
## A hit script's file, or a built-in's name, to play. It then poses and places the body, in world space.
@export_file_path("*.json") var hit_script := ""
## Draws the workbench's layers pass: each tissue in a flat colour.
@export var show_layers := false

var _actor: _Actor


func _ready() -> void:
	_actor = _Actor.new(self)


func _process(delta: float) -> void:
	_actor.preset.poll()
	if _is_alive():
		_Crowd.enlist(_actor, delta)


func _physics_process(_delta: float) -> void:
	if _is_alive():
		_actor.follow_ground()


## Fires one of the preset's weapons along a ray.
func shoot(from: Vector3, direction: Vector3, weapon := "pistol") -> Dictionary:
	return _actor.landed(FlaybenchLibrary.shoot(_actor.id, from, direction, weapon)) if _is_alive() else {}


## Cuts wherever a ray from [param from] meets the body as it sweeps between two directions.
func slash(from: Vector3, direction: Vector3, end_direction: Vector3, weapon := "knife") -> Dictionary:
	return _actor.landed(FlaybenchLibrary.slash(_actor.id, from, direction, end_direction, weapon)) if _is_alive() else {}


## Finds the position, normal and joint at which a ray would land, and does no harm.
func pick(from: Vector3, direction: Vector3) -> Dictionary:
	return _actor.named(FlaybenchLibrary.pick(_actor.id, from, direction)) if _is_alive() else {}


## Returns a blow at a landmark, such as "chest" or "thigh_l", for [method strike].
func aim(landmark: String, along := 0.5, around_degrees := 0.0, slash_degrees := 0.0) -> PackedByteArray:
	return FlaybenchLibrary.aim(_actor.id, landmark, along, around_degrees, slash_degrees) if _is_alive() else PackedByteArray()


## Returns the blow along a ray, for [method strike]. It is empty for a miss.
func aim_ray(from: Vector3, direction: Vector3) -> PackedByteArray:
	return FlaybenchLibrary.rest_shot(_actor.id, from, direction) if _is_alive() else PackedByteArray()


## Lands a blow, which makes the same wound in any pose and on any machine.
func strike(blow: PackedByteArray, weapon := "pistol") -> Dictionary:
	return _actor.landed(FlaybenchLibrary.strike(_actor.id, blow, weapon)) if _is_alive() else {}


## Cuts or tears right through where a blow lands, and returns whether a piece came off.
func sever(blow: PackedByteArray, ragged := false) -> bool:
	if not _is_alive() or not FlaybenchLibrary.sever(_actor.id, blow, ragged):
		return false
	_actor.need_ground()
	return true


## Returns a piece's [code]joints[/code] (names), [code]mass_kg[/code], [code]transform[/code], [code]velocity[/code] and
## [code]spin[/code], and its [code]center[/code] of mass and convex [code]hull[/code] in its own space.
## Mass, centre and hull change if it is cut again. The result is empty if there is no such piece.
func piece(index: int) -> Dictionary:
	var found: Dictionary = FlaybenchLibrary.piece(_actor.id, index) if _is_alive() else {}
	if found:
		found.joints = found.joints.map(func(joint: int) -> String: return _actor.model.joint_names[joint])
	return found


## Hands a piece to the game's physics: from now on it is where the last call put it.
func place_piece(index: int, to: Transform3D) -> void:
	if _is_alive():
		FlaybenchLibrary.place_piece(_actor.id, index, to)


## Spills guts from the latest wound, if there is one.
func spill(strands := 3, random_seed := 0) -> void:
	if _is_alive():
		FlaybenchLibrary.spill(_actor.id, strands, random_seed)


## Changes the parts that match a name. [constant HIDDEN] takes a helmet off, for blows as well as the eye.
func set_part_kind(pattern: String, kind: Kind) -> void:
	if _is_alive():
		for part in _actor.model.find_parts(pattern):
			FlaybenchLibrary.set_part_kind(_actor.id, part, kind)


## Says that the character jumps in this frame, so that its guts come along and don't tear.
func teleport() -> void:
	if _is_alive():
		FlaybenchLibrary.teleport(_actor.id)


## Removes all wounds and guts, and starts any hit script again.
func reset() -> void:
	if _is_alive():
		_actor.reset()


## Takes up changes that the game has made to the character's materials.
func refresh_materials() -> void:
	if _is_alive():
		_actor.view.refresh_materials()


## Returns the wounds and guts, for a saved game.
func save() -> PackedByteArray:
	return FlaybenchLibrary.save(_actor.id) if _is_alive() else PackedByteArray()


## Takes what a body of the same model and preset saved, and returns whether it could.
func restore(saved: PackedByteArray) -> bool:
	return _is_alive() and _actor.restore(saved)


## Returns a hash of the whole state, as [code]workbench replay[/code] prints it.
func digest() -> String:
	return String.num_uint64(FlaybenchLibrary.digest(_actor.id), 16).lpad(16, "0") if _is_alive() else ""


# It is false before the node is ready, and after an error, which has been shown.
func _is_alive() -> bool:
	return _actor != null and _actor.id != 0
