#include "session/match_values.h"

#include "report/appraisal.h"
#include "report/columns.h"
#include "report/words.h"
#include "session/match_data.h"
#include "session/match_words.h"

enum { MOVES_SHOWN = 20, MOST_PARTS_WITH_GRIDS = 8 };

/* `value` is the position's, or VALUE_NONE. */
static Value words_of_prospect(const Match *match, Value value, Outcome outcome) {
    Runtime *rt = match_runtime(match);
    ReportField meaning = {"meaning", words_outcome(rt, outcome)};
    if (value.kind != VALUE_NONE)
        return SENTENCE(rt, "values.value", "Value {value}: {meaning}.", {"value", value}, meaning);
    if (match_is_partizan(match)) return SENTENCE(rt, "values.prospect", "With best play, {meaning}.", meaning);
    return SENTENCE(rt, "figure.outcome", "Outcome {outcome}: {meaning}.", {"outcome", outcome_value(outcome)},
                    meaning);
}

/* Misère outcomes do not add, so those of the parts would only mislead. */
static Value add_parts(Appraiser *appraiser, Value position, Document *doc) {
    Runtime *rt = appraiser->rt;
    ValueList values = {0};
    if (position.misere || position.count < 2) return list_value(values);
    Columns rows = columns_new(rt, 2, "l");
    for (uint32_t i = 0; i < position.count; i++) {
        arena_push(&rt->scratch, &values, appraise(appraiser, position_of(&position.parts[i], 1, false)));
        if (columns_skip(&rows, i, position.count, MOVES_SHOWN)) continue;
        columns_add(&rows, words_part(rt, position.parts[i]));
        columns_add(&rows, values.items[i]);
    }
    document_add_detail(doc, SENTENCE(rt, "values.parts", "Its parts:"), columns_finish(&rows));
    return list_value(values);
}

static Value add_moves(Appraiser *appraiser, const Match *match, Options options, Document *doc) {
    static const char *const verdicts[] = {[OUTCOME_P] = "win", [OUTCOME_N] = "loss", [OUTCOME_DRAW] = "draw"};
    Runtime *rt = appraiser->rt;
    Value from = match_position(match);
    ValueList records = {0};
    Columns rows = columns_new(rt, 4, "rl");
    for (size_t i = 0; i < options.count; i++) {
        bool is_shown = !columns_skip(&rows, i, options.count, MOVES_SHOWN),
             is_data = match_has_data(match) && options.count <= MOST_MOVES_AS_DATA;
        if (!is_shown && !is_data) continue;
        Value result = option_result(rt, from, &options.items[i]);
        Outcome outcome;
        bool is_known = appraise_outcome(appraiser, result, player_other(match_player(match)), &outcome);
        Value value = is_known ? appraise(appraiser, result) : value_none();
        if (is_known)
            arena_push(&rt->scratch, &records,
                       RECORD(rt, "move", {"label", value_string(match_label(match, i))}, {"value", value},
                              {"verdict", value_string(verdicts[outcome])}));
        if (!is_shown) continue;
        columns_add(&rows, value_string(scratch_printf(rt, "%s.", match_label(match, i))));
        columns_add(&rows, move_of_option(rt, from, &options.items[i]));
        columns_add(&rows, value);
        columns_add(&rows, is_known && outcome == OUTCOME_P
                               ? phrase_emphasised(rt, EMPHASIS_GOOD, SENTENCE(rt, "values.wins", "wins"))
                               : value_none());
    }
    if (records.count > 0)
        document_add_detail(doc, SENTENCE(rt, "values.moves", "What each move leaves:"), columns_finish(&rows));
    return list_value(records);
}

Value match_values(const Match *match, MatchMoves moves) {
    Runtime *rt = match_runtime(match);
    Appraiser appraiser = {.rt = rt};
    Value position = match_position(match);
    Outcome outcome;
    bool is_known = appraise_outcome(&appraiser, position, match_player(match), &outcome);
    if (!is_known) appraiser.values = appraiser.outcomes;
    Value value = is_known ? appraise_value(&appraiser, position) : value_none(),
          summary = is_known
                        ? words_of_prospect(match, value, outcome)
                        : SENTENCE(rt, "values.out_of_reach", "This position is too large to be valued in a moment.");
    Document doc = document_new(rt);
    document_add(&doc, summary);
    Value parts = add_parts(&appraiser, position, &doc);
    ValueList grids = {0};
    for (uint32_t i = 0; i < position.count && i < MOST_PARTS_WITH_GRIDS; i++)
        appraise_tokens(&appraiser, position, i, match->steps.items->position, &doc, &grids);
    Value options = add_moves(&appraiser, match, moves.listed, &doc);
    return DOCUMENT_REPORT(&doc, "values", {"summary", value_string(phrase_text(rt, summary))}, {"value", value},
                           {"parts", parts}, {"grids", list_value(grids)}, {"moves", options});
}
