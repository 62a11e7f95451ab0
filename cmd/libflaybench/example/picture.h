/* What the examples that draw share: OpenGL ES 3 without a window, a lamp, and a PPM picture. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>

#include "flaybench.h"

enum { PICTURE = 1024 };

/* GLSL that sets color from a FlaySurface s. */
#define LIGHT_SURFACE \
    "    vec3 light = normalize(vec3(-0.5, 0.6, 0.7)), halfway = normalize(light + vec3(0, 0, 1));\n" \
    "    float shine = 2.0 / pow(max(s.roughness, 0.1), 4.0), facing = max(dot(s.normal, light), 0.0);\n" \
    "    float glint = 0.005 * shine * pow(max(dot(s.normal, halfway), 0.0), shine);\n" \
    "    color = vec4(pow(s.color * 0.15 + (s.color + glint) * facing, vec3(1.0 / 2.2)), 1);\n"

static void require(int holds, const char *fault) {
    if (!holds) {
        fprintf(stderr, "%s\n", fault);
        exit(EXIT_FAILURE);
    }
}

static void check(flay_status status) { require(status == FLAY_OK, flay_last_error()); }

static GLuint program;

static GLint uniform(const char *name) { return glGetUniformLocation(program, name); }

static void attach(GLenum stage, GLsizei count, const char *const *sources) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

/* All that a game's engine would already have: a context, a program and a target. */
static void start_gl(const char *vertex_shader, const char *fragment_head, const char *functions_path,
                     const char *fragment_main) {
    static char functions[1 << 18];
    FILE *file = fopen(functions_path, "r");
    require(file && fread(functions, 1, sizeof functions - 1, file) && !fclose(file), "cannot read flaybench.glsl");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    require(eglInitialize(display, NULL, NULL), "there is no surfaceless EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "there is no OpenGL ES 3");

    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, 1, (const char *[]){vertex_shader});
    attach(GL_FRAGMENT_SHADER, 3, (const char *[]){fragment_head, functions, fragment_main});
    glLinkProgram(program);
    glUseProgram(program);
    require(glGetError() == GL_NO_ERROR, "the shaders do not compile");

    GLuint framebuffer, targets[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, targets);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, targets[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, PICTURE, PICTURE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, targets[i]);
    }
    glViewport(0, 0, PICTURE, PICTURE);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.14f, 0.15f, 0.16f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void shoot(flay_actor actor, const char *weapon, float x, float y) {
    check(flay_actor_shoot(actor, &(flay_ray){{x, y, 3}, {0, 0, -1}}, &(flay_weapon){weapon, 0, 0}, NULL));
}

static void write_picture(void) {
    static uint8_t picture[PICTURE][PICTURE][4];
    glReadPixels(0, 0, PICTURE, PICTURE, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    require(glGetError() == GL_NO_ERROR, "drawing failed");
    printf("P6 %d %d 255\n", PICTURE, PICTURE);
    for (int y = PICTURE - 1; y >= 0; y--)
        for (int x = 0; x < PICTURE; x++) fwrite(picture[y][x], 1, 3, stdout);
}
