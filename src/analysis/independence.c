/* Two fields that change are tied if one run of a rule touches both, and the components are the classes of that
 * relation. The items of a list are components of their own if each run picks just one, and never looks at its index.
 * An end condition, a `split` or a `become` acts on the whole part, so it ties everything.
 *
 * The runs are not listed. A forward pass over the rule core keeps the fields that some run has touched last, which is
 * enough because ties are transitive. */
#include "analysis/independence.h"

#include "value/collection.h"
#include "vm/fields.h"

typedef struct Ties {
    Runtime *rt;
    const Layout *layout;
    /* Union-find over the fields. */
    uint32_t *leader;
    /* The items of this list are tied to one another. */
    bool *whole;
    /* For each slot of the rule: the list whose indices it runs over, or NO_SLOT. */
    uint32_t *list_indexed_by;
    /* Some move belongs to no one component. */
    bool inseparable;
} Ties;

enum { TOUCHED_LAST = 1, ITEM_PICKED = 2 };

/* What the runs that reach one point of a rule have done. */
typedef struct Footprint {
    Ties *ties;
    /* For each field, the flags that hold for at least one run. */
    uint8_t *fields;
    bool some_touched_nothing;
} Footprint;

static uint32_t leader_of(const Ties *ties, uint32_t field) {
    while (ties->leader[field] != field) field = ties->leader[field] = ties->leader[ties->leader[field]];
    return field;
}

static void tie(const Ties *ties, uint32_t a, uint32_t b) {
    ties->whole[a] = ties->whole[b] = true;
    ties->leader[leader_of(ties, a)] = leader_of(ties, b);
}

static bool is_changing_field(const Ties *ties, const Expr *expr) {
    return expr->kind == EXPR_SLOT && expr->index < ties->layout->field_count &&
           ties->layout->fields[expr->index].changes;
}

static void touch(Footprint *footprint, uint32_t field) {
    for (uint32_t other = 0; other < footprint->ties->layout->field_count; other++) {
        if (other != field && footprint->fields[other] & TOUCHED_LAST) tie(footprint->ties, field, other);
        footprint->fields[other] &= (uint8_t)~TOUCHED_LAST;
    }
    footprint->fields[field] |= TOUCHED_LAST;
    footprint->some_touched_nothing = false;
}

static bool is_picked_item(const Ties *ties, const Expr *expr) {
    return expr->kind == EXPR_INDEX && expr->count == 2 && expr->operands[1]->kind == EXPR_SLOT &&
           expr_is_slot(expr->operands[0], ties->list_indexed_by[expr->operands[1]->index]);
}

static void follow_expr(const Expr *expr, void *data) {
    Footprint *footprint = data;
    Ties *ties = footprint->ties;
    budget_spend(ties->rt, 1);
    if (is_picked_item(ties, expr)) {
        touch(footprint, expr->operands[0]->index);
    } else if (is_changing_field(ties, expr)) {
        touch(footprint, expr->index);
        ties->whole[expr->index] = true;
    } else if (expr->kind == EXPR_SLOT) {
        if (ties->list_indexed_by[expr->index] != NO_SLOT) ties->whole[ties->list_indexed_by[expr->index]] = true;
    } else {
        /* This intrinsic uses its index only to tell solid tokens apart, and those are tied anyway. */
        uint32_t count = expr_is_intrinsic(expr, INTRINSIC_FREE_NEIGHBOURS) ? 1 : expr->count;
        for (uint32_t i = 0; i < expr->clause_count; i++) follow_expr(expr->clauses[i].expr, footprint);
        for (uint32_t i = 0; i < count; i++) follow_expr(expr->operands[i], footprint);
    }
}

/* False unless the primitive is `choose i in indices(p)`, for a list of piles or tokens. */
static bool follow_pick(Footprint *footprint, const Primitive *choice) {
    Ties *ties = footprint->ties;
    if (choice->kind != PRIMITIVE_CHOOSE || choice->domain != DOMAIN_ITEMS || !choice->pattern->name ||
        !expr_calls(choice->expr, BUILTIN_INDICES, 1) || !is_changing_field(ties, choice->expr->operands[0]))
        return false;
    uint32_t list = choice->expr->operands[0]->index;
    ties->whole[list] |= footprint->fields[list] & ITEM_PICKED;
    footprint->fields[list] |= ITEM_PICKED;
    ties->list_indexed_by[choice->pattern->slot] = list;
    touch(footprint, list);
    return true;
}

