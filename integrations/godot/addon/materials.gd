extends RefCounted
## Makes materials: a part's own under flayShade, and those of meshes with textures.

const Shared := preload("shared.gd")
const Textures := preload("textures.gd")
const _PART: ShaderInclude = preload("shaders/part.gdshaderinc")
const _TEXTURED: ShaderInclude = preload("shaders/textured.gdshaderinc")

## Properties of BaseMaterial3D, each of which is a uniform of part.gdshaderinc with own_ before it.
const _COPIED: Array[String] = [
	"albedo_color", "albedo_texture", "vertex_color_use_as_albedo", "vertex_color_is_srgb", "alpha_scissor_threshold",
	"metallic", "metallic_specular", "metallic_texture", "roughness", "roughness_texture",
	"normal_enabled", "normal_scale", "normal_texture", "ao_light_affect", "ao_on_uv2",
	"emission", "emission_texture", "emission_operator", "emission_on_uv2",
	"uv1_scale", "uv1_offset", "uv2_scale", "uv2_offset",
]
# These are in the order of BaseMaterial3D's enums.
const _BLEND_MODES: Array[String] = ["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"]
const _CULL_MODES: Array[String] = ["cull_back", "cull_front", "cull_disabled"]
const _DIFFUSE_MODES: Array[String] = ["diffuse_burley", "diffuse_lambert", "diffuse_lambert_wrap", "diffuse_toon"]
const _SPECULAR_MODES: Array[String] = ["specular_schlick_ggx", "specular_toon", "specular_disabled"]
const _FILTERS: Array[String] = [
	"filter_nearest", "filter_linear", "filter_nearest_mipmap", "filter_linear_mipmap",
	"filter_nearest_mipmap_anisotropic", "filter_linear_mipmap_anisotropic",
]
const _CHANNELS: Array[Vector4] = [
	Vector4(1, 0, 0, 0), Vector4(0, 1, 0, 0), Vector4(0, 0, 1, 0), Vector4(0, 0, 0, 1), Vector4(1, 1, 1, 0) / 3.0,
]


## Returns a material that looks like [param own], which may be null, and shows wounds.
static func for_part(own: Material, has_tangents: bool, show_layers: bool) -> ShaderMaterial:
	var custom := own as ShaderMaterial
	if custom and custom.shader and not show_layers:
		if not custom.shader.code.contains("flay_shade"):
			push_warning("Flaybench: the shader %s shows no wounds until it calls flay_shade." % custom.shader.resource_path)
		return custom.duplicate()
	var base: BaseMaterial3D = own if own is BaseMaterial3D else StandardMaterial3D.new()
	var material := _with_shader(_render_modes(base, show_layers), _defines(base, show_layers), _PART)
	for property in _COPIED:
		material.set_shader_parameter("own_" + property, base.get(property))
	_copy_channels(base, material)
	material.set_shader_parameter(&"own_emission_energy", base.emission_energy_multiplier if base.emission_enabled else 0.0)
	material.set_shader_parameter(&"own_has_tangents", has_tangents)
	material.render_priority = base.render_priority
	material.next_pass = null if show_layers else base.next_pass
	return material


## Returns the material of the mesh with an index among the latest changes.
static func for_textured(index: int, header: Dictionary, show_layers: bool) -> ShaderMaterial:
	return Shared.find(["textured", header.textures, header.film, show_layers], _make_textured.bind(index, header.film, show_layers))


static func _make_textured(index: int, film: bool, show_layers: bool) -> ShaderMaterial:
	var modes: Array[String] = ["cull_disabled" if film else "cull_back"]
	var defines: Array[String] = []
	if show_layers:
		modes.append_array(["unshaded", "fog_disabled"])
		defines.append("FLAY_SHOW_LAYERS")
	elif film:
		defines.append("FLAY_FILM")
	var material := _with_shader(modes, defines, _TEXTURED)
	var images: Array = FlaybenchLibrary.mesh_images(index)
	for uniform: String in ["albedo_texture", "material_texture", "normal_texture"]:
		var image := Textures.image_of(images.pop_front())
		image.generate_mipmaps()
		material.set_shader_parameter(uniform, ImageTexture.create_from_image(image))
	return material


static func _render_modes(base: BaseMaterial3D, show_layers: bool) -> Array[String]:
	if show_layers:
		return [_CULL_MODES[base.cull_mode], "unshaded", "fog_disabled"]
	var modes: Array[String] = [
		_CULL_MODES[base.cull_mode], _BLEND_MODES[base.blend_mode], _DIFFUSE_MODES[base.diffuse_mode], _SPECULAR_MODES[base.specular_mode]
	]
	if base.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED:
		modes.append("unshaded")
	if base.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS:
		modes.append("depth_prepass_alpha")
	return modes


static func _defines(base: BaseMaterial3D, show_layers: bool) -> Array[String]:
	var repeat := "repeat_enable" if base.texture_repeat else "repeat_disable"
	var defines: Array[String] = ["OWN_SAMPLING %s, %s" % [_FILTERS[base.texture_filter], repeat]]
	if show_layers:
		defines.append("FLAY_SHOW_LAYERS")
	match base.transparency:
		BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
			defines.append("OWN_SCISSOR")
		BaseMaterial3D.TRANSPARENCY_ALPHA_HASH:
			defines.append_array(["OWN_BLEND", "OWN_HASH"])
		BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS:
			defines.append("OWN_BLEND")
	return defines


static func _copy_channels(base: BaseMaterial3D, material: ShaderMaterial) -> void:
	var channels := {"ao": base.ao_texture_channel, "roughness": base.roughness_texture_channel, "metallic": base.metallic_texture_channel}
	material.set_shader_parameter(&"own_ao_texture", base.ao_texture if base.ao_enabled else null)
	if base is ORMMaterial3D:
		channels = {"ao": 0, "roughness": 1, "metallic": 2}
		for value: String in channels:
			material.set_shader_parameter("own_%s_texture" % value, base.orm_texture)
		material.set_shader_parameter(&"own_roughness", 1.0)
		material.set_shader_parameter(&"own_metallic", 1.0)
	for value: String in channels:
		material.set_shader_parameter("own_%s_channel" % value, _CHANNELS[channels[value]])


static func _with_shader(modes: Array[String], defines: Array[String], include: ShaderInclude) -> ShaderMaterial:
	var code := "shader_type spatial;\nrender_mode %s;\n" % ", ".join(modes)
	for define in defines:
		code += "#define %s\n" % define
	code += '#include "%s"\n' % include.resource_path
	var material := ShaderMaterial.new()
	material.shader = Shared.find(["shader", code], _compile.bind(code))
	return material


static func _compile(code: String) -> Shader:
	var shader := Shader.new()
	shader.code = code
	return shader
