/* A context, as the rest of src/session sees it. Hosts see only grundy.h. */
#ifndef GRUNDY_SESSION_SESSION_H
#define GRUNDY_SESSION_SESSION_H

#include "compile/lower.h"
#include "grundy.h"
#include "session/dependents.h"

/* One file, `-e` text or REPL statement. It is kept for as long as the context if it defines anything. */
typedef struct Unit {
    struct Unit *older;
    Arena arena;
    const Source *source;
    Program program;
    /* For a file: its one true path, the files it uses, and the last run that found them all unchanged. */
    const char *identity;
    VECTOR(struct Unit *) used;
    uint64_t current_in_run;
    /* All its constants were computed, so `use` may take it as it is. */
    bool complete;
    /* `quit` has ended it. */
    bool stopped;
    /* Its checks are marks (marking.h). */
    bool is_exercise;
} Unit;

/* The text that `edit` last left for a definition that is in no file. */
typedef struct EditDraft {
    const Definition *definition;
    const char *text;
} EditDraft;

struct Grundy {
    Runtime rt;
    unsigned flags;
    GrundyOutput *output;
    void *host;

    GrundyMatchHandler *on_match;
    GrundyEditHandler *on_edit;
    GrundyDefineHandler *on_define;

    Environment environment;
    /* The expression of the query being run, whose result is only shown. */
    Span shown;
    Unit *newest_unit;
    Dependents dependents;
    /* The innermost open match, or NULL. */
    struct Match *match;
    /* The call of grundy_diagnose in progress, or NULL. */
    struct Diagnosis *diagnosis;
    /* What grundy_set_unsaved has been given. */
    struct Unsaved *unsaved;
    /* NULL until grundy_mark is called. */
    struct Marking *marking;
    /* NULL until GRUNDY_HTML keeps a report. */
    struct KeptReports *kept;
    VECTOR(EditDraft) drafts;
    /* The files being loaded, innermost first. */
    const struct Loading *loading;
    /* The paths that `reload` runs again. */
    VECTOR(const char *) loaded_paths;
    uint64_t run_count;
    /* The worst that has happened in this run. */
    GrundyStatus status;
    bool quit;
    /* This run has GRUNDY_RUN_DEFINITIONS, which holds for the files that it loads too. */
    bool only_defines;
};

/* Does the work of a public function that may produce output. Whatever `body` raises is reported. */
GrundyStatus session_run(Grundy *session, void (*body)(Runtime *rt, void *data), void *data);
/* Does the work of a public function that only looks, which a host may call during a match. It leaves the scratch arena
 * as it was, and returns false if `body` raises. */
bool session_try(Grundy *session, void (*body)(Runtime *rt, void *data), void *data);

GrundyStatus status_of_problem(const Problem *problem);

/* Calls `visit` for every reserved word and top-level name. */
void session_each_name(const Grundy *session, void (*visit)(void *data, const char *name), void *data);

#endif
