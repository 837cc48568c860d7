/* `why` and `referee`: a written move is legal if it matches one of the options that the rules give. */
#include "report/referee.h"

#include "report/columns.h"
#include "report/document.h"
#include "report/emptied.h"
#include "report/players.h"
#include "report/reports.h"
#include "report/words.h"
#include "report/working.h"
#include "syntax/source.h"
#include "value/collection.h"

bool parts_are_permuted(Runtime *rt, const Part *a, const Part *b, size_t count) {
    size_t mark = arena_mark(&rt->scratch);
    Part *sorted[] = {arena_copy(&rt->scratch, a, count * sizeof *a), arena_copy(&rt->scratch, b, count * sizeof *b)};
    for (size_t i = 0; i < COUNT_OF(sorted); i++) sort_items(rt, sorted[i], count, sizeof *a, compare_parts);
    bool same = parts_compare(rt, sorted[0], count, sorted[1], count) == 0;
    arena_release(&rt->scratch, mark);
    return same;
}

/* Whether `to` is `from` with its parts from `first` up to `end` replaced by `made`, in any order. */
static bool is_splice(Runtime *rt, Value from, size_t first, size_t end, const Part *made, size_t made_count,
                      Value to) {
    size_t after = from.count - end;
    if (to.count != first + made_count + after) return false;
    return to.count == 0 ||
           ((made_count == 0 || parts_are_permuted(rt, made, to.parts + first, made_count)) &&
            parts_compare(rt, from.parts, first, to.parts, first) == 0 &&
            (after == 0 || parts_compare(rt, from.parts + end, after, to.parts + first + made_count, after) == 0));
}

/* Only a move that leaves more parts than were written can have had one dropped. */
static const Option *find_without_void_parts(Runtime *rt, Value from, Options options, Value to) {
    Value bare_from = position_without_void_parts(rt, from), bare_to = position_without_void_parts(rt, to);
    size_t first = 0;
    uint32_t counted = 0;
    for (const Option *option = options.items; option < options.items + options.count; option++) {
        for (; counted < option->part; counted++) first += !part_is_void(rt, from.parts[counted]);
        if (to.count >= from.count - 1 + option->move.count) continue;
        size_t mark = arena_mark(&rt->scratch);
        Value made = position_without_void_parts(rt, position_of(option->move.parts, option->move.count, false));
        bool matches = is_splice(rt, bare_from, first, first + 1, made.parts, made.count, bare_to);
        arena_release(&rt->scratch, mark);
        if (matches) return option;
    }
    return NULL;
}

const Option *referee_find_move(Runtime *rt, Value from, Value to, Movers movers) {
    return referee_find_among(rt, from, to, options_for(rt, from, movers, true));
}

const Option *referee_find_among(Runtime *rt, Value from, Value to, Options options) {
    if (from.misere != to.misere || options.count == 0) return NULL;
    for (const Option *option = options.items; option < options.items + options.count; option++)
        if (is_splice(rt, from, option->part, option->part + 1, option->move.parts, option->move.count, to))
            return option;
    const Option *found = find_without_void_parts(rt, from, options, to);
    for (size_t i = 0; !found && i < options.count; i++) {
        size_t mark = arena_mark(&rt->scratch);
        if (omits_idle_zeros(rt, option_result(rt, from, &options.items[i]), to)) found = &options.items[i];
        arena_release(&rt->scratch, mark);
    }
    return found;
}

Value referee_blunder(Runtime *rt, Value from, Value to, Player mover) {
    Outcome before = solver_outcome_for(rt, from, mover), after = solver_outcome_for(rt, to, player_other(mover));
    if (before == OUTCOME_P || after == OUTCOME_P || (before == OUTCOME_DRAW && after == OUTCOME_DRAW))
        return value_none();
    ReportField better = {"move", move_of_option(rt, from, solver_best_option_for(rt, from, mover))};
    return before == OUTCOME_N ? SENTENCE(rt, "blunder.win", "it gives away the win; better was: {move}", better)
                               : SENTENCE(rt, "blunder.draw", "it gives away the draw; better was: {move}", better);
}

