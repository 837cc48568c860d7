/* The reference evaluator of partizan games, which is the definition of every answer, and all that --plain uses.
 *
 * It plays the whole sum by the rules. Who wins is found with the players taking turns, and with no form. The form is
 * found from the options of both players, and with no sum of forms. */
#include "engines/partizan/turns.h"
#include "theory/partizan/forms.h"
#include "value/print.h"

typedef struct PartizanReference {
    EngineState engine;
    Walk turns, forms;
} PartizanReference;

typedef struct TurnRecord {
    WalkMark mark;
    /* Each walk uses one of these. */
    Verdict verdict;
    GameValue form;
} TurnRecord;

static TurnRecord *record_of(const Walk *walk, uint32_t edge) { return walk_record(walk, edge_node(edge)); }
static Turn turn_at(const Walk *walk, uint32_t node) { return turn_of_key(walk->rt, keytable_key(&walk->keys, node)); }

static uint32_t node_of(Walk *walk, Turn turn) {
    Key key = turn_key(walk->rt, turn);
    return walk_node(walk, key.data, key.size);
}

static const char *describe_node(Walk *walk, uint32_t node) {
    return message_printf(walk->rt, ", reaching %s", print_brief(walk->rt, turn_at(walk, node).position));
}

/* Who wins */

static void expand_turn(Walk *walk, uint32_t node) {
    Runtime *rt = walk->rt;
    Turn turn = turn_at(walk, node);
    PartStatus status = parts_status(rt, turn.position.parts, turn.position.count);
    record_of(walk, node)->verdict = (Verdict){outcome_with_no_move(status, turn.position.misere), 0};
    Options options = player_options(rt, turn.position, turn.mover, false);
    for (size_t i = 0; i < options.count; i++)
        walk_add_edge(
            walk, node_of(walk, (Turn){option_result(rt, turn.position, &options.items[i]), player_other(turn.mover)}));
}

static void solve_turns(Walk *walk, Cycle cycle) {
    Runtime *rt = walk->rt;
    LoopyGraph graph = {.count = cycle.count};
    for (uint32_t member = 0; member < cycle.count; member++) {
        Edges edges = cycle_edges(cycle, member);
        for (const uint32_t *edge = edges.items; edge < edges.items + edges.count; edge++)
            arena_push(&rt->scratch, &graph.moves,
                       (LoopyMove){member, cycle_member(cycle, *edge), 0, record_of(walk, *edge)->verdict});
    }
    Verdict *verdicts = ARENA_ARRAY(&rt->scratch, Verdict, cycle.count);
    loopy_verdicts(rt, &graph, verdicts);
    for (uint32_t i = 0; i < cycle.count; i++) record_of(walk, cycle_node(cycle, i))->verdict = verdicts[i];
}

/* A position that is on no cycle is labelled as a cycle of one. */
static void solve_turn(Walk *walk, uint32_t node, Edges edges) {
    (void)node;
    if (edges.count > 0) solve_turns(walk, (Cycle){walk, (uint32_t)walk->open.count - 1, 1});
}

/* The form. Its nodes all have Left as the mover, and Right's edges have EDGE_FLAG set. */

static void expand_form(Walk *walk, uint32_t node) {
    Runtime *rt = walk->rt;
    Value position = turn_at(walk, node).position;
    bool is_sudden = parts_lack_value(position.parts, position.count, true);
    record_of(walk, node)->form = is_sudden ? NIMBER_NONE : FORM_ZERO;
    Options options = is_sudden ? (Options){0} : position_options(rt, position, false);
    for (const Option *option = options.items; options.count-- > 0; option++) {
        uint32_t result = node_of(walk, (Turn){option_result(rt, position, option), PLAYER_LEFT});
        if (move_is_open_to(&option->move, PLAYER_LEFT)) walk_add_edge(walk, result);
        if (move_is_open_to(&option->move, PLAYER_RIGHT)) walk_add_edge(walk, result | EDGE_FLAG);
    }
}

static void solve_form(Walk *walk, uint32_t node, Edges edges) {
    FormId *options = ARENA_ARRAY(&walk->rt->scratch, FormId, edges.count);
    size_t lefts = 0, rights = 0;
    TurnRecord *record = record_of(walk, node);
    for (size_t i = 0; i < edges.count; i++) {
        GameValue form = record_of(walk, edges.items[i])->form;
        if (form == NIMBER_NONE) record->form = NIMBER_NONE;
        options[edges.items[i] & EDGE_FLAG ? edges.count - ++rights : lefts++] = (FormId)form;
    }
    if (record->form != NIMBER_NONE)
        record->form =
            form_of_options(walk->rt->store->forms, (FormList){options, lefts}, (FormList){options + lefts, rights});
}

static void solve_form_cycle(Walk *walk, Cycle cycle) {
    for (uint32_t i = 0; i < cycle.count; i++) record_of(walk, cycle_node(cycle, i))->form = NIMBER_NONE;
}

/* The engine */

static bool answer(void *state, const Query *query, Answer *answer) {
    static const WalkMethods turns = {sizeof(TurnRecord), expand_turn, solve_turn, solve_turns, describe_node};
    static const WalkMethods forms = {sizeof(TurnRecord), expand_form, solve_form, solve_form_cycle, describe_node};
    PartizanReference *reference = state;
    bool is_form = query->goal == GOAL_FORM;
    Walk *walk = is_form ? &reference->forms : &reference->turns;
    if (!walk->methods) *walk = walk_new(reference->engine.rt, is_form ? &forms : &turns, NULL);
    uint32_t node = node_of(walk, (Turn){position_of(query->parts, query->count, query->misere), query->first});
    if (query->cached_only && record_of(walk, node)->mark != WALK_SOLVED) return false;
    walk_solve(walk, node);
    *answer = (Answer){.value = record_of(walk, node)->form, .verdict = record_of(walk, node)->verdict};
    return true;
}

static void describe(void *state, const Query *query, Description *description) {
    (void)query;
    description->engine = "plain";
    description->method = SENTENCE(((EngineState *)state)->rt, "engine.plain", "plain: every shortcut is off");
}

static void forget(void *state) {
    PartizanReference *reference = state;
    if (reference->turns.methods) walk_clear(&reference->turns);
    if (reference->forms.methods) walk_clear(&reference->forms);
}

const Engine partizan_reference_engine = {.goals = 1U << GOAL_FORM | 1U << GOAL_TURNS,
                                          .state_size = sizeof(PartizanReference),
                                          .answer = answer,
                                          .describe = describe,
                                          .forget = forget};
