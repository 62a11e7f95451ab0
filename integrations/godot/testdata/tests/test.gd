extends SceneTree
## A test takes one argument as JSON, and prints its result so.


func _initialize() -> void:
	await process_frame
	var result: Variant = await run(JSON.parse_string(OS.get_cmdline_user_args()[0]))
	print("RESULT ", JSON.stringify(result))
	quit()


func run(_argument: Variant) -> Variant:
	await process_frame
	return null


## Returns an instance of a scene, or without one a plain node.
func add_character(scene: String, at := Transform3D.IDENTITY) -> Node3D:
	var character: Node3D = (load(scene) as PackedScene).instantiate() if scene else Node3D.new()
	character.transform = at
	root.add_child(character)
	return character


func add_body(character: Node3D, properties := {}) -> FlaybenchBody:
	var body := FlaybenchBody.new()
	for property: String in properties:
		body.set(property, properties[property])
	character.add_child(body)
	return body


func frames(count: int) -> void:
	for frame in count:
		await process_frame


func vector_of(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])
