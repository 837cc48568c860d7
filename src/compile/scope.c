/* Name resolution. A name is looked for among the rule's own names, the game's fields, its constants and parameters,
 * the file's definitions, and then the environment. */
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "compile/foreign_names.h"
#include "compile/lowering.h"
#include "syntax/parse.h"
#include "value/form.h"

/* Each suggestion looks at every name, so their number must not grow with the file. */
enum { MOST_SUGGESTIONS = 100 };

const char *lowering_keep(const Lowering *lowering, const char *text) {
    return arena_string(lowering->arena, text, strlen(text));
}

Scope scope_begin(Lowering *lowering) {
    Scope outer = lowering->scope;
    uint32_t fields = lowering->game ? lowering->game->layout.field_count : 0;
    lowering->scope = (Scope){.slot_count = fields, .visible_fields = fields, .constants_known_before = UINT32_MAX};
    return outer;
}

Local *scope_find(const Lowering *lowering, const char *name) {
    for (size_t i = lowering->scope.locals.count; i-- > 0;)
        if (strcmp(lowering->scope.locals.items[i].name, name) == 0) return &lowering->scope.locals.items[i];
    return NULL;
}

static Pattern bind(Lowering *lowering, const Node *node, bool assignable, uint32_t first_slot) {
    Scope *scope = &lowering->scope;
    Pattern pattern = {.span = node->span, .count = node->list.count};
    if (node->kind == NODE_TUPLE) {
        pattern.items = ARENA_ARRAY(lowering->arena, Pattern, pattern.count);
        Pattern *next = pattern.items;
        for (const Node *item = node->list.first; item; item = item->next)
            *next++ = bind(lowering, item, assignable, first_slot);
        return pattern;
    }
    const Local *twin = scope_find(lowering, node->text);
    if (twin && twin->slot >= first_slot && strcmp(node->text, "_") != 0)
        LOAD_ERROR(lowering, node->span, "`%s` appears twice here\nGive each its own name.", node->text);
    if (scope->in_rules && layout_find(&lowering->game->layout, node->text) >= 0)
        LOAD_ERROR(lowering, node->span,
                   "`%s` would hide the field of that name\n"
                   "Choose another name. To change the field, write `%s = ...` with no `let`.",
                   node->text, node->text);
    pattern.name = lowering_keep(lowering, node->text);
    pattern.slot = scope->slot_count++;
    arena_push(&lowering->rt->scratch, &scope->locals, (Local){pattern.name, pattern.slot, assignable, false});
    return pattern;
}

const Pattern *scope_bind(Lowering *lowering, const Node *pattern, bool assignable) {
    Pattern bound = bind(lowering, pattern, assignable, lowering->scope.slot_count);
    return arena_copy(lowering->arena, &bound, sizeof bound);
}

static void offer_names(Suggestion *suggestion, const Names *names) {
    for (size_t i = 0; i < names->definitions.count; i++)
        suggestion_offer(suggestion, names->definitions.items[i]->named.name);
}

static const char *nearest_name(const Lowering *lowering, const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < lowering->scope.locals.count; i++)
        suggestion_offer(&suggestion, lowering->scope.locals.items[i].name);
    for (uint32_t i = 0; lowering->game && i < lowering->game->layout.field_count; i++)
        suggestion_offer(&suggestion, lowering->fields[i].name);
    for (size_t i = 0; lowering->game && i < lowering->game_names.count; i++)
        suggestion_offer(&suggestion, lowering->game_names.items[i].name);
    offer_names(&suggestion, &lowering->file_names);
    for (unsigned tier = lowering->first_tier; tier < TIER_COUNT; tier++)
        offer_names(&suggestion, &lowering->environment->tiers[tier]);
    for (size_t i = 0; reserved_word(i); i++) suggestion_offer(&suggestion, reserved_word(i));
    return suggestion.best;
}

/* Reports an unknown name, suggesting a near one. */
static void report_unknown(Lowering *lowering, const Node *name) {
    const char *cure = cure_for_foreign_name(name->text);
    const char *nearest =
        !cure && lowering->suggestions++ < MOST_SUGGESTIONS ? nearest_name(lowering, name->text) : NULL;
    if (!lowering->scope.rule && (strcmp(name->text, "N") == 0 || strcmp(name->text, "P") == 0))
        cure = message_printf(
            lowering->rt, "An outcome is a text, in quotes: \"%s\". For a number, put one in its place.", name->text);
    else if (nearest)
        cure = message_printf(lowering->rt, "Did you mean `%s`?", nearest);
    else if (!cure && lowering->scope.rule)
        cure = message_printf(
            lowering->rt,
            "Declare it as a field, or name it first with `as`, `choose` or `let`, as in `take any as %s when ...`.",
            name->text);
    else if (!cure && strlen(name->text) == 1 && name->span.source->text[name->span.end] != '(')
        cure = message_printf(lowering->rt, "Put a number in its place, or give it a range, as in `for %s in 0..20`.",
                              name->text);
    else if (!cure)
        cure = TRANSLATABLE("Define it with `let`, `def` or `game`. `games` and `help` list what exists.");
    LOAD_ERROR(lowering, name->span, "unknown name `%s`\n%s", name->text, translate(lowering->rt, cure));
}

