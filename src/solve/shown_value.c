/* The value that a report shows beside an outcome. It is left out where only the outcome is within reach. */
#include "analysis/independence.h"
#include "solve/solver.h"
#include "solve/sums.h"
#include "vm/machine.h"

enum {
    /* A line of play that rises for this many moves is taken to be endless. */
    SUSPECT_LENGTH = 1 << 12,
    STEPS_FOR_LINE = 1 << 18,
    STEPS_FOR_ENDLESS_VALUE = 1 << 22,
    /* These take some tenths of a second. */
    STEPS_FOR_MISERE_VALUE = 1 << 24,
};

typedef struct RisingLine {
    Value position;
    uint32_t length;
} RisingLine;

/* Takes the greatest option for as long as that is greater than the position before it. */
static void follow(Runtime *rt, void *data) {
    RisingLine *line = data;
    for (; line->length < SUSPECT_LENGTH; line->length++) {
        Options options = position_options(rt, line->position, false);
        if (options.count == 0) return;
        Value next = option_result(rt, line->position, &options.items[options.count - 1]);
        if (value_compare(rt, next, line->position) <= 0) return;
        line->position = next;
    }
}

static void follow_briefly(Runtime *rt, void *line) { runtime_try_briefly(rt, STEPS_FOR_LINE, follow, line); }

static bool seems_endless(Runtime *rt, Value position) {
    RisingLine line = {.position = position};
    size_t mark = arena_mark(&rt->scratch);
    rt->machine->speculating++;
    bool is_followed = runtime_try(rt, follow_briefly, &line);
    rt->machine->speculating--;
    if (!is_followed && problem_is_exhaustion(&rt->problem)) raise_again(rt);
    arena_release(&rt->scratch, mark);
    return line.length == SUSPECT_LENGTH;
}

static bool may_be_endless(Runtime *rt, Value position) {
    if (!planner_has_shortcuts(rt) || position.count != 1 || independence_of(rt, position.parts->game)->count > 0)
        return false;
    const Theory *theory = theory_of_component(*position.parts, position.misere);
    if (!theory || part_status(rt, *position.parts) != STATUS_OPEN) return false;
    Query query = value_query(theory, position.parts);
    return !planner_plan(rt, &query, NULL).engine->proves_end;
}

static void find_value(Runtime *rt, void *position) { solver_value(rt, *(const Value *)position); }

static bool finds_value_within(Runtime *rt, uint64_t steps, Value position) {
    return runtime_try_briefly(rt, steps, find_value, &position);
}

bool solver_value_is_out_of_reach(Runtime *rt, Value position) {
    Outcome outcome;
    if (!sum_outcome_by_quotient(rt, position, &outcome) || outcome == OUTCOME_P) return false;
    return solver_pile_is_too_large_to_search(rt, position) ||
           !finds_value_within(rt, STEPS_FOR_MISERE_VALUE, position);
}

Value solver_shown_value(Runtime *rt, Value position) {
    if (solver_value_is_out_of_reach(rt, position)) return value_none();
    bool is_left_out = may_be_endless(rt, position) && seems_endless(rt, position) &&
                       sum_outcome_by_pruning(rt, position, false).engine &&
                       !finds_value_within(rt, STEPS_FOR_ENDLESS_VALUE, position);
    return is_left_out ? value_none() : solver_value(rt, position);
}
