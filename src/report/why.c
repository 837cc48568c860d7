/* Why a move is illegal. The rules are run again with a few false guards let through, to find the run that would have
 * made the move, or else the runs that come nearest. */
#include "report/counterexample.h"
#include "report/document.h"
#include "report/emptied.h"
#include "report/players.h"
#include "report/referee.h"
#include "report/samples.h"
#include "report/words.h"
#include "syntax/source.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/graph.h"

enum { GUARDS_EXCUSED = 2, MOST_RUNS_SHOWN = 3, FAR = 1000 };

typedef struct RuleRun {
    Move move;
    double distance;
    uint32_t false_guards;
} RuleRun;

typedef struct NearestRuns {
    Part part;
    Movers movers;
    /* What the part was to become. */
    const Part *wanted;
    uint32_t wanted_count;
    /* The nearest legal run, and the nearest runs that a guard stopped. */
    RuleRun legal, stopped[MOST_RUNS_SHOWN];
    size_t stopped_count;
} NearestRuns;

static double value_distance(Runtime *rt, Value a, Value b) {
    double distance = 0;
    if (value_equal(rt, a, b)) return 0;
    if (a.kind == VALUE_INTEGER && b.kind == VALUE_INTEGER) {
        distance = (double)a.integer - (double)b.integer;
        if (distance < 0) distance = -distance;
    } else if (is_sequence(a) && a.kind == b.kind && a.kind != VALUE_RANGE && a.count == b.count) {
        for (uint32_t i = 0; i < a.count; i++) distance += value_distance(rt, a.items[i], b.items[i]);
    } else if (a.kind == VALUE_BOARD && b.kind == VALUE_BOARD && board_area(a.board) == board_area(b.board)) {
        for (size_t i = 0; i < board_area(a.board); i++) distance += a.board->cells[i] != b.board->cells[i];
    } else if (a.kind == VALUE_GRAPH && b.kind == VALUE_GRAPH) {
        distance =
            set_merge(rt, graph_vertices(a.graph), graph_vertices(b.graph), SET_ONLY_LEFT | SET_ONLY_RIGHT).count;
    }
    return distance > 1 ? distance : 1;
}

/* A `var` is mostly bookkeeping that the user forgot to update, so it counts for little. */
static double move_distance(Runtime *rt, const NearestRuns *nearest, const Move *move) {
    double distance = 0;
    for (uint32_t i = 0; i < move->count || i < nearest->wanted_count; i++) {
        if (nearest->wanted_count == 0 && part_is_empty(move->parts[i])) continue;
        bool comparable =
            i < move->count && i < nearest->wanted_count && move->parts[i].game == nearest->wanted[i].game;
        if (!comparable) distance += FAR;
        for (uint32_t field = 0; !comparable && i < move->count && field < move->parts[i].game->layout->field_count;
             field++)
            distance += (double)sample_size(move->parts[i].fields[field]);
        for (uint32_t field = 0; comparable && field < move->parts[i].game->layout->field_count; field++)
            distance += value_distance(rt, move->parts[i].fields[field], nearest->wanted[i].fields[field]) /
                        (move->parts[i].game->layout->fields[field].kind == FIELD_VAR ? FAR : 1);
    }
    return distance;
}

static int compare_runs(RuleRun a, RuleRun b) {
    return a.distance != b.distance ? THREE_WAY(a.distance, b.distance) : THREE_WAY(a.false_guards, b.false_guards);
}

static SinkReply consider(Runtime *rt, const Move *move, void *data) {
    NearestRuns *nearest = data;
    if (nearest->movers != MOVERS_BOTH && !move_is_open_to(move, first_of(nearest->movers))) return SINK_NEXT;
    RuleRun run = {.distance = move_distance(rt, nearest, move)};
    for (const TraceStep *note = move->trace; note; note = note->previous) run.false_guards += note->guard != NULL;
    RuleRun *place = &nearest->legal;
    if (run.false_guards > 0) {
        int order = nearest->stopped_count > 0 ? compare_runs(run, nearest->stopped[0]) : -1;
        if (order < 0) nearest->stopped_count = 0;
        if (order > 0 || nearest->stopped_count == MOST_RUNS_SHOWN) return SINK_NEXT;
        place = &nearest->stopped[nearest->stopped_count];
    } else if (place->move.rule && run.distance >= place->distance) {
        return SINK_NEXT;
    }
    run.move = move_keep(rt, move);
    *place = run;
    nearest->stopped_count += run.false_guards > 0;
    return SINK_KEEP;
}

