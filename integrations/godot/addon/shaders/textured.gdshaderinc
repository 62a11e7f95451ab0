// A mesh of the draw list that has textures of its own, such as the guts.

#include "flaybench.gdshaderinc"

uniform sampler2D albedo_texture : source_color, filter_linear_mipmap, repeat_enable;
uniform sampler2D material_texture : filter_linear_mipmap, repeat_enable;
uniform sampler2D normal_texture : filter_linear_mipmap, repeat_enable;

void fragment() {
#ifdef FLAY_SHOW_LAYERS
	ALBEDO = vec3(0.0, 0.0, 1.0);
#else
	ALBEDO = texture(albedo_texture, UV).rgb;
	ROUGHNESS = texture(material_texture, UV).g;
	NORMAL = flayWoundNormal(NORMAL, texture(normal_texture, UV).rgb, VERTEX, UV);
#ifdef FLAY_FILM
	ALPHA = 1.0 - 0.25 * clamp(dot(NORMAL, VIEW), 0.0, 1.0);
#endif
#endif
}
