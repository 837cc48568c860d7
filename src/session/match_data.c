#include "session/match_data.h"

#include <math.h>

#include "render/graph_layout.h"
#include "report/appearance.h"
#include "report/move_picks.h"
#include "report/players.h"
#include "report/reports.h"
#include "report/scene.h"
#include "report/words.h"
#include "session/match_words.h"
#include "session/session.h"
#include "value/collection.h"

bool match_has_data(const Match *match) { return match_runtime(match)->session->flags & GRUNDY_JSON; }

static Value text_of(Runtime *rt, Value phrase) { return value_string(phrase_text(rt, phrase)); }

static Value figure_of(Runtime *rt, Value subject) { return figure_new(rt, subject, FIGURE_QUESTION, value_none()); }

/* Frames */

static Value layout_data(Runtime *rt, const MatchFrame *frame) {
    const Graph *graph = frame->ground.graph;
    GraphLayout layout =
        layout_of_graph(rt, graph, frame->root.kind == VALUE_NONE ? -1 : graph_find(rt, graph, frame->root));
    ValueList centres = {0}, bends = {0};
    for (uint32_t v = 0; v < graph->vertex_count; v++)
        arena_push(&rt->scratch, &centres, value_cell(rt, llround(layout.centres[v].x), llround(layout.centres[v].y)));
    for (uint32_t i = 0; i < graph->edge_count; i++)
        arena_push(&rt->scratch, &bends, value_integer(llround(layout.bends[i])));
    return RECORD(rt, "layout", {"centres", list_value(centres)}, {"bends", list_value(bends)},
                  {"radius", value_integer(llround(layout.half.x))}, {"ground", frame->root});
}

static Value frame_data(Runtime *rt, const MatchFrame *frame) {
    const ReportField fields[] = {{"origin", value_integer(frame->origin)},
                                  {frame->ground.kind == VALUE_GRAPH ? "layout" : NULL,
                                   frame->ground.kind == VALUE_GRAPH ? layout_data(rt, frame) : value_none()},
                                  {0}};
    return report_of(rt, "frame", frame->ground.kind == VALUE_NONE ? value_none() : figure_of(rt, frame->ground),
                     fields);
}

typedef struct FrameList {
    Runtime *rt;
    VECTOR(const MatchFrame *) frames;
    ValueList data;
} FrameList;

/* The frame's index in the list, to which it is added if need be. */
static Value frame_index(FrameList *list, const MatchFrame *frame) {
    size_t index = frame->origin < list->frames.count ? frame->origin : list->frames.count;
    while (index < list->frames.count && list->frames.items[index] != frame) index++;
    if (index == list->frames.count) {
        arena_push(&list->rt->scratch, &list->frames, frame);
        arena_push(&list->rt->scratch, &list->data, frame_data(list->rt, frame));
    }
    return phrase_count(index);
}

static Value rows_data(Runtime *rt, Part part) {
    ValueList rows = {0};
    for (uint32_t i = 0; i < part.game->layout->field_count; i++) {
        Value row = variable_row(rt, part, i);
        if (row.kind == VALUE_NONE) continue;
        Value *items = collection_new_items(rt, row.count);
        for (uint32_t j = 0; j < row.count; j++) items[j] = value_string(phrase_plain_text(rt, row.items[j]));
        arena_push(&rt->scratch, &rows,
                   RECORD(rt, "row", {"field", value_string(part.game->layout->fields[i].name)},
                          {"items", value_of_items(VALUE_LIST, items, row.count)}));
    }
    return list_value(rows);
}

static Value placement_data(FrameList *list, const MatchStep *step, uint32_t part) {
    Runtime *rt = list->rt;
    Placement placement = step->placements[part];
    return RECORD(rt, "placement", {"frame", frame_index(list, placement.frame)},
                  {"offset", value_cell(rt, placement.offset.x, placement.offset.y)},
                  {"edges", coloured_drawing(rt, step->position.parts[part])},
                  {"rows", rows_data(rt, step->position.parts[part])});
}

