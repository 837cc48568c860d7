/* `explain` for a partizan position: each part's options, how they simplify to its canonical form, the sum of the
 * forms, and what its sign says. A position with no form is argued from who wins each option. */
#include "report/explanation.h"
#include "report/players.h"
#include "report/scene.h"
#include "theory/partizan/canonical.h"
#include "value/print.h"
#include "vm/partizan.h"

enum {
    MOST_OPTION_ROWS = 9,
    MOST_STEPS_SHOWN = 8,
    MOST_PARTS_SIMPLIFIED = 5,
    MOST_TERMS_SHOWN = 16,
    LONGEST_BRACES = 300
};

static Value form_value(Runtime *rt, FormId g) { return form_to_value(rt->store->forms, g); }

static FormId form_of(Runtime *rt, Value position) {
    FormId form = FORM_ZERO;
    /* Every part and option of a position with a form has one. */
    bool has_form = solver_form(rt, position, &form);
    assert(has_form);
    return form;
}

/* "{2, * | -1/2}" */
static Value braces(Runtime *rt, const FormList sides[2]) {
    Buffer text = buffer_in_scratch(rt);
    for (Player player = PLAYER_LEFT; player <= PLAYER_RIGHT; player++) {
        size_t start = text.size;
        buffer_add(&text, player == PLAYER_LEFT ? "{" : " | ");
        for (size_t i = 0; i < sides[player].count; i++) {
            bool is_full = text.size - start > LONGEST_BRACES / 2;
            buffer_printf(&text, "%s%s", i > 0 ? ", " : "",
                          is_full ? "..." : print_brief(rt, form_value(rt, sides[player].items[i])));
            if (is_full) break;
        }
    }
    buffer_add(&text, "}");
    return value_string(buffer_text(&text));
}

/* `remark` gives the last column. */
static void add_options(Explanation *explanation, Value position, Player player, Options options,
                        Value (*remark)(Runtime *rt, Value result, Player player)) {
    Runtime *rt = explanation->rt;
    Columns rows = columns_new(rt, 3, "l");
    for (size_t i = 0; i < options.count; i++) {
        if (columns_skip(&rows, i, options.count, explanation_room(explanation, MOST_OPTION_ROWS))) continue;
        Value result = option_result(rt, position, &options.items[i]);
        columns_add(&rows, move_of_option(rt, position, &options.items[i]));
        columns_add(&rows, words_result(rt, result));
        columns_add(&rows, remark(rt, result, player));
    }
    ReportField named = {"player", player_value(player)}, where = {"position", position};
    if (options.count == 0)
        SAY(explanation->doc, "moves.player_has_none", "In {position}, {player} has no move.", where, named);
    else
        document_add_detail(explanation->doc,
                            PLURAL(rt, "explain.player_options", "In {position}, {player} has {count} option:",
                                   "In {position}, {player} has {count} options:",
                                   {"count", phrase_count(options.count)}, where, named),
                            columns_finish(&rows));
}

static Value value_remark(Runtime *rt, Value result, Player player) {
    (void)player;
    return SENTENCE(rt, "option.value", "value {value}", {"value", position_form(rt, result)});
}

/* The distinct forms of the options, in the order that they come. */
static FormList forms_of_options(Runtime *rt, Value position, Options options) {
    FormId *items = ARENA_ARRAY(&rt->scratch, FormId, options.count);
    size_t count = 0;
    for (size_t i = 0; i < options.count; i++) {
        items[count] = form_of(rt, option_result(rt, position, &options.items[i]));
        size_t same = 0;
        while (items[same] != items[count]) same++;
        budget_spend(rt, same);
        count += same == count;
    }
    return (FormList){items, count};
}

static Value step_words(Runtime *rt, SimplifyingStep step) {
    ReportField player = {"player", player_value(step.player)}, option = {"option", form_value(rt, step.option)},
                because = {"because", form_value(rt, step.because)};
    if (step.kind == OPTION_DOMINATED)
        return SENTENCE(rt, "explain.dominated", "{player}'s {option} is dominated by {because}, and is dropped.",
                        player, option, because);
    ReportField other = {"other", player_value(player_other(step.player))};
    FormList next = form_options(rt->store->forms, step.because, step.player, NULL, FORM_ZERO);
    ValueList replacements = {0};
    for (size_t i = 0; i < next.count && i < MOST_TERMS_SHOWN; i++)
        arena_push(&rt->scratch, &replacements, form_value(rt, next.items[i]));
    if (next.count > MOST_TERMS_SHOWN) arena_push(&rt->scratch, &replacements, value_string("..."));
    if (next.count == 0)
        return SENTENCE(rt, "explain.reverses_out",
                        "{player}'s {option} reverses: {other}'s reply {because} is at least as good for {other} as "
                        "the game itself.\n{player} has no option from there, so it is dropped.",
                        player, option, because, other);
    return SENTENCE(rt, "explain.reverses",
                    "{player}'s {option} reverses: {other}'s reply {because} is at least as good for {other} as the "
                    "game itself.\nIt is replaced by {player}'s options from there: {options}.",
                    player, option, because, other,
                    {"options", phrase_series(rt, ", ", replacements.items, replacements.count)});
}