static Value legal_label(Runtime *rt, Value from, Value to, Movers movers) {
    if (!is_partizan(from)) return SENTENCE(rt, "why.label.legal", "Legal:");
    if (movers == MOVERS_BOTH && !referee_find_move(rt, from, to, MOVERS_RIGHT)) movers = MOVERS_LEFT;
    if (movers == MOVERS_BOTH && !referee_find_move(rt, from, to, MOVERS_LEFT)) movers = MOVERS_RIGHT;
    if (movers == MOVERS_BOTH) return SENTENCE(rt, "why.label.legal_for_both", "Legal for both players:");
    return SENTENCE(rt, "why.label.legal_for", "Legal for {player}:", {"player", movers_value(movers)});
}

Value report_why(Runtime *rt, Value from, Value to, Movers movers) {
    const Option *option = referee_find_move(rt, from, to, movers);
    Document doc = document_new(rt);
    if (!option) {
        Objection objection = referee_objection(rt, from, to, movers);
        SAY(&doc, "why.illegal", "{verdict} {reason}",
            {"verdict", phrase_emphasised(rt, EMPHASIS_BAD, SENTENCE(rt, "why.label.illegal", "Illegal:"))},
            {"reason", objection.summary});
        document_add(&doc, objection.details);
        return DOCUMENT_REPORT(&doc, "why", {"legal", value_truth(false)}, {"rule", value_none()});
    }
    ReportField rule = {"rule", words_rule(rt, option->move.rule)};
    SAY(&doc, "why.legal", "{verdict} {move}.",
        {"verdict", phrase_emphasised(rt, EMPHASIS_GOOD, legal_label(rt, from, to, movers))},
        {"move", move_of_option(rt, from, option)});
    if (option->move.rule->span.source)
        document_add_detail(&doc, SENTENCE(rt, "why.rule", "The rule at {rule} allows it:", rule),
                            value_string(span_excerpt(rt, option->move.rule->span)));
    return DOCUMENT_REPORT(&doc, "why", {"legal", value_truth(true)}, rule);
}

typedef struct Scoresheet {
    Runtime *rt;
    ValueList illegal, blunders, verdicts;
    /* MOVERS_BOTH in an impartial game. */
    Movers starter;
} Scoresheet;

/* Moves are numbered from 1. */
static Movers maker_of(Movers starter, int64_t number) {
    return starter == MOVERS_BOTH || number % 2 == 1 ? starter : movers_of(player_other(first_of(starter)));
}

/* Records the verdict on a move, and returns it in words. */
static Value judge_move(Scoresheet *sheet, Value from, Value to, Value number) {
    Runtime *rt = sheet->rt;
    Movers mover = maker_of(sheet->starter, number.integer);
    const Option *option = referee_find_move(rt, from, to, mover);
    Value label, remark = option ? referee_blunder(rt, from, to, first_of(mover))
                                 : referee_objection(rt, from, to, mover).summary;
    const char *verdict;
    if (!option) {
        verdict = "illegal";
        label = phrase_emphasised(rt, EMPHASIS_BAD, SENTENCE(rt, "referee.illegal", "illegal"));
        arena_push(&rt->scratch, &sheet->illegal, number);
    } else if (remark.kind != VALUE_NONE) {
        verdict = "blunder";
        label = phrase_emphasised(rt, EMPHASIS_WARNING, SENTENCE(rt, "referee.blunder", "blunder"));
        arena_push(&rt->scratch, &sheet->blunders, number);
    } else {
        verdict = "fine";
        label = SENTENCE(rt, "referee.fine", "fine");
        remark = move_of_option(rt, from, option);
    }
    arena_push(&rt->scratch, &sheet->verdicts, value_string(verdict));
    return SENTENCE(rt, "referee.verdict", "{verdict}: {remark}", {"verdict", label}, {"remark", remark});
}

static bool is_legal(const Scoresheet *sheet, size_t number) {
    return number >= 1 && number <= sheet->verdicts.count &&
           !value_is_string(sheet->verdicts.items[number - 1], "illegal");
}