/* The state */

/* The sites of the last move are those of a part that is gone, so that part is drawn again here. */
static Value last_move_data(const Match *match, FrameList *list) {
    Runtime *rt = list->rt;
    if (match->steps.count == 1) return value_none();
    const MatchStep *after = match_step(match), *before = after - 1;
    uint32_t part = (uint32_t)as_move(after->move)->part.integer;
    Value scene = figure_of(rt, position_of(&before->position.parts[part], 1, false));
    const ReportField fields[] = {{"from", report_of(rt, "part", scene, (const ReportField[]){{0}})},
                                  {"picks", after->picks},
                                  {"placement", placement_data(list, before, part)},
                                  {"parts", value_integer(after->position.count + 1 - before->position.count)},
                                  {0}};
    return report_of(rt, "move", after->move, fields);
}

static Value history_data(const Match *match) {
    Runtime *rt = match_runtime(match);
    ValueList history = {0};
    for (size_t i = 1; i < match->steps.count; i++) {
        Contestant mover = match_mover_at(match, i - 1);
        arena_push(&rt->scratch, &history,
                   RECORD(rt, "move", {"mover", match_contestant_id(match, mover)},
                          {"name", text_of(rt, match_words_name(match, mover))},
                          {"words", text_of(rt, match->steps.items[i].move)}));
    }
    return list_value(history);
}

Value match_data_state(const Match *match) {
    if (!match_has_data(match)) return value_none();
    Runtime *rt = match_runtime(match);
    Value position = match_position(match);
    FrameList list = {.rt = rt};
    for (uint32_t i = 0; i < match->steps.items->position.count; i++)
        frame_index(&list, match->steps.items->placements[i].frame);
    ValueList placements = {0};
    for (uint32_t i = 0; i < position.count; i++)
        arena_push(&rt->scratch, &placements, placement_data(&list, match_step(match), i));
    Value last = last_move_data(match, &list);
    bool goes_on = match->phase == MATCH_PLAYING;
    const ReportField fields[] = {
        {"position", position},
        {"start", match->steps.items->position},
        {"opponent", value_string(match->is_between_people ? "friend" : "grundy")},
        {"mover", goes_on ? match_contestant_id(match, match_mover(match)) : value_none()},
        {"side", goes_on && match_is_partizan(match) ? player_value(match_player(match)) : value_none()},
        {"status", text_of(rt, match_words_status(match))},
        {"can_undo", value_truth(match_can_undo(match))},
        {"history", history_data(match)},
        {"last", last},
        {"frames", list_value(list.data)},
        {"placements", list_value(placements)},
        {0}};
    return report_of(rt, "state", figure_of(rt, position), fields);
}

/* The moves */

static Value labelled_move(Runtime *rt, Value from, const Option *option, Value label) {
    Value move = move_of_option(rt, from, option);
    const ReportField fields[] = {
        {"label", label},
        {"result", as_move(move)->result},
        {"picks", picks_of_move(rt, from.parts[option->part], &option->move, as_move(move)->sites)},
        {0}};
    return report_of(rt, "move", move, fields);
}

Value match_data_move(const Match *match, MatchMoves moves, const Option *option) {
    if (!match_has_data(match)) return value_none();
    int64_t index = match_moves_find(match, moves, option);
    return labelled_move(match_runtime(match), match_position(match), option,
                         index < 0 ? value_none() : value_string(match_label(match, (size_t)index)));
}

static bool look_alike(Runtime *rt, Value a, Value b) {
    return value_equal(rt, as_move(report_document(a))->sites, as_move(report_document(b))->sites) &&
           value_equal(rt, report_field(a, "picks"), report_field(b, "picks"));
}

