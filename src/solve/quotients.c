/* Misère sums whose outcome comes from a quotient, and the search for a quotient that is asked for. */
#include "solve/quotients.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/independence.h"
#include "engines/piles/moves_to_value.h"
#include "engines/quotient/proposals.h"
#include "solve/periodic.h"
#include "solve/solver.h"
#include "solve/sums.h"
#include "value/integer.h"
#include "value/print.h"
#include "vm/unfinished.h"

enum {
    /* How far `quotient` goes with no largest pile, if a theorem could solve the game and if none could. */
    MOST_PILES_UNASKED = 1 << 14,
    MOST_PILES_UNSOLVABLE = 1 << 8,
    /* With more moves than this among its smaller piles, a pile that splits has too many sums below it to search. */
    MOST_MOVES_BELOW_PILE = 1 << 24,
};

/* Using a quotient */

/* The count is 0 if no quotient could serve. */
static Query misere_sum_query(Runtime *rt, Value position) {
    if (!position.misere || !planner_has_shortcuts(rt) || parts_lack_value(position.parts, position.count, true))
        return (Query){0};
    Parts components = independent_parts(rt, position.parts, position.count);
    return (Query){GOAL_MISERE_SUM, NULL, true, components.items, .count = (uint32_t)components.count};
}

bool sum_outcome_by_quotient(Runtime *rt, Value position, Outcome *outcome) {
    Query query = misere_sum_query(rt, position);
    Answer answer;
    if (query.count == 0 || !planner_ask(rt, &query, &answer)) return false;
    *outcome = answer.verdict.outcome;
    return true;
}

static ClassSource source_of(Runtime *rt, Value position) {
    Query query = misere_sum_query(rt, position);
    Plan plan = query.count > 0 ? planner_plan(rt, &query, NULL) : (Plan){0};
    return plan.engine == &quotient_engine ? quotient_engine_source(plan.state, &query) : (ClassSource){0};
}

bool solver_has_quotient(Runtime *rt, Value position) { return source_of(rt, position).closure != NULL; }

static ClassId class_of_parts(Runtime *rt, ClassSource source, const Part *parts, size_t count) {
    Parts components = independent_parts(rt, parts, count);
    return class_source_product(rt, source, components.items, components.count);
}

static int64_t largest_pile(Runtime *rt, Value position) {
    Parts components = independent_parts(rt, position.parts, position.count);
    int64_t largest = 0;
    for (const Part *part = components.items; part < components.items + components.count; part++) {
        const TakeBreak *shape = takebreak_of(rt, part->game);
        if (!shape->obstacle.why) largest = integer_max(largest, takebreak_pile(shape, *part));
    }
    return largest;
}

bool sum_is_lost_by_quotient(Runtime *rt, Value position) {
    Outcome outcome;
    if (!sum_outcome_by_quotient(rt, position, &outcome)) return false;
    if (outcome == OUTCOME_N && largest_pile(rt, position) >= LIMIT_TABLE)
        raise_limit(rt,
                    "a misère quotient shows that %s is an N-position, but it is too large to search for its value\n"
                    "Ask who wins with outcome(...) instead.",
                    print_brief(rt, position));
    return outcome == OUTCOME_P;
}

bool solver_pile_is_too_large_to_search(Runtime *rt, Value position) {
    const TakeBreak *shape = takebreak_of(rt, position.parts->game);
    int64_t pile = largest_pile(rt, position);
    return !shape->obstacle.why && shape->most_pieces > 1 &&
           (double)pile * moves_to_value_breadth(shape, pile) > MOST_MOVES_BELOW_PILE;
}

typedef struct QuotientWins {
    ClassSource source;
    uint32_t index;
    /* The class of the other parts. */
    ClassId beside;
    Options *wins;
} QuotientWins;

