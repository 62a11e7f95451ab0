// In Compatibility, ALBEDO, EMISSION and source_color hold sRGB. These go between that and linear light.

vec3 flay_from_albedo(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return flayLinear(color);
#else
	return color;
#endif
}

vec3 flay_to_albedo(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return mix(color * 12.92, 1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
#else
	return color;
#endif
}
