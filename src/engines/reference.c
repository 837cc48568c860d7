/* The reference evaluator, which is the definition of every answer, and all that --plain uses. It plays the whole sum
 * by the rules. Its one liberty is to sort the parts, since a sum is the same game in any order. */
#include "engines/engine.h"
#include "value/pack.h"
#include "value/print.h"
#include "value/store.h"

typedef struct ReferenceState {
    EngineState engine;
    Walk walk;
} ReferenceState;

typedef struct SumLabels {
    Verdict verdict;
    Nimber value;
    /* Only a misère position with a value has one. */
    Genus genus;
} SumLabels;

typedef struct SumRecord {
    WalkMark mark;
    uint8_t status;
    bool misere, valueless;
    SumLabels answer;
} SumRecord;

static SumRecord *record_of(const Walk *walk, uint32_t node) { return walk_record(walk, node); }

static uint32_t node_of(Walk *walk, Value position) {
    Runtime *rt = walk->rt;
    size_t mark = arena_mark(&rt->scratch);
    Part *parts = arena_copy(&rt->scratch, position.parts, position.count * sizeof(Part));
    sort_items(rt, parts, position.count, sizeof(Part), compare_parts);
    Buffer *key = store_empty_key(rt);
    pack_value(key, position_of(parts, position.count, position.misere));
    arena_release(&rt->scratch, mark);
    return walk_node(walk, key->data, key->size);
}

static Value position_at(const Walk *walk, uint32_t node) {
    const uint8_t *key = keytable_key(&walk->keys, node).data;
    return unpack_value(walk->rt, &key);
}

static void expand(Walk *walk, uint32_t node) {
    Runtime *rt = walk->rt;
    /* Unless every shortcut is off, a position that can be won at once is searched no further. */
    bool prunes = ((const EngineState *)walk->owner)->ask_faster != NULL;
    Value position = position_at(walk, node);
    PartStatus status = parts_status(rt, position.parts, position.count);
    SumRecord *record = record_of(walk, node);
    record->status = (uint8_t)status;
    record->misere = position.misere;
    record->valueless = parts_lack_value(position.parts, position.count, position.misere);

    Options options = position_options(rt, position, false);
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = &options.items[i];
        bool wins = prunes && parts_status(rt, option->move.parts, option->move.count) == STATUS_WIN;
        if (wins) walk_drop_edges(walk);
        walk_add_edge(walk, node_of(walk, option_result(rt, position, option)));
        if (wins) break;
    }
}

static Verdict verdict_with_no_move(const SumRecord *record) {
    if (record->status == STATUS_DRAW) return (Verdict){OUTCOME_DRAW, 0};
    bool last_mover_wins = record->status == STATUS_OPEN ? !record->misere : record->status == STATUS_WIN;
    return (Verdict){last_mover_wins ? OUTCOME_P : OUTCOME_N, 0};
}

static Verdict verdict_from_options(const Walk *walk, Edges edges) {
    uint32_t quickest_win = UINT32_MAX, slowest_loss = 0;
    bool can_draw = false;
    for (size_t i = 0; i < edges.count; i++) {
        Verdict option = record_of(walk, edges.items[i])->answer.verdict;
        if (option.outcome == OUTCOME_P && option.remoteness < quickest_win) quickest_win = option.remoteness;
        if (option.outcome == OUTCOME_N && option.remoteness > slowest_loss) slowest_loss = option.remoteness;
        can_draw |= option.outcome == OUTCOME_DRAW;
    }
    if (quickest_win != UINT32_MAX) return (Verdict){OUTCOME_N, quickest_win + 1};
    return can_draw ? (Verdict){OUTCOME_DRAW, 0} : (Verdict){OUTCOME_P, slowest_loss + 1};
}

static bool is_sudden(const Walk *walk, const SumRecord *record, Edges edges) {
    for (size_t i = 0; i < edges.count; i++)
        if (record_of(walk, edges.items[i])->status == STATUS_WIN) return true;
    return record->status == STATUS_LOSE;
}

/* A position has no value if one that its value would depend on has none. */
static void spread_valuelessness(const Walk *walk, Cycle cycle, const bool *sudden) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t member = cycle.count; member-- > 0;) {
            SumRecord *record = record_of(walk, cycle_node(cycle, member));
            Edges edges = cycle_edges(cycle, member);
            budget_spend(walk->rt, edges.count);
            for (size_t i = 0; i < edges.count && !sudden[member] && !record->valueless; i++)
                if (record_of(walk, edges.items[i])->valueless) changed = record->valueless = true;
        }
    }
}

static LoopyGraph graph_of(const Walk *walk, Cycle cycle) {
    LoopyGraph graph = {.count = cycle.count};
    for (uint32_t member = 0; member < cycle.count; member++) {
        Edges edges = cycle_edges(cycle, member);
        for (size_t i = 0; i < edges.count; i++) {
            SumLabels option = record_of(walk, edges.items[i])->answer;
            arena_push(&walk->rt->scratch, &graph.moves,
                       (LoopyMove){member, cycle_member(cycle, edges.items[i]), option.value, option.verdict});
        }
    }
    return graph;
}

