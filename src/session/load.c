/* Each text or file becomes a unit. A file that is used again, and has not changed, keeps the unit that it has. */
#include "session/load.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "session/output.h"
#include "session/run.h"
#include "session/summary.h"
#include "solve/solver.h"
#include "syntax/parse.h"
#include "value/store.h"
#include "vm/machine.h"

typedef struct Loading {
    const struct Loading *outer;
    Unit *unit;
    Text text;
    /* NULL unless the text is a file's. */
    const char *path;
    Purpose purpose;
    /* The unit outlives the loading. */
    bool kept;
} Loading;

static Unit *use_file(Grundy *session, const char *path);

void forget_remembered(Grundy *session) {
    Runtime *rt = &session->rt;
    /* Inside a `load`, the statement that called it may still hold remembered values. */
    if (rt->machine->frame) return;
    solver_forget(rt);
    machine_forget(rt);
    store_forget(rt);
}

void recover_from(Grundy *session, const Problem *problem) {
    if (problem->out_of_memory) forget_remembered(session);
}

void load_stop(Grundy *session) {
    /* Nothing is being loaded when `quit` is part of an answer in a match that was left open. */
    if (session->loading) session->loading->unit->stopped = true;
    session->quit |= !load_is_in_file(session);
}

bool load_is_in_file(const Grundy *session) { return session->loading && session->loading->path; }

void unit_free(Runtime *rt, Unit *unit) {
    arena_free(&unit->arena);
    heap_free(rt, unit);
}

typedef struct FileUse {
    Unit *user;
    const Node *node;
    bool succeeded;
} FileUse;

static void follow_use(Runtime *rt, void *data) {
    FileUse *use = data;
    require_file_access(rt, "`use`");
    Unit *used = use_file(rt->session, file_resolve(rt, use->user->source->path, use->node->a->text));
    if (used) arena_push(&use->user->arena, &use->user->used, used);
    use->succeeded = used != NULL;
}

static bool follow_uses(Grundy *session, Unit *unit, NodeList statements) {
    bool all_succeeded = true;
    for (const Node *node = statements.first; node; node = node->next) {
        if (node->kind != NODE_USE) continue;
        FileUse use = {unit, node, false};
        if (!runtime_try(&session->rt, follow_use, &use)) output_problem(session, &session->rt.problem, node->span);
        all_succeeded &= use.succeeded;
    }
    return all_succeeded;
}

/* In JSON one statement gets one line, so each has only its first mistake reported. */
static void report_mistakes(Grundy *session, const ErrorList *mistakes, NodeList statements) {
    const Node *statement = statements.first, *reported = NULL;
    for (size_t i = 0; i < mistakes->kept.count; i++) {
        const Problem *mistake = &mistakes->kept.items[i];
        while (statement && statement->next && statement->next->span.begin <= mistake->span.begin)
            statement = statement->next;
        if (!(session->flags & GRUNDY_JSON) || i == 0 || statement != reported)
            output_problem(session, mistake, (Span){0});
        reported = statement;
    }
    if (mistakes->count > mistakes->kept.count)
        summary_of_hidden_mistakes(session, mistakes->count - mistakes->kept.count);
}

static bool is_data_file(const char *path) {
    static const char *const extensions[] = {".dot", ".gv", ".g6", ".s6", ".d6", ".csv", ".tsv"};
    const char *extension = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0) return true;
    return false;
}

/* A graph or a table that was given as a program draws one message, rather than one for each line or none at all. */
static void refuse_data_file(Runtime *rt, const Source *source, NodeList statements, const ErrorList *mistakes) {
    if (mistakes->count > 0)
        raise_error(rt, "this file holds data rather than statements\nA program can use it with: read(\"%s\")",
                    source->name);
    if (statements.count > 0) return;
    Problem warning = problem_new(
        rt, PROBLEM_WARNING, (Span){.source = source},
        "this file is empty\nIf it should hold a graph or a table, write it again, and give its name to `read`.");
    output_warning(rt, &warning);
}

