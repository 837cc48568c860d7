/* Finds the lattice that a position is in, and proves a new one when it is in none so far. */
#include "analysis/lattice/lattice.h"

#include "analysis/facts.h"
#include "analysis/lattice/proof.h"
#include "base/language.h"
#include "value/collection.h"
#include "vm/machine.h"
#include "vm/operators.h"

enum {
    /* A game whose lists or `var` fields take many forms must not cost a proof for each. */
    MOST_LATTICES = 256,
    MOST_FAILED_PROOFS = 4,
    TYPICAL_LIST_LENGTH = 3,
    MOST_TYPICAL_COORDINATES = 4,
};

/* All that has been tried for one game. */
typedef struct Lattices {
    /* It has an obstacle if the game's fields or endings rule out every lattice. */
    Lattice none;
    Lattice too_large;
    const Lattice *typical, *latest;
    VECTOR(const Lattice *) tried;
    unsigned failures;
} Lattices;

/* Positions and points */

bool states_are_equal(Runtime *rt, const Game *game, const Value *a, const Value *b) {
    for (uint32_t i = 0; i < game->layout->field_count; i++)
        if (game->layout->fields[i].kind == FIELD_VAR && !game_ignores(game, i) && !value_equal(rt, a[i], b[i]))
            return false;
    return true;
}

/* Copies the numbers to the next axes. Returns false unless the value is laid out like the model. */
static bool read_numbers(Value model, Value value, int64_t **next) {
    if (model.kind != value.kind) return false;
    if (value.kind == VALUE_INTEGER) {
        *(*next)++ = value.integer;
        return true;
    }
    bool alike = model.count == value.count;
    for (uint32_t i = 0; alike && i < value.count; i++) alike = read_numbers(model.items[i], value.items[i], next);
    return alike;
}

static bool find_place(Runtime *rt, const Lattice *lattice, const Value *fields, LatticePlace *place) {
    const Game *game = lattice->game;
    int64_t *next = place->point.at;
    place->point = (Point){{0}};
    for (uint32_t i = 0; i < game->layout->field_count; i++)
        if (field_is_axes(game, i) && !read_numbers(lattice->states[0][i], fields[i], &next)) return false;
    for (place->state = 0; place->state < lattice->state_count; place->state++)
        if (states_are_equal(rt, game, lattice->states[place->state], fields)) return true;
    return false;
}

static Value with_numbers(Runtime *rt, Value model, const int64_t **next) {
    if (model.kind == VALUE_INTEGER) return value_integer(*(*next)++);
    Value *items = ARENA_ARRAY(&rt->scratch, Value, model.count);
    for (uint32_t i = 0; i < model.count; i++) items[i] = with_numbers(rt, model.items[i], next);
    return value_of_items(model.kind, items, model.count);
}

Part lattice_part(Runtime *rt, const Lattice *lattice, LatticePlace place) {
    uint32_t count = lattice->game->layout->field_count;
    Value *fields = arena_copy(&rt->scratch, lattice->states[place.state], count * sizeof(Value));
    const int64_t *next = place.point.at;
    for (uint32_t i = 0; i < count; i++)
        if (field_is_axes(lattice->game, i)) fields[i] = with_numbers(rt, fields[i], &next);
    return (Part){lattice->game, fields};
}

static size_t count_numbers(Value value) {
    size_t count = value.kind == VALUE_INTEGER;
    for (uint32_t i = 0; value.kind != VALUE_INTEGER && i < value.count && count <= LATTICE_AXES; i++)
        count += count_numbers(value.items[i]);
    return count;
}

static size_t count_axes(const Game *game, const Value *fields) {
    size_t count = 0;
    for (uint32_t i = 0; i < game->layout->field_count; i++)
        if (field_is_axes(game, i)) count += count_numbers(fields[i]);
    return count;
}

bool point_code_holds(Runtime *rt, const PointTest *test, const Point *point, uint32_t dimensions) {
    size_t mark = arena_mark(&rt->scratch);
    Value *slots = ARENA_ARRAY(&rt->scratch, Value, test->form_count);
    for (uint32_t i = 0; i < test->form_count; i++)
        slots[i] = value_integer(point_form_at(&test->forms[i], point, dimensions));
    budget_spend(rt, 4);
    Value truth = machine_run_in_rule(rt, test->code, slots, test->form_count);
    if (truth.kind != VALUE_TRUTH) operate_refuse_condition(rt, truth);
    arena_release(&rt->scratch, mark);
    return truth.integer == test->sense;
}

/* Proofs */

