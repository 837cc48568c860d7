/* The graph has an edge from each definition to each one that uses it, and is searched breadth first. */
#include "session/dependents.h"

#include <string.h>

#include "report/document.h"
#include "session/output.h"
#include "syntax/tokens.h"
#include "value/print.h"

enum { MOST_NAMES_NOTED = 12 };

typedef struct Dependent {
    const Definition *definition;
    /* It does not use the other definition, but is an earlier version that goes out of date along with it. */
    bool is_copy;
} Dependent;

typedef struct Dependency {
    VECTOR(Dependent) dependents;
} Dependency;

typedef struct Replaced {
    const Definition *definition;
    /* Its file has no such name any more, so it is still bound. */
    bool deleted;
} Replaced;

static Dependency *dependency_of(const Dependents *graph, const Definition *definition) {
    uint32_t number = keytable_find(&graph->numbers, &definition->named.serial, sizeof definition->named.serial);
    return number == KEY_ABSENT ? NULL : graph->dependencies.items[number];
}

static void add_edge(Runtime *rt, const Definition *used, Dependent dependent) {
    Dependents *graph = &rt->session->dependents;
    Dependency *dependency = dependency_of(graph, used);
    if (!dependency) {
        dependency = ARENA_NEW(&rt->permanent, Dependency);
        vector_reserve(rt, &graph->dependencies, graph->dependencies.count + 1);
        keytable_add(rt, &graph->numbers, &used->named.serial, sizeof used->named.serial);
        graph->dependencies.items[graph->dependencies.count++] = dependency;
    }
    assert(graph->dependencies.count == keytable_count(&graph->numbers));
    size_t count = dependency->dependents.count;
    if (count == 0 || dependency->dependents.items[count - 1].definition != dependent.definition)
        arena_push(&rt->permanent, &dependency->dependents, dependent);
}

void dependents_add(Grundy *session, const Program *program) {
    for (size_t i = 0; i < program->definitions.count; i++) {
        const Definition *user = program->definitions.items[i];
        for (size_t j = 0; j < user->references.count; j++) {
            const Definition *used = user->references.items[j].definition;
            if (!used->builtin) add_edge(&session->rt, used, (Dependent){user, false});
        }
    }
}

static const Definition *present_meaning(const Grundy *session, const Definition *definition) {
    return environment_find(&session->environment, TIER_USER, definition->named.name);
}

void dependents_replace(Grundy *session, const Definition *definition) {
    const Definition *old = present_meaning(session, definition);
    if (old && old != definition && dependency_of(&session->dependents, old))
        vector_push(&session->rt, &session->dependents.replaced, (Replaced){old, false});
}

void dependents_find_deleted(Grundy *session, const Program *earlier) {
    for (size_t i = 0; i < earlier->definitions.count; i++) {
        const Definition *definition = earlier->definitions.items[i];
        if (present_meaning(session, definition) == definition)
            vector_push(&session->rt, &session->dependents.replaced, (Replaced){definition, true});
    }
}

/* A definition's tokens, one to a line, so that comments and layout make no difference. */
static const char *wording_of(Runtime *rt, const Definition *definition) {
    const char *text = span_text(rt, definition->span);
    ErrorList ignored = {.arena = &rt->scratch};
    Tokens tokens = tokens_of(rt, source_new(&rt->scratch, "", text, strlen(text)), &ignored).tokens;
    Buffer out = buffer_in_scratch(rt);
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++)
        if (token->kind != TOKEN_END) buffer_printf(&out, "%s\n", span_text(rt, token->span));
    return buffer_text(&out);
}

/* A change in what a definition uses is not looked for here, since it starts a search of its own. */
static bool is_unchanged(Runtime *rt, const Definition *old, const Definition *new) {
    if (old->kind != new->kind) return false;
    if (old->kind != DEFINITION_CONSTANT) return strcmp(wording_of(rt, old), wording_of(rt, new)) == 0;
    /* The positions of a game that was read twice are unequal, but print alike. */
    return value_equal(rt, old->value, new->value) ||
           strcmp(print_whole(rt, old->value), print_whole(rt, new->value)) == 0;
}

typedef VECTOR(const Definition *) Definitions;

static bool first_visit(Runtime *rt, KeyTable *seen, const Definition *definition) {
    uint32_t count = keytable_count(seen);
    return keytable_add(rt, seen, &definition->named.serial, sizeof definition->named.serial) == count;
}

static bool holds_rules(const Definition *definition) {
    ValueKind kind = value_kind(definition->value);
    return definition->kind != DEFINITION_CONSTANT || kind == VALUE_GAME || kind == VALUE_FAMILY ||
           kind == VALUE_FUNCTION;
}

/* The definitions that lead to `old` and still have their names. A constant made from another that holds no rules, as
 * in `y = x + 1`, is left out: nobody expects it to follow. */
