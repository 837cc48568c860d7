/* Opening and closing a context, and the ways into it. */
#include "session/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/cache.h"
#include "base/language.h"
#include "base/system.h"
#include "base/text.h"
#include "session/commands.h"
#include "session/editor/unsaved.h"
#include "session/html_line.h"
#include "session/library.h"
#include "session/load.h"
#include "session/match.h"
#include "session/output.h"
#include "solve/solver.h"
#include "syntax/parse.h"
#include "value/store.h"
#include "vm/machine.h"

static_assert(GRUNDY_TEXT_LIMIT == LIMIT_FILE_SIZE, "grundy.h states the limit on texts");

static void set_up(Runtime *rt, void *data) {
    Grundy *session = data;
    store_open(rt);
    machine_open(rt);
    solver_open(rt, session->flags & GRUNDY_PLAIN);
    for (size_t i = 0; session_builtin_group(i); i++)
        builtins_bind(rt, &session->environment.tiers[TIER_BUILTIN], session_builtin_group(i));
    commands_extend_save(session);
    for (const LibraryFile *file = library_files; file->name && !(session->flags & GRUNDY_NO_LIBRARY); file++)
        load_library_file(session, file);
}

Grundy *grundy_open(unsigned flags, GrundyOutput *output, void *host) {
    Grundy *session = calloc(1, sizeof *session);
    if (!session) return NULL;
    Runtime *rt = &session->rt;
    runtime_init(rt);
    rt->session = session;
    rt->sandboxed = flags & GRUNDY_SANDBOX;
    session->flags = flags;
    if (!runtime_try(rt, set_up, session) || session->status != GRUNDY_OK) {
        grundy_close(session);
        return NULL;
    }
    session->output = output;
    session->host = host;
    rt->on_progress = output_progress;
    rt->on_warning = output_warning;
    grundy_set_memory_limit(session, 0);
    return session;
}

void grundy_close(Grundy *grundy) {
    if (!grundy) return;
    Runtime *rt = &grundy->rt;
    assert(!rt->handler);
    if (grundy->match) match_free(grundy->match);
    html_line_free_reports(grundy);
    unsaved_free(grundy);
    dependents_free(rt, &grundy->dependents);
    solver_forget(rt);
    cache_close(rt);
    machine_close(rt);
    store_close(rt);
    for (size_t tier = 0; tier < TIER_COUNT; tier++) names_free(rt, &grundy->environment.tiers[tier]);
    for (Unit *unit = grundy->newest_unit, *older; unit; unit = older) {
        older = unit->older;
        unit_free(rt, unit);
    }
    runtime_free(rt);
    free(grundy);
}

void grundy_set_time_limit(Grundy *grundy, double seconds) { grundy->rt.time_limit = seconds; }

void grundy_set_memory_limit(Grundy *grundy, size_t bytes) {
    grundy->rt.memory_limit = bytes > 0 ? bytes : system_default_memory_limit();
}

void grundy_set_threads(Grundy *grundy, unsigned count) { grundy->rt.threads = count; }

unsigned grundy_core_count(void) { return system_default_threads(); }

bool grundy_set_language(Grundy *grundy, const char *language) {
    const Language *found = language_named(language);
    if (found) grundy->rt.language = found;
    return found;
}

const char *grundy_language_code(const char *language) {
    const Language *found = language_named(language);
    return found ? found->code : NULL;
}

const char *grundy_translate(const char *language, const char *english) {
    const Language *found = language_named(language);
    return found ? language_lookup(found, NULL, english, NULL, 0) : english;
}

void grundy_on_edit(Grundy *grundy, GrundyEditHandler *handler) { grundy->on_edit = handler; }

void grundy_on_define(Grundy *grundy, GrundyDefineHandler *handler) { grundy->on_define = handler; }

void grundy_quit(Grundy *grundy) { grundy->quit = true; }

bool grundy_has_quit(const Grundy *grundy) { return grundy->quit; }

void grundy_interrupt(Grundy *grundy) { atomic_store(&grundy->rt.interrupted, true); }

GrundyStatus grundy_worse(GrundyStatus a, GrundyStatus b) {
    static const GrundyStatus worst_first[] = {GRUNDY_INTERRUPTED, GRUNDY_ERROR, GRUNDY_LIMIT, GRUNDY_CHECK_FAILED};
    for (size_t i = 0; i < COUNT_OF(worst_first); i++)
        if (a == worst_first[i] || b == worst_first[i]) return worst_first[i];
    return GRUNDY_OK;
}