static Footprint footprint_copy(Footprint footprint) {
    footprint.fields = arena_copy(&footprint.ties->rt->scratch, footprint.fields, footprint.ties->layout->field_count);
    return footprint;
}

static void footprint_join(Footprint *into, Footprint other) {
    for (uint32_t i = 0; i < into->ties->layout->field_count; i++) into->fields[i] |= other.fields[i];
    into->some_touched_nothing |= other.some_touched_nothing;
}

static Footprint no_runs(Ties *ties) {
    return (Footprint){ties, ARENA_ZEROS(&ties->rt->scratch, uint8_t, ties->layout->field_count), false};
}

static bool stops_every_run(const Primitive *primitive) {
    const Expr *test = primitive->expr;
    return primitive->kind == PRIMITIVE_GUARD && test->kind == EXPR_CONSTANT && test->value.kind == VALUE_TRUTH &&
           !test->value.integer;
}

static Footprint follow_block(Footprint footprint, const Primitive *block) {
    Ties *ties = footprint.ties;
    for (; block; block = block->next) {
        if (stops_every_run(block)) return no_runs(ties);
        if (!follow_pick(&footprint, block)) primitive_each_expr(block, follow_expr, &footprint);
        if (block->kind == PRIMITIVE_YIELD) ties->inseparable |= block->expr || footprint.some_touched_nothing;
        if (block->kind == PRIMITIVE_LOOP) {
            /* Whatever a turn touches, the next may touch too, with another item. */
            Footprint turn = follow_block(no_runs(ties), block->blocks[0]);
            for (uint32_t i = 0; i < ties->layout->field_count; i++) {
                if (!turn.fields[i]) continue;
                Footprint before = footprint_copy(footprint);
                touch(&footprint, i);
                footprint_join(&footprint, before);
                ties->whole[i] = true;
            }
        } else if (block->block_count > 0) {
            Footprint after = no_runs(ties);
            for (uint32_t i = 0; i < block->block_count; i++)
                footprint_join(&after, follow_block(footprint_copy(footprint), block->blocks[i]));
            footprint = after;
        }
    }
    return footprint;
}

static void tie_by_rule(Ties *ties, const CoreRule *rule) {
    ties->list_indexed_by = ARENA_ARRAY(&ties->rt->scratch, uint32_t, rule->slot_count);
    for (uint32_t i = 0; i < rule->slot_count; i++) ties->list_indexed_by[i] = NO_SLOT;
    Footprint start = no_runs(ties);
    start.some_touched_nothing = true;
    follow_block(start, rule->body);
}

/* Tokens are tied by one that is solid, and by a board or graph that can change under them. */
static void tie_tokens(const Ties *ties) {
    const Layout *layout = ties->layout;
    bool board_changes = layout->board_field >= 0 && layout->fields[layout->board_field].changes;
    uint32_t first = board_changes ? (uint32_t)layout->board_field : NO_SLOT;
    for (uint32_t i = 0; i < layout->field_count && (layout->has_solid || board_changes); i++) {
        if (layout->fields[i].kind != FIELD_TOKEN) continue;
        if (first == NO_SLOT) first = i;
        tie(ties, first, i);
    }
}

static Component component_led_by(Runtime *rt, const Game *game, const Ties *ties, uint32_t leader) {
    static const Independence indivisible = {0};
    const Layout *layout = game->layout;
    bool *ignored = ARENA_ARRAY(&rt->permanent, bool, layout->field_count);
    for (uint32_t i = 0; i < layout->field_count; i++)
        ignored[i] = layout->fields[i].changes && leader_of(ties, i) != leader;
    bool one_item = layout->fields[leader].list && !ties->whole[leader];
    const Game *component = game_component(rt, game, ignored, one_item);
    facts_of(rt, component)->independence = &indivisible;
    return (Component){component, one_item ? (int32_t)leader : -1};
}

