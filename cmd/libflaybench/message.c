/* Each thread's latest message. Go has no thread-local storage, but a call from C stays on its thread.
 *
 * The buffer is on the heap. Go's runtime puts all of a library's _Thread_local data in the static
 * block, of which dlopen has only a few hundred bytes to spare; and with MinGW it would need libgcc's DLL. */
#include <stdlib.h>

#include "bridge.h"

#ifdef _WIN32
#include <windows.h>

static DWORD key;
static void WINAPI discard(void *message) { free(message); }
__attribute__((constructor)) static void create_key(void) { key = FlsAlloc(discard); }
static char *stored(void) { return FlsGetValue(key); }
static bool store(char *message) { return FlsSetValue(key, message); }
#else
#include <pthread.h>

static pthread_key_t key;
static bool has_key;
__attribute__((constructor)) static void create_key(void) { has_key = pthread_key_create(&key, free) == 0; }
static char *stored(void) { return has_key ? pthread_getspecific(key) : NULL; }
static bool store(char *message) { return has_key && pthread_setspecific(key, message) == 0; }
#endif

char *thread_message(void) {
    if (stored()) return stored();
    char *message = calloc(MESSAGE_BYTES, 1);
    if (!store(message)) free(message);
    return stored();
}

const char *last_message(void) { return stored() ? stored() : ""; }
