/* Checking a text without running it. The text and the files that it uses are parsed and lowered as for loading, but
 * their names are bound in a copy of the environment, and a constant is bound without being given its value. */
#include <string.h>

#include "base/file.h"
#include "session/editor/places.h"
#include "session/editor/unsaved.h"
#include "syntax/parse.h"

typedef struct CheckedFile {
    const char *identity;
    const Source *source;
    Places places;
    /* Its `use` lines have all been followed. A file that is met again before that is in a circle. */
    bool done;
    /* Every file that it uses, by any route, could be read. Otherwise their names would all seem unknown. */
    bool lowered;
    Program program;
} CheckedFile;

typedef struct Diagnosis {
    Runtime *rt;
    Text text;
    GrundyReport *report;
    void *data;
    GrundyStatus status;
    /* Holds the sources, the programs and the list of files. */
    Arena arena;
    Environment environment;
    VECTOR(CheckedFile *) files;
    uint32_t depth;
    /* The text's own `use` that is being followed. */
    Span use;
} Diagnosis;

static void add_ranges(const Diagnosis *diagnosis, Span span, GrundyDiagnostic *diagnostic) {
    for (size_t i = 0; i < diagnosis->files.count; i++) {
        const CheckedFile *file = diagnosis->files.items[i];
        if (file->source != span.source) continue;
        diagnostic->range = places_range(&diagnosis->files.items[0]->places, i == 0 ? span : diagnosis->use);
        if (i == 0) return;
        diagnostic->used_path = file->source->path;
        diagnostic->used_range = places_range(&file->places, span);
    }
}

/* This allocates nothing, so that running out of memory can be reported too. */
static void report_problem(Diagnosis *diagnosis, Problem problem) {
    GrundyStatus status = status_of_problem(&problem);
    diagnosis->status = grundy_worse(diagnosis->status, status);
    char *hint = problem.message + strcspn(problem.message, "\n");
    if (*hint) *hint++ = '\0';
    const Source *source = problem.span.source;
    Place begin = source ? span_place(problem.span) : (Place){1, 1};
    Place end = source ? span_place(span_end(problem.span)) : begin;
    GrundyDiagnostic diagnostic = {.status = status,
                                   .message = problem.message,
                                   .hint = hint,
                                   .file = source ? source->name : diagnosis->text.name,
                                   .line = begin.line,
                                   .column = begin.column,
                                   .end_line = end.line,
                                   .end_column = end.column};
    if (source) add_ranges(diagnosis, problem.span, &diagnostic);
    if (diagnosis->report) diagnosis->report(diagnosis->data, &diagnostic);
}

static void report_warning(Runtime *rt, const Problem *warning) { report_problem(rt->session->diagnosis, *warning); }

static void bind_all(Diagnosis *diagnosis, Definition *const *definitions, size_t count) {
    for (size_t i = 0; i < count; i++)
        names_bind(diagnosis->rt, &diagnosis->environment.tiers[TIER_USER], definitions[i]);
}

static const CheckedFile *check_text(Diagnosis *diagnosis, Text text, Purpose purpose);

typedef struct CheckedUse {
    const Node *node;
    bool lowered;
} CheckedUse;

static void check_used_file(Runtime *rt, void *data) {
    CheckedUse *checked = data;
    const Node *use = checked->node;
    Diagnosis *diagnosis = rt->session->diagnosis;
    require_file_access(rt, "`use`");
    const char *path = file_resolve(rt, use->span.source->path, use->a->text), *identity = unsaved_identity(rt, path);
    const CheckedFile *file = NULL;
    for (size_t i = 0; i < diagnosis->files.count; i++)
        if (strcmp(diagnosis->files.items[i]->identity, identity) == 0) file = diagnosis->files.items[i];
    refuse_endless_use(rt, path, file && !file->done, diagnosis->depth);
    if (!file) {
        Text text = unsaved_or_saved(rt, path);
        if (!text.bytes) return;
        file = check_text(diagnosis, text, PURPOSE_USE);
    }
    bind_all(diagnosis, file->program.definitions.items, file->program.definitions.count);
    checked->lowered = file->lowered;
}

/* Returns whether they were all lowered. */
static bool check_used_files(Diagnosis *diagnosis, NodeList statements) {
    Runtime *rt = diagnosis->rt;
    bool all_lowered = true;
    uint32_t depth = diagnosis->depth;
    for (const Node *node = statements.first; node; node = node->next) {
        if (node->kind != NODE_USE) continue;
        if (depth == 0) diagnosis->use = node->span;
        diagnosis->depth = depth + 1;
        CheckedUse checked = {node, false};
        bool was_read = runtime_try(rt, check_used_file, &checked);
        all_lowered &= checked.lowered;
        if (was_read) continue;
        if (problem_is_exhaustion(&rt->problem)) raise_again(rt);
        if (!rt->problem.span.source) rt->problem.span = node->span;
        report_problem(diagnosis, rt->problem);
    }
    diagnosis->depth = depth;
    return all_lowered;
}

static const CheckedFile *check_text(Diagnosis *diagnosis, Text text, Purpose purpose) {
    Runtime *rt = diagnosis->rt;
    Arena *arena = &diagnosis->arena;
    Source *source = source_new(arena, file_label(rt, text.name), text.bytes, text.size);
    source->path = text.name;
    ErrorList mistakes = {.arena = &rt->scratch};
    NodeList statements = parse_source(rt, source, &mistakes).statements;

    CheckedFile *file = ARENA_NEW(arena, CheckedFile);
    file->identity = unsaved_identity(rt, text.name);
    file->source = source;
    file->places = places_of(arena, source, text.bytes, text.size);
    arena_push(arena, &diagnosis->files, file);
    file->lowered = check_used_files(diagnosis, statements);
    file->done = true;
    if (file->lowered) file->program = lower_file(arena, &diagnosis->environment, statements, purpose, &mistakes);
    for (size_t i = 0; i < file->program.statements.count; i++) {
        const Problem *in_check = file->program.statements.items[i].mistake;
        if (in_check) error_list_add_problem(&mistakes, in_check);
    }
    for (size_t i = 0; i < mistakes.kept.count; i++) report_problem(diagnosis, mistakes.kept.items[i]);
    return file;
}

static void diagnose(Runtime *rt, void *data) {
    Diagnosis *diagnosis = data;
    const Names *own = &rt->session->environment.tiers[TIER_USER];
    bind_all(diagnosis, own->definitions.items, own->definitions.count);
    check_text(diagnosis, diagnosis->text, PURPOSE_RUN);
}

GrundyStatus grundy_diagnose(Grundy *grundy, const char *name, const char *text, size_t size, GrundyReport *report,
                             void *data) {
    Runtime *rt = &grundy->rt;
    assert(!grundy->diagnosis && "a callback must not run the context");
    Diagnosis diagnosis = {.rt = rt,
                           .text = {name, text, size, 1, 0},
                           .report = report,
                           .data = data,
                           .arena = {.rt = rt},
                           .environment = grundy->environment};
    diagnosis.environment.tiers[TIER_USER] = (Names){0};
    void (*on_warning)(Runtime *, const Problem *) = rt->on_warning;
    rt->on_warning = report_warning;
    grundy->diagnosis = &diagnosis;
    if (!session_try(grundy, diagnose, &diagnosis)) report_problem(&diagnosis, rt->problem);
    grundy->diagnosis = NULL;
    rt->on_warning = on_warning;
    names_free(rt, &diagnosis.environment.tiers[TIER_USER]);
    arena_free(&diagnosis.arena);
    return diagnosis.status;
}