static Expr *slot_expr(Lowering *lowering, const Node *name, uint32_t slot) {
    Expr *expr = expr_new(lowering, EXPR_SLOT, name->span, 0);
    expr->index = expr->lowest_slot = slot;
    expr->name = lowering_keep(lowering, name->text);
    return expr;
}

static Expr *lower_in_game(Lowering *lowering, const Node *name) {
    int32_t field = layout_find(&lowering->game->layout, name->text);
    if (field >= 0) {
        if ((uint32_t)field >= lowering->scope.visible_fields)
            LOAD_ERROR(lowering, name->span,
                       "the field `%s` has no value yet here\nA default may use the fields above it, "
                       "and a game's `let` only its parameters. A `let` inside a move may use any field.",
                       name->text);
        return slot_expr(lowering, name, (uint32_t)field);
    }
    for (size_t i = 0; i < lowering->game_names.count; i++) {
        GameName *constant = &lowering->game_names.items[i];
        if (strcmp(constant->name, name->text) != 0) continue;
        Expr *expr = expr_new(lowering, EXPR_GAME_CONSTANT, name->span, 0);
        expr->index = lower_game_name(lowering, constant, name->span);
        expr->name = constant->name;
        return expr;
    }
    return NULL;
}

static Definition *find_definition(Lowering *lowering, const Node *name) {
    Definition *own = names_find(&lowering->file_names, name->text);
    bool too_early = own && own->kind == DEFINITION_CONSTANT && own->span.end > lowering->scope.constants_known_before;
    if (own && !too_early) return own;
    Definition *earlier = environment_find(lowering->environment, lowering->first_tier, name->text);
    if (earlier) return earlier;
    if (own && own->span.begin > name->span.begin)
        LOAD_ERROR(lowering, name->span, "`%s` is used before line %u gives it a value\nMove that line up.", name->text,
                   span_place(own->span).line);
    else if (own)
        LOAD_ERROR(lowering, name->span, "`%s` is used in its own definition\nOnly a `def` may refer to itself.",
                   name->text);
    else
        report_unknown(lowering, name);
    return NULL;
}

/* The first mention in a move that is open to both players makes this lowering of it Left's. */
static Expr *lower_mover(Lowering *lowering, const Node *name) {
    Rule *rule = lowering->scope.rule;
    if (!rule) {
        LOAD_ERROR(lowering, name->span,
                   "`mover` is known only inside a move\nPass it to a function as an argument, as in stone(mover).");
        return expr_constant(lowering, name->span, value_none());
    }
    if (rule->movers == MOVERS_BOTH) rule->movers = MOVERS_LEFT;
    return expr_constant(lowering, name->span,
                         value_string(player_name(rule->movers == MOVERS_LEFT ? PLAYER_LEFT : PLAYER_RIGHT)));
}

Expr *lower_name(Lowering *lowering, const Node *name) {
    Local *local = scope_find(lowering, name->text);
    if (local) {
        local->read = true;
        return slot_expr(lowering, name, local->slot);
    }
    Expr *expr = lowering->game ? lower_in_game(lowering, name) : NULL;
    if (expr) return expr;

    Definition *definition = find_definition(lowering, name);
    if (!definition) return expr_constant(lowering, name->span, value_none());
    arena_push(lowering->arena, &lowering->references, (Reference){name->span, definition, lowering->scope.in_rules});
    const Builtin *builtin = definition->builtin;
    if (builtin_is(builtin, BUILTIN_MOVER)) return lower_mover(lowering, name);
    if (builtin && builtin->flags & BUILTIN_VARIABLE) {
        expr = expr_new(lowering, EXPR_BUILTIN, name->span, 0);
        expr->builtin = builtin;
        return expr;
    }
    if (builtin && builtin->flags & BUILTIN_CONSTANT)
        return expr_constant(lowering, name->span,
                             value_copy(lowering->arena, builtin->call(&(Call){lowering->rt, builtin, NULL, 0})));
    if (builtin && builtin->flags & BUILTIN_QUERY && lowering->scope.in_rules)
        LOAD_ERROR(lowering, name->span,
                   "a rule cannot call %s\nRules say only which moves exist; of the queries they may use "
                   "`options` and `parts`.",
                   builtin->who);
    expr = expr_new(lowering, EXPR_GLOBAL, name->span, 0);
    expr->definition = definition;
    expr->name = definition->named.name;
    return expr;
}
