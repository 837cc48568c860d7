/* Each rule is run on unknown contents (inquiry.h), and each run that ends in a move is an action. End conditions are
 * run in the same way, and become blockers: `end when` of every action, and the others of those that bring them about.
 */
#include "shape/sites/actions.h"

#include "shape/sites/survey.h"
#include "value/collection.h"
#include "value/graph.h"
#include "vm/effects.h"
#include "vm/game.h"
#include "vm/operators.h"

enum { MOST_ACTIONS = 1 << 15, MOST_BLOCKERS = 1 << 17 };

typedef struct Run {
    Inquiry inquiry;
    /* Of the present run, in the scratch arena. */
    Cubes blockers;
    size_t blockers_kept;
} Run;

typedef struct Body {
    Run *run;
    const Step *step;
    Value item;
} Body;

static void run_steps(Run *run, const Step *step);

static bool goes_on(const Inquiry *inquiry) { return !inquiry->failed && !inquiry->split; }

static void suppose(Run *run, Cube cube, void (*body)(Inquiry *, const void *), const Step *step, Value item) {
    inquiry_suppose(&run->inquiry, cube, body, &(Body){run, step, item}, &(Cases){0});
}

/* What cannot be taken back spoils a supposition, which is then decided instead. */
static bool is_only_supposed(Inquiry *inquiry) {
    inquiry->failed |= inquiry->supposing > 0;
    return inquiry->supposing > 0;
}

static Value choose_case(Inquiry *inquiry, Cases cases) {
    uint32_t index = inquiry_choose(inquiry, cases.count);
    if (inquiry->failed) return value_none();
    inquiry_require(inquiry, cases.items[index].condition);
    return cases.items[index].value;
}

/* A guard that forbids things is kept as blockers, since the ways to avoid them all may be very many. */
static void run_guard(Run *run, const Expr *condition) {
    Inquiry *inquiry = &run->inquiry;
    if (!condition || !goes_on(inquiry)) return;
    if (condition->kind == EXPR_BINARY && condition->op == OPERATOR_AND) {
        run_guard(run, condition->operands[0]);
        run_guard(run, condition->operands[1]);
        return;
    }
    bool forbids = condition->kind == EXPR_NOT || partial_is_fold(condition, "all");
    Cases cases = {0};
    partial_test(inquiry, condition, !forbids, &cases);
    if (!forbids) choose_case(inquiry, cases);
    for (size_t i = 0; forbids && i < cases.count && !inquiry->failed; i++) {
        Cube cube = cases.items[i].condition;
        if (!inquiry_simplify(inquiry, &cube)) continue;
        if (cube.count == 0)
            inquiry->failed = true;
        else if (cube.count == 1)
            inquiry_require(inquiry, cube_of(inquiry->rt, cube.items->site, ~cube.items->letters));
        else if (!is_only_supposed(inquiry))
            arena_push(&inquiry->rt->scratch, &run->blockers, cube);
    }
}

static void write_cell(Inquiry *inquiry, Cell cell, uint32_t character) {
    uint32_t site = survey_site(inquiry->sites, cell);
    if (site != NO_SITE)
        inquiry_write(inquiry, site, character);
    else
        inquiry->failed |= character != CELL_MISSING;
}

static void run_replace(Run *run, const Step *step) {
    Inquiry *inquiry = &run->inquiry;
    Runtime *rt = inquiry->rt;
    const Board *board = inquiry->sites->board;
    Value pictures[2] = {partial_value(inquiry, step->operands[0])};
    pictures[1] = partial_value(inquiry, step->operands[1]);
    Value images = effect_picture_images(&(EffectCall){rt, inquiry->sites->part, step, pictures, 2});
    const Value *image = images.items[inquiry_choose(inquiry, images.count)].items;
    const Board *before = image[0].board, *after = image[1].board;
    inquiry_spend(inquiry, board_area(before) * images.count);
    Cell corner = {1 - before->width, 1 - before->height};
    corner.x += inquiry_choose(inquiry, (size_t)(board->width - corner.x));
    corner.y += inquiry_choose(inquiry, (size_t)(board->height - corner.y));
    bool anchored = false;
    for (int32_t i = 0; i < before->width * before->height; i++) {
        Cell cell = {corner.x + i / before->height, corner.y + i % before->height};
        if (before->cells[i] != CELL_WILD) inquiry_require(inquiry, survey_holds(inquiry, cell, before->cells[i]));
        anchored |= before->cells[i] != CELL_WILD && before->cells[i] != CELL_MISSING;
    }
    inquiry->sites->size_matters |= !anchored;
    partial_bind(inquiry, step->pattern, partial_known(value_cell(rt, corner.x, corner.y)));
    run_guard(run, step->when);
    for (int32_t i = 0; i < after->width * after->height && !inquiry->failed; i++)
        if (after->cells[i] != CELL_WILD)
            write_cell(inquiry, (Cell){corner.x + i / after->height, corner.y + i % after->height}, after->cells[i]);
}