GrundyStatus status_of_problem(const Problem *problem) {
    static const GrundyStatus statuses[] = {[PROBLEM_ERROR] = GRUNDY_ERROR,
                                            [PROBLEM_LIMIT] = GRUNDY_LIMIT,
                                            [PROBLEM_INTERRUPT] = GRUNDY_INTERRUPTED,
                                            [PROBLEM_WARNING] = GRUNDY_OK};
    return statuses[problem->kind];
}

bool session_try(Grundy *session, void (*body)(Runtime *, void *), void *data) {
    Runtime *rt = &session->rt;
    /* Inside a run, an interruption is meant for that run, and must not be lost. */
    if (!rt->handler) atomic_store(&rt->interrupted, false);
    budget_start(rt);
    size_t mark = arena_mark(&rt->scratch);
    bool succeeded = runtime_try(rt, body, data);
    arena_release(&rt->scratch, mark);
    return succeeded;
}

static void note_outdated(Runtime *rt, void *data) {
    (void)data;
    dependents_note_outdated(rt->session);
}

GrundyStatus session_run(Grundy *session, void (*body)(Runtime *, void *), void *data) {
    Runtime *rt = &session->rt;
    assert(!rt->handler && "a callback must not run the context");
    session->run_count++;
    session->status = GRUNDY_OK;
    session->quit = false;
    if (!session_try(session, body, data)) {
        Problem problem = rt->problem;
        recover_from(session, &problem);
        output_problem(session, &problem, (Span){0});
    }
    /* The notes wait for the end, since a later file of the same run may bring a definition up to date. */
    if (session->dependents.replaced.count > 0) session_try(session, note_outdated, NULL);
    cache_flush(rt);
    arena_release(&rt->scratch, 0);
    return session->status;
}

static void warn_of_cache(Runtime *rt, const char *text) { output_text(rt->session, GRUNDY_EVENT_NOTE, text); }
static void open_cache(Runtime *rt, void *path) { cache_open(rt, path, warn_of_cache); }

GrundyStatus grundy_set_cache(Grundy *grundy, const char *path) {
    return session_run(grundy, open_cache, (void *)path);
}

static void run_text(Runtime *rt, void *data) {
    const Text *text = data;
    if (text->bytes)
        load_text(rt->session, *text);
    else
        load_file(rt->session, text->name, text->options);
}

GrundyStatus grundy_run_with(Grundy *grundy, const char *name, const char *text, size_t size, unsigned first_line,
                             unsigned options) {
    grundy->only_defines = options & GRUNDY_RUN_DEFINITIONS;
    GrundyStatus status = session_run(grundy, run_text, &(Text){name, text, size, first_line, options});
    grundy->only_defines = false;
    return status;
}

GrundyStatus grundy_run(Grundy *grundy, const char *name, const char *text, size_t size) {
    return grundy_run_with(grundy, name, text ? text : "", size, 1, 0);
}

GrundyStatus grundy_run_file(Grundy *grundy, const char *path) { return grundy_run_with(grundy, path, NULL, 0, 1, 0); }

typedef struct Decoding {
    const char *bytes;
    size_t size;
    char *text;
} Decoding;

static void decode(Runtime *rt, void *data) {
    Decoding *decoding = data;
    decoding->text = strdup(text_decode(&rt->scratch, decoding->bytes, decoding->size));
}

char *grundy_decode(const char *bytes, size_t size) {
    Runtime rt;
    runtime_init(&rt);
    Decoding decoding = {bytes, size, NULL};
    runtime_try(&rt, decode, &decoding);
    runtime_free(&rt);
    return decoding.text;
}

void session_each_name(const Grundy *session, void (*visit)(void *data, const char *name), void *data) {
    for (size_t i = 0; reserved_word(i); i++) visit(data, reserved_word(i));
    for (size_t tier = 0; tier < TIER_COUNT; tier++) {
        const Names *names = &session->environment.tiers[tier];
        for (size_t i = 0; i < names->definitions.count; i++) {
            const Definition *definition = names->definitions.items[i];
            if (environment_find(&session->environment, TIER_USER, definition->named.name) == definition)
                visit(data, definition->named.name);
        }
    }
}
