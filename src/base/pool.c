/* Threads claim tasks by counting `unclaimed` down. A round is published by storing that count, and nothing that
 * describes the round changes until `unfinished` is 0. */
#include "base/pool.h"

#include <sched.h>
#include <signal.h>

#include "base/system.h"

enum {
    /* Rounds last tens of microseconds, which is too short to sleep between. */
    SPINS_BEFORE_YIELDING = 256,
    SPINS_BEFORE_SLEEPING = 1 << 11,
    STACK_SIZE = 4 << 20,
};

static const double shortest_stall = 5e-4, stalls_tolerated = 0.01, share_tolerated = 0.25;

static void wait_a_little(unsigned *spins) {
    if (++*spins > SPINS_BEFORE_YIELDING) sched_yield();
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static bool run_one(Pool *pool, unsigned thread) {
    unsigned left = atomic_load(&pool->unclaimed);
    do {
        if (left == 0) return false;
    } while (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1));
    pool->task(pool->data, pool->task_count - left, thread);
    atomic_fetch_sub(&pool->unfinished, 1);
    return true;
}

/* A helper counts itself before it looks for work, and the owner publishes work before it reads the count. So one of
 * them sees the other, and no wake-up is lost. */
static void sleep_until_needed(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->unclaimed) == 0 && !atomic_load(&pool->retired))
        pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(Pool *pool) {
    if (atomic_load(&pool->sleepers) == 0) return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *help(void *data) {
    const PoolHelper *helper = data;
    for (unsigned spins = 0; !atomic_load(&helper->pool->retired);) {
        if (run_one(helper->pool, helper->number)) {
            spins = 0;
        } else if (spins < SPINS_BEFORE_SLEEPING) {
            wait_a_little(&spins);
        } else {
            sleep_until_needed(helper->pool);
            spins = 0;
        }
    }
    return NULL;
}

/* The helper starts with every signal blocked, since signals are for the owner. */
static bool start_helper(PoolHelper *helper) {
    sigset_t all, before;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&helper->thread, &attributes, help, helper) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static void join_helpers(Runtime *rt, void *data) {
    (void)rt;
    Pool *pool = data;
    atomic_store(&pool->cancelled, true);
    atomic_store(&pool->retired, true);
    wake_sleepers(pool);
    for (unsigned i = 0; i + 1 < pool->size; i++) pthread_join(pool->helpers[i].thread, NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
}

unsigned pool_threads_allowed(Runtime *rt) {
    /* Asking the system takes longer than a short search, so its answer is kept. */
    if (rt->threads == 0) rt->threads = system_default_threads();
    return rt->threads > MOST_ENGINE_THREADS ? MOST_ENGINE_THREADS : rt->threads;
}

void pool_open(Runtime *rt, Pool *pool, unsigned useful) {
    *pool = (Pool){.size = 1, .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
    cleanup_push(rt, &pool->cleanup, join_helpers, pool);
    unsigned allowed = useful < 2 ? 1 : pool_threads_allowed(rt);
    for (; pool->size < useful && pool->size < allowed; pool->size++) {
        PoolHelper *helper = &pool->helpers[pool->size - 1];
        *helper = (PoolHelper){.pool = pool, .number = pool->size};
        if (!start_helper(helper)) break;
    }
}

void pool_close(Runtime *rt, Pool *pool) {
    assert(rt->cleanups == &pool->cleanup);
    cleanup_pop(rt, &pool->cleanup);
    join_helpers(rt, pool);
}

void pool_begin(Pool *pool, PoolTask *task, void *data, unsigned count) {
    assert(atomic_load(&pool->unfinished) == 0);
    pool->task = task;
    pool->data = data;
    pool->task_count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    wake_sleepers(pool);
}

static void wait_for_helpers(Pool *pool) {
    for (unsigned spins = 0; atomic_load(&pool->unfinished) > 0;) wait_a_little(&spins);
}

void pool_cancel(Pool *pool) {
    atomic_fetch_sub(&pool->unfinished, atomic_exchange(&pool->unclaimed, 0));
    atomic_store(&pool->cancelled, true);
    wait_for_helpers(pool);
    atomic_store(&pool->cancelled, false);
}

void pool_run(Pool *pool, PoolTask *task, void *data, unsigned count) {
    pool_begin(pool, task, data, count);
    double began = system_seconds();
    while (run_one(pool, 0)) continue;
    double worked = system_seconds() - began;
    wait_for_helpers(pool);
    double waited = system_seconds() - began - worked;
    pool->elapsed += worked + waited;
    if (waited > shortest_stall && waited > 4 * worked) pool->stalled += waited;
    if (pool->stalled > stalls_tolerated && pool->stalled > share_tolerated * pool->elapsed)
        atomic_store(&pool->retired, true);
}