static void remove_item(Inquiry *inquiry, const void *data) {
    const Body *body = data;
    const Graph *graph = inquiry->sites->graph;
    Value item = body->item;
    inquiry_spend(inquiry, 1);
    if (graph ? is_sequence(item) : is_list_or_set(item)) {
        for (int64_t i = 0; i < sequence_count(item); i++)
            remove_item(inquiry, &(Body){.item = sequence_item(item, i)});
    } else if (!graph) {
        write_cell(inquiry, expect_cell(inquiry->rt, "`remove`", item), CELL_MISSING);
    } else if (item.kind != VALUE_INTEGER && item.kind != VALUE_TEXT) {
        value_mismatch(inquiry->rt, "`remove`", "vertices", item);
    } else if (graph_find(inquiry->rt, graph, item) >= 0) {
        inquiry_write(inquiry, expect_vertex(inquiry->rt, graph, item), CELL_MISSING);
    }
}

static void run_remove(Run *run, const Step *step) {
    Inquiry *inquiry = &run->inquiry;
    Cases all = {0};
    for (uint32_t i = 0; i < step->count; i++) {
        Partial operand = partial_evaluate(inquiry, step->operands[i]);
        if (operand.kind != PARTIAL_ITEMS) cases_add(inquiry, &all, (Cube){0}, partial_force(inquiry, operand));
        for (size_t j = 0; j < operand.items.count; j++)
            arena_push(&inquiry->rt->scratch, &all, operand.items.items[j]);
    }
    for (size_t i = 0; i < all.count; i++) suppose(run, all.items[i].condition, remove_item, step, all.items[i].value);
}

/* Parallel edges are alike, so a copy that is known to be there is cut before any is asked about. */
static void run_cut(Inquiry *inquiry, const Step *step) {
    Runtime *rt = inquiry->rt;
    const Graph *graph = inquiry->sites->graph;
    Value pair = partial_value(inquiry, step->operands[0]);
    if (!is_sequence(pair) || sequence_count(pair) != 2) value_mismatch(rt, "`cut`", "an edge", pair);
    uint32_t from = expect_vertex(rt, graph, sequence_item(pair, 0)),
             to = expect_vertex(rt, graph, sequence_item(pair, 1));
    inquiry_spend(inquiry, graph->edge_count / 8);
    for (int asks = 0; asks < 2; asks++)
        for (uint32_t i = 0; i < graph->edge_count; i++) {
            Edge edge = graph->edges[i];
            if ((edge.from != from || edge.to != to) && (graph->directed || edge.from != to || edge.to != from))
                continue;
            Cube cube = survey_edge(inquiry, i);
            if (asks ? !inquiry_decide(inquiry, cube) : !inquiry_simplify(inquiry, &cube) || cube.count > 0) continue;
            inquiry_write(inquiry, graph->vertex_count + i, CELL_MISSING);
            return;
        }
    inquiry_give_up(inquiry, "this may cut an edge that is gone");
}

