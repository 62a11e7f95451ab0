extends RigidBody3D
## A severed piece that Godot's physics moves. The body goes on drawing it.

var _body: FlaybenchBody
var _index: int
var _hull := ConvexPolygonShape3D.new()


func _init(body: FlaybenchBody, index: int) -> void:
	_body = body
	_index = index
	var piece := body.piece(index)
	top_level = true
	transform = piece.transform
	linear_velocity = piece.velocity
	angular_velocity = piece.spin
	angular_damp = 2.0
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	_take_shape()
	var collider := CollisionShape3D.new()
	collider.shape = _hull
	add_child(collider)
	# A later cut may divide it, and under another preset it may never have come off.
	body.severed.connect(_take_shape.unbind(2))
	body.retuned.connect(_take_shape)


func _physics_process(_delta: float) -> void:
	_body.place_piece(_index, global_transform.orthonormalized())


func take_blow(impact: Dictionary) -> void:
	if impact.piece == _index:
		apply_impulse(mass * impact.push, impact.position - global_position)


func _take_shape() -> void:
	var piece := _body.piece(_index)
	if piece.is_empty():
		set_physics_process(false)
		queue_free()
	elif _hull.points != PackedVector3Array(piece.hull):
		_hull.points = PackedVector3Array(piece.hull)
		mass = piece.mass_kg
		center_of_mass = piece.center
		sleeping = false