/* Adds the other ways to make the moves of one part, whose data are `own`. */
static void add_ways(const Match *match, MatchMoves moves, size_t first, Value own, size_t most, ValueList *ways) {
    Runtime *rt = match_runtime(match);
    Options runs = match_runs(match, moves.listed.items[first].part);
    if (runs.count == own.count || runs.count > MOST_MOVES_AS_DATA) return;
    ValueList *known = ARENA_ZEROS(&rt->scratch, ValueList, own.count);
    for (size_t i = 0; i < own.count; i++) arena_push(&rt->scratch, &known[i], own.items[i]);
    for (size_t run = 0; run < runs.count && ways->count < most; run++) {
        size_t index = (size_t)match_moves_find(match, moves, &runs.items[run]), mark = arena_mark(&rt->scratch);
        ValueList *others = &known[index - first];
        Value way = labelled_move(rt, match_position(match), &runs.items[run],
                                  value_string(scratch_printf(rt, "%s/%zu", match_label(match, index), run + 1)));
        bool is_new = true;
        for (size_t i = 0; i < others->count && is_new; i++) is_new = !look_alike(rt, way, others->items[i]);
        if (!is_new) {
            arena_release(&rt->scratch, mark);
            continue;
        }
        arena_push(&rt->scratch, others, way);
        arena_push(&rt->scratch, ways, way);
    }
}

/* The greatest number of moves that each part may have, for them to be at most `most` in all. */
static size_t share_of_each(const size_t *counts, uint32_t part_count, size_t most) {
    size_t share = 0;
    for (size_t step = (size_t)1 << 15; step > 0; step /= 2) {
        size_t total = 0;
        for (uint32_t i = 0; i < part_count; i++) total += counts[i] < share + step ? counts[i] : share + step;
        if (total <= most) share += step;
    }
    return share > 0 ? share : 1;
}

static Value with_fields(Runtime *rt, Value report, const ReportField *fields) {
    ValueList items = {0};
    for (uint32_t i = 0; i < report.count; i++) arena_push(&rt->scratch, &items, report.items[i]);
    for (; fields->name; fields++) {
        arena_push(&rt->scratch, &items, value_string(fields->name));
        arena_push(&rt->scratch, &items, fields->value);
    }
    return value_of_items(VALUE_REPORT, items.items, items.count);
}

Value match_data_turn(const Match *match, MatchMoves moves, size_t most) {
    Runtime *rt = match_runtime(match);
    Value from = match_position(match), shown = report_show(rt, from, value_none());
    if (!match_has_data(match)) return shown;
    size_t *counts = ARENA_ZEROS(&rt->scratch, size_t, from.count);
    for (size_t i = 0; i < moves.listed.count; i++) counts[moves.listed.items[i].part]++;
    size_t share = share_of_each(counts, from.count, most), first = 0;
    ValueList data = {0}, ways = {0}, partial = {0};
    for (uint32_t part = 0; part < from.count; first += counts[part++]) {
        size_t count = counts[part], before = data.count, kept = count < share ? count : share;
        /* A long list keeps its two ends, where the largest and the smallest moves are. */
        for (size_t i = 0; i < kept && data.count < most; i++) {
            size_t index = first + (i < kept / 2 ? i : count - kept + i);
            arena_push(&rt->scratch, &data,
                       labelled_move(rt, from, &moves.listed.items[index], value_string(match_label(match, index))));
        }
        if (moves.is_sampled[part] || data.count - before < count)
            arena_push(&rt->scratch, &partial, value_integer(part));
        else if (count > 0)
            add_ways(match, moves, first, value_of_items(VALUE_LIST, data.items + before, count), most, &ways);
    }
    const ReportField fields[] = {{"moves", list_value(data)},
                                  {"move_count", moves.has_samples ? value_none() : phrase_count(moves.listed.count)},
                                  {"ways", list_value(ways)},
                                  {"partial", list_value(partial)},
                                  {0}};
    return with_fields(rt, shown, fields);
}