static void run_assignment(Inquiry *inquiry, const Step *step) {
    Runtime *rt = inquiry->rt;
    const Expr *place = step->operands[0];
    Expr update = {.kind = EXPR_BINARY, .op = step->op, .operands = step->operands, .count = 2};
    Partial value = partial_evaluate(inquiry, step->op == OPERATOR_NONE ? step->operands[1] : &update);
    if (place->kind == EXPR_SLOT && place->index >= inquiry->sites->part.game->layout->field_count) {
        if (!is_only_supposed(inquiry)) partial_bind(inquiry, &(Pattern){.name = "", .slot = place->index}, value);
        return;
    }
    if (place->kind != EXPR_INDEX || place->count > 3 || !inquiry->sites->board ||
        partial_evaluate(inquiry, place->operands[0]).kind != PARTIAL_GROUND || place->operands[0]->kind != EXPR_SLOT)
        inquiry_give_up(inquiry, "only assignments to a name or to one cell are followed");
    Value indexes[2];
    for (uint32_t i = 1; i < place->count; i++) indexes[i - 1] = partial_value(inquiry, place->operands[i]);
    uint32_t character = expect_cell_content(rt, "a cell", partial_force(inquiry, value));
    write_cell(inquiry, survey_cell(rt, indexes, place->count - 1), character);
}

static void run_body(Inquiry *inquiry, const void *data) {
    (void)inquiry;
    const Body *body = data;
    run_steps(body->run, body->step->body);
}

static void run_body_if(Run *run, const Step *step, const Expr *condition) {
    Cases cases = {0};
    partial_test(&run->inquiry, condition, true, &cases);
    if (cases.count == 1 && !step->otherwise)
        suppose(run, cases.items->condition, run_body, step, value_none());
    else
        run_steps(run, partial_truth(&run->inquiry, condition) ? step->body : step->otherwise);
}

static void run_turn(Inquiry *inquiry, const void *data) {
    const Body *body = data;
    partial_bind(inquiry, body->step->pattern, partial_known(body->item));
    if (body->step->when)
        run_body_if(body->run, body->step, body->step->when);
    else
        run_body(inquiry, data);
}

static void run_binding(Run *run, const Step *step) {
    Inquiry *inquiry = &run->inquiry;
    bool guard_first = step->kind == STEP_LET && !step->guard_reads_pattern;
    if (guard_first) run_guard(run, step->when);
    if (inquiry->failed) return;
    Partial value = partial_evaluate(inquiry, step->operands[0]);
    if (step->kind == STEP_CHOOSE) value = partial_known(choose_case(inquiry, partial_cases(inquiry, value, false)));
    if (inquiry->failed) return;
    partial_bind(inquiry, step->pattern, value);
    if (!guard_first) run_guard(run, step->when);
}

/* A step whose guard comes before all else. */
static void run_guarded(Run *run, const Step *step) {
    Inquiry *inquiry = &run->inquiry;
    run_guard(run, step->when);
    if (inquiry->failed) return;
    switch (step->kind) {
    case STEP_REQUIRE: run_guard(run, step->operands[0]); break;
    case STEP_REMOVE: run_remove(run, step); break;
    case STEP_CUT: run_cut(inquiry, step); break;
    case STEP_ASSIGN: run_assignment(inquiry, step); break;
    case STEP_SPLIT: inquiry->split = true; break;
    default: inquiry_give_up(inquiry, "this does more than change the board or graph");
    }
}

static void run_steps(Run *run, const Step *step) {
    Inquiry *inquiry = &run->inquiry;
    for (; step && goes_on(inquiry); step = step->next) {
        inquiry->span = step->span;
        inquiry_spend(inquiry, 1);
        if (step->kind == STEP_REPLACE) {
            run_replace(run, step);
        } else if (step->kind == STEP_CHOOSE || step->kind == STEP_LET) {
            run_binding(run, step);
        } else if (step->kind == STEP_BRANCH) {
            run_body_if(run, step, step->operands[0]);
        } else if (step->kind == STEP_FOR) {
            Cases items = partial_cases(inquiry, partial_evaluate(inquiry, step->operands[0]), true);
            for (size_t i = 0; i < items.count && goes_on(inquiry); i++)
                suppose(run, items.items[i].condition, run_turn, step, items.items[i].value);
        } else {
            run_guarded(run, step);
        }
        run_guard(run, step->leaving);
    }
}

/* From runs to actions */

static void begin_run(Run *run, uint32_t slot_count, Span span) {
    Inquiry *inquiry = &run->inquiry;
    Part part = inquiry->sites->part;
    inquiry->span = span;
    inquiry->slots = ARENA_ZEROS(&inquiry->rt->scratch, Partial, slot_count);
    for (uint32_t i = 0; i < part.game->layout->field_count; i++) inquiry->slots[i] = partial_known(part.fields[i]);
    inquiry->slots[part.game->layout->ground].kind = PARTIAL_GROUND;
    run->blockers = (Cubes){0};
}

