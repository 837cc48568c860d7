/* Helper threads. They must not raise, allocate or touch the runtime. */
#ifndef GRUNDY_BASE_THREAD_H
#define GRUNDY_BASE_THREAD_H

#include <pthread.h>

#include "base/runtime.h"

enum { MOST_ENGINE_THREADS = 16 };

/* How many threads an engine may use, its caller's among them. */
unsigned threads_allowed(const Runtime *rt);
/* False if the system refuses, and the caller then does without. */
bool thread_start(pthread_t *thread, void *(*run)(void *data), void *data);

#endif
