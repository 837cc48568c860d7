/* The table of engines. The plan for a game is this table, less the engines that have refused the game outright. */
#include "solve/planner.h"

#include <stdio.h>
#include <string.h>

#include "base/language.h"
#include "base/text.h"
#include "solve/cached_answers.h"
#include "syntax/source.h"
#include "vm/game.h"
#include "vm/partizan.h"

/* The fastest and most particular come first. The last two are the definition. */
#define ENGINES(ROW)                                                                                                   \
    ROW(subtraction_sieve_engine)                                                                                      \
    ROW(pile_engine)                                                                                                   \
    ROW(quotient_engine)                                                                                               \
    ROW(window_engine)                                                                                                 \
    ROW(lattice_engine)                                                                                                \
    ROW(bitboard_engine)                                                                                               \
    ROW(typed_engine)                                                                                                  \
    ROW(partizan_mask_engine)                                                                                          \
    ROW(partizan_parts_engine)                                                                                         \
    ROW(partizan_search_engine)                                                                                        \
    ROW(general_engine)                                                                                                \
    ROW(partizan_reference_engine)                                                                                     \
    ROW(reference_engine)

#define DECLARE(name) extern const Engine name;
#define ADDRESS(name) &(name),
ENGINES(DECLARE)
static const Engine *const engines[] = {ENGINES(ADDRESS)};

enum { ENGINE_COUNT = COUNT_OF(engines) };

/* A bit for each row of the table. */
typedef uint16_t EngineSet;
static_assert(ENGINE_COUNT <= 16, "an EngineSet holds every engine");

/* The engines that have refused one game: by goal, by theory or none, and by convention. */
typedef struct GamePlan {
    EngineSet refused[GOAL_COUNT][THEORY_COUNT + 1][2];
} GamePlan;

typedef struct Planner {
    Theories theories;
    EngineState *states[ENGINE_COUNT];
    /* The engines that are switched on, by the goals that they answer. */
    EngineSet answering[GOAL_COUNT];
    GameTable plans;
    CachedAnswers cached;
} Planner;

static bool is_about_whole_sum(const Query *query) {
    return query->goal == GOAL_WHOLE_SUM || query->goal == GOAL_TURNS ||
           (query->goal == GOAL_FORM && query->count != 1);
}

static EngineSet *refused_for(Runtime *rt, const Query *query, Goal goal) {
    GamePlan *plan = game_table_entry(rt, &rt->planner->plans, query->parts->game, sizeof *plan);
    return &plan->refused[goal][query->theory ? query->theory->id : THEORY_COUNT][query->misere];
}

/* With `explains`, the engine is asked even if it has refused the game before, so that it names the obstacle. */
static bool accepts(Runtime *rt, size_t row, const Query *query, bool explains, Obstacle *obstacle) {
    if (!(rt->planner->answering[query->goal] >> row & 1) || (query->must_end && !engines[row]->proves_end))
        return false;
    if (!engines[row]->accepts) return true;
    EngineSet whole_sum = 0, *refused = is_about_whole_sum(query) ? &whole_sum : refused_for(rt, query, query->goal);
    if (*refused >> row & 1 && !explains) return false;
    Acceptance acceptance = engines[row]->accepts(rt->planner->states[row], query, obstacle);
    if (acceptance == ENGINE_REFUSES_GAME) *refused |= (EngineSet)(1U << row);
    return acceptance == ENGINE_ACCEPTS;
}

/* The first row from `row` on whose engine accepts the query, or `end`. Where it will give only the value that an
 * outcome follows from, *by_value is set. */
static size_t find_row(Runtime *rt, const Query *query, size_t row, size_t end, bool *by_value, Refusals *refusals) {
    if (UNLIKELY(!goal_is_partizan(query->goal) && parts_are_partizan(query->parts, query->count)))
        refuse_partizan(rt, NULL,
                        query->parts->fields ? position_of(query->parts, query->count, query->misere)
                                             : value_game(query->parts->game));
    for (*by_value = false; row < end; row++) {
        Obstacle obstacle = {0};
        if (accepts(rt, row, query, refusals, &obstacle)) break;
        if (query->goal == GOAL_OUTCOME && query->theory) {
            Query for_value = value_query(query->theory, query->parts);
            *by_value = accepts(rt, row, &for_value, refusals, &obstacle);
            if (*by_value) break;
        }
        if (refusals && obstacle.why) arena_push(&rt->scratch, refusals, (Refusal){engines[row], obstacle});
    }
    return row;
}

Plan planner_plan(Runtime *rt, const Query *query, Refusals *refusals) {
    bool by_value;
    size_t row = find_row(rt, query, 0, ENGINE_COUNT, &by_value, refusals);
    return row < ENGINE_COUNT ? (Plan){engines[row], rt->planner->states[row]} : (Plan){0};
}

