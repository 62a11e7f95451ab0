extends "test.gd"
## Saves the guard as Godot draws him, then under a body, and then the layers pass of wounds.json.

var _folder: String


func run(argument: Variant) -> Variant:
	_folder = argument.Folder
	RenderingServer.render_loop_enabled = false
	RenderingServer.set_default_clear_color(Color.BLACK)
	root.msaa_3d = Viewport.MSAA_DISABLED
	root.mesh_lod_threshold = 0.0
	var camera := Camera3D.new()
	camera.fov = argument.Camera.Degrees
	camera.add_child(DirectionalLight3D.new())
	root.add_child(camera)
	camera.look_at_from_position(vector_of(argument.Camera.Eye), vector_of(argument.Camera.LookAt))

	var guard := add_character("res://guard.glb")
	await _save("own.png")
	var body := add_body(guard)
	await _save("unhurt.png")
	body.strike(body.aim("chest"), "shotgun")
	await _save("hurt.png")
	body.free()
	await add_body(guard, {"preset": "realistic", "hit_script": "res://wounds.json", "show_layers": true}).script_finished
	await _save("layers.png")
	return RenderingServer.get_current_rendering_method()


func _save(file: String) -> void:
	await frames(2)
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png(_folder.path_join(file))
