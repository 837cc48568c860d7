/* What a student's code can reach is decided from its references, before any of it runs. No built-in looks a name up at
 * run time except those that are refused here. */
#include "session/submission.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "compile/references.h"
#include "session/commands.h"
#include "session/load.h"
#include "syntax/lines.h"
#include "syntax/parse.h"
#include "vm/game.h"
#include "vm/machine.h"

typedef struct SubmissionLoad {
    Submission *submission;
    const GrundySubmission *given;
    const char *exercise;
} SubmissionLoad;

static bool has_definition(Runtime *rt, NodeList statements, const char *name) {
    budget_spend(rt, statements.count);
    for (const Node *node = statements.first; node; node = node->next)
        if (node_defines_a_name(node) && strcmp(node->a->text, name) == 0) return true;
    return false;
}

/* A game that lacks its `}` takes in the answers below it, which must not be lost with it. */
static void recover_constants(Runtime *rt, NodeList *statements) {
    for (Node *node = statements->first; node; node = node->next) {
        if (node->kind != NODE_BROKEN) continue;
        for (Node *found = parse_swallowed_constants(rt, node->span).first, *next; found; found = next) {
            next = found->next;
            if (has_definition(rt, *statements, found->a->text)) continue;
            found->next = node->next;
            node = node->next = found;
            statements->count++;
        }
    }
}

/* The list of mistakes is cut short in a file that has many. */
static const Problem *syntax_mistake(Runtime *rt, const Definition *broken, const ErrorList *mistakes) {
    for (size_t i = 0; i < mistakes->kept.count; i++) {
        const Problem *mistake = &mistakes->kept.items[i];
        if (mistake->span.begin >= broken->span.begin && mistake->span.begin <= broken->span.end)
            return arena_copy(&rt->permanent, mistake, sizeof *mistake);
    }
    Problem problem = problem_new(rt, PROBLEM_ERROR, broken->span,
                                  "this definition has a syntax error\nRun the file by itself to see its mistakes.");
    return arena_copy(&rt->permanent, &problem, sizeof problem);
}

static void load_steps(Runtime *rt, void *data) {
    const GrundySubmission *given = ((SubmissionLoad *)data)->given;
    Submission *submission = ((SubmissionLoad *)data)->submission;
    const char *exercise = ((SubmissionLoad *)data)->exercise;
    if (!given->text && strcmp(file_identity(rt, given->name), file_identity(rt, exercise)) == 0)
        raise_error(rt, "\"%s\" is the exercise itself, or a link to it\nLeave it out of the submissions.",
                    file_label(rt, given->name));
    Buffer bytes = given->text ? (Buffer){0} : file_read(rt, given->name);
    const char *slash = strrchr(given->name, '/');
    submission->source = source_new(&rt->permanent, file_label(rt, slash ? slash + 1 : given->name),
                                    given->text ? given->text : bytes.data, given->text ? given->size : bytes.size);
    NodeList statements = parse_source(rt, submission->source, &submission->mistakes).statements;
    recover_constants(rt, &statements);
    for (const Node *node = statements.first; node; node = node->next)
        if (node->kind == NODE_USE)
            error_list_add(&submission->mistakes, node->span,
                           "a submission cannot `use` another file\nCopy the definitions that you need into this one.");

    Environment *shared = &rt->session->environment;
    Environment own = {.tiers[TIER_BUILTIN] = shared->tiers[TIER_BUILTIN], .last_serial = shared->last_serial};
    /* The serials are set aside first, since lowering may raise. */
    shared->last_serial += statements.count;
    Program program = lower_file(&rt->permanent, &own, statements, PURPOSE_SUBMISSION, &submission->mistakes);
    submission->statements = ARENA_ZEROS(&rt->permanent, const Statement *, program.definitions.count);
    for (size_t i = 0, next = 0; i < program.definitions.count; i++) {
        Definition *definition = program.definitions.items[i];
        if (definition->kind == DEFINITION_BROKEN)
            definition->mistake = syntax_mistake(rt, definition, &submission->mistakes);
        if (next < program.statements.count && program.statements.items[next].definition == definition)
            submission->statements[i] = &program.statements.items[next++];
    }
    submission->program = program;
}

void submission_load(Grundy *session, Submission *submission, const GrundySubmission *given, const char *exercise) {
    Runtime *rt = &session->rt;
    *submission = (Submission){.mistakes = {.arena = &rt->permanent}};
    size_t mark = arena_mark(&rt->scratch);
    bool loaded = runtime_try(rt, load_steps, &(SubmissionLoad){submission, given, exercise});
    arena_release(&rt->scratch, mark);
    if (loaded) return;
    if (rt->problem.kind == PROBLEM_INTERRUPT) raise_again(rt);
    submission->failure = arena_copy(&rt->permanent, &rt->problem, sizeof rt->problem);
}

static _Noreturn void raise_kept(Runtime *rt, const Problem *problem) {
    rt->problem = *problem;
    raise_again(rt);
}