static SinkReply keep_if_lost(Runtime *rt, const Move *move, void *data) {
    const QuotientWins *search = data;
    const Quotient *quotient = &search->source.closure->search.verified;
    ClassId result = class_of_parts(rt, search->source, move->parts, move->count);
    if (!quotient_is_p(quotient, quotient_times(quotient, search->beside, result))) return SINK_NEXT;
    arena_push(&rt->scratch, search->wins, (Option){search->index, move_keep(rt, move)});
    return SINK_KEEP;
}

static bool confirm_wins(Runtime *rt, QuotientWins *search, Part part, bool traced) {
    const Quotient *quotient = &search->source.closure->search.verified;
    Parts components = independent_parts(rt, &part, 1);
    MoveFilters filters = {0};
    bool complete = true;
    for (size_t i = 0; i < components.count; i++) {
        const Part *own = &components.items[i];
        ClassId before = class_source_product(rt, search->source, components.items, i),
                after = class_source_product(rt, search->source, own + 1, components.count - i - 1);
        complete &= quotient_propose_wins(
            rt, search->source.piles, takebreak_pile(takebreak_of(rt, own->game), *own),
            quotient_times(quotient, search->beside, quotient_times(quotient, before, after)), &filters);
    }
    for (size_t i = 0; i < filters.count; i++)
        moves_filtered(rt, part, &filters.items[i], traced, keep_if_lost, search);
    return complete;
}

Options quotient_winning_moves(Runtime *rt, Value position, bool only_one) {
    Options wins = {0};
    QuotientWins search = {.source = source_of(rt, position), .wins = &wins};
    assert(search.source.closure);
    const Quotient *quotient = &search.source.closure->search.verified;
    ClassId *after = ARENA_ZEROS(&rt->scratch, ClassId, position.count + 1), before = 0;
    for (uint32_t i = position.count; i-- > 0;)
        after[i] = quotient_times(quotient, after[i + 1], class_of_parts(rt, search.source, &position.parts[i], 1));
    for (; search.index < position.count && (!only_one || wins.count == 0); search.index++) {
        Part part = position.parts[search.index];
        search.beside = quotient_times(quotient, before, after[search.index + 1]);
        before = quotient_times(quotient, before, class_of_parts(rt, search.source, &part, 1));
        bool has_too_many = search.source.piles && solver_has_too_many_moves(rt, part);
        if (has_too_many && (confirm_wins(rt, &search, part, only_one) || only_one)) continue;
        if (has_too_many) part_require_listable(rt, part);
        if (part_status(rt, part) == STATUS_OPEN) moves_filtered(rt, part, NULL, only_one, keep_if_lost, &search);
    }
    options_sort(rt, &wins);
    return wins;
}

/* Showing a quotient */

static FoundQuotient up_to_pile(Runtime *rt, PileQuotient *piles, int64_t largest) {
    int64_t count = largest < (int64_t)piles->piles.count ? largest + 1 : (int64_t)piles->piles.count;
    const Quotient *quotient =
        quotient_search_partial(rt, &piles->closure.search, piles->piles.items[count - 1].heap_count);
    return (FoundQuotient){quotient, {&piles->closure, piles}, count, pile_quotient_prove(rt, piles, quotient, count)};
}

FoundQuotient quotient_behind_outcome(Runtime *rt, Value position) {
    ClassSource source = source_of(rt, position);
    if (!source.piles)
        return (FoundQuotient){source.closure ? &source.closure->search.verified : NULL, .source = source};
    return up_to_pile(rt, source.piles, largest_pile(rt, position));
}

ClassId found_class(Runtime *rt, const FoundQuotient *found, Part part) {
    Parts components = independent_parts(rt, &part, 1);
    ClassId product = 0;
    for (size_t i = 0; i < components.count; i++) {
        uint32_t heap = class_source_heap(rt, found->source, components.items[i]);
        assert(heap < found->quotient->pretending.count);
        product = quotient_times(found->quotient, product, found->quotient->pretending.items[heap]);
    }
    return product;
}

/* Finding a quotient */

typedef struct AskedQuotient {
    PileQuotient *piles;
    int64_t largest;
    uint64_t work;
} AskedQuotient;