/* The lattice has every ordering of an unordered list. They have one value if the rules treat its items alike. */
static double count_orderings(const LatticeProof *proof) {
    const Game *game = proof->game;
    double orderings = 1;
    uint32_t axis = 0;
    for (uint32_t i = 0; i < game->layout->field_count; i++) {
        if (!field_is_axes(game, i)) continue;
        const Field *field = &game->layout->fields[i];
        Value items = field_items(field, &proof->states.items[0][i]);
        for (uint32_t j = 0; j < items.count; j++) {
            Value item = items.items[j];
            uint32_t width = (uint32_t)count_numbers(item);
            if (field->unordered && j > 0) {
                Value previous = items.items[j - 1];
                if (previous.kind != item.kind || count_numbers(previous) != width ||
                    !proof_is_symmetric(proof, axis - width, width))
                    raise_error(proof->rt, "its rules may depend on the order of `%s`", field->name);
                orderings *= j + 1;
            }
            axis += width;
        }
    }
    return orderings;
}

typedef struct LatticeFinding {
    Lattice *lattice;
    Arena workspace, kept;
} LatticeFinding;

#define KEEP_ITEMS(rt, vector)                                                                                         \
    arena_copy(&(rt)->permanent, (vector).items, (vector).count * sizeof(__typeof__(*(vector).items)))

static void prove(Runtime *rt, void *data) {
    LatticeFinding *finding = data;
    Lattice *lattice = finding->lattice;
    if (lattice->game->partizan) raise_error(rt, "the players have different moves");
    LatticeProof proof = {rt, lattice->game, lattice->dimensions,
                          .path = {rt, &finding->workspace, .kept = &finding->kept}};
    arena_push(&finding->kept, &proof.states, lattice->states[0]);
    proof_run_rules(&proof);
    proof_join_cones(&proof);
    proof_order_states(&proof);
    lattice->orderings = count_orderings(&proof);
    lattice->rays = KEEP_ITEMS(rt, proof.rays);
    lattice->tests = KEEP_ITEMS(rt, proof.tests);
    lattice->moves = KEEP_ITEMS(rt, proof.moves);
    lattice->endings = KEEP_ITEMS(rt, proof.endings);
    lattice->states = KEEP_ITEMS(rt, proof.states);
    lattice->state_count = proof.states.count;
    lattice->ray_count = proof.rays.count;
    lattice->test_count = proof.tests.count;
    lattice->move_count = proof.moves.count;
    lattice->ending_count = proof.endings.count;
}

static Lattice *lattice_new(Runtime *rt, const Game *game, const Value *fields) {
    Lattice *lattice = ARENA_NEW(&rt->permanent, Lattice);
    fields = value_copy(&rt->permanent, value_of_items(VALUE_LIST, fields, game->layout->field_count)).items;
    *lattice = (Lattice){game, .dimensions = (uint32_t)count_axes(game, fields),
                         .states = arena_copy(&rt->permanent, &fields, sizeof(const Value *)), .state_count = 1};
    LatticeFinding finding = {lattice, {.rt = rt}, {.rt = rt}};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, arena_cleanup, &finding.kept);
    lattice->obstacle = obstacle_to(rt, &finding.workspace, prove, &finding);
    cleanup_pop(rt, &cleanup);
    arena_free(&finding.kept);
    return lattice;
}

static void check_layout(Runtime *rt, void *data) {
    const Game *game = data;
    const GameDef *def = game_def(game);
    bool has_axes = false;
    for (uint32_t i = 0; i < game->layout->field_count; i++) has_axes |= field_is_axes(game, i);
    if (!has_axes || game->layout->board_field >= 0) raise_error(rt, "it has no pile, and no token without a board");
    if (game->layout->has_solid) raise_error(rt, "its tokens are solid");
    for (uint32_t i = 0; i < def->ending_count; i++)
        if (def->endings[i].status == STATUS_DRAW) raise_error_at(rt, def->endings[i].span, "this can end in a draw");
}

static Lattices *lattices_of(Runtime *rt, const Game *game) {
    GameFacts *facts = facts_of(rt, game);
    if (UNLIKELY(!facts->lattice)) {
        Lattices lattices = {
            .none = {game, .obstacle = obstacle_to(rt, &(Arena){.rt = rt}, check_layout, (void *)game)},
            .too_large = {game, .obstacle = {.why = TRANSLATABLE("it has too many coordinates, or none")}}};
        facts->lattice = arena_copy(&rt->permanent, &lattices, sizeof lattices);
    }
    return facts->lattice;
}

