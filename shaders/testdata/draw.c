// draw SHADER WIDTH HEIGHT TEXELS runs a file as a fragment shader, with no window.
// Standard input is its one texture, of RGBA floats in rows of 4096; the output is the picture, alike.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int holds, const char *fault) {
    if (!holds) {
        fprintf(stderr, "%s\n", fault);
        exit(1);
    }
}

static void attach(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[4096];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    require(compiled, log);
    glAttachShader(program, shader);
}

static GLuint float_texture(int width, int height, const float *texels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, texels);
    return texture;
}

int main(int argc, char **argv) {
    require(argc == 5, "usage: draw SHADER WIDTH HEIGHT TEXELS");
    int width = atoi(argv[2]), height = atoi(argv[3]), texels = atoi(argv[4]);
    const size_t texel_bytes = 4 * sizeof(float);
    const int row = 4096, rows = texels / row + 1;
    static char source[1 << 20];
    FILE *file = fopen(argv[1], "rb");
    require(file && fread(source, 1, sizeof source - 1, file) > 0, "no shader");
    fclose(file);
    float *input = calloc(row * rows, texel_bytes), *picture = malloc(width * height * texel_bytes);
    require(fread(input, texel_bytes, texels, stdin) == (size_t)texels, "the texture is cut off");

    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    require(eglInitialize(display, NULL, NULL), "no surfaceless EGL");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "no OpenGL ES 3");

    GLuint program = glCreateProgram(), framebuffer;
    attach(program, GL_VERTEX_SHADER,
           "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }");
    attach(program, GL_FRAGMENT_SHADER, source);
    glLinkProgram(program);
    glUseProgram(program);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, float_texture(width, height, NULL), 0);
    float_texture(row, rows, input);
    glViewport(0, 0, width, height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, picture);
    require(glGetError() == GL_NO_ERROR, "drawing failed");
    fwrite(picture, texel_bytes, width * height, stdout);
    return 0;
}
