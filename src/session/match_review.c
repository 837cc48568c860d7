#include "session/match_review.h"

#include "report/document.h"
#include "report/reach.h"
#include "report/referee.h"
#include "session/match_data.h"
#include "session/match_words.h"
#include "solve/partizan.h"
#include "value/collection.h"

typedef struct JudgedMove {
    const Match *match;
    size_t number;
    Value blunder;
} JudgedMove;

static void judge(Runtime *rt, void *data) {
    JudgedMove *move = data;
    const MatchStep *after = &move->match->steps.items[move->number];
    Contestant mover = match_mover_at(move->match, move->number - 1);
    move->blunder = match_is_person(move->match, mover)
                        ? referee_blunder(rt, after[-1].position, after->position, match_side_of(move->match, mover))
                        : value_none();
}

/* Fills in what was wrong with each move, and returns how many of the first moves were not judged. Two people may play
 * a game that is too large to solve, so their moves are judged from the last, for as long as that is quick. */
static size_t judge_moves(const Match *match, Value *blunders) {
    Runtime *rt = match_runtime(match);
    Reach reach = {0};
    for (size_t number = match->steps.count - 1; number > 0; number--) {
        JudgedMove move = {match, number, value_none()};
        if (!match->is_between_people)
            judge(rt, &move);
        else if (!reach_try(rt, &reach, judge, &move))
            return number;
        blunders[number] = move.blunder;
    }
    return 0;
}

static Value words_of_blunder(const Match *match, size_t number, Value blunder) {
    Runtime *rt = match_runtime(match);
    ReportField which = {"number", phrase_count(number)}, from = {"position", match->steps.items[number - 1].position},
                reason = {"reason", blunder};
    if (!match->is_between_people)
        return SENTENCE(rt, "play.blunder", "Move {number}, from {position}, was a blunder: {reason}.", which, from,
                        reason);
    return SENTENCE(rt, "play.blunder_by", "Move {number}, by {mover} from {position}, was a blunder: {reason}.", which,
                    {"mover", match_words_name(match, match_mover_at(match, number - 1))}, from, reason);
}

static Value words_of_no_blunder(const Match *match) {
    Runtime *rt = match_runtime(match);
    if (match->is_between_people) return SENTENCE(rt, "play.no_blunder_by_either", "Neither player made a blunder.");
    Contestant starter = match->starter == CONTESTANT_NOBODY ? CONTESTANT_USER : match->starter;
    bool was_lost = solver_outcome_for(rt, match->steps.items->position, match_side_of(match, starter)) ==
                    (starter == CONTESTANT_USER ? OUTCOME_P : OUTCOME_N);
    return was_lost ? SENTENCE(rt, "play.lost_anyway",
                               "You made no blunder: against best play, your side was lost from the start.")
                    : SENTENCE(rt, "play.no_blunder", "You made no blunder.");
}

Value match_review(const Match *match) {
    Runtime *rt = match_runtime(match);
    Document doc = document_new(rt);
    document_add(&doc, match_words_status(match));
    Value *blunders = collection_new_items(rt, match->steps.count);
    size_t unjudged = judge_moves(match, blunders);
    if (unjudged > 0)
        document_add(&doc, PLURAL(rt, "play.unjudged", "The first move is not judged, as its position is too large.",
                                  "The first {count} moves are not judged, as their positions are too large.",
                                  {"count", phrase_count(unjudged)}));
    ValueList numbers = {0}, positions = {0};
    for (size_t i = 0; i < match->steps.count; i++) {
        arena_push(&rt->scratch, &positions, match->steps.items[i].position);
        if (i <= unjudged || blunders[i].kind == VALUE_NONE) continue;
        arena_push(&rt->scratch, &numbers, phrase_count(i));
        document_add(&doc, words_of_blunder(match, i, blunders[i]));
    }
    if (numbers.count == 0 && unjudged == 0) document_add(&doc, words_of_no_blunder(match));
    return DOCUMENT_REPORT(&doc, "play", {"winner", match_contestant_id(match, match_winner(match))},
                           {"positions", list_value(positions)}, {"blunders", list_value(numbers)},
                           {"unjudged", phrase_count(unjudged)},
                           {match_has_data(match) ? "state" : NULL, match_data_state(match)});
}