static Cube cube_keep(Arena *arena, Cube cube) {
    return (Cube){arena_copy(arena, cube.items, cube.count * sizeof(Literal)), cube.count};
}

/* What the run has learnt, in the scratch arena. */
static Cube knowledge_of(Inquiry *inquiry) {
    Literal *literals = ARENA_ARRAY(&inquiry->rt->scratch, Literal, inquiry->sites->count);
    size_t count = 0;
    inquiry_spend(inquiry, inquiry->sites->count / 16);
    for (uint32_t site = 0; site < inquiry->sites->count; site++)
        if (inquiry->sites->possible & ~inquiry->states[site].known)
            literals[count++] = (Literal){site, inquiry->states[site].known};
    return (Cube){literals, count};
}

/* The condition for a position to satisfy the cube after this run's writes; false if they do not bring that about. */
static bool regress(Inquiry *inquiry, Cube *cube) {
    bool touched = false;
    for (size_t i = 0; i < cube->count; i++) touched |= inquiry->states[cube->items[i].site].written != NO_LETTER;
    if (!touched) return false;
    Cube before = {0};
    for (size_t i = 0; i < cube->count; i++)
        before = cube_and(inquiry->rt, before, inquiry_holds(inquiry, cube->items[i].site, cube->items[i].letters));
    *cube = before;
    return inquiry_simplify(inquiry, cube);
}

/* Turns the blockers of one site into needs, and drops those that the needs rule out. */
static void settle_blockers(Run *run) {
    Inquiry *inquiry = &run->inquiry;
    for (bool narrowed = true; narrowed && !inquiry->failed;) {
        size_t kept = 0;
        narrowed = false;
        for (size_t i = 0; i < run->blockers.count; i++) {
            Cube cube = run->blockers.items[i];
            if (!inquiry_simplify(inquiry, &cube)) continue;
            inquiry->failed |= cube.count == 0;
            narrowed |= cube.count == 1;
            if (cube.count == 1) inquiry_require(inquiry, cube_of(inquiry->rt, cube.items->site, ~cube.items->letters));
            if (cube.count > 1) run->blockers.items[kept++] = cube;
        }
        run->blockers.count = kept;
    }
}

/* A position in which one of `ended` holds has no moves, and no move may bring about one of `barred`. */
typedef struct Bans {
    Cubes ended, barred;
} Bans;

static void add_action(Run *run, const Rule *rule, const Bans *bans, Actions *actions) {
    Inquiry *inquiry = &run->inquiry;
    Arena *arena = inquiry->arena, *scratch = &inquiry->rt->scratch;
    inquiry_spend(inquiry, bans->barred.count / 8);
    for (size_t i = 0; i < bans->ended.count; i++) arena_push(scratch, &run->blockers, bans->ended.items[i]);
    for (size_t i = 0; i < bans->barred.count; i++) {
        Cube cube = bans->barred.items[i];
        if (regress(inquiry, &cube)) arena_push(scratch, &run->blockers, cube);
    }
    settle_blockers(run);
    if (inquiry->failed) return;

    Action action = {.rule = rule, .needs = cube_keep(arena, knowledge_of(inquiry)), .splits = inquiry->split};
    for (size_t i = 0; i < run->blockers.count; i++)
        arena_push(arena, &action.blockers, cube_keep(arena, run->blockers.items[i]));
    Write *writes = ARENA_ARRAY(arena, Write, inquiry->log.count);
    for (uint32_t site = 0; site < inquiry->sites->count; site++) {
        SiteState state = inquiry->states[site];
        if (state.written != NO_LETTER && state.known != only_letter(state.written))
            writes[action.write_count++] = (Write){site, state.written, state.known};
    }
    action.writes = writes;
    run->blockers_kept += action.blockers.count;
    if (actions->count == MOST_ACTIONS || run->blockers_kept > MOST_BLOCKERS)
        inquiry_give_up(inquiry, "the rules have too many cases");
    arena_push(arena, actions, action);
}

