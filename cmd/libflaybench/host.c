/* What the library does on being loaded, to be a good guest in an engine. */
#ifdef _WIN32
#include <windows.h>

/* Go's threads never end, so FreeLibrary must not take their code away. Elsewhere the linker sees to that. */
__attribute__((constructor)) static void stay_loaded(void) {
    static const char inside;
    HMODULE module;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &inside, &module);
}
#else
#include <signal.h>
#include <stddef.h>

/* Go takes SIGFPE and passes it on, but on another stack, where .NET cannot turn it into an exception.
 * Go tests its divisors and needs no such signal, so the host gets its handler back.
 *
 * Go installs its handlers in a constructor too. That runs after those with a priority and, as Go's
 * object file is linked first, before the other ones here. */
static struct sigaction hosts_sigfpe;

__attribute__((constructor(101))) static void before_go(void) { sigaction(SIGFPE, NULL, &hosts_sigfpe); }
__attribute__((constructor)) static void after_go(void) { sigaction(SIGFPE, &hosts_sigfpe, NULL); }
#endif
