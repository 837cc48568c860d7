/* The general engine: a depth-first search of single parts with a memo, for any rules and any theory.
 *
 * A node is a component. A move leads to a sum, so it is a run of edges, each but the last with EDGE_FLAG set; the
 * empty sum is a node with an empty key. A component that a faster engine serves is a leaf.
 *
 * Each part that can reach a cycle is stamped when it gets a finite value. If the loser moves it to a higher value, the
 * winner can restore the value with an earlier stamp; and any lower value can be reached with earlier stamps. So each
 * round either lowers the multiset of stamps, or leaves it alone and shortens a part that has no cycles. */
#include "analysis/independence.h"
#include "engines/engine.h"
#include "value/pack.h"
#include "value/print.h"
#include "value/store.h"

typedef struct PartRecord {
    WalkMark mark;
    /* A leaf's value does not come from its edges. */
    uint32_t stamp : 31, is_leaf : 1;
    GameValue value;
} PartRecord;

typedef struct PartSearch {
    Walk walk;
    const EngineState *engine;
    const Theory *theory;
    uint32_t last_stamp;
} PartSearch;

typedef struct GeneralState {
    EngineState engine;
    PartSearch searches[THEORY_COUNT];
} GeneralState;

static PartRecord *record_of(const Walk *walk, uint32_t edge) {
    return (PartRecord *)walk->records.items + edge_node(edge);
}

/* False for the empty sum. */
static bool part_at(const Walk *walk, uint32_t node, Part *part) {
    Key key = keytable_key(&walk->keys, node);
    const uint8_t *bytes = key.data;
    if (key.size == 0) return false;
    *part = unpack_part(walk->rt, &bytes);
    return true;
}

static const char *describe_node(Walk *walk, uint32_t node) {
    Part part;
    if (!part_at(walk, node, &part)) return "";
    return message_printf(walk->rt, ", reaching %s",
                          print_brief(walk->rt, position_of(&part, 1, part.game->layout->misere)));
}

/* Expanding */

typedef struct Expansion {
    PartSearch *search;
    /* One move has settled the part's value. */
    bool settled;
    GameValue value;
} Expansion;

static SinkReply add_move(Runtime *rt, const Move *move, void *data) {
    Expansion *expansion = data;
    const Theory *theory = expansion->search->theory;
    Walk *walk = &expansion->search->walk;
    if (move->count != 1 || game_is_sudden(game_def(move->parts->game))) {
        PartStatus status = parts_status(rt, move->parts, move->count);
        bool valueless = parts_lack_value(move->parts, move->count, theory->misere);
        expansion->settled = valueless || status == STATUS_WIN;
        expansion->value = valueless ? theory->none : theory->sudden;
        if (expansion->settled) return SINK_STOP;
        if (status != STATUS_OPEN) return SINK_NEXT;
    }
    Parts parts = independent_parts(rt, move->parts, move->count);
    if (parts.count == 0) walk_add_edge(walk, walk_node(walk, "", 0));
    for (size_t i = 0; i < parts.count; i++) {
        pack_part(&walk->batch.keys, parts.items[i]);
        walk_add_keyed_edge(walk, i + 1 < parts.count ? EDGE_FLAG : 0);
    }
    return SINK_NEXT;
}

static void expand(Walk *walk, uint32_t node) {
    PartSearch *search = walk->owner;
    Expansion expansion = {.search = search};
    Part part;
    if (part_at(walk, node, &part)) {
        Query query = {GOAL_VALUE, search->theory, search->theory->misere, &part, 1, .incidental = true};
        Answer answer;
        expansion.settled = search->engine->ask_faster(search->engine, &query, &answer);
        if (expansion.settled)
            expansion.value = answer.value;
        else if (part_status(walk->rt, part) == STATUS_OPEN)
            moves_generate(walk->rt, part, add_move, &expansion);
    }
    if (expansion.settled) walk_drop_edges(walk);
    record_of(walk, node)->is_leaf = expansion.settled;
    record_of(walk, node)->value = expansion.settled ? expansion.value : search->theory->zero;
}

/* Solving */

/* Takes the first move off `edges`. */
static Edges next_move(Edges *edges) {
    Edges move = {edges->items, 1};
    while (move.items[move.count - 1] & EDGE_FLAG) move.count++;
    edges->items += move.count;
    edges->count -= move.count;
    return move;
}

static GameValue value_of_move(const PartSearch *search, Edges move) {
    GameValue sum = record_of(&search->walk, move.items[0])->value;
    for (size_t i = 1; i < move.count; i++)
        sum = search->theory->add(search->engine->theories, sum, record_of(&search->walk, move.items[i])->value);
    return sum;
}