static void simplify_part(Explanation *explanation, Value position) {
    Runtime *rt = explanation->rt;
    Document *doc = explanation->doc;
    FormList sides[2];
    for (Player player = PLAYER_LEFT; player <= PLAYER_RIGHT; player++) {
        Options options = player_options(rt, position, player, true);
        add_options(explanation, position, player, options, value_remark);
        sides[player] = forms_of_options(rt, position, options);
    }
    Simplification record = form_simplify(rt->store->forms, sides[PLAYER_LEFT], sides[PLAYER_RIGHT]);
    assert(record.form == form_of(rt, position));
    size_t shown = explanation_room(explanation, MOST_STEPS_SHOWN);
    if (record.steps.count > 0) SAY(doc, "explain.braces", "So it is {game}.", {"game", braces(rt, sides)});
    for (size_t i = 0; i < record.steps.count && i < shown; i++)
        document_add(doc, step_words(rt, record.steps.items[i]));
    if (record.steps.count > shown)
        document_add(doc, PLURAL(rt, "explain.more_steps", "{count} more option is dominated or reverses.",
                                 "{count} more options are dominated or reverse.",
                                 {"count", phrase_count(record.steps.count - shown)}));
    ReportField value = {"value", phrase_strong(rt, form_value(rt, record.form))},
                game = {"game", braces(rt, record.by == SIMPLIFIED_BY_MEX ? sides : record.remaining)};
    if (record.by == SIMPLIFIED_BY_SIMPLICITY)
        SAY(doc, "explain.simplicity",
            "By the simplicity rule, {game} is {value}: the simplest number that is\nneither at most an option of "
            "Left's nor at least an option of Right's.",
            game, value);
    else if (record.by == SIMPLIFIED_BY_MEX)
        SAY(doc, "explain.mex_rule", "By the mex rule, {game} is {value}: both players' stars have the same mex.", game,
            value);
    else
        SAY(doc, "explain.canonical", "No option of {game} is dominated or reverses, so its value is {value}.", game,
            value);
}

static void work_out_parts(Explanation *explanation) {
    Runtime *rt = explanation->rt;
    Value position = explanation->position;
    explanation_step(
        explanation,
        position.count > 1
            ? SENTENCE(rt, "explain.step.forms",
                       "Each part's value comes from the values of Left's options and of Right's.")
            : SENTENCE(rt, "explain.step.form", "The value comes from the values of Left's options and of Right's."));
    for (size_t i = 0, worked = 0; i < position.count; i++) {
        size_t first_equal = 0;
        while (part_compare(rt, position.parts[first_equal], position.parts[i]) != 0) first_equal++;
        if (first_equal < i || (position.count > 1 && position.parts[i].game->layout->is_form)) continue;
        document_break(explanation->doc);
        if (worked++ == explanation_room(explanation, MOST_PARTS_SIMPLIFIED)) {
            SAY(explanation->doc, "explain.other_parts", "The other parts are worked out in the same way.");
            return;
        }
        Value part = position_of(&position.parts[i], 1, false);
        if (is_partizan(part))
            simplify_part(explanation, part);
        else
            SAY(explanation->doc, "explain.impartial_part",
                "{part} is impartial, with the Grundy value {nimber}, so its value is {value}.", {"part", part},
                {"nimber", solver_value(rt, part)}, {"value", phrase_strong(rt, position_form(rt, part))});
    }
}

static void add_sum(Explanation *explanation, FormId total) {
    Runtime *rt = explanation->rt;
    Value position = explanation->position;
    explanation_step(explanation, SENTENCE(rt, "explain.step.add_forms",
                                           "Add the values. A move in a sum is a move in one of its parts."));
    Columns rows = columns_new(rt, 2, "l");
    for (uint32_t i = 0; i < position.count; i++) {
        if (columns_skip(&rows, i, position.count, explanation_room(explanation, MOST_TERMS_SHOWN))) continue;
        columns_add(&rows, position_of(&position.parts[i], 1, false));
        columns_add(&rows, position_form(rt, position_of(&position.parts[i], 1, false)));
    }
    columns_add(&rows, value_none());
    columns_add(&rows, element_bare(rt, ELEMENT_SUM_LINE));
    columns_add(&rows, SENTENCE(rt, "explain.sum", "sum"));
    columns_add(&rows, phrase_strong(rt, form_value(rt, total)));
    document_add_detail(explanation->doc, value_none(), columns_finish(&rows));
}