static void trace_leniently(Runtime *rt, void *nearest) {
    moves_trace(rt, ((NearestRuns *)nearest)->part, GUARDS_EXCUSED, consider, nearest);
}

static void find_nearest_runs(Runtime *rt, NearestRuns *nearest) {
    moves_trace(rt, nearest->part, 0, consider, nearest);
    /* A guard is often there to prevent an error, so meeting one only ends the search. */
    if (!runtime_try(rt, trace_leniently, nearest) && problem_is_exhaustion(&rt->problem)) raise_again(rt);
}

static const TraceStep *first_false_guard(const Move *move) {
    const TraceStep *first = NULL;
    for (const TraceStep *note = move->trace; note; note = note->previous)
        if (note->guard) first = note;
    return first;
}

static Value guard_of(Runtime *rt, const Move *move) {
    return value_string(span_excerpt(rt, first_false_guard(move)->guard->span));
}

static void add_stopped(Document *doc, Part part, const Move *move) {
    Runtime *rt = doc->rt;
    const TraceStep *note = first_false_guard(move);
    Arena code = {.rt = rt};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, arena_cleanup, &code);
    uint32_t slot_count = move->rule->slot_count;
    Bindings bindings = {&code, part.game, arena_copy(&rt->scratch, note->slots, slot_count * sizeof(Value)),
                         slot_count};
    Value reasons = document_of_counterexample(&bindings, note->guard);
    cleanup_pop(rt, &cleanup);
    arena_free(&code);
    document_add_detail(doc,
                        SENTENCE(rt, "why.stopped", "The rule at {rule} could {move}, but it needs `{guard}`:",
                                 {"rule", words_rule(rt, move->rule)}, {"move", words_move(rt, part, move)},
                                 {"guard", guard_of(rt, move)}),
                        reasons);
}

/* Adds the details to the document, and returns the summary. */
static Value add_findings(Document *doc, const NearestRuns *nearest) {
    Runtime *rt = doc->rt;
    Part part = nearest->part;
    const RuleRun *stopped = nearest->stopped, *legal = &nearest->legal;
    bool misere = part.game->layout->misere;
    for (size_t i = 0; i < nearest->stopped_count && (!legal->move.rule || stopped->distance <= legal->distance); i++)
        add_stopped(doc, part, &stopped[i].move);
    if (nearest->stopped_count > 0 && stopped->distance == 0)
        return SENTENCE(rt, "why.guard", "in {part}, {move} would need `{guard}`.", {"part", words_part(rt, part)},
                        {"move", words_move(rt, part, &stopped->move)}, {"guard", guard_of(rt, &stopped->move)});
    if (!legal->move.rule && nearest->movers != MOVERS_BOTH)
        SAY(doc, "why.player_has_no_move", "{player} has no move in that part.",
            {"player", movers_value(nearest->movers)});
    else if (!legal->move.rule)
        SAY(doc, "why.no_move", "That part has no legal move at all.");
    else
        SAY(doc, "why.nearest", "The nearest legal move is: {move}, leaving {result}.",
            {"move", words_move(rt, part, &legal->move)},
            {"result", position_of(legal->move.parts, legal->move.count, misere)});
    return SENTENCE(rt, "why.no_rule", "no rule turns {part} into {result}.", {"part", words_part(rt, part)},
                    {"result", position_of(nearest->wanted, nearest->wanted_count, misere)});
}

