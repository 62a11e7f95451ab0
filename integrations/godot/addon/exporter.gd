@tool
extends EditorExportPlugin
## Godot exports what it has imported, but the runtime reads the artist's own files. This adds them.

const ModelFile := preload("model_file.gd")
const MODELS_OPTION := "flaybench/models"

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Flaybench"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


func _get_export_options(_platform: EditorExportPlatform) -> Array[Dictionary]:
	return [{"option": {"name": MODELS_OPTION, "type": TYPE_STRING}, "default_value": "*"}]


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if ModelFile.is_model(path) and _is_wanted(path):
		add_file(path + ModelFile.PACKED_SUFFIX, var_to_bytes(ModelFile.read(path)), false)
	elif path.get_extension().to_lower() == "json":
		_add_files_of_preset(path)


func _is_wanted(path: String) -> bool:
	for pattern in str(get_option(MODELS_OPTION)).split(","):
		if path.matchn(pattern.strip_edges()) or path.get_file().matchn(pattern.strip_edges()):
			return true
	return false


func _add_files_of_preset(path: String) -> void:
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK or json.data is not Dictionary:
		return
	var keys: Dictionary = json.data
	if not keys.has("format") or not (keys.has("extends") or keys.has("textures")):
		return
	var preset: int = FlaybenchLibrary.preset_parse(path, FileAccess.get_file_as_bytes(path), _add_linked)
	if preset != 0:
		FlaybenchLibrary.release(preset)


func _add_linked(path: String) -> Variant:
	if not FileAccess.file_exists(path):
		return null
	var bytes := FileAccess.get_file_as_bytes(path)
	if not _added.has(path):
		_added[path] = true
		add_file(path, bytes, false)
	return bytes