/* Smith's definition, which is the mex where no cycle can be reached. */
static void assign_values(Walk *walk, Cycle cycle, LoopyGraph graph) {
    Runtime *rt = walk->rt;
    bool *sudden = ARENA_ARRAY(&rt->scratch, bool, cycle.count);
    for (uint32_t i = 0; i < cycle.count; i++)
        sudden[i] = is_sudden(walk, record_of(walk, cycle_node(cycle, i)), cycle_edges(cycle, i));
    spread_valuelessness(walk, cycle, sudden);
    size_t kept = 0;
    for (size_t i = 0; i < graph.moves.count; i++) {
        LoopyMove move = graph.moves.items[i];
        if (move.to == OUTSIDE_CYCLE || !sudden[move.to]) graph.moves.items[kept++] = move;
    }
    graph.moves.count = kept;
    Nimber *values = ARENA_ARRAY(&rt->scratch, Nimber, cycle.count);
    loopy_values(rt, &((EngineState *)walk->owner)->theories->loopy_sets, &graph, values, NULL);
    for (uint32_t i = 0; i < cycle.count; i++) {
        SumRecord *record = record_of(walk, cycle_node(cycle, i));
        record->answer.value = sudden[i] ? NIMBER_SUDDEN : values[i];
        if (record->valueless) record->answer.value = NIMBER_NONE;
    }
}

static void solve_cycle(Walk *walk, Cycle cycle) {
    LoopyGraph graph = graph_of(walk, cycle);
    Verdict *verdicts = ARENA_ARRAY(&walk->rt->scratch, Verdict, cycle.count);
    loopy_verdicts(walk->rt, &graph, verdicts);
    for (uint32_t i = 0; i < cycle.count; i++) {
        SumRecord *record = record_of(walk, cycle_node(cycle, i));
        record->answer.verdict = verdicts[i];
        record->valueless |= record->misere;
    }
    assign_values(walk, cycle, graph);
}

static void solve(Walk *walk, uint32_t node, Edges edges) {
    Runtime *rt = walk->rt;
    SumRecord *record = record_of(walk, node);
    SumLabels *answer = &record->answer;
    answer->verdict = edges.count == 0 ? verdict_with_no_move(record) : verdict_from_options(walk, edges);

    Nimber *values = ARENA_ARRAY(&rt->scratch, Nimber, edges.count);
    Genus *genera = ARENA_ARRAY(&rt->scratch, Genus, edges.count);
    bool ordinary = !record->valueless && !is_sudden(walk, record, edges);
    for (size_t i = 0; i < edges.count; i++) {
        values[i] = record_of(walk, edges.items[i])->answer.value;
        genera[i] = record_of(walk, edges.items[i])->answer.genus;
        ordinary &= values[i] >= NIMBER_SUDDEN;
    }
    if (!ordinary) {
        Cycle alone = {walk, (uint32_t)walk->open.count - 1, 1};
        assign_values(walk, alone, graph_of(walk, alone));
        return;
    }
    answer->value = record->misere && edges.count == 0 ? 1 : nimber_mex(rt, values, edges.count);
    if (record->misere)
        answer->genus = genus_of_options(rt, &((EngineState *)walk->owner)->theories->genera, genera, edges.count);
}

static const char *describe_node(Walk *walk, uint32_t node) {
    return message_printf(walk->rt, ", reaching %s", print_brief(walk->rt, position_at(walk, node)));
}

static bool answer(void *state, const Query *query, Answer *answer) {
    static const WalkMethods methods = {sizeof(SumRecord), expand, solve, solve_cycle, describe_node};
    ReferenceState *reference = state;
    Walk *walk = &reference->walk;
    if (!walk->methods) *walk = walk_new(reference->engine.rt, &methods, &reference->engine);
    uint32_t node = node_of(walk, position_of(query->parts, query->count, query->misere));
    walk_solve(walk, node);
    SumLabels labels = record_of(walk, node)->answer;
    *answer = (Answer){.value = labels.value, .verdict = labels.verdict, .genus = labels.genus};
    return true;
}

static void describe(void *state, const Query *query, Description *description) {
    const EngineState *engine = state;
    (void)query;
    description->engine = "plain";
    description->method = engine->ask_faster ? SENTENCE(engine->rt, "engine.whole_sum",
                                                        "plain: the game has no value, so the whole sum is played out")
                                             : SENTENCE(engine->rt, "engine.plain", "plain: every shortcut is off");
}

static void forget(void *state) {
    ReferenceState *reference = state;
    if (reference->walk.methods) walk_clear(&reference->walk);
}

const Engine reference_engine = {.goals = 1U << GOAL_WHOLE_SUM,
                                 .state_size = sizeof(ReferenceState),
                                 .answer = answer,
                                 .describe = describe,
                                 .forget = forget};
