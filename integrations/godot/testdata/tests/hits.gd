extends "test.gd"
## Fires the shots of shots.json at a character that Godot places and animates.


func run(character: Variant) -> Variant:
	var shots: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://shots.json"))
	var turn := Basis(Vector3.UP, deg_to_rad(shots.target.yaw_degrees)).scaled(Vector3.ONE * character.NodeScale)
	var node := add_character("res://" + character.File, Transform3D(turn, vector_of(shots.target.position)))
	var body := add_body(node)
	var animations: AnimationPlayer = node.get_node("AnimationPlayer")
	animations.get_animation(character.Clip).loop_mode = Animation.LOOP_LINEAR
	animations.play(character.Clip, 0.0, 0.0)
	var hits := []
	for shot: Dictionary in shots.events:
		animations.seek(shot.tick / 60.0, true)
		await process_frame
		var hit := body.shoot(vector_of(shot.from), vector_of(shot.direction))
		hits.append([hit.position.x, hit.position.y, hit.position.z] if hit else [])
	return hits
