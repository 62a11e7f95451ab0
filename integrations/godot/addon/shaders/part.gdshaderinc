// A BaseMaterial3D under the wounds. materials.gd writes what comes before this, and sets the uniforms.

#include "wounds.gdshaderinc"

uniform vec4 own_albedo_color : source_color;
uniform sampler2D own_albedo_texture : source_color, hint_default_white, OWN_SAMPLING;
uniform bool own_vertex_color_use_as_albedo;
uniform bool own_vertex_color_is_srgb;
uniform float own_alpha_scissor_threshold;
uniform float own_metallic;
uniform float own_metallic_specular;
uniform sampler2D own_metallic_texture : hint_default_white, OWN_SAMPLING;
uniform vec4 own_metallic_channel;
uniform float own_roughness;
uniform sampler2D own_roughness_texture : hint_default_white, OWN_SAMPLING;
uniform vec4 own_roughness_channel;
uniform bool own_normal_enabled;
uniform bool own_has_tangents;
uniform float own_normal_scale;
uniform sampler2D own_normal_texture : hint_normal, OWN_SAMPLING;
uniform sampler2D own_ao_texture : hint_default_white, OWN_SAMPLING;
uniform vec4 own_ao_channel;
uniform float own_ao_light_affect;
uniform bool own_ao_on_uv2;
uniform vec4 own_emission : source_color;
uniform sampler2D own_emission_texture : source_color, hint_default_black, OWN_SAMPLING;
uniform float own_emission_energy;
uniform int own_emission_operator;
uniform bool own_emission_on_uv2;
uniform vec3 own_uv1_scale;
uniform vec3 own_uv1_offset;
uniform vec3 own_uv2_scale;
uniform vec3 own_uv2_offset;

#ifdef FLAY_SHOW_LAYERS
uniform bool flay_is_flesh = true;

// The sRGB colours of the workbench's layers pass.
vec3 label_of(int layer) {
	switch (layer) {
		case -1: return flay_is_flesh ? vec3(0.502) : vec3(0.0, 1.0, 0.0);
		case 0: return vec3(1.0, 0.502, 0.502);
		case 1: return vec3(1.0, 1.0, 0.0);
		case 2: return vec3(1.0, 0.0, 0.0);
		case 3: return vec3(1.0);
		case 4: return vec3(0.502, 0.0, 0.502);
	}
	return vec3(0.0, 0.0, 1.0);
}
#endif

void vertex() {
	FLAY_VERTEX;
	UV = UV * own_uv1_scale.xy + own_uv1_offset.xy;
	UV2 = UV2 * own_uv2_scale.xy + own_uv2_offset.xy;
	if (own_vertex_color_is_srgb && !OUTPUT_IS_SRGB) COLOR.rgb = flayLinear(COLOR.rgb);
}

void fragment() {
	vec4 albedo = own_albedo_color * texture(own_albedo_texture, UV);
	if (own_vertex_color_use_as_albedo) albedo *= COLOR;
	float roughness = own_roughness * dot(texture(own_roughness_texture, UV), own_roughness_channel);
	float metallic = own_metallic * dot(texture(own_metallic_texture, UV), own_metallic_channel);
	float occlusion = dot(texture(own_ao_texture, own_ao_on_uv2 ? UV2 : UV), own_ao_channel);
	vec3 glow = texture(own_emission_texture, own_emission_on_uv2 ? UV2 : UV).rgb;
	glow = own_emission_operator == 0 ? own_emission.rgb + glow : own_emission.rgb * glow;

	// Godot's normal maps keep only two channels.
	vec3 tilt = texture(own_normal_texture, UV).xyz * 2.0 - 1.0;
	tilt.z = sqrt(max(1.0 - dot(tilt.xy, tilt.xy), 0.0));
	vec3 bumped = flayWoundNormal(NORMAL, tilt * 0.5 + 0.5, VERTEX, UV);
	if (own_has_tangents) bumped = TANGENT * tilt.x + BINORMAL * tilt.y + NORMAL * tilt.z;
	bumped = own_normal_enabled ? mix(NORMAL, bumped, own_normal_scale) : NORMAL;

	FlaySurface surface = FlaySurface(albedo.rgb, roughness, metallic, bumped, 0.0);
	FlayWound wound = flay_shade(surface, VERTEX, NORMAL, INV_VIEW_MATRIX);
	if (wound.hole > 0.5) discard;
#ifdef OWN_SCISSOR
	if (albedo.a < own_alpha_scissor_threshold) discard;
#endif

#ifdef FLAY_SHOW_LAYERS
#ifdef OWN_BLEND
	if (albedo.a < 0.25) discard;
#endif
	ALBEDO = flay_to_albedo(flayLinear(label_of(wound.layer)));
#else
	ALBEDO = surface.color;
	ROUGHNESS = surface.roughness;
	METALLIC = surface.metallic;
	NORMAL = surface.normal;
	SPECULAR = mix(own_metallic_specular, 0.35, surface.flesh);
	EMISSION = glow * own_emission_energy * (1.0 - surface.flesh);
	AO = mix(occlusion, 1.0 - 0.5 * wound.sunk, surface.flesh);
	AO_LIGHT_AFFECT = own_ao_light_affect;
#ifdef OWN_BLEND
	ALPHA = mix(albedo.a, 1.0, surface.flesh);
#endif
#ifdef OWN_HASH
	ALPHA_HASH_SCALE = 1.0;
#endif
#endif
}