static void add_objections(Document *doc, const Value *positions, ValueList illegal, Movers starter) {
    Runtime *rt = doc->rt;
    for (const Value *number = illegal.items; number < illegal.items + illegal.count; number++) {
        Objection objection = referee_objection(rt, positions[number->integer - 1], positions[number->integer],
                                                maker_of(starter, number->integer));
        if (as_section(objection.details)->blocks.count == 0) continue;
        document_break(doc);
        SAY(doc, "referee.objection", "Move {number} is illegal: {reason}", {"number", *number},
            {"reason", objection.summary});
        document_add(doc, objection.details);
    }
}

static Value judge_game(Runtime *rt, const Value *positions, size_t count, Movers starter, bool in_full) {
    assert(count > 0);
    Scoresheet sheet = {.rt = rt, .starter = starter};
    Value *verdicts = collection_new_items(rt, count);
    for (size_t i = 0; i < count; i++)
        verdicts[i] = i > 0 ? judge_move(&sheet, positions[i - 1], positions[i], phrase_count(i)) : value_none();
    Columns rows = columns_new(rt, in_full ? 4 : 3, starter == MOVERS_BOTH ? "rl" : "l");
    for (size_t i = 0; i < count; i++) {
        Value number = i > 0 ? phrase_ordinal(rt, i) : value_none();
        columns_add(&rows, i > 0 && starter != MOVERS_BOTH
                               ? SERIES(rt, " ", number, movers_value(maker_of(starter, (int64_t)i)))
                               : number);
        columns_add(&rows, positions[i]);
        /* A position that no legal move touches may be a slip of the pen, and far too large to solve. */
        bool is_played = is_legal(&sheet, i) || is_legal(&sheet, i + 1);
        if (in_full)
            columns_add(&rows, is_played ? words_worth(rt,
                                                       (starter == MOVERS_BOTH ? solver_shown_value
                                                                               : position_form)(rt, positions[i]),
                                                       position_outcome(rt, positions[i]))
                                         : value_none());
        columns_add(&rows, verdicts[i]);
    }
    Document doc = document_new(rt);
    document_add(&doc, columns_finish(&rows));
    document_add(&doc, PLURAL(rt, "referee.summary", "{count} move: {illegal}, {blunders}.",
                              "{count} moves: {illegal}, {blunders}.", {"count", phrase_count(count - 1)},
                              {"illegal", PLURAL(rt, "count.illegal", "{count} illegal", "{count} illegal",
                                                 {"count", phrase_count(sheet.illegal.count)})},
                              {"blunders", PLURAL(rt, "count.blunders", "{count} blunder", "{count} blunders",
                                                  {"count", phrase_count(sheet.blunders.count)})}));
    if (in_full) add_objections(&doc, positions, sheet.illegal, starter);
    return DOCUMENT_REPORT(&doc, "referee", {"illegal", list_value(sheet.illegal)},
                           {"blunders", list_value(sheet.blunders)}, {"verdicts", list_value(sheet.verdicts)},
                           {"positions", value_of_items(VALUE_LIST, positions, count)},
                           {starter == MOVERS_BOTH ? NULL : "first", movers_value(starter)});
}

/* The first move shows who starts, if only one player could have made it. */
static Movers evident_starter(Runtime *rt, const Value *positions, size_t count) {
    if (count == 1) return MOVERS_LEFT;
    bool left = referee_find_move(rt, positions[0], positions[1], MOVERS_LEFT),
         right = referee_find_move(rt, positions[0], positions[1], MOVERS_RIGHT);
    if (left == right)
        raise_error(rt, "the first move does not show who starts this partizan game\nName that player, as in "
                        "referee([p0, p1, p2], Left).");
    return left ? MOVERS_LEFT : MOVERS_RIGHT;
}

Value report_referee(Runtime *rt, const Value *positions, size_t count, Movers starter) {
    if (!is_partizan(*positions))
        starter = MOVERS_BOTH;
    else if (starter == MOVERS_BOTH)
        starter = evident_starter(rt, positions, count);
    return judge_game(rt, positions, count, starter, false);
}

Value referee_in_full(Runtime *rt, Value report) {
    Value positions = report_field(report, "positions");
    return judge_game(rt, positions.items, positions.count, movers_named(report_field(report, "first")), true);
}
