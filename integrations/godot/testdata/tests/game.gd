extends "test.gd"
## Does what a game would, and returns what went wrong.

const GUARD := "res://guard.glb"
const SPILLING := "user://spilling.json"
const TUNED := "user://tuned.json"

var _failures: Array[String] = []


## Moves the whole skeleton, as IK or a ragdoll would.
class Shove:
	extends SkeletonModifier3D

	func _process_modification_with_delta(_delta: float) -> void:
		get_skeleton().set_bone_pose_position(0, get_skeleton().get_bone_pose_position(0) + Vector3.RIGHT)


func run(_argument: Variant) -> Variant:
	for test: Callable in [_blows, _parts, _modifiers, _floor, _severing, _tuning, _leaving, _mistakes]:
		await test.call()
		for node in root.get_children():
			node.free()
	return _failures


func _expect(holds: bool, what: String) -> void:
	if not holds:
		_failures.append("expected that " + what)


func _blows() -> void:
	var body := add_body(add_character(GUARD), {"preset": "human"})
	var bones := []
	body.bone_exposed.connect(func(_at: Vector3, joint: String) -> void: bones.append(joint))
	var unhurt := body.digest()
	_expect(body.shoot(Vector3(2, 1, 2), Vector3.FORWARD).is_empty(), "a miss is empty")
	var cut := body.slash(Vector3(0, 1.3, 2), Vector3(-0.04, 0, -1), Vector3(0.04, 0, -1), "axe")
	_expect(cut and cut.depth_mm > 0.0 and cut.normal.z > 0.0, "a slash cuts the chest: %s" % cut)
	body.reset()
	_expect(body.digest() == unhurt, "a reset heals")
	for shot in 6:
		body.strike(body.aim("forearm_l"), "shotgun")
	await frames(3)
	_expect(bones == ["forearm.L"], "bone shows once in the forearm: %s" % [bones])
	var twin := add_body(add_character(GUARD), {"preset": "human"})
	_expect(twin.restore(body.save()) and twin.digest() == body.digest(), "a saved body is restored")


func _parts() -> void:
	var ray := [Vector3(0, 3, 0), Vector3.DOWN]
	var body := add_body(add_character(GUARD), {"part_kinds": {"Helmet": FlaybenchBody.Kind.PROP} as Dictionary[String, FlaybenchBody.Kind]})
	_expect(body.shoot.callv(ray).kind == FlaybenchBody.Kind.PROP, "the helmet is a prop")
	body.set_part_kind("Helmet", FlaybenchBody.Kind.HIDDEN)
	_expect(body.shoot.callv(ray).kind != FlaybenchBody.Kind.PROP, "a shot passes a hidden helmet")
	await frames(2)


func _modifiers() -> void:
	var guard := add_character(GUARD)
	var body := add_body(guard)
	guard.find_children("*", "Skeleton3D")[0].add_child(Shove.new())
	await frames(3)
	_expect(not body.pick(Vector3(1, 1.3, 2), Vector3.FORWARD).is_empty(), "the body follows a modifier")


func _floor() -> void:
	var ledge := CSGBox3D.new()
	ledge.size = Vector3(8, 1, 8)
	ledge.position = Vector3(10, -5.8, 0)
	ledge.use_collision = true
	root.add_child(ledge)
	var guard := add_character(GUARD, Transform3D(Basis.IDENTITY, Vector3(10, -5, 0)))
	FileAccess.open(SPILLING, FileAccess.WRITE).store_string('{"format": 2, "extends": "human", "viscera": {"auto_spill_depth_mm": 5}}')
	var body := add_body(guard, {"preset": SPILLING})
	var heard := {}
	body.spilled.connect(func(_at: Vector3) -> void: heard.spilled = true)
	body.torn.connect(func(_at: Vector3, _strand: int) -> void: heard.torn = true)
	body.strike(body.aim("belly"), "axe")
	body.spill(4)
	await frames(180)
	var lowest: float = body._actor.view.loose_bounds().position.y
	_expect(absf(lowest + 5.3) < 0.03, "guts lie on the ledge, at -5.3, not at %f" % lowest)
	guard.position.x += 3.0
	await frames(30)
	_expect("spilled" in heard and "torn" in heard, "guts spill and tear: %s" % [heard])


