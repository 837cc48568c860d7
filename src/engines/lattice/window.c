#include "engines/lattice/window.h"

#include <string.h>

#include "engines/lattice/window_cache.h"
#include "value/integer.h"

enum {
    /* A smaller pile is left to the lattice engine. */
    LEAST_PILE_UNASKED = 1 << 20,
    /* How many values are computed unasked, in the hope of a period. */
    MOST_VALUES_UNASKED = 1 << 24,
    /* Beyond these a step, a test's constant or a cycle of tests could only fill the memory. */
    LARGEST_REACH = 1 << 24,
    FIRST_CHECKPOINT = 32,
    WORK_PER_MOVE = 16,
};

/* From pile `threshold` on, no move falls below 0, and the moves and endings repeat with `modulus`. */
typedef struct WindowRules {
    int64_t width, threshold, modulus;
} WindowRules;

/* A proved period needs only `values` and `period`. */
typedef struct WindowTable {
    const Lattice *lattice;
    bool misere;
    /* Pile by pile, a value for each state. A value is at most the number of moves. */
    VECTOR(uint16_t) values;
    int64_t checkpoint;
    Period period;
    CachedWindow cached;
} WindowTable;

typedef VECTOR(WindowTable *) WindowTables;

typedef struct WindowState {
    EngineState engine;
    /* The WindowTables of each game. */
    GameTable games;
} WindowState;

/* The modulus is 0 if the rules do not fit. */
static WindowRules rules_of(const Lattice *lattice) {
    WindowRules rules = {1, 0, 1};
    if (lattice->obstacle.why || lattice->dimensions != 1 || lattice->move_count > UINT16_MAX) return (WindowRules){0};
    for (size_t i = 0; i < lattice->ending_count; i++)
        if (lattice->endings[i].status != STATUS_ENDED) return (WindowRules){0};
    for (size_t i = 0; i < lattice->move_count; i++) {
        if (lattice->moves[i].rays != 0 || lattice->moves[i].step.at[0] > LARGEST_REACH) return (WindowRules){0};
        rules.width = integer_max(rules.width, lattice->moves[i].step.at[0]);
    }
    for (const PointTest *test = lattice->tests; test < lattice->tests + lattice->test_count; test++) {
        if (test->kind == POINT_TEST_CODE) return (WindowRules){0};
        int64_t size = test->kind == POINT_TEST_MULTIPLE ? test->modulus : test->forms->constant;
        if (size > LARGEST_REACH || size < -LARGEST_REACH || rules.modulus > LARGEST_REACH) return (WindowRules){0};
        if (test->kind == POINT_TEST_MULTIPLE)
            rules.modulus *= size / integer_gcd(size, rules.modulus);
        else
            rules.threshold = integer_max(rules.threshold, integer_max(size, -size) + 1);
    }
    /* A test may be made on the pile that a move leaves. */
    rules.threshold += rules.width;
    return rules;
}

bool window_fits(const Lattice *lattice) { return rules_of(lattice).modulus > 0; }

static WindowTable *table_for(WindowState *state, const Lattice *lattice, bool misere) {
    Runtime *rt = state->engine.rt;
    WindowTables *tables = game_table_entry(rt, &state->games, lattice->game, sizeof *tables);
    size_t index = 2 * (size_t)lattice->index + misere;
    while (tables->count <= index) arena_push(&rt->permanent, tables, NULL);
    if (!tables->items[index]) tables->items[index] = ARENA_NEW(&rt->permanent, WindowTable);
    tables->items[index]->lattice = lattice;
    tables->items[index]->misere = misere;
    return tables->items[index];
}