void load_bind(Grundy *session, Definition *definition) {
    Runtime *rt = &session->rt;
    bool in_library = definition->span.source->in_library;
    if (!in_library) dependents_replace(session, definition);
    names_bind(rt, &session->environment.tiers[in_library ? TIER_LIBRARY : TIER_USER], definition);
    if (session->on_define) session->on_define(session->host, definition->named.name);
}

static void bind_definitions(Grundy *session, const Unit *unit) {
    for (size_t i = 0; i < unit->program.definitions.count; i++) {
        Definition *definition = unit->program.definitions.items[i];
        if (definition->kind != DEFINITION_CONSTANT || definition->value.kind != VALUE_NONE)
            load_bind(session, definition);
    }
}

static void summarise(Grundy *session, const Loading *loading, RunCounts counts) {
    bool wanted = loading->text.options & GRUNDY_RUN_SUMMARY;
    if (!(loading->path || wanted) || loading->purpose != PURPOSE_RUN || session->status == GRUNDY_INTERRUPTED) return;
    if (counts.passed + counts.failed > 0)
        summary_of_checks(session, loading->unit, counts);
    else if (wanted && counts.queries == 0 && counts.finished &&
             (loading->unit->program.definitions.count > 0 || !is_data_file(loading->path)))
        summary_of_definitions(session, loading->unit);
}

/* The unit of the last time that this file was loaded without a mistake, or NULL. */
static Unit *newest_unit_of(const Grundy *session, const char *identity) {
    Unit *unit = session->newest_unit;
    while (unit && !(unit->identity && strcmp(unit->identity, identity) == 0)) unit = unit->older;
    return unit;
}

static void load_steps(Runtime *rt, void *data) {
    Loading *loading = data;
    Grundy *session = rt->session;
    Unit *unit = loading->unit;
    Source *source =
        source_new(&unit->arena, file_label(rt, loading->text.name), loading->text.bytes, loading->text.size);
    source->first_line = loading->text.first_line;
    source->in_library = loading->purpose == PURPOSE_LIBRARY;
    unit->source = source;
    unit->is_exercise = loading->purpose == PURPOSE_EXERCISE;
    if (loading->path) {
        const char *identity = file_identity(rt, loading->path);
        source->path = arena_string(&unit->arena, loading->path, strlen(loading->path));
        unit->identity = arena_string(&unit->arena, identity, strlen(identity));
    }

    size_t mark = arena_mark(&rt->scratch);
    ErrorList mistakes = {.arena = &rt->scratch};
    NodeList statements = parse_source(rt, source, &mistakes).statements;
    if (is_data_file(loading->path)) refuse_data_file(rt, source, statements, &mistakes);
    /* The whole library is loaded in order, so its own `use` lines have nothing to add. */
    bool usable = source->in_library || follow_uses(session, unit, statements);
    if (usable)
        unit->program = lower_file(&unit->arena, &session->environment, statements, loading->purpose, &mistakes);
    report_mistakes(session, &mistakes, statements);
    arena_release(&rt->scratch, mark);
    if (!usable || mistakes.count > 0) return;

    loading->kept = unit->program.definitions.count > 0 || loading->path;
    if (!source->in_library) dependents_add(session, &unit->program);
    bind_definitions(session, unit);
    RunCounts counts = run_statements(session, unit, loading->text.options & GRUNDY_RUN_PAST_ERRORS);
    unit->complete = counts.finished;
    unit->current_in_run = session->run_count;
    const Unit *earlier = unit->identity ? newest_unit_of(session, unit->identity) : NULL;
    if (earlier && unit->complete) dependents_find_deleted(session, &earlier->program);
    summarise(session, loading, counts);
}