func _severing() -> void:
	var body := add_body(add_character(GUARD))
	var pieces := []
	body.severed.connect(func(_at: Vector3, piece: int) -> void: pieces.append(piece))
	var wrist := body.aim("forearm_l", 0.7)
	_expect(body.sever(body.aim("upper_arm_l", 0.7)), "an arm comes off")
	await frames(2)
	_expect(pieces == [0], "the piece is announced: %s" % [pieces])
	var arm: RigidBody3D = load("res://piece.gd").new(body, 0)
	arm.position.x += 5.0
	body.add_child(arm)
	for step in 3:
		await body.get_tree().physics_frame
	_expect(arm.mass > 0.3 and body.piece(0).transform.origin.x > 4.0, "Godot's physics moves the piece: %s" % [body.piece(0).transform])
	_expect("hand.L" in body.piece(0).joints, "the hand goes with it: %s" % [body.piece(0).joints])
	var shot := body.shoot(body.piece(0).transform * body.piece(0).center + Vector3.UP, Vector3.DOWN, "pistol")
	_expect(shot.get("piece") == 0 and shot.push.y < 0.0, "a shot says which piece it pushes: %s" % [shot])
	var whole_kg := arm.mass
	_expect(body.piece(1).is_empty() and body.sever(wrist), "the piece can be cut again")
	await frames(2)
	var hull: PackedVector3Array = arm.get_child(0).shape.points
	_expect(arm.mass < whole_kg and hull == PackedVector3Array(body.piece(0).hull), "its collider follows the cut")


func _save_preset(fat_mm: String) -> void:
	var file := FileAccess.open(TUNED, FileAccess.WRITE)
	file.store_string('{"format": 2, "extends": "human", "layers": {"torso": {"fat_mm": %s}}}' % fat_mm)


## The watcher works in real time, and frames here take none.
func _wait_until(done: Callable, seconds: float) -> void:
	var deadline := Time.get_ticks_msec() + 1000.0 * seconds
	while not done.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(50)
		await process_frame


func _tuning() -> void:
	_save_preset("1")
	var body := add_body(add_character(GUARD), {"preset": TUNED})
	var retunes := []
	body.retuned.connect(func() -> void: retunes.append(true))
	var first := body.strike(body.aim("chest"), "rifle")
	_save_preset("60")
	await _wait_until(func() -> bool: return not retunes.is_empty(), 30.0)
	var second := body.strike(body.aim("chest"), "pistol")
	_expect(first.layer > FlaybenchBody.Layer.FAT, "a rifle passes thin fat: %s" % first)
	_expect(second.layer == FlaybenchBody.Layer.FAT, "the wound is made anew in thick fat: %s" % second)
	_save_preset('"thick"')
	await _wait_until(func() -> bool: return false, 2.0)
	_expect(retunes.size() == 1 and not body.strike(body.aim("head")).is_empty(), "a bad preset leaves the last good one")


func _leaving() -> void:
	var guard := add_character(GUARD)
	var mesh: MeshInstance3D = guard.find_child("Body")
	var body := add_body(guard)
	_expect(mesh.layers == 0, "a body hides the character's own meshes")
	root.remove_child(guard)
	await frames(2)
	root.add_child(guard)
	body.happened.connect(func(_event: Dictionary) -> void: body.queue_free())
	for shot in 6:
		body.strike(body.aim("forearm_l"), "shotgun")
	await frames(3)
	_expect(mesh.layers == 1, "the meshes are back once the body has gone")


func _mistakes() -> void:
	var body := add_body(add_character(GUARD))
	_expect(body.shoot(Vector3(0, 1.3, 2), Vector3.FORWARD, "pistle").is_empty(), "an unknown weapon does nothing")
	body.set_part_kind("Hat", FlaybenchBody.Kind.HIDDEN)
	_expect(add_body(add_character("")).shoot(Vector3.ZERO, Vector3.UP).is_empty(), "a body without a model does nothing")
	var misspelt := add_body(add_character(GUARD), {"preset": "realistik"})
	await frames(2)
	misspelt.preset = "realistic"
	_expect(not misspelt.strike(misspelt.aim("chest")).is_empty(), "a body starts once it has a preset")