static void search_piles(Runtime *rt, void *data) {
    const AskedQuotient *asked = data;
    PileQuotient *piles = asked->piles;
    bool reached = pile_quotient_reach(rt, piles, asked->largest, asked->work);
    if (reached && (asked->work == UINT64_MAX || piles->period.theorem != THEOREM_NONE)) return;
    const char *game = print_brief(rt, value_game(piles->game));
    if (piles->closure.search.too_large)
        raise_limit(rt, "at pile %zu, the misère quotient of %s needs more than %d classes, and may be infinite",
                    piles->piles.count, game, MOST_CLASSES);
    if (!pile_quotient_may_be_solved(rt, piles->game))
        raise_limit(rt,
                    "no theorem here can solve %s for all piles, so its misère quotient needs a largest pile\n"
                    "`analyse %s` says why.",
                    game, game);
    raise_limit(rt,
                "the first %zu piles of %s do not solve it in misère play, and its quotient may be infinite\n"
                "To look further: quotient(%s, %zu)",
                piles->piles.count, game, game, 2 * piles->piles.count);
}

/* It allocates nothing, since memory may be what has run out. */
static _Noreturn void raise_with_largest(Runtime *rt, const PileQuotient *piles, const char *game) {
    Problem *problem = &rt->problem;
    if (problem->kind == PROBLEM_ERROR || piles->piles.count == 0) raise_again(rt);
    size_t last = piles->piles.count - 1, used = strlen(problem->message);
    Problem note = problem_new(rt, problem->kind, (Span){0},
                               "Up to pile %zu it has order %u, with %u in the P-portion: quotient(%s, %zu)", last,
                               piles->piles.items[last].order, piles->piles.items[last].p_size, game, last);
    if (used + 1 + strlen(note.message) < sizeof problem->message) {
        problem->message[used] = '\n';
        memcpy(problem->message + used + 1, note.message, strlen(note.message) + 1);
    }
    unfinished_note(
        rt, (Unfinished){"quotient", .game = piles->game, .pile_count = (int64_t)last + 1, .is_quotient = true});
    raise_again(rt);
}

FoundQuotient quotient_of_piles(Runtime *rt, const Game *game, int64_t largest) {
    AskedQuotient asked = {quotient_engine_piles(planner_state(rt, &quotient_engine), game), largest, UINT64_MAX};
    if (largest == NO_PILE_LIMIT) {
        asked.largest = pile_quotient_may_be_solved(rt, game) ? MOST_PILES_UNASKED : MOST_PILES_UNSOLVABLE;
        asked.work = PERIOD_WORK;
    }
    const char *name = print_brief(rt, value_game(game));
    if (!runtime_try(rt, search_piles, &asked)) raise_with_largest(rt, asked.piles, name);
    return up_to_pile(rt, asked.piles, largest == NO_PILE_LIMIT ? INT64_MAX : largest);
}

FoundQuotient quotient_of_position(Runtime *rt, Value position) {
    Parts components = independent_parts(rt, position.parts, position.count);
    HeapClosure *closure = quotient_engine_new_closure(
        planner_state(rt, &quotient_engine), (components.count > 0 ? components.items : position.parts)->game);
    QuotientSearch *search = &closure->search;
    for (size_t i = 0; i < components.count; i++) closure_add(rt, closure, components.items[i]);
    search->effort.allowed = UINT64_MAX;
    if (quotient_search_reach(rt, search, heaps_count(&search->heaps)))
        return (FoundQuotient){&search->verified, .source = {closure, NULL}};
    uint32_t culprit = 0;
    while (closure->heaps.items[culprit] != search->verified.pretending.count) culprit++;
    Part part = closure_part(rt, closure, culprit);
    raise_limit(rt,
                "with %s, the misère quotient needs more than %d classes, and may be infinite\n"
                "The parts before it have a quotient of order %u, with %u in the P-portion. Try a smaller position.",
                print_brief(rt, position_of(&part, 1, part.game->layout->misere)), MOST_CLASSES,
                quotient_order(&search->verified), quotient_p_size(&search->verified));
}
