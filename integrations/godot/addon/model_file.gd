@tool
extends RefCounted
## Reads the glTF file that a scene was imported from, in a project or an exported game.

## What the exporter adds to a model's path, for the result of [method read].
const PACKED_SUFFIX := ".flaybench"

const _GLB_MAGIC := 0x46546C67
const _GLB_LENGTH_AT := 8
const _JSON_LENGTH_AT := 12
const _JSON_AT := 20


static func is_model(path: String) -> bool:
	return path.get_extension().to_lower() in ["glb", "gltf", "vrm"]


## Returns the model that a node is an instance of, also through inherited scenes, or "".
static func behind(node: Node) -> String:
	var path := node.scene_file_path
	while path != "" and not is_model(path):
		var base := (load(path) as PackedScene).get_state().get_node_instance(0)
		path = base.resource_path if base else ""
	return path


## Returns [code]bytes[/code], a file that needs no other, and [code]import_scale[/code]. It is empty after an error.
static func read(path: String) -> Dictionary:
	if FileAccess.file_exists(path + PACKED_SUFFIX):
		return bytes_to_var(FileAccess.get_file_as_bytes(path + PACKED_SUFFIX))
	if not FileAccess.file_exists(path):
		push_error("Flaybench: %s is missing. To export it, enable the Flaybench plugin and match it in flaybench/models." % path)
		return {}
	return {"bytes": _standing_alone(path), "import_scale": _import_scale(path)}


## Returns the scale that the importer has baked into meshes and bones.
static func _import_scale(path: String) -> float:
	var settings := ConfigFile.new()
	if settings.load(path + ".import") != OK or not settings.get_value("params", "nodes/apply_root_scale", true):
		return 1.0
	return settings.get_value("params", "nodes/root_scale", 1.0)


static func _standing_alone(path: String) -> PackedByteArray:
	var file := FileAccess.get_file_as_bytes(path)
	if file.size() < _JSON_AT or file.decode_u32(0) != _GLB_MAGIC:
		return _embed(file, path.get_base_dir())
	var json_end := _JSON_AT + file.decode_u32(_JSON_LENGTH_AT)
	var json := _embed(file.slice(_JSON_AT, json_end), path.get_base_dir())
	json.append_array(" ".repeat(posmod(-json.size(), 4)).to_ascii_buffer())
	var whole := file.slice(0, _JSON_AT) + json + file.slice(json_end)
	whole.encode_u32(_GLB_LENGTH_AT, whole.size())
	whole.encode_u32(_JSON_LENGTH_AT, json.size())
	return whole


## Turns the files that some JSON names into data URIs. It edits the text, as Godot's parser would round numbers.
static func _embed(json: PackedByteArray, folder: String) -> PackedByteArray:
	var text := json.get_string_from_utf8()
	var links := RegEx.create_from_string(r'"uri"\s*:\s*("(?!data:)(?:[^"\\]|\\.)*")').search_all(text)
	links.reverse()
	for link in links:
		var path := folder.path_join(str(JSON.parse_string(link.get_string(1))).uri_file_decode())
		if FileAccess.file_exists(path):
			var uri := "data:application/octet-stream;base64," + Marshalls.raw_to_base64(FileAccess.get_file_as_bytes(path))
			text = text.left(link.get_start(1)) + '"' + uri + '"' + text.substr(link.get_end(1))
	return text.to_utf8_buffer() if links else json
