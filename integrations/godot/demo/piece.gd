extends RigidBody3D
## A severed piece that Godot's physics moves. The body goes on drawing it.

var _body: FlaybenchBody
var _index: int


func _init(body: FlaybenchBody, index: int) -> void:
	_body = body
	_index = index
	var piece := body.piece(index)
	var hull := ConvexPolygonShape3D.new()
	hull.points = PackedVector3Array(piece.hull)
	var collider := CollisionShape3D.new()
	collider.shape = hull
	add_child(collider)
	top_level = true
	transform = piece.transform
	mass = piece.mass_kg
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = piece.center
	linear_velocity = piece.velocity
	angular_velocity = piece.spin
	angular_damp = 2.0


func _physics_process(_delta: float) -> void:
	_body.place_piece(_index, global_transform.orthonormalized())
