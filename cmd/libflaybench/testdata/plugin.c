/* Loads the library at run time, as an engine that has signal handlers of its own does,
 * and prints the digest of plugin.json. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "flaybench.h"

#define REQUIRE(holds) ((holds) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #holds), exit(EXIT_FAILURE)))
#define FUNCTION(name) (__extension__(__typeof__(name) *) find(#name))

static void *library;
static sigjmp_buf recovery;
static volatile sig_atomic_t on_signal_stack, alarms;

static void *find(const char *name) {
    void *function = dlsym(library, name);
    REQUIRE(function);
    return function;
}

static void load(const char *path) {
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) fprintf(stderr, "%s\n", dlerror());
    REQUIRE(library);
}

/* As a managed runtime turns a fault into an exception. */
static void recover(int number) {
    stack_t stack;
    sigaltstack(NULL, &stack);
    on_signal_stack = stack.ss_flags & SS_ONSTACK;
    siglongjmp(recovery, number);
}

static void count_alarm(int number) { alarms += number == SIGALRM; }

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    REQUIRE(sigaction(number, &action, NULL) == 0);
}

static void faults_reach_the_host(void) {
    static int *volatile nowhere;
    struct sigaction action;
    REQUIRE(sigaction(SIGFPE, NULL, &action) == 0 && action.sa_handler == recover);
    if (sigsetjmp(recovery, 1) == 0) REQUIRE(raise(SIGFPE) && !"the handler ran");
    REQUIRE(!on_signal_stack);
    if (sigsetjmp(recovery, 1) == 0) REQUIRE((*nowhere = 0) && !"the handler ran");
}

static uint64_t replay_under_alarms(void) {
    const flay_spill spill = {{0, 1.4f, 0.25f}, {0, 0, 1}, false, 8, 7, NULL, 0};
    flay_preset preset;
    flay_actor slab;
    uint64_t digest;
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    REQUIRE(FUNCTION(flay_preset_load)("human", &preset) == FLAY_OK);
    REQUIRE(FUNCTION(flay_slab_create)(preset, FLAY_LIMB, &slab) == FLAY_OK);
    REQUIRE(FUNCTION(flay_actor_hit)(slab, &(flay_uv){0.5f, 0.5f}, NULL, &(flay_weapon){"pistol", 0, 0}, NULL) == FLAY_OK);
    REQUIRE(FUNCTION(flay_actor_spill)(slab, &spill) == FLAY_OK);
    for (int tick = 0; tick < 300; tick++) REQUIRE(FUNCTION(flay_step)(&slab, 1) == FLAY_OK);
    REQUIRE(FUNCTION(flay_actor_digest)(slab, &digest) == FLAY_OK);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
    REQUIRE(alarms > 0);
    return digest;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    handle(SIGFPE, recover);
    handle(SIGSEGV, recover);
    handle(SIGALRM, count_alarm);
    load(argv[1]);
    REQUIRE(FUNCTION(flay_release)(0) == FLAY_STALE_HANDLE);
    REQUIRE(strstr(FUNCTION(flay_last_error)(), "never existed"));
    faults_reach_the_host();

    /* An editor reloads its plug-ins. */
    REQUIRE(dlclose(library) == 0);
    load(argv[1]);
    printf("digest %016" PRIx64 "\n", replay_under_alarms());
    return EXIT_SUCCESS;
}