static Value sign_words(Runtime *rt, FormId total) {
    ReportField value = {"value", form_value(rt, total)};
    switch (form_relation(rt->store->forms, total, FORM_ZERO)) {
    case FORM_GREATER:
        return SENTENCE(rt, "explain.step.positive", "{value} is greater than 0, so Left wins, whoever starts.", value);
    case FORM_LESS:
        return SENTENCE(rt, "explain.step.negative", "{value} is less than 0, so Right wins, whoever starts.", value);
    case FORM_CONFUSED:
        return SENTENCE(rt, "explain.step.confused", "{value} is confused with 0, so the player to move wins.", value);
    default:
        return SENTENCE(rt, "explain.step.zero", "The value is 0, so this is a P-position: the player to move loses.");
    }
}

static Value winner_remark(Runtime *rt, Value result, Player player) {
    Outcome outcome = solver_outcome_for(rt, result, player_other(player));
    if (outcome == OUTCOME_DRAW) return SENTENCE(rt, "option.drawn", "drawn");
    return SENTENCE(rt, "option.winner", "{player} wins",
                    {"player", player_value(outcome == OUTCOME_P ? player : player_other(player))});
}

static void argue_by_turns(Explanation *explanation, Movers movers) {
    Runtime *rt = explanation->rt;
    Value position = explanation->position;
    explanation_step(
        explanation,
        SENTENCE(rt, "explain.step.no_form",
                 "With misère play, a cycle or a sudden ending there is no value, so see who wins each option."));
    for (Player player = first_of(movers); player <= last_of(movers); player++)
        add_options(explanation, position, player, player_options(rt, position, player, true), winner_remark);
    explanation_step(explanation,
                     SENTENCE(rt, "explain.step.who_wins", "So {meaning}.", {"meaning", words_who_wins(rt, position)}));
}

/* Returns what the player's winning or drawing move leaves, or VALUE_NONE. */
static Value conclude_for(Explanation *explanation, Player player, bool has_form) {
    Runtime *rt = explanation->rt;
    Document *doc = explanation->doc;
    Value position = explanation->position;
    Outcome outcome = solver_outcome_for(rt, position, player);
    const Option *best = solver_best_option_for(rt, position, player);
    ReportField named = {"player", player_value(player)};
    if (!best)
        SAY(doc, "explain.player_is_stuck", "If {player} starts, {reason}.", named,
            {"reason", words_finish(rt, position)});
    else if (outcome == OUTCOME_P)
        SAY(doc, "explain.player_loses", "If {player} starts, every move loses.", named);
    if (!best || outcome == OUTCOME_P) return value_none();
    Value after = option_result(rt, position, best);
    ReportField move = {"move", phrase_emphasised(rt, EMPHASIS_GOOD, move_of_option(rt, position, best))},
                result = {"result", after};
    if (has_form)
        SAY(doc, "explain.player_wins_by_value",
            "{player} wins by moving to a value {sign} 0: {move},\nleaving {result}, of value {value}.", named,
            {"sign", value_string(player == PLAYER_LEFT ? ">=" : "<=")}, move, result,
            {"value", position_form(rt, after)});
    else if (outcome == OUTCOME_N)
        SAY(doc, "explain.player_wins", "{player}'s winning move: {move}, leaving {result}.", named, move, result);
    else
        SAY(doc, "explain.player_draws", "{player}'s drawing move: {move}, leaving {result}.", named, move, result);
    return position_or_form(after);
}

Value explain_partizan(Runtime *rt, Value position, Movers movers, bool in_full) {
    FormId total = FORM_ZERO;
    bool has_form = solver_form(rt, position, &total);
    Document doc = document_new(rt);
    Explanation explanation = {.rt = rt, .doc = &doc, .position = position, .in_full = in_full};
    document_open(&doc, SECTION_TITLED, position);
    document_add(&doc, figure_new(rt, position, FIGURE_ASIDE, value_none()));
    /* A nim-sum or a Grundy value is an integer too, and a student who asks about one does not mean this game. */
    if (position_or_form(position).kind == VALUE_INTEGER)
        SAY(&doc, "explain.integer_is_partizan",
            "An integer is read as a partizan game, in which at most one player has moves.\n"
            "For the columns of a nim-sum, explain a position of Nim, such as nim(7, 4).");
    if (has_form) {
        work_out_parts(&explanation);
        if (position.count > 1) add_sum(&explanation, total);
        explanation_step(&explanation, sign_words(rt, total));
    } else {
        argue_by_turns(&explanation, movers);
    }
    Value best[2] = {value_none(), value_none()};
    for (Player player = first_of(movers); player <= last_of(movers); player++)
        best[player] = conclude_for(&explanation, player, has_form);
    document_close(&doc);
    document_close(&doc);
    return DOCUMENT_REPORT(
        &doc, "explain", {"position", position}, {"value", has_form ? form_value(rt, total) : value_none()},
        {"outcome", position_outcome(rt, position)},
        {"best", movers == MOVERS_BOTH ? value_none() : best[first_of(movers)]}, {"best_left", best[PLAYER_LEFT]},
        {"best_right", best[PLAYER_RIGHT]}, {"player", movers_value(movers)});
}