static void name_obstacle(Runtime *rt, void *data) {
    const Obstacle *obstacle = data;
    size_t used = strlen(rt->problem.message);
    if (rt->problem.kind != PROBLEM_LIMIT || !rt->problem.out_of_time) return;
    snprintf(rt->problem.message + used, sizeof rt->problem.message - used,
             translate(rt, "\nLine %u of %s kept this game from a faster engine: %s."), span_place(obstacle->span).line,
             obstacle->span.source->name, translate(rt, obstacle->why));
    text_drop_partial_character(rt->problem.message);
}

/* If the general engine runs out of time, the message names the line that was in the way of the engine before it. */
static bool answer_generally(Runtime *rt, size_t row, const Query *query, Answer *answer) {
    Refusals refusals = {0};
    bool by_value;
    find_row(rt, query, 0, row, &by_value, &refusals);
    while (refusals.count > 0 && !refusals.items[refusals.count - 1].obstacle.span.source) refusals.count--;
    Cleanup cleanup;
    if (refusals.count > 0) cleanup_push(rt, &cleanup, name_obstacle, &refusals.items[refusals.count - 1].obstacle);
    bool is_answered = engines[row]->answer(rt->planner->states[row], query, answer);
    if (refusals.count > 0) cleanup_pop(rt, &cleanup);
    return is_answered;
}

static bool ask_row(Runtime *rt, size_t row, const Query *query, Answer *answer) {
    CachedAnswers *cached = &rt->planner->cached;
    bool is_cached = rt->cache && cached_answers_cover(engines[row], query);
    if (is_cached && cached_answers_recall(rt, cached, query, answer)) return true;
    uint64_t before = rt->positions_searched;
    bool may_run_out = engines[row] == &general_engine && rt->time_limit > 0;
    bool is_answered = may_run_out ? answer_generally(rt, row, query, answer)
                                   : engines[row]->answer(rt->planner->states[row], query, answer);
    if (is_cached && is_answered) cached_answers_keep(rt, cached, query, answer, rt->positions_searched - before);
    return is_answered;
}

static const Engine *ask_rows(Runtime *rt, const Query *query, size_t end, Answer *answer) {
    bool by_value;
    for (size_t row = 0; (row = find_row(rt, query, row, end, &by_value, NULL)) < end && !by_value; row++) {
        *answer = (Answer){0};
        if (ask_row(rt, row, query, answer)) return engines[row];
        if (query->cached_only) break;
    }
    return NULL;
}

const Engine *planner_ask(Runtime *rt, const Query *query, Answer *answer) {
    assert(query->count == 1 || is_about_whole_sum(query) || query->goal == GOAL_MISERE_SUM);
    return ask_rows(rt, query, ENGINE_COUNT, answer);
}

static bool ask_faster(const EngineState *asker, const Query *query, Answer *answer) {
    size_t row = 0;
    while (asker->rt->planner->states[row] != asker) row++;
    return ask_rows(asker->rt, query, row, answer) != NULL;
}

static void shed(Runtime *rt) {
    for (size_t row = 0; row < ENGINE_COUNT; row++)
        if (engines[row]->shed) engines[row]->shed(rt->planner->states[row]);
}

void planner_open(Runtime *rt, bool only_reference) {
    Planner *planner = ARENA_NEW(&rt->permanent, Planner);
    theories_open(rt, &planner->theories);
    for (size_t row = 0; row < ENGINE_COUNT; row++) {
        planner->states[row] = arena_zeroed(&rt->permanent, engines[row]->state_size);
        *planner->states[row] = (EngineState){rt, &planner->theories, only_reference ? NULL : ask_faster};
        for (size_t goal = 0; goal < GOAL_COUNT && (!only_reference || row + 2 >= ENGINE_COUNT); goal++)
            planner->answering[goal] |= (EngineSet)((engines[row]->goals >> goal & 1) << row);
    }
    rt->planner = planner;
    rt->on_shortage = shed;
}

void planner_forget(Runtime *rt) {
    if (!rt->planner) return;
    cache_flush(rt);
    cached_answers_forget(rt, &rt->planner->cached);
    for (size_t row = 0; row < ENGINE_COUNT; row++) engines[row]->forget(rt->planner->states[row]);
    theories_clear(&rt->planner->theories);
}

void *planner_state(Runtime *rt, const Engine *engine) {
    size_t row = 0;
    while (engines[row] != engine) row++;
    return rt->planner->states[row];
}

Theories *planner_theories(Runtime *rt) { return &rt->planner->theories; }

bool planner_has_shortcuts(const Runtime *rt) { return rt->planner->answering[GOAL_VALUE] != 0; }
