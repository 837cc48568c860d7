#include "base/runtime.h"

#include <setjmp.h>
#include <stdio.h>

#include "base/cache.h"
#include "base/language.h"
#include "base/system.h"
#include "base/text.h"

enum { TICKS_PER_POLL = 1 << 13 };
static const double first_progress_seconds = 1.0;
static const double progress_interval_seconds = 0.25;

typedef struct Handler {
    struct Handler *outer;
    Cleanup *cleanups;
    uint32_t nesting;
    size_t pending_items;
    jmp_buf jump;
} Handler;

void runtime_init(Runtime *rt) {
    *rt = (Runtime){.scratch = {.rt = rt}, .permanent = {.rt = rt}, .memory_limit = SIZE_MAX, .language = languages};
    budget_start(rt);
}

void runtime_free(Runtime *rt) {
    arena_free(&rt->scratch);
    arena_free(&rt->permanent);
}

/* Under WebAssembly, Safari's interpreter misses a longjmp from a call that is the last instruction of its `try` block.
 * A result that must be stored puts an instruction after the call. */
__attribute__((noinline)) static Handler *run_body(Runtime *rt, void (*body)(Runtime *rt, void *data), void *data) {
    body(rt, data);
    return rt->handler->outer;
}

bool runtime_try(Runtime *rt, void (*body)(Runtime *rt, void *data), void *data) {
    /* An initializer would also zero the jump buffer, and some callers are in the inner loop. */
    Handler handler;
    handler.outer = rt->handler;
    handler.cleanups = rt->cleanups;
    handler.nesting = rt->nesting;
    handler.pending_items = rt->pending_items;
    rt->handler = &handler;
    if (setjmp(handler.jump) != 0) {
        rt->handler = handler.outer;
        return false;
    }
    rt->handler = run_body(rt, body, data);
    return true;
}

bool runtime_try_briefly(Runtime *rt, uint64_t steps, void (*body)(Runtime *rt, void *data), void *data) {
    uint64_t outer = rt->polls_left;
    rt->polls_left = steps / TICKS_PER_POLL + 2;
    bool finished = runtime_try(rt, body, data), ran_out = rt->polls_left == 0;
    rt->polls_left = outer;
    if (!finished && !ran_out && (rt->problem.kind != PROBLEM_LIMIT || problem_is_exhaustion(&rt->problem)))
        raise_again(rt);
    return finished;
}

void raise_again(Runtime *rt) {
    Handler *handler = rt->handler;
    rt->nesting = handler->nesting;
    /* Each cleanup is unlinked before it runs, so one that raises in its turn simply carries on the unwinding. */
    while (rt->cleanups != handler->cleanups) {
        Cleanup *cleanup = rt->cleanups;
        rt->cleanups = cleanup->outer;
        cleanup->run(rt, cleanup->data);
    }
    rt->pending_items = handler->pending_items;
    longjmp(handler->jump, 1);
}

Problem problem_new_v(const Runtime *rt, ProblemKind kind, Span span, const char *format, va_list arguments) {
    Problem fresh = {.kind = kind, .span = span};
    vsnprintf(fresh.message, sizeof fresh.message, translate(rt, format), arguments);
    text_drop_partial_character(fresh.message);
    return fresh;
}

Problem problem_new(const Runtime *rt, ProblemKind kind, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Problem problem = problem_new_v(rt, kind, span, format, arguments);
    va_end(arguments);
    return problem;
}

void raise_error(Runtime *rt, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rt->problem = problem_new_v(rt, PROBLEM_ERROR, (Span){0}, format, arguments);
    va_end(arguments);
    raise_again(rt);
}

void raise_error_at(Runtime *rt, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rt->problem = problem_new_v(rt, PROBLEM_ERROR, span, format, arguments);
    va_end(arguments);
    raise_again(rt);
}

void raise_limit(Runtime *rt, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rt->problem = problem_new_v(rt, PROBLEM_LIMIT, (Span){0}, format, arguments);
    va_end(arguments);
    raise_again(rt);
}

static double seconds_now(const Runtime *rt) {
    return rt->counts_processor_time ? system_thread_seconds() : system_seconds();
}

void budget_start(Runtime *rt) {
    rt->started = seconds_now(rt);
    rt->next_progress = first_progress_seconds;
    rt->positions_searched = 0;
    rt->findings[0] = '\0';
    rt->ticks_left = TICKS_PER_POLL;
}

void budget_poll(Runtime *rt) {
    rt->ticks_left = TICKS_PER_POLL;
    if (atomic_load(&rt->interrupted)) {
        rt->problem = problem_new(rt, PROBLEM_INTERRUPT, (Span){0}, "interrupted");
        rt->problem.out_of_time = true;
        raise_again(rt);
    }
    double elapsed = seconds_now(rt) - rt->started;
    if (rt->time_limit > 0 && elapsed > rt->time_limit) {
        rt->problem = problem_new(rt, PROBLEM_LIMIT, (Span){0},
                                  "the time limit of %g s was reached\nTry a smaller position, or raise --time-limit.",
                                  rt->time_limit);
        rt->problem.out_of_time = true;
        raise_again(rt);
    }
    if (rt->polls_left > 0 && --rt->polls_left == 0) {
        rt->problem = (Problem){.kind = PROBLEM_LIMIT, .out_of_time = true};
        raise_again(rt);
    }
    if (rt->cache) cache_poll(rt, elapsed);
    if (rt->on_progress && elapsed >= rt->next_progress) {
        rt->next_progress = elapsed + progress_interval_seconds;
        rt->on_progress(rt, elapsed);
    }
}
