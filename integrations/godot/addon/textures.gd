extends RefCounted
## The textures that flayShade reads for one actor. Each keeps its identity as it changes.

const Shared := preload("shared.gd")
const _ROW_BYTES := 16

var _data := ImageTexture.new()
var _table := Patched.new()
var _pool := Patched.new()
var _tiles: Texture2DArray


## A texture that changes by blocks. Godot uploads only whole images, so a copy stays in memory.
class Patched:
	var image := Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	var texture := ImageTexture.create_from_image(image)

	func write(writes: Dictionary) -> void:
		var size := Vector2i(writes.width, writes.height).maxi(1)
		var resized := size != image.get_size()
		if resized:
			image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
		for block: Dictionary in writes.blocks:
			var pixels := Image.create_from_data(block.width, block.height, false, Image.FORMAT_RGBA8, block.pixels)
			image.blit_rect(pixels, Rect2i(Vector2i.ZERO, pixels.get_size()), Vector2i(block.x, block.y))
		if resized:
			texture.set_image(image)
		elif writes.blocks:
			texture.update(image)


## Takes one of the library's images.
static func image_of(from: Dictionary) -> Image:
	return Image.create_from_data(from.width, from.height, from.mipmaps, Image.FORMAT_RGBA8, from.pixels)


## Returns true if materials need [method lend] again.
func update(changes: Dictionary) -> bool:
	_table.write(changes.table)
	_pool.write(changes.pool)
	if changes.data:
		_write_data(changes.data)
	if changes.tiles != 0:
		_tiles = Shared.find(["tiles", changes.tiles], _make_tiles)
	return changes.tiles != 0


func lend(material: ShaderMaterial) -> void:
	material.set_shader_parameter(&"flay_data", _data)
	material.set_shader_parameter(&"flay_table", _table.texture)
	material.set_shader_parameter(&"flay_pool", _pool.texture)
	material.set_shader_parameter(&"flay_tiles", _tiles)


func _write_data(rows: PackedByteArray) -> void:
	@warning_ignore("integer_division")
	var image := Image.create_from_data(rows.size() / _ROW_BYTES, 1, false, Image.FORMAT_RGBAF, rows)
	if image.get_width() == _data.get_width():
		_data.update(image)
	else:
		_data.set_image(image)


static func _make_tiles() -> Texture2DArray:
	var images: Array[Image] = []
	images.assign(FlaybenchLibrary.tile_images().map(image_of))
	var tiles := Texture2DArray.new()
	tiles.create_from_images(images)
	return tiles
