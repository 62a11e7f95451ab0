extends RefCounted
## A preset, which follows its file while that is on disk.

signal changed

const Handle := preload("handle.gd")

var handle: Handle
## How many bodies may send new wounds to the GPU in a frame.
var uploads_per_frame: int

var _watcher: Handle
var _polled_frame := -1


func _init(name_or_path: String) -> void:
	var on_disk := ProjectSettings.globalize_path(name_or_path)
	if not FileAccess.file_exists(name_or_path):
		_take(FlaybenchLibrary.preset_load(name_or_path))
	elif on_disk.is_absolute_path() and FileAccess.file_exists(on_disk):
		_watcher = Handle.new(FlaybenchLibrary.watch(on_disk))
		poll()
	else:
		_take(FlaybenchLibrary.preset_parse(name_or_path, FileAccess.get_file_as_bytes(name_or_path), _read))


## Takes up a newly saved version. After a bad one, the last good one stays.
func poll() -> void:
	if _watcher and _watcher.id != 0 and _polled_frame != Engine.get_process_frames():
		_polled_frame = Engine.get_process_frames()
		_take(FlaybenchLibrary.watcher_poll(_watcher.id))


func _take(preset: int) -> void:
	if preset == 0:
		return
	handle = Handle.new(preset)
	uploads_per_frame = int(FlaybenchLibrary.preset_number(preset, "flay.max_canvas_updates_per_tick"))
	changed.emit()


func _read(path: String) -> Variant:
	if not FileAccess.file_exists(path):
		return null
	return FileAccess.get_file_as_bytes(path)
