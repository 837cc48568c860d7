/* The one source of moves. Every evaluator, and everything that shows a move to a user, gets it from here. */
#ifndef GRUNDY_VM_MOVES_H
#define GRUNDY_VM_MOVES_H

#include "value/form.h"
#include "vm/game.h"

/* One thing that a traced move did, linked to what it did before. */
typedef struct TraceStep {
    const struct TraceStep *previous;
    const Step *step;
    /* The field acted on, or -1; which item of it, what it held, and what was chosen. Any may be VALUE_NONE. */
    int32_t field;
    Value index, before, chosen;
    /* Instead of a step: a guard that was false, and the rule's slots at that moment. */
    const Expr *guard;
    const Value *slots;
} TraceStep;

/* What one part turns into. */
typedef struct Move {
    const Rule *rule;
    const Part *parts;
    uint32_t count;
    /* The last note, if moves are being traced. */
    const TraceStep *trace;
    /* It was made in a negated part, so it belongs to the other player than its rule does. */
    bool negated;
} Move;

static inline Movers move_movers(const Move *move) {
    Movers movers = move->rule->movers;
    return !move->negated || movers == MOVERS_BOTH ? movers : movers == MOVERS_LEFT ? MOVERS_RIGHT : MOVERS_LEFT;
}

static inline bool move_is_open_to(const Move *move, Player player) {
    return move_movers(move) != (player == PLAYER_LEFT ? MOVERS_RIGHT : MOVERS_LEFT);
}

typedef enum SinkReply {
    /* The move, and whatever the sink put in the scratch arena, may be freed. */
    SINK_NEXT,
    SINK_KEEP,
    /* Keep it, and generate no more. */
    SINK_STOP,
} SinkReply;

typedef SinkReply MoveSink(Runtime *rt, const Move *move, void *data);

/* Gives the sink every run of the part's rules, repeats included, without looking at its end conditions. It refuses a
 * partizan part, so that no search can take one player's moves for both players'. */
void moves_generate(Runtime *rt, Part part, MoveSink *sink, void *data);
/* The same for any part: the moves of both players, which move_movers tells apart. */
void moves_of_both(Runtime *rt, Part part, MoveSink *sink, void *data);
/* The same with notes. A run may get past up to `most_failed_guards` false guards, and is then not a legal move. */
void moves_trace(Runtime *rt, Part part, uint32_t most_failed_guards, MoveSink *sink, void *data);

/* A way to pick a few moves out of a vast number. It only leaves alternatives out, so what it yields is legal. */
typedef struct MoveFilter {
    /* A range of more than this many choices offers only those of the `numbers` that are in it. */
    int64_t widest;
    const int64_t *numbers;
    size_t number_count;
    /* A split into two or more offers only these ascending piles, if they fit. */
    const int64_t *pieces;
    size_t piece_count;
} MoveFilter;

/* With a NULL filter, every move is made. */
void moves_filtered(Runtime *rt, Part part, const MoveFilter *filter, bool traced, MoveSink *sink, void *data);
/* The same for any part, as moves_trace. */
void moves_trace_filtered(Runtime *rt, Part part, const MoveFilter *filter, MoveSink *sink, void *data);

/* A copy that outlives the call of a sink which then replies SINK_KEEP. */
Move move_keep(Runtime *rt, const Move *move);

/* The first of the part's end conditions that holds, or NULL. */
const Ending *part_ending(Runtime *rt, Part part);
PartStatus part_status(Runtime *rt, Part part);
/* STATUS_OPEN, unless a part has ended the whole sum. */
PartStatus parts_status(Runtime *rt, const Part *parts, size_t count);
/* Whether the part has ended the whole sum, or has a move that wins the whole sum. */
bool part_is_sudden(Runtime *rt, Part part);

/* Whether the end conditions of the parts' own games already leave their sum without a value. */
static inline bool parts_lack_value(const Part *parts, size_t count, bool misere) {
    for (size_t i = 0; i < count; i++)
        if (misere ? game_is_sudden(game_def(parts[i].game)) : game_can(game_def(parts[i].game), STATUS_DRAW))
            return true;
    return false;
}

/* A move in a sum: the index of the part, and what it turns into. */
typedef struct Option {
    uint32_t part;
    Move move;
} Option;

typedef VECTOR(Option) Options;

/* Puts options in the order of position_options, and drops repeats. */
void options_sort(Runtime *rt, Options *options);
/* The legal moves of either player, part by part, ascending within each and without repeats. */
Options position_options(Runtime *rt, Value position, bool traced);
/* Those that are open to one player. */
Options player_options(Runtime *rt, Value position, Player player, bool traced);

static inline Value option_result(Runtime *rt, Value position, const Option *option) {
    return position_splice(rt, position, option->part, option->move.parts, option->move.count);
}

#endif
