#include "bridge.h"

/* Go has no thread-local storage, but a call from C stays on its thread. */
static _Thread_local char message[MESSAGE_BYTES];

char *thread_message(void) { return message; }