static Independence analyse(Runtime *rt, const Game *game) {
    if (game->partizan) return (Independence){0};
    const Core *core = game_core(rt, game);
    uint32_t field_count = game->layout->field_count;
    Ties ties = {rt, game->layout, ARENA_ARRAY(&rt->scratch, uint32_t, field_count),
                 ARENA_ZEROS(&rt->scratch, bool, field_count), .inseparable = game_def(game)->ending_count > 0};
    for (uint32_t i = 0; i < field_count; i++) ties.leader[i] = i;
    for (uint32_t i = 0; i < core->rule_count && !ties.inseparable; i++) tie_by_rule(&ties, &core->rules[i]);
    tie_tokens(&ties);
    /* Every component sees a token that never moves, so none may ignore the fields that such a token is tied to. */
    for (uint32_t i = 0; i < field_count; i++) ties.inseparable |= !game->layout->fields[i].changes && ties.whole[i];
    if (ties.inseparable) return (Independence){0};

    VECTOR(uint32_t) leaders = {0};
    bool splits_a_list = false;
    for (uint32_t i = 0; i < field_count; i++) {
        if (!game->layout->fields[i].changes || leader_of(&ties, i) != i) continue;
        arena_push(&rt->scratch, &leaders, i);
        splits_a_list |= game->layout->fields[i].list && !ties.whole[i];
    }
    if (leaders.count < 2 && !splits_a_list) return (Independence){0};
    Component *components = ARENA_ARRAY(&rt->permanent, Component, leaders.count);
    for (size_t i = 0; i < leaders.count; i++) components[i] = component_led_by(rt, game, &ties, leaders.items[i]);
    return (Independence){components, (uint32_t)leaders.count};
}

const Independence *independence_find(Runtime *rt, const Game *game) {
    Independence found = analyse(rt, game);
    return facts_of(rt, game)->independence = arena_copy(&rt->permanent, &found, sizeof found);
}

Parts independent_parts(Runtime *rt, const Part *parts, size_t count) {
    size_t whole = 0;
    while (whole < count && independence_of(rt, parts[whole].game)->count == 0) whole++;
    if (whole == count) return (Parts){parts, count};

    VECTOR(Part) found = {0};
    for (const Part *part = parts; part < parts + count; part++) {
        const Independence *independence = independence_of(rt, part->game);
        if (independence->count == 0) arena_push(&rt->scratch, &found, *part);
        for (const Component *component = independence->components;
             component && component < independence->components + independence->count; component++) {
            if (component->list < 0) arena_push(&rt->scratch, &found, (Part){component->game, part->fields});
            for (uint32_t i = 0; component->list >= 0 && i < part->fields[component->list].count; i++) {
                Value *fields = arena_copy(&rt->scratch, part->fields, part->game->layout->field_count * sizeof(Value));
                fields[component->list] = value_of_items(VALUE_LIST, &part->fields[component->list].items[i], 1);
                arena_push(&rt->scratch, &found, (Part){component->game, fields});
            }
        }
    }
    return (Parts){found.items, found.count};
}

Part part_with_component(Runtime *rt, Part part, size_t index, Part component) {
    const Layout *layout = part.game->layout;
    const Component *changed = independence_of(rt, part.game)->components;
    for (; changed->game != component.game; changed++)
        index -= changed->list < 0 ? 1 : part.fields[changed->list].count;
    Value *fields = arena_copy(&rt->scratch, component.fields, layout->field_count * sizeof(Value));
    if (changed->list < 0) return (Part){part.game, fields};
    Value list = part.fields[changed->list], *items = sequence_copy_items(rt, list);
    assert(index < list.count);
    items[index] = component.fields[changed->list].items[0];
    list.items = items;
    fields[changed->list] = field_in_order(rt, &layout->fields[changed->list], list);
    return (Part){part.game, fields};
}

const Game *component_of_token(Runtime *rt, const Game *game, uint32_t token) {
    const Independence *independence = independence_of(rt, game);
    for (uint32_t i = 0; i < independence->count; i++) {
        const Game *component = independence->components[i].game;
        bool alone = !game->layout->fields[token].list || independence->components[i].list >= 0;
        for (uint32_t field = 0; field < game->layout->field_count; field++)
            alone &= !game->layout->fields[field].changes || game_ignores(component, field) == (field != token);
        if (alone) return component;
    }
    return NULL;
}
