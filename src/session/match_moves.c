#include "session/match_moves.h"

#include <stdlib.h>
#include <string.h>

#include "value/collection.h"
#include "value/print.h"

enum {
    MOST_RUNS_LISTED = 200000,
    MOST_RUNS_SAMPLED = 64,
    /* A sample has the moves that take or leave fewer counters than this, and the splits that take so few. */
    FEW_COUNTERS = 10,
    MOST_NUMBERS_READ = 12,
};

typedef VECTOR(int64_t) MatchNumbers;

typedef struct RunGathering {
    Part part;
    uint32_t index;
    Player player;
    const MoveFilter *filter;
    /* If there are any, a run must use one of these. */
    MatchNumbers wanted;
    Options *runs;
    size_t room;
} RunGathering;

static bool holds_number(Value value, int64_t number) {
    bool holds = value.kind == VALUE_INTEGER && value.integer == number;
    for (uint32_t i = 0; (value.kind == VALUE_TUPLE || value.kind == VALUE_LIST) && i < value.count; i++)
        holds |= holds_number(value.items[i], number);
    return holds;
}

bool move_uses_number(const Move *move, int64_t number) {
    for (const TraceStep *note = move->trace; note; note = note->previous)
        if (!note->guard && holds_number(note->chosen, number)) return true;
    return false;
}

static SinkReply keep_run(Runtime *rt, const Move *move, void *data) {
    RunGathering *gathering = data;
    bool is_wanted = gathering->wanted.count == 0;
    for (size_t i = 0; i < gathering->wanted.count; i++)
        is_wanted |= move_uses_number(move, gathering->wanted.items[i]);
    if (!is_wanted || !move_is_open_to(move, gathering->player)) return SINK_NEXT;
    arena_push(&rt->scratch, gathering->runs, (Option){gathering->index, move_keep(rt, move)});
    return --gathering->room == 0 ? SINK_STOP : SINK_KEEP;
}

static SinkReply count_run(Runtime *rt, const Move *move, void *data) {
    (void)rt, (void)move;
    return --((RunGathering *)data)->room == 0 ? SINK_STOP : SINK_NEXT;
}

static void count_runs(Runtime *rt, void *data) { moves_of_both(rt, ((RunGathering *)data)->part, count_run, data); }

static void gather_runs(Runtime *rt, void *data) {
    RunGathering *gathering = data;
    moves_trace_filtered(rt, gathering->part, gathering->filter, keep_run, gathering);
}

/* A choice among too many is a fixed limit, which only means that the list is not complete. */
static bool try_listing(Runtime *rt, void (*body)(Runtime *, void *), RunGathering *gathering) {
    return runtime_try_briefly(rt, UINT64_MAX, body, gathering) && gathering->room > 0;
}

static RunGathering gathering_of(const Match *match, uint32_t part, Options *runs, size_t room) {
    return (RunGathering){match_position(match).parts[part], part, match_player(match), .runs = runs, .room = room};
}

static MatchNumbers numbers_in(Runtime *rt, const char *text) {
    MatchNumbers numbers = {0};
    for (char *end; *(text += strcspn(text, "0123456789")) && numbers.count < MOST_NUMBERS_READ; text = end)
        arena_push(&rt->scratch, &numbers, strtoll(text, &end, 10));
    return numbers;
}

static void gather_filtered(Runtime *rt, RunGathering gathering, MatchNumbers numbers, int64_t smaller,
                            int64_t larger) {
    int64_t pieces[] = {smaller < larger ? smaller : larger, smaller < larger ? larger : smaller};
    MoveFilter filter = {MOST_RUNS_SAMPLED, numbers.items, numbers.count, pieces, 2};
    gathering.filter = &filter;
    try_listing(rt, gather_runs, &gathering);
}

