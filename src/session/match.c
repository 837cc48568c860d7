/* A match is the list of its positions. Whose turn it is, and who has won, follow from that list. */
#include "session/match.h"

#include "engines/partizan/turns.h"
#include "report/move_picks.h"
#include "report/words.h"

static void free_match(Runtime *rt, void *match) {
    (void)rt;
    match_free(match);
}

Match *match_new(Runtime *rt, Value start) {
    assert(is_position(start));
    Match *match = heap_zeroed(rt, sizeof *match);
    match->arena.rt = rt;
    match->phase = is_partizan(start) ? MATCH_CHOOSING_SIDE : MATCH_CHOOSING_STARTER;
    match->starter = CONTESTANT_NOBODY;
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, free_match, match);
    MatchStep first = {value_copy(&match->arena, start), value_none(), value_none(),
                       placements_at_start(&match->arena, start)};
    arena_push(&match->arena, &match->steps, first);
    cleanup_pop(rt, &cleanup);
    return match;
}

void match_free(Match *match) {
    Runtime *rt = match_runtime(match);
    arena_free(&match->arena);
    heap_free(rt, match);
}

Contestant match_mover_at(const Match *match, size_t index) {
    assert(index < match->steps.count);
    return (Contestant)((match->starter + index) % 2);
}

void match_start(Match *match, Contestant starter) {
    assert(match->phase == MATCH_CHOOSING_STARTER && starter != CONTESTANT_NOBODY);
    match->starter = starter;
    match->phase = MATCH_PLAYING;
}

void match_move(Match *match, const Option *option) {
    assert(match->phase == MATCH_PLAYING);
    Arena *arena = &match->arena;
    Value from = match_position(match), move = value_copy(arena, move_of_option(arena->rt, from, option));
    Value picks = picks_of_move(arena->rt, from.parts[option->part], &option->move, as_move(move)->sites);
    MatchStep step = {as_move(move)->result, move, value_copy(arena, picks),
                      placements_after(arena, from, match_step(match)->placements, option, as_move(move)->sites)};
    arena_push(arena, &match->steps, step);
}

static size_t moves_to_undo(const Match *match) { return match->is_between_people ? 1 : 2; }

bool match_can_undo(const Match *match) {
    return match->phase == MATCH_PLAYING && match_is_person(match, match_mover(match)) &&
           match->steps.count > moves_to_undo(match);
}

void match_undo(Match *match) {
    assert(match_can_undo(match));
    match->steps.count -= moves_to_undo(match);
}

Contestant match_winner(const Match *match) {
    assert(match_is_over(match));
    if (match->phase == MATCH_ABANDONED) return CONTESTANT_NOBODY;
    Value last = match_position(match);
    Outcome outcome =
        match->phase == MATCH_RESIGNED
            ? OUTCOME_P
            : outcome_with_no_move(parts_status(match_runtime(match), last.parts, last.count), last.misere);
    if (outcome == OUTCOME_DRAW) return CONTESTANT_NOBODY;
    return (outcome == OUTCOME_N) == (match_mover(match) == CONTESTANT_USER) ? CONTESTANT_USER : CONTESTANT_OPPONENT;
}
