/* The statement has used up its time or its memory, so this work has no time limit and half as much memory again. It
 * computes nothing new, and a further Ctrl-C stops it. */
#include "session/incomplete.h"

#include <string.h>
#include <sys/stat.h>

#include "render/format.h"
#include "report/incomplete.h"
#include "session/output.h"
#include "solve/solver.h"
#include "vm/machine.h"

typedef struct Rescue {
    Unfinished unfinished;
    int64_t most_terms;
    bool saves;
    char *text;
} Rescue;

/* "b.txt" gives "b.incomplete.txt", then "b.incomplete-2.txt" and so on, since an earlier run may have got further. */
static const char *unused_path_beside(Runtime *rt, const char *path) {
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/')) extension = path + strlen(path);
    int stem = (int)(extension - path);
    const char *beside = scratch_printf(rt, "%.*s.incomplete%s", stem, path, extension);
    struct stat status;
    for (unsigned number = 2; lstat(beside, &status) == 0; number++)
        beside = scratch_printf(rt, "%.*s.incomplete-%u%s", stem, path, number, extension);
    return beside;
}

static void attempt_rescue(Runtime *rt, void *data) {
    Rescue *rescue = data;
    Value report = report_incomplete(rt, &rescue->unfinished, rescue->most_terms);
    if (rescue->saves) {
        const char *path = unused_path_beside(rt, value_to_string(rt, rescue->unfinished.path));
        format_save(rt, report, path);
        report = report_incomplete_saved(rt, report, path);
    }
    const char *text = output_result_text(rt->session, report);
    size_t size = strlen(text) + 1;
    rescue->text = memcpy(heap_resize(rt, NULL, size), text, size);
}

/* Terms that cannot be saved are shown instead, and those that do not fit in memory are left out. */
static void rescue_terms(Runtime *rt, Rescue *rescue) {
    size_t mark = arena_mark(&rt->scratch);
    while (rescue->most_terms > 0 && !runtime_try(rt, attempt_rescue, rescue)) {
        arena_release(&rt->scratch, mark);
        if (rt->problem.out_of_memory)
            rescue->most_terms /= 2;
        else if (rescue->saves && rt->problem.kind != PROBLEM_INTERRUPT)
            rescue->saves = false;
        else
            return;
    }
}

char *incomplete_rescue(Grundy *session) {
    Runtime *rt = &session->rt;
    const Unfinished *unfinished = unfinished_of_problem(rt);
    /* While marking, the terms could give an answer away. */
    if (!unfinished || !unfinished->command || rt->problem.kind == PROBLEM_ERROR || session->marking) return NULL;
    Rescue rescue = {*unfinished, unfinished_term_count(unfinished),
                     unfinished->path.kind == VALUE_TEXT && !rt->sandboxed, NULL};
    Problem problem = rt->problem;
    /* Rows have their values with them, whereas piles are read from the engines. */
    if (problem.out_of_memory && !unfinished->game && !rt->machine->frame) solver_forget(rt);

    size_t memory_limit = rt->memory_limit;
    double time_limit = rt->time_limit;
    bool was_interrupted = atomic_exchange(&rt->interrupted, false);
    void (*on_progress)(Runtime *, double) = rt->on_progress;
    rt->memory_limit = memory_limit < SIZE_MAX / 2 ? memory_limit + memory_limit / 2 : SIZE_MAX;
    rt->time_limit = 0;
    rt->on_progress = NULL;
    rescue_terms(rt, &rescue);
    rt->memory_limit = memory_limit;
    rt->time_limit = time_limit;
    rt->on_progress = on_progress;
    if (was_interrupted) atomic_store(&rt->interrupted, true);
    rt->problem = problem;
    return rescue.text;
}