/* `row` is the pile's own values, of which those of lower states are known. `seen` has room for every value. */
static uint16_t value_of_state(Runtime *rt, const WindowTable *table, const uint16_t *row, LatticePlace place,
                               bool *seen) {
    const Lattice *lattice = table->lattice;
    for (const LatticeEnding *ending = lattice->endings; ending < lattice->endings + lattice->ending_count; ending++)
        if (ending->state == place.state && lattice_tests_hold(rt, lattice, ending->tests, &place.point))
            return table->misere;
    bool has_move = false;
    memset(seen, 0, lattice->move_count + 2);
    for (const LatticeMove *move = lattice->moves; move < lattice->moves + lattice->move_count; move++) {
        if (move->from != place.state || move->step.at[0] > place.point.at[0]) continue;
        Point after = {{place.point.at[0] - move->step.at[0]}};
        if (!lattice_tests_hold(rt, lattice, move->tests_before, &place.point) ||
            !lattice_tests_hold(rt, lattice, move->tests_after, &after))
            continue;
        seen[(row - (size_t)move->step.at[0] * lattice->state_count)[move->to]] = has_move = true;
    }
    uint16_t value = 0;
    while (seen[value]) value++;
    return has_move ? value : table->misere;
}

static void extend(Runtime *rt, WindowTable *table, int64_t count) {
    const Lattice *lattice = table->lattice;
    size_t states = lattice->state_count, mark = arena_mark(&rt->scratch);
    bool *seen = ARENA_ARRAY(&rt->scratch, bool, lattice->move_count + 2);
    vector_reserve(rt, &table->values, (uint64_t)count * states);
    if (rt->cache)
        table->values.count = window_cache_recall(rt, &table->cached, lattice, table->misere, table->values.items,
                                                  table->values.count, (size_t)count * states);
    for (int64_t pile = (int64_t)(table->values.count / states); pile < count; pile++) {
        uint16_t *row = table->values.items + table->values.count;
        budget_spend(rt, 1 + states * lattice->move_count / 16);
        for (uint32_t state = 0; state < states; state++)
            row[state] = value_of_state(rt, table, row, (LatticePlace){{{pile}}, state}, seen);
        table->values.count += states;
        if (rt->cache)
            window_cache_keep(rt, &table->cached, table->values.items, table->values.count, pile + 1 == count);
    }
    arena_release(&rt->scratch, mark);
}

/* Looks for an earlier window that equals the one below pile `count`, and is followed by the same rules. */
static Period prove(Runtime *rt, const WindowTable *table, int64_t count) {
    WindowRules rules = rules_of(table->lattice);
    size_t states = table->lattice->state_count, size = (size_t)rules.width * states * sizeof(uint16_t);
    const uint16_t *values = table->values.items;
    for (int64_t length = rules.modulus; count - length >= rules.threshold; length += rules.modulus) {
        int64_t start = count - length - rules.width;
        budget_spend(rt, 1);
        if (memcmp(values + (size_t)start * states, values + (size_t)(start + length) * states, size) == 0)
            return (Period){start, length, 0, THEOREM_STATE_WINDOW, count};
    }
    return (Period){.examined = count};
}

Period window_period(void *state, const Lattice *lattice, bool misere, int64_t count, uint64_t work) {
    Runtime *rt = ((EngineState *)state)->rt;
    WindowTable *table = table_for(state, lattice, misere);
    uint64_t affordable = work / WORK_PER_MOVE / (lattice->state_count * (lattice->move_count + 1));
    if ((uint64_t)count > affordable) count = (int64_t)affordable;
    while (table->period.theorem == THEOREM_NONE) {
        int64_t next = integer_max(FIRST_CHECKPOINT, table->checkpoint + table->checkpoint / 4);
        if (next > count) break;
        extend(rt, table, next);
        table->period = prove(rt, table, next);
        table->checkpoint = next;
    }
    if (table->period.theorem != THEOREM_NONE && table->period.examined <= count) return table->period;
    extend(rt, table, count);
    Period period = prove(rt, table, count);
    if (table->period.theorem == THEOREM_NONE) table->period = period;
    return period;
}

int64_t window_pile_count(void *state, const Lattice *lattice, bool misere) {
    return (int64_t)(table_for(state, lattice, misere)->values.count / lattice->state_count);
}