/* With `threats`, it collects no actions, but the conditions under which a move brings about one of bans->barred. */
static Actions run_rules(Arena *arena, Sites *sites, const Bans *bans, Cubes *threats) {
    const Rules *rules = sites->part.game->rules;
    Run run = {.inquiry = inquiry_new(arena, sites)};
    Inquiry *inquiry = &run.inquiry;
    Actions actions = {0};
    for (uint32_t i = 0; i < rules->def->rule_count; i++) {
        const Rule *rule = &rules->def->rules[i];
        for (bool more = !rules->left_out || !rules->left_out[i]; more; more = inquiry_next_run(inquiry)) {
            size_t mark = arena_mark(&arena->rt->scratch);
            begin_run(&run, rule->slot_count, rule->span);
            run_steps(&run, rule->steps);
            if (!inquiry->failed && !threats) add_action(&run, rule, bans, &actions);
            for (size_t j = 0; !inquiry->failed && threats && j < bans->barred.count; j++) {
                Cube cube = bans->barred.items[j];
                if (!regress(inquiry, &cube)) continue;
                if (run.blockers.count > 0 || threats->count > MOST_BLOCKERS)
                    inquiry_give_up(inquiry, "there are too many ways to win at once");
                arena_push(arena, threats, cube_keep(arena, cube_and(arena->rt, cube, knowledge_of(inquiry))));
            }
            arena_release(&arena->rt->scratch, mark);
        }
    }
    return actions;
}

static int compare_cubes(Runtime *rt, const void *left, const void *right) {
    const Cube *a = left, *b = right;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        int order = compare_uint32(rt, &a->items[i].site, &b->items[i].site);
        if (order == 0) order = compare_uint32(rt, &a->items[i].letters, &b->items[i].letters);
        if (order != 0) return order;
    }
    return THREE_WAY(a->count, b->count);
}

static Cubes distinct_cubes(Runtime *rt, Cubes cubes) {
    if (!cubes.items) return (Cubes){0};
    cubes.count = sort_unique(rt, cubes.items, cubes.count, sizeof(Cube), compare_cubes);
    return cubes;
}

/* The ways for an end condition to hold. */
static Cubes run_endings(Arena *arena, Sites *sites) {
    const GameDef *def = game_def(sites->part.game);
    Run run = {.inquiry = inquiry_new(arena, sites)};
    Cubes cubes = {0};
    for (const Ending *ending = def->endings; ending < def->endings + def->ending_count; ending++) {
        run.inquiry.span = ending->span;
        if (ending->status == STATUS_DRAW) inquiry_give_up(&run.inquiry, "a game that can be drawn has no value");
        if (ending->status != def->endings->status)
            inquiry_give_up(&run.inquiry, "the end conditions are of different kinds");
        do {
            size_t mark = arena_mark(&arena->rt->scratch);
            begin_run(&run, def->slot_count, ending->span);
            Cases cases = {0};
            partial_test(&run.inquiry, ending->condition, true, &cases);
            Cube known = knowledge_of(&run.inquiry);
            for (size_t i = 0; i < cases.count; i++)
                arena_push(arena, &cubes, cube_keep(arena, cube_and(arena->rt, known, cases.items[i].condition)));
            arena_release(&arena->rt->scratch, mark);
        } while (inquiry_next_run(&run.inquiry));
    }
    return distinct_cubes(arena->rt, cubes);
}

Actions actions_of_rules(Arena *arena, Sites *sites) {
    const GameDef *def = game_def(sites->part.game);
    /* A run assumes that it knows all the letters, so finding another starts everything again. */
    for (Letters assumed = 0; assumed != sites->possible;) {
        assumed = sites->possible;
        Actions actions = run_rules(arena, sites, &(Bans){0}, NULL);
        if (def->ending_count == 0 && assumed == sites->possible) return actions;
    }
    Cubes endings = run_endings(arena, sites);
    if (game_can(def, STATUS_ENDED)) return run_rules(arena, sites, &(Bans){.ended = endings}, NULL);
    Bans bans = {.barred = endings};
    if (game_can(def, STATUS_WIN)) {
        Cubes threats = {0};
        run_rules(arena, sites, &bans, &threats);
        bans.barred = distinct_cubes(arena->rt, threats);
    }
    return run_rules(arena, sites, &bans, NULL);
}