/* Returns the unit if it is kept. */
static Unit *load(Grundy *session, Loading loading) {
    Runtime *rt = &session->rt;
    Unit *unit = loading.unit = heap_zeroed(rt, sizeof *unit);
    unit->arena.rt = rt;
    loading.outer = session->loading;
    session->loading = &loading;
    size_t mark = arena_mark(&rt->scratch);
    if (!runtime_try(rt, load_steps, &loading)) {
        Problem problem = rt->problem;
        arena_release(&rt->scratch, mark);
        recover_from(session, &problem);
        output_problem(session, &problem, (Span){.source = unit->source});
    }
    session->loading = loading.outer;
    if (!loading.kept) {
        unit_free(rt, unit);
        return NULL;
    }
    unit->older = session->newest_unit;
    return session->newest_unit = unit;
}

void refuse_endless_use(Runtime *rt, const char *path, bool in_circle, uint32_t depth) {
    if (in_circle)
        raise_limit(rt,
                    "\"%s\" is already being loaded, so these files go round in a circle\n"
                    "Move what they share into a file that uses neither.",
                    file_label(rt, path));
    if (depth >= LIMIT_USE_DEPTH)
        raise_limit(rt, "files are being loaded more than %d deep\nLet one file `use` the others directly.",
                    LIMIT_USE_DEPTH);
}

static Unit *load_path(Grundy *session, const char *path, Purpose purpose, unsigned options) {
    Runtime *rt = &session->rt;
    const char *identity = file_identity(rt, path);
    uint32_t depth = 0;
    bool in_circle = false;
    for (const Loading *outer = session->loading; outer; outer = outer->outer, depth++)
        in_circle |= outer->unit->identity && strcmp(outer->unit->identity, identity) == 0;
    refuse_endless_use(rt, path, in_circle, depth);
    Buffer bytes = file_read(rt, path);
    return load(session,
                (Loading){.text = {path, bytes.data, bytes.size, 1, options}, .path = path, .purpose = purpose});
}

/* Binds the unit's definitions again if its file, and every file that it uses, is as it was. */
static bool reuse(Grundy *session, Unit *unit) {
    Runtime *rt = &session->rt;
    if (unit->current_in_run != session->run_count) {
        Buffer bytes = file_read(rt, unit->identity);
        if (strcmp(text_decode(&rt->scratch, bytes.data, bytes.size), unit->source->text) != 0) return false;
        for (size_t i = 0; i < unit->used.count; i++)
            if (!reuse(session, unit->used.items[i])) return false;
    }
    unit->current_in_run = session->run_count;
    bind_definitions(session, unit);
    return true;
}

static Unit *use_file(Grundy *session, const char *path) {
    Unit *unit = newest_unit_of(session, file_identity(&session->rt, path));
    if (!unit || !unit->complete || !reuse(session, unit)) unit = load_path(session, path, PURPOSE_USE, 0);
    return unit && unit->complete ? unit : NULL;
}

bool load_definitions(Grundy *session, const char *path) { return use_file(session, path) != NULL; }

bool load_exercise(Grundy *session, const char *path) {
    const Unit *unit = load_path(session, path, PURPOSE_EXERCISE, GRUNDY_RUN_PAST_ERRORS);
    return unit && unit->complete;
}

void load_again(Grundy *session) {
    for (size_t i = 0, count = session->loaded_paths.count; i < count; i++)
        load_file(session, session->loaded_paths.items[i], GRUNDY_RUN_SUMMARY);
}

void load_text(Grundy *session, Text text) { load(session, (Loading){.text = text, .purpose = PURPOSE_RUN}); }

void load_library_file(Grundy *session, const LibraryFile *file) {
    load(session,
         (Loading){.text = {file->name, (const char *)file->bytes, file->size, 1, 0}, .purpose = PURPOSE_LIBRARY});
}

void load_file(Grundy *session, const char *path, unsigned options) {
    Runtime *rt = &session->rt;
    /* `reload` reaches a file that another file loads by running that other file. */
    bool known = load_is_in_file(session);
    load_path(session, path, PURPOSE_RUN, options);
    for (size_t i = 0; i < session->loaded_paths.count; i++) known |= strcmp(session->loaded_paths.items[i], path) == 0;
    if (!known) arena_push(&rt->permanent, &session->loaded_paths, arena_string(&rt->permanent, path, strlen(path)));
}