/* Each token gets this many coordinates, where 0 makes it a number. Returns NULL if a `var` has no fixed default. */
static const Value *typical_fields(Runtime *rt, const Game *game, uint32_t coordinates) {
    static const Value zeros[MOST_TYPICAL_COORDINATES];
    Value *fields = ARENA_ZEROS(&rt->scratch, Value, game->layout->field_count);
    for (uint32_t i = 0; i < game->layout->field_count; i++) {
        const Field *field = &game->layout->fields[i];
        Value *items = ARENA_ARRAY(&rt->scratch, Value, TYPICAL_LIST_LENGTH);
        for (uint32_t j = 0; j < TYPICAL_LIST_LENGTH; j++)
            items[j] = field->kind == FIELD_TOKEN && coordinates > 0 ? value_of_items(VALUE_TUPLE, zeros, coordinates)
                                                                     : value_integer(0);
        if (game_ignores(game, i)) continue;
        if (game->rules->one_item && field->list && field->changes)
            fields[i] = value_of_items(VALUE_LIST, items, 1);
        else if (game->defaults[i].kind != VALUE_NONE)
            fields[i] = game->defaults[i];
        else if (field->kind == FIELD_VAR)
            return NULL;
        else
            fields[i] = field->list ? value_of_items(VALUE_LIST, items, TYPICAL_LIST_LENGTH) : *items;
    }
    return fields;
}

/* Tokens are tried in each number of dimensions. If none will do, the obstacle is that of the plane. */
static const Lattice *typical_lattice(Runtime *rt, Lattices *lattices, const Game *game) {
    static const uint32_t coordinates[] = {2, 0, 3, MOST_TYPICAL_COORDINATES};
    bool has_token = false;
    for (uint32_t i = 0; i < game->layout->field_count; i++) has_token |= game->layout->fields[i].kind == FIELD_TOKEN;
    const Lattice *found = NULL;
    for (size_t i = 0; i < (has_token ? COUNT_OF(coordinates) : 1) && (!found || found->obstacle.why); i++) {
        const Value *fields = typical_fields(rt, game, coordinates[i]);
        Lattice unknown = {game, .obstacle = {.why = TRANSLATABLE("it has a `var` with no fixed default")}};
        size_t axes = fields ? count_axes(game, fields) : 0;
        const Lattice *lattice = &lattices->too_large;
        if (!fields) return arena_copy(&rt->permanent, &unknown, sizeof unknown);
        if (axes > 0 && axes <= LATTICE_AXES) lattice = lattice_new(rt, game, fields);
        if (!found || !lattice->obstacle.why) found = lattice;
    }
    return found;
}

const Lattice *lattice_of(Runtime *rt, Part part, LatticePlace *place) {
    Lattices *lattices = lattices_of(rt, part.game);
    if (lattices->none.obstacle.why) return &lattices->none;
    if (!part.fields) {
        *place = (LatticePlace){0};
        return lattices->typical ? lattices->typical : (lattices->typical = typical_lattice(rt, lattices, part.game));
    }
    if (lattices->latest && find_place(rt, lattices->latest, part.fields, place)) return lattices->latest;
    size_t axes = count_axes(part.game, part.fields);
    if (axes == 0 || axes > LATTICE_AXES) return &lattices->too_large;
    /* A later lattice may have all the states of an earlier one, and then one table serves for both. */
    for (size_t i = lattices->tried.count; i-- > 0;)
        if (find_place(rt, lattices->tried.items[i], part.fields, place))
            return lattices->latest = lattices->tried.items[i];
    if (lattices->tried.count == MOST_LATTICES) {
        lattices->none.obstacle.why = TRANSLATABLE("its lists or `var` fields take too many forms");
        return &lattices->none;
    }
    Lattice *lattice = lattice_new(rt, part.game, part.fields);
    lattice->index = (uint32_t)lattices->tried.count;
    arena_push(&rt->permanent, &lattices->tried, lattice);
    if (lattice->obstacle.why && ++lattices->failures == MOST_FAILED_PROOFS)
        lattices->none.obstacle = lattice->obstacle;
    bool found = find_place(rt, lattice, part.fields, place);
    assert(found);
    return lattices->latest = lattice;
}

bool lattice_is_ruled_out(Runtime *rt, const Game *game) {
    const Lattices *lattices = lattices_of(rt, game);
    bool has_one_form = true;
    for (uint32_t i = 0; i < game->layout->field_count; i++)
        has_one_form &= game->layout->fields[i].kind == FIELD_PILE && !game->layout->fields[i].list;
    return has_one_form || lattices->none.obstacle.why;
}