/* A phrase for a move that is right but for how it was written, or VALUE_NONE. */
static Value slip_of_notation(Runtime *rt, Value from, Value to, Movers movers) {
    Options options = options_for(rt, from, movers, false);
    bool known_game = to.count == 0;
    for (uint32_t i = 0; i < from.count && to.count > 0; i++) known_game |= from.parts[i].game == to.parts->game;
    for (size_t i = 0; i < options.count && to.count > 0; i++) {
        Value result = option_result(rt, from, &options.items[i]);
        known_game |= result.count > 0 && result.parts->game == to.parts->game;
        if (result.count > to.count) result = position_without_void_parts(rt, result);
        if (result.count == to.count && parts_are_permuted(rt, result.parts, to.parts, to.count))
            return SENTENCE(rt, "why.order",
                            "parts keep their places; the same ones in the order {result} would be legal.",
                            {"result", result});
    }
    if (known_game) return value_none();
    return SENTENCE(rt, "why.other_game", "{part} belongs to another game than {other}.",
                    {"part", words_part(rt, *to.parts)}, {"other", words_part(rt, *from.parts)});
}

/* The index of the one part whose change explains the rest, or from.count. */
static uint32_t changed_part(Runtime *rt, Value from, Value to) {
    uint32_t prefix = 0, suffix = 0;
    if (from.count == 0 || to.count + 1 < from.count) return from.count;
    while (prefix + 1 < from.count && prefix < to.count && part_compare(rt, from.parts[prefix], to.parts[prefix]) == 0)
        prefix++;
    while (prefix + suffix + 1 < from.count &&
           part_compare(rt, from.parts[from.count - 1 - suffix], to.parts[to.count - 1 - suffix]) == 0)
        suffix++;
    return prefix + suffix + 1 == from.count ? prefix : from.count;
}

/* Adds the details to the document, and returns the summary. */
static Value add_objection(Document *doc, Value from, Value to, Movers movers) {
    Runtime *rt = doc->rt;
    if (from.count == 0 || parts_status(rt, from.parts, from.count) != STATUS_OPEN)
        return SENTENCE(rt, "why.over", "the game is over: {reason}.", {"reason", words_finish(rt, from)});
    if (from.misere != to.misere)
        return SENTENCE(rt, "why.convention", "one position is played misère and the other is not.");
    if (movers != MOVERS_BOTH && referee_find_move(rt, from, to, MOVERS_BOTH))
        return SENTENCE(rt, "why.other_player", "that move is open to {other}, but not to {player}.",
                        {"other", player_value(player_other(first_of(movers)))}, {"player", movers_value(movers)});
    Value bare_from = position_without_void_parts(rt, from), bare_to = position_without_void_parts(rt, to);
    if (value_equal(rt, from, to) || (to.count < from.count && value_equal(rt, bare_from, bare_to)))
        return SENTENCE(rt, "why.unchanged", "nothing has changed, and no rule allows a pass here.");
    Value slip = slip_of_notation(rt, from, to, movers);
    if (slip.kind != VALUE_NONE) return slip;
    if (to.count < from.count && changed_part(rt, from, to) == from.count) {
        from = bare_from;
        to = bare_to;
    }
    uint32_t index = changed_part(rt, from, to);
    if (index == from.count)
        return SENTENCE(rt, "why.several", "a move changes one part only, and here more than one has changed.");
    const Ending *ending = part_ending(rt, from.parts[index]);
    if (ending)
        return SENTENCE(rt, "why.ended", "{part} has no more moves, because {ending}.",
                        {"part", words_part(rt, from.parts[index])}, {"ending", words_ending(rt, ending)});
    NearestRuns nearest = {.part = from.parts[index],
                           .movers = is_partizan(from) ? movers : MOVERS_BOTH,
                           .wanted = to.count > 0 ? to.parts + index : NULL,
                           .wanted_count = to.count + 1 - from.count};
    find_nearest_runs(rt, &nearest);
    return add_findings(doc, &nearest);
}

Objection referee_objection(Runtime *rt, Value from, Value to, Movers movers) {
    Document doc = document_new(rt);
    Value summary = add_objection(&doc, from, to, movers);
    return (Objection){summary, document_finish(&doc)};
}
