#include "base/thread.h"

#include <signal.h>
#include <unistd.h>

enum { STACK_SIZE = 4 << 20 };

unsigned threads_allowed(const Runtime *rt) {
    long count = rt->threads > 0 ? (long)rt->threads : sysconf(_SC_NPROCESSORS_ONLN);
    if (count < 1) return 1;
    return count > MOST_ENGINE_THREADS ? MOST_ENGINE_THREADS : (unsigned)count;
}

/* Signals are for the thread that owns the runtime. */
bool thread_start(pthread_t *thread, void *(*run)(void *data), void *data) {
    sigset_t all, before;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, &attributes, run, data) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}