static void solve(Walk *walk, uint32_t node, Edges edges) {
    PartSearch *search = walk->owner;
    if (record_of(walk, node)->is_leaf) return;
    GameValue *options = ARENA_ARRAY(&walk->rt->scratch, GameValue, edges.count);
    size_t count = 0;
    bool near_cycle = false;
    for (size_t i = 0; search->last_stamp > 0 && i < edges.count; i++)
        near_cycle |= record_of(walk, edges.items[i])->stamp != 0;
    while (edges.count > 0) options[count++] = value_of_move(search, next_move(&edges));
    record_of(walk, node)->value = search->theory->of_options(search->engine->theories, options, count);
    if (near_cycle) record_of(walk, node)->stamp = ++search->last_stamp & INT32_MAX;
}

/* A member's record holds zero while it is unsolved, so the value of a move to it is that of the parts beside it. */
static LoopyMove loopy_move(Walk *walk, Cycle cycle, uint32_t from, Edges move) {
    const PartSearch *search = walk->owner;
    LoopyMove found = {.from = from, .to = OUTSIDE_CYCLE, .value = value_of_move(search, move)};
    for (size_t i = 0; i < move.count && found.value != search->theory->sudden; i++) {
        uint32_t member = cycle_member(cycle, move.items[i]);
        if (member == OUTSIDE_CYCLE) continue;
        if (move.count > 1)
            raise_limit(walk->rt,
                        "a line of play can add parts for ever%s again and again\n"
                        "Look for a `split` or `become` that leaves a part as large as the one it came from.",
                        describe_node(walk, edge_node(move.items[i])));
        found.to = member;
    }
    return found;
}

static void solve_cycle(Walk *walk, Cycle cycle) {
    Runtime *rt = walk->rt;
    PartSearch *search = walk->owner;
    const Theory *theory = search->theory;
    LoopyGraph graph = {.count = cycle.count};
    bool valueless = !theory->of_cycle;
    for (uint32_t member = 0; theory->of_cycle && member < cycle.count; member++)
        for (Edges edges = cycle_edges(cycle, member); edges.count > 0;) {
            arena_push(&rt->scratch, &graph.moves, loopy_move(walk, cycle, member, next_move(&edges)));
            valueless |= graph.moves.items[graph.moves.count - 1].value == theory->none;
        }
    GameValue *values = ARENA_ARRAY(&rt->scratch, GameValue, cycle.count);
    uint32_t *order = ARENA_ZEROS(&rt->scratch, uint32_t, cycle.count);
    if (!valueless) theory->of_cycle(search->engine->theories, &graph, values, order);
    for (uint32_t member = 0; member < cycle.count; member++) {
        PartRecord *record = record_of(walk, cycle_node(cycle, member));
        record->value = valueless ? theory->none : values[member];
        record->stamp = (search->last_stamp + 1 + order[member]) & INT32_MAX;
    }
    search->last_stamp += cycle.count;
}

/* The engine */

static const PartRecord *solved_record(GeneralState *general, const Theory *theory, Part part) {
    static const WalkMethods methods = {sizeof(PartRecord), expand, solve, solve_cycle, describe_node};
    Runtime *rt = general->engine.rt;
    PartSearch *search = &general->searches[theory->id];
    if (!search->theory) *search = (PartSearch){walk_new(rt, &methods, search), &general->engine, theory, 0};
    Buffer *key = store_empty_key(rt);
    pack_part(key, part);
    uint32_t node = walk_node(&search->walk, key->data, key->size);
    walk_solve(&search->walk, node);
    return record_of(&search->walk, node);
}

static bool answer(void *state, const Query *query, Answer *answer) {
    answer->value = solved_record(state, query->theory, *query->parts)->value;
    return true;
}

static uint32_t progress(void *state, Part part) { return solved_record(state, &nimber_theory, part)->stamp; }

static void describe(void *state, const Query *query, Description *description) {
    Runtime *rt = ((EngineState *)state)->rt;
    description->engine = query->misere ? "misère" : "general";
    description->method =
        query->misere ? SENTENCE(rt, "engine.general.misere", "misère: a search of each part's positions, with a memo")
                      : SENTENCE(rt, "engine.general", "general: a search of each part's positions, with a memo");
}

static void forget(void *state) {
    GeneralState *general = state;
    for (PartSearch *search = general->searches; search < general->searches + THEORY_COUNT; search++) {
        if (search->theory) walk_clear(&search->walk);
        search->last_stamp = 0;
    }
}

const Engine general_engine = {.goals = 1U << GOAL_VALUE,
                               .state_size = sizeof(GeneralState),
                               .answer = answer,
                               .describe = describe,
                               .forget = forget,
                               .progress = progress};
