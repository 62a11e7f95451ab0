extends Node3D
## The guard, to shoot at. Open gore.json in the workbench and save it while this runs.
## With "-- --screenshot=FILE" it wounds him itself, saves a picture and quits.

const WEAPONS: Array[String] = ["pistol", "rifle", "shotgun", "knife", "axe", "sword", "club", "fist"]
const Piece := preload("piece.gd")
const LEAST_SLASH_PIXELS := 8.0

var _pressed_at: Vector2

@onready var _body: FlaybenchBody = $Guard/FlaybenchBody
@onready var _animations: AnimationPlayer = $Guard/AnimationPlayer
@onready var _pivot: Node3D = $Pivot
@onready var _camera: Camera3D = $Pivot/Camera
@onready var _weapon: OptionButton = $Controls/Weapon
@onready var _news: Label = $Controls/News


func _ready() -> void:
	for weapon in WEAPONS:
		_weapon.add_item(weapon)
	_animations.get_animation("idle").loop_mode = Animation.LOOP_LINEAR
	_animations.play("idle")
	_body.bone_exposed.connect(func(_at: Vector3, joint: String) -> void: _news.text = "Bone shows at " + joint)
	_body.torn.connect(func(_at: Vector3, strand: int) -> void: _news.text = "Strand %d tore" % strand)
	_body.severed.connect(_take_piece)
	_body.retuned.connect(func() -> void: _news.text = "Retuned")
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--screenshot="):
			_take_screenshot(argument.trim_prefix("--screenshot="))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_click(event)
	elif event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_pivot.rotation.y -= event.relative.x * 0.008
		_pivot.rotation.x = clampf(_pivot.rotation.x - event.relative.y * 0.008, -1.4, 0.3)
	elif event is InputEventKey and event.is_pressed() and not event.is_echo():
		match event.keycode:
			KEY_G:
				_body.spill(3, randi())
			KEY_R:
				get_tree().call_group("pieces", "free")
				_body.reset()


func _take_piece(_at: Vector3, index: int) -> void:
	var piece := Piece.new(_body, index)
	piece.add_to_group("pieces")
	add_child(piece)


func _click(event: InputEventMouseButton) -> void:
	match event.button_index:
		MOUSE_BUTTON_WHEEL_UP:
			_camera.position.z = maxf(_camera.position.z * 0.95, 0.3)
		MOUSE_BUTTON_WHEEL_DOWN:
			_camera.position.z /= 0.95
		MOUSE_BUTTON_LEFT when event.pressed:
			_pressed_at = event.position
		MOUSE_BUTTON_LEFT:
			_attack(_pressed_at, event.position)


func _attack(start: Vector2, end: Vector2) -> void:
	var eye := _camera.global_position
	var impact: Dictionary
	if start.distance_to(end) < LEAST_SLASH_PIXELS:
		impact = _body.shoot(eye, _camera.project_ray_normal(end), _weapon.text)
	else:
		impact = _body.slash(eye, _camera.project_ray_normal(start), _camera.project_ray_normal(end), _weapon.text)
	if impact.has("piece"):
		get_tree().call_group("pieces", "take_blow", impact)


func _take_screenshot(path: String) -> void:
	$Controls.hide()
	_pivot.position.y = 1.55
	_camera.position.z = 1.5
	RenderingServer.render_loop_enabled = false  # until the blood has run
	await get_tree().create_timer(0.5).timeout
	_body.strike(_body.aim("chest", 0.6, 25.0), "shotgun")
	_body.strike(_body.aim("forearm_r"), "rifle")
	_body.strike(_body.aim("head", 0.4, -25.0, 50.0), "knife")
	_body.strike(_body.aim("belly", 0.6, -10.0, 15.0), "axe")
	await get_tree().create_timer(1.0).timeout
	_body.spill(4)
	await get_tree().create_timer(1.1).timeout
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	get_tree().quit(get_viewport().get_texture().get_image().save_png(path))
