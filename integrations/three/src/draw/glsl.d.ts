/** The text of shaders/flaybench.glsl, which the build puts here. */
declare const glsl: string;
export default glsl;