/* Each given number may be an amount, what is left of one of the part's own numbers, or a piece of a split. */
static void gather_near(const Match *match, RunGathering gathering, MatchNumbers given) {
    Runtime *rt = match_runtime(match);
    MatchNumbers own = numbers_in(rt, print_whole(rt, position_of(&gathering.part, 1, false))), amounts = {0};
    for (size_t i = 0; i < given.count; i++) {
        int64_t number = given.items[i];
        arena_push(&rt->scratch, &amounts, number);
        for (size_t j = 0; j < own.count; j++) arena_push(&rt->scratch, &amounts, llabs(own.items[j] - number));
    }
    if (gathering.wanted.count > 0) gathering.wanted = amounts;
    gather_filtered(rt, gathering, amounts, 0, 0);
    if (!layout_is_one_pile(gathering.part.game->layout)) return;
    int64_t pile = gathering.part.fields->integer;
    for (size_t i = 0; i < given.count; i++) {
        int64_t piece = given.items[i];
        if (piece == 0 || piece >= pile) continue;
        for (size_t j = 0; j < FEW_COUNTERS + given.count; j++) {
            int64_t taken = j < FEW_COUNTERS ? (int64_t)j : pile - piece - given.items[j - FEW_COUNTERS];
            if (taken >= 0 && taken < pile - piece)
                gather_filtered(rt, gathering, (MatchNumbers){&taken, 1, 1}, piece, pile - piece - taken);
        }
    }
}

MatchMoves match_moves(const Match *match) {
    Runtime *rt = match_runtime(match);
    Value position = match_position(match);
    bool *is_sampled = ARENA_ZEROS(&rt->scratch, bool, position.count);
    MatchMoves moves = {.is_sampled = is_sampled};
    if (parts_status(rt, position.parts, position.count) != STATUS_OPEN) return moves;
    for (uint32_t i = 0; i < position.count; i++) {
        if (part_status(rt, position.parts[i]) != STATUS_OPEN) continue;
        Options own = {0};
        RunGathering counting = gathering_of(match, i, NULL, MOST_RUNS_LISTED);
        moves.has_samples |= is_sampled[i] = !try_listing(rt, count_runs, &counting);
        if (is_sampled[i]) {
            MatchNumbers few = {0};
            for (int64_t n = 0; n < FEW_COUNTERS; n++) arena_push(&rt->scratch, &few, n);
            gather_near(match, gathering_of(match, i, &own, MOST_RUNS_SAMPLED), few);
            options_sort(rt, &own);
        } else {
            own = player_options(rt, position_of(&position.parts[i], 1, false), match_player(match), true);
        }
        for (size_t j = 0; j < own.count; j++) arena_push(&rt->scratch, &moves.listed, (Option){i, own.items[j].move});
    }
    return moves;
}

Options match_moves_for_text(const Match *match, MatchMoves moves, const char *text) {
    Runtime *rt = match_runtime(match);
    MatchNumbers given = numbers_in(rt, text);
    Options found = {0};
    for (uint32_t i = 0; given.count > 0 && i < match_position(match).count; i++) {
        RunGathering gathering = gathering_of(match, i, &found, MOST_RUNS_LISTED);
        gathering.wanted = given;
        if (moves.is_sampled[i]) gather_near(match, gathering, given);
    }
    options_sort(rt, &found);
    return found;
}

int64_t match_moves_find(const Match *match, MatchMoves moves, const Option *option) {
    for (size_t low = 0, high = moves.listed.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const Option *other = &moves.listed.items[middle];
        int order = option->part != other->part
                        ? THREE_WAY(option->part, other->part)
                        : parts_compare(match_runtime(match), option->move.parts, option->move.count, other->move.parts,
                                        other->move.count);
        if (order == 0) return (int64_t)middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return -1;
}

Options match_runs(const Match *match, uint32_t part) {
    Options runs = {0};
    RunGathering gathering = gathering_of(match, part, &runs, MOST_RUNS_LISTED);
    gather_runs(match_runtime(match), &gathering);
    return runs;
}