/* Where the name is the first or second word of a statement, as in `Let v = 3` or `v: 3`; or an empty span. */
static Span attempt_to_define(Runtime *rt, const Submission *submission, const char *name) {
    const Source *source = submission->source;
    size_t size = strlen(name), next = 0;
    budget_spend(rt, source->line_count);
    for (uint32_t line = 0; line < source->line_count; line++) {
        uint32_t start = source->line_starts[line];
        Definition *const *definitions = submission->program.definitions.items;
        while (next < submission->program.definitions.count && definitions[next]->span.end <= start) next++;
        const char *first = source->text + start + strspn(source->text + start, " \t");
        if (next < submission->program.definitions.count && source->text + definitions[next]->span.begin <= first)
            continue;
        const char *second = first + strcspn(first, " \t\n#(\"");
        second += strspn(second, " \t");
        const char *at = strncmp(first, name, size) == 0 ? first : second;
        if (strncmp(first, "check ", strlen("check ")) != 0 && strncmp(at, name, size) == 0 && at[size] &&
            strchr(" \t=:({", at[size]))
            return (Span){source, (uint32_t)(at - source->text), (uint32_t)(at + size - source->text)};
    }
    return (Span){0};
}

Definition *submission_find(Runtime *rt, const Submission *submission, const char *name) {
    if (submission->failure) raise_kept(rt, submission->failure);
    size_t count = submission->program.definitions.count;
    Definition *const *definitions = submission->program.definitions.items;
    budget_spend(rt, count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(definitions[i]->named.name, name) == 0) return definitions[i];
    Span attempt = attempt_to_define(rt, submission, name);
    if (attempt.source)
        raise_error_at(rt, attempt,
                       "this line does not define `%s`\nA definition starts with `let`, `def` or `game`, "
                       "in small letters, as in: let x = 3",
                       name);
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < count; i++) suggestion_offer(&suggestion, definitions[i]->named.name);
    if (suggestion.best && suggestion.distance < strlen(name))
        raise_error(rt, "your file does not define `%s`\nIt has `%s`. Spell the name as the exercise does.", name,
                    suggestion.best);
    raise_error(rt, "your file does not define `%s`\nAdd it with `let`, `def` or `game`.", name);
}

static bool is_among(const Builtin *builtin, const char *names) {
    return text_is_among(value_string(builtin->named.name), names);
}

static void require_sound(Runtime *rt, Reference reference) {
    const Builtin *builtin = reference.definition->builtin;
    if (reference.definition->mistake) raise_kept(rt, reference.definition->mistake);
    if (builtin && (builtin_is_command(builtin) || is_among(builtin, " save student student_id by_hand ")))
        raise_error_at(rt, reference.span, "a submission cannot use %s\nWrite the answer itself in this file.",
                       builtin->who);
}

static int compare_serials(Runtime *rt, const void *a, const void *b) {
    (void)rt;
    return THREE_WAY(((const Reference *)a)->definition->named.serial,
                     ((const Reference *)b)->definition->named.serial);
}

static void compute_constant(Runtime *rt, const Statement *statement) {
    Arena code = {.rt = rt};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, arena_cleanup, &code);
    Value value = machine_run(rt, code_for_expr(&code, NULL, statement->expr, statement->slot_count), NULL, 0);
    if (value.kind == VALUE_NONE) value_mismatch(rt, "`let`", "a value", value);
    statement->definition->value = value_copy(&rt->permanent, value);
    cleanup_pop(rt, &cleanup);
    arena_free(&code);
}

Value submission_value(Runtime *rt, const Submission *submission, Definition *definition) {
    References needed = references_from(rt, definition, true);
    for (size_t i = 0; i < needed.count; i++) require_sound(rt, needed.items[i]);
    sort_items(rt, needed.items, needed.count, sizeof *needed.items, compare_serials);
    uint32_t first_serial = submission->program.definitions.items[0]->named.serial;
    for (size_t i = 0; i < needed.count; i++) {
        const Definition *used = needed.items[i].definition;
        if (used->kind == DEFINITION_CONSTANT && used->value.kind == VALUE_NONE)
            compute_constant(rt, submission->statements[used->named.serial - first_serial]);
    }
    return definition_value(rt, definition);
}

/* Moves and endings are left out, since only a query runs them. */
const Builtin *submission_query_in(Runtime *rt, Definition *definition) {
    References reached = references_from(rt, definition, false);
    for (size_t i = 0; i < reached.count; i++) {
        const Builtin *builtin = reached.items[i].definition->builtin;
        if (builtin && (builtin->flags & BUILTIN_QUERY || is_among(builtin, " options parts "))) return builtin;
    }
    return NULL;
}

bool submission_can_quote(Runtime *rt, Definition *definition) {
    References reached = references_from(rt, definition, true);
    for (size_t i = 0; i < reached.count; i++) {
        const Builtin *builtin = reached.items[i].definition->builtin;
        if (builtin && builtin->flags & BUILTIN_QUERY && !is_among(builtin, " value outcome winning remoteness genus "))
            return true;
    }
    return false;
}