static Definitions outdated_by(Grundy *session, const Definition *old) {
    Runtime *rt = &session->rt;
    KeyTable seen = {0};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, keytable_cleanup, &seen);
    Definitions outdated = {0};
    VECTOR(Dependent) queue = {0};
    first_visit(rt, &seen, old);
    arena_push(&rt->scratch, &queue, (Dependent){old, true});
    for (size_t next = 0; next < queue.count; next++) {
        Dependent used = queue.items[next];
        bool is_plain_value = used.is_copy && !holds_rules(used.definition);
        const Dependency *dependency = dependency_of(&session->dependents, used.definition);
        for (size_t i = 0; dependency && i < dependency->dependents.count; i++) {
            Dependent dependent = dependency->dependents.items[i];
            const Definition *user = dependent.definition;
            budget_spend(rt, 1);
            if (is_plain_value && !dependent.is_copy && user->kind == DEFINITION_CONSTANT) continue;
            if (!first_visit(rt, &seen, user)) continue;
            arena_push(&rt->scratch, &queue, (Dependent){user, used.is_copy && dependent.is_copy});
            if (present_meaning(session, user) == user && strcmp(user->named.name, old->named.name) != 0)
                arena_push(&rt->scratch, &outdated, user);
        }
    }
    cleanup_pop(rt, &cleanup);
    keytable_free(rt, &seen);
    return outdated;
}

static int compare_names(Runtime *rt, const void *a, const void *b) {
    (void)rt;
    return strcmp((*(const Definition *const *)a)->named.name, (*(const Definition *const *)b)->named.name);
}

static Value names_of(Runtime *rt, Definitions definitions) {
    ValueList names = {0};
    sort_items(rt, definitions.items, definitions.count, sizeof(const Definition *), compare_names);
    for (size_t i = 0; i < definitions.count && i < MOST_NAMES_NOTED; i++)
        arena_push(&rt->scratch, &names, value_string(scratch_printf(rt, "`%s`", definitions.items[i]->named.name)));
    if (definitions.count > MOST_NAMES_NOTED)
        arena_push(&rt->scratch, &names,
                   SENTENCE(rt, "outdated.more", "{count} more",
                            {"count", phrase_count(definitions.count - MOST_NAMES_NOTED)}));
    return phrase_conjunction(rt, names.items, names.count);
}

static void note(Grundy *session, Value fact, Value detail) {
    Document doc = document_new(&session->rt);
    Value heading = SENTENCE(&session->rt, "outdated.note", "note: {fact}", {"fact", fact});
    if (detail.kind == VALUE_NONE)
        document_add(&doc, heading);
    else
        document_add_detail(&doc, heading, detail);
    output_document(session, GRUNDY_EVENT_NOTE, document_finish(&doc));
}

static void note_changed(Grundy *session, const Definition *old, Definitions outdated) {
    Runtime *rt = &session->rt;
    ReportField count = {"count", phrase_count(outdated.count)}, name = {"name", value_string(old->named.name)},
                users = {"users", names_of(rt, outdated)};
    note(session,
         holds_rules(old) ? PLURAL(rt, "outdated.rules", "`{name}` has changed, but {users} still has the old rules.",
                                   "`{name}` has changed, but {users} still have the old rules.", count, name, users)
                          : PLURAL(rt, "outdated.value", "`{name}` has changed, but {users} still uses its old value.",
                                   "`{name}` has changed, but {users} still use its old value.", count, name, users),
         PLURAL(rt, "outdated.cure", "Define it again to bring it up to date.",
                "Define them again to bring them up to date.", count));
}

static void note_deleted(Grundy *session, const Definition *old, Definitions outdated) {
    Runtime *rt = &session->rt;
    note(session,
         SENTENCE(rt, "outdated.deleted", "`{name}` has gone from {file}, but keeps its old definition here.",
                  {"name", value_string(old->named.name)}, {"file", value_string(old->span.source->name)}),
         outdated.count == 0 ? value_none()
                             : PLURAL(rt, "outdated.deleted_users", "{users} still has the old rules.",
                                      "{users} still have the old rules.", {"count", phrase_count(outdated.count)},
                                      {"users", names_of(rt, outdated)}));
}

static void note_replaced(Grundy *session, Replaced replaced) {
    const Definition *old = replaced.definition, *new = present_meaning(session, old);
    assert(new);
    if (new == old) {
        if (replaced.deleted) note_deleted(session, old, outdated_by(session, old));
        return;
    }
    if (!dependency_of(&session->dependents, old)) return;
    /* Comparing two large values costs more than finding that nothing depends on the old one. */
    Definitions outdated = outdated_by(session, old);
    if (outdated.count == 0) return;
    add_edge(&session->rt, new, (Dependent){old, true});
    if (!is_unchanged(&session->rt, old, new)) note_changed(session, old, outdated);
}

void dependents_note_outdated(Grundy *session) {
    Dependents *graph = &session->dependents;
    size_t count = graph->replaced.count, mark = arena_mark(&session->rt.scratch);
    graph->replaced.count = 0;
    for (size_t i = 0; i < count; i++) {
        note_replaced(session, graph->replaced.items[i]);
        arena_release(&session->rt.scratch, mark);
    }
}

void dependents_free(Runtime *rt, Dependents *dependents) {
    keytable_free(rt, &dependents->numbers);
    vector_free(rt, &dependents->dependencies);
    vector_free(rt, &dependents->replaced);
}