int64_t window_value(void *state, const Lattice *lattice, bool misere, int64_t pile, uint32_t place_state) {
    const WindowTable *table = table_for(state, lattice, misere);
    Period period = table->period;
    assert(period.theorem != THEOREM_NONE || pile < window_pile_count(state, lattice, misere));
    if (period.theorem != THEOREM_NONE && pile >= period.start)
        pile = period.start + (pile - period.start) % period.length;
    return table->values.items[(size_t)pile * lattice->state_count + place_state];
}

/* The engine */

/* The pile of a game that has one and no token, or -1. */
static int32_t only_pile(const Game *game) {
    int32_t pile = -1;
    for (uint32_t i = 0; i < game->layout->field_count; i++) {
        const Field *field = &game->layout->fields[i];
        if (game_ignores(game, i) || field->kind == FIELD_VAR) continue;
        if (field->kind != FIELD_PILE || field->list || pile >= 0) return -1;
        pile = (int32_t)i;
    }
    return pile;
}

/* A lattice's points are limited in size, so it is asked about the same state beside an empty pile. */
static const Lattice *lattice_of_state(Runtime *rt, Part part, LatticePlace *place) {
    Value *fields = arena_copy(&rt->scratch, part.fields, part.game->layout->field_count * sizeof *fields);
    fields[only_pile(part.game)] = value_integer(0);
    return lattice_of(rt, (Part){part.game, fields}, place);
}

static Acceptance accepts(void *state, const Query *query, Obstacle *obstacle) {
    (void)obstacle;
    Runtime *rt = ((EngineState *)state)->rt;
    const Part *part = query->parts;
    int32_t field = only_pile(part->game);
    if (field < 0 || (query->theory != &nimber_theory && query->theory != &misere_mex_theory))
        return ENGINE_REFUSES_GAME;
    if (!part->fields || query->incidental || part->fields[field].integer < LEAST_PILE_UNASKED)
        return ENGINE_REFUSES_POSITION;
    LatticePlace place;
    const Lattice *lattice = lattice_of_state(rt, *part, &place);
    if (!window_fits(lattice)) return ENGINE_REFUSES_POSITION;
    WindowTable *table = table_for(state, lattice, query->misere);
    int64_t count = MOST_VALUES_UNASKED / (int64_t)lattice->state_count;
    if (count > part->fields[field].integer / 4) count = part->fields[field].integer / 4;
    if (table->period.theorem == THEOREM_NONE && table->period.examined < count / 2)
        window_period(state, lattice, query->misere, count, PERIOD_WORK);
    return table->period.theorem != THEOREM_NONE ? ENGINE_ACCEPTS : ENGINE_REFUSES_POSITION;
}

static bool answer(void *state, const Query *query, Answer *answer) {
    LatticePlace place;
    const Part *part = query->parts;
    const Lattice *lattice = lattice_of_state(((EngineState *)state)->rt, *part, &place);
    answer->value =
        window_value(state, lattice, query->misere, part->fields[only_pile(part->game)].integer, place.state);
    return true;
}

static void describe(void *state, const Query *query, Description *description) {
    (void)query;
    Runtime *rt = ((EngineState *)state)->rt;
    description_set_shape(rt, description, "lattice",
                          SENTENCE(rt, "shape.window", "one pile, with bounded amounts and finitely many states"));
    description->engine = "window";
    description->method = SENTENCE(rt, "engine.window", "window: the values of every state have a proved period");
}

static void forget(void *data) {
    WindowState *state = data;
    for (size_t i = 0; i < state->games.entries.count; i++) {
        const WindowTables *tables = state->games.entries.items[i];
        for (size_t j = 0; tables && j < tables->count; j++) {
            if (!tables->items[j]) continue;
            vector_free(state->engine.rt, &tables->items[j]->values);
            *tables->items[j] = (WindowTable){0};
        }
    }
}

const Engine window_engine = {.goals = 1U << GOAL_VALUE,
                              .proves_end = true,
                              .state_size = sizeof(WindowState),
                              .accepts = accepts,
                              .answer = answer,
                              .describe = describe,
                              .forget = forget};
