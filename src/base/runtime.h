/* The context that every layer shares: memory, errors, and the time budget.
 *
 * Errors unwind with longjmp, as in Lua, so no function returns an error code. Nothing leaks because memory is either
 * in an arena, owned by a long-lived object that is consistent whenever it allocates, or guarded by a Cleanup. */
#ifndef GRUNDY_BASE_RUNTIME_H
#define GRUNDY_BASE_RUNTIME_H

#include <assert.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/limits.h"

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* `assert` is on in every build. This one is for inner loops and long checks, and is on in the sanitized builds. */
#ifdef SANITIZED
#define assert_costly(condition) assert(condition)
#else
#define assert_costly(condition) ((void)sizeof(condition))
#endif

/* Bytes [begin, end) of a source text; `source` is NULL for no place. */
typedef struct Span {
    const struct Source *source;
    uint32_t begin, end;
} Span;

typedef enum ProblemKind { PROBLEM_ERROR, PROBLEM_LIMIT, PROBLEM_INTERRUPT, PROBLEM_WARNING } ProblemKind;

enum { PROBLEM_TEXT_SIZE = 1024 };

/* Fixed in size, so that running out of memory can be reported. */
typedef struct Problem {
    ProblemKind kind;
    /* A budget ran out, which is the fault of the whole statement rather than of one place. */
    bool out_of_memory, out_of_time;
    /* It cut short a report, whose finished terms the machine has noted (vm/unfinished.h). */
    bool leaves_terms;
    Span span;
    /* The first line is the cause; any further lines are the cure. */
    char message[PROBLEM_TEXT_SIZE];
    /* For a problem met while running a rule: that rule, and the position it was run on. */
    Span rule;
    char position[PROBLEM_TEXT_SIZE / 2];
} Problem;

/* Work to do if an error unwinds past the function that holds this. */
typedef struct Cleanup {
    struct Cleanup *outer;
    void (*run)(Runtime *rt, void *data);
    void *data;
} Cleanup;

struct Runtime {
    /* Temporary values. Whoever takes a mark may release to it once nothing above it is needed. */
    Arena scratch;
    /* Whatever lives as long as the context. */
    Arena permanent;
    size_t memory_used, memory_limit;

    Problem problem;
    struct Handler *handler;
    Cleanup *cleanups;
    uint32_t nesting;
    /* The height of the stack on which collections are built (value/collection.h); an error restores it. */
    size_t pending_items;

    int64_t ticks_left;
    /* Within runtime_try_briefly, the polls of the budget that are left; otherwise 0. */
    uint64_t polls_left;
    uint64_t positions_searched;
    /* What a long search has found out so far, for the progress line; or empty. */
    char findings[96];
    double started, time_limit, next_progress;
    /* Time is this thread's processor time, which other programs cannot use up, and not the time that has passed. */
    bool counts_processor_time;
    atomic_bool interrupted;
    /* The most threads that an engine may use; 0 for one on each core. */
    unsigned threads;
    /* Programs may not read or write files (base/file.h). */
    bool sandboxed;
    /* The language of every message (base/language.h). */
    const struct Language *language;
    void (*on_progress)(Runtime *rt, double seconds);
    /* Frees what is only a cache and is not in use, when memory is short. It must not allocate. */
    void (*on_shortage)(Runtime *rt);
    void (*on_warning)(Runtime *rt, const Problem *warning);

    /* NULL unless results are kept between runs (base/cache.h). */
    struct Cache *cache;

    /* The state of the higher layers, each opaque to those below it. */
    struct Store *store;
    struct Machine *machine;
    struct GameTable *facts;
    struct Planner *planner;
    struct Grundy *session;
};

void runtime_init(Runtime *rt);
void runtime_free(Runtime *rt);

/* Runs `body`. After an error it returns false, with the details in rt->problem. */
bool runtime_try(Runtime *rt, void (*body)(Runtime *rt, void *data), void *data);
/* Runs `body` for about this many steps of budget_spend. Returns false if it needs more, or meets a fixed limit. Any
 * other error is raised again. */
bool runtime_try_briefly(Runtime *rt, uint64_t steps, void (*body)(Runtime *rt, void *data), void *data);

_Noreturn void raise_error(Runtime *rt, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void raise_error_at(Runtime *rt, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void raise_limit(Runtime *rt, const char *format, ...) PRINTF_LIKE(2, 3);
/* Whether the statement has run out of time or memory, so that trying another way is of no use. */
static inline bool problem_is_exhaustion(const Problem *problem) {
    return problem->out_of_memory || problem->out_of_time;
}
/* Raises rt->problem as it stands. */
_Noreturn void raise_again(Runtime *rt);
/* These translate their format, as the three functions that raise do. */
Problem problem_new(const Runtime *rt, ProblemKind kind, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Problem problem_new_v(const Runtime *rt, ProblemKind kind, Span span, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);

static inline void cleanup_push(Runtime *rt, Cleanup *cleanup, void (*run)(Runtime *, void *), void *data) {
    *cleanup = (Cleanup){rt->cleanups, run, data};
    rt->cleanups = cleanup;
}

/* Forgets the newest cleanup without running it. */
static inline void cleanup_pop(Runtime *rt, const Cleanup *cleanup) { rt->cleanups = cleanup->outer; }

/* Brackets each recursion on the C stack. */
static inline void nesting_enter(Runtime *rt) {
    if (UNLIKELY(++rt->nesting > LIMIT_NESTING))
        raise_limit(rt, "this is nested more than %d levels deep\nBuild it from flatter pieces, such as a list.",
                    LIMIT_NESTING);
}

static inline void nesting_leave(Runtime *rt) { rt->nesting--; }

/* Starts the clock for one statement. */
void budget_start(Runtime *rt);
void budget_poll(Runtime *rt);

/* Every loop that may run long calls this, so that the time limit and interruption hold everywhere. */
static inline void budget_spend(Runtime *rt, uint64_t steps) {
    rt->ticks_left -= (int64_t)steps;
    if (UNLIKELY(rt->ticks_left < 0)) budget_poll(rt);
}

#endif
