// Wounds for a spatial shader. FlaybenchBody sets the uniforms.
//
// Put FLAY_VERTEX in vertex(). In fragment(), fill a FlaySurface with what you would give ALBEDO,
// ROUGHNESS, METALLIC and NORMAL, pass it to flay_shade, and give them what it then holds.

uniform sampler2D flay_data : filter_nearest, repeat_disable;
uniform sampler2D flay_table : filter_nearest, repeat_disable;
uniform sampler2D flay_pool : filter_nearest, repeat_disable;
uniform sampler2DArray flay_tiles : filter_linear_mipmap, repeat_enable;
uniform bool flay_bare_skin;

varying vec3 flay_rest;
varying vec3 flay_rest_normal;
varying vec3 flay_sink;
varying vec2 flay_uv;

vec4 flay_tile(int image, vec2 uv, float stride) {
	return textureLod(flay_tiles, vec3(uv, float(image)), log2(stride * float(textureSize(flay_tiles, 0).x)));
}

#define FLAY_DATA(row) texelFetch(flay_data, ivec2(row, 0), 0)
#define FLAY_TABLE(texel) texelFetch(flay_table, texel, 0)
#define FLAY_POOL(texel) texelFetch(flay_pool, texel, 0)
#define FLAY_TILE(image, uv, stride) flay_tile(image, uv, stride)
#include "flaybench.gdshaderinc"
#include "color.gdshaderinc"

#define FLAY_VERTEX flay_rest = CUSTOM0.xyz; flay_rest_normal = CUSTOM1.xyz; flay_sink = CUSTOM2.xyz; flay_uv = CUSTOM3.xy

// Pass VERTEX, NORMAL before any normal map, and INV_VIEW_MATRIX. Call it outside any branch.
FlayWound flay_shade(inout FlaySurface surface, vec3 view_position, vec3 view_normal, mat4 view_to_world) {
	mat3 turn = mat3(view_to_world);
	// Derivatives are taken from the eye, where floats are finest.
	FlayPlace place = FlayPlace(flay_uv, turn * view_position, flay_rest, flay_sink);
	FlayPoint point = flayPoint(place, normalize(turn * view_normal), flay_rest_normal, flay_bare_skin);
	point.at.world += view_to_world[3].xyz;
	surface.color = flay_from_albedo(surface.color);
	surface.normal = normalize(turn * surface.normal);
	FlayWound wound = flayShade(point, surface);
	surface.color = flay_to_albedo(surface.color);
	surface.normal = surface.normal * turn;
	return wound;
}
