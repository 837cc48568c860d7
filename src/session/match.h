/* The state of a game between the user and grundy, or between two people. Nothing here reads an answer or words a
 * sentence, and a match owns its positions, so it can wait between two calls from the host. */
#ifndef GRUNDY_SESSION_MATCH_H
#define GRUNDY_SESSION_MATCH_H

#include "session/frames.h"

/* Between two people, the user is the one who starts. */
typedef enum Contestant { CONTESTANT_USER, CONTESTANT_OPPONENT, CONTESTANT_NOBODY } Contestant;

typedef enum MatchPhase {
    /* These three wait for the user. */
    MATCH_CHOOSING_SIDE,
    MATCH_CHOOSING_STARTER,
    MATCH_PLAYING,
    /* The rules have ended the game. */
    MATCH_FINISHED,
    MATCH_RESIGNED,
    MATCH_ABANDONED,
} MatchPhase;

typedef struct MatchStep {
    Value position;
    /* The MoveElement that led here and its picks, or VALUE_NONE at the start. */
    Value move, picks;
    /* One for each part. */
    const Placement *placements;
} MatchStep;

typedef struct Match {
    Arena arena;
    MatchPhase phase;
    bool is_between_people;
    Contestant starter;
    /* The user's side, which makes no difference in an impartial game. */
    Player side;
    /* Every position from the start to the present one. The contestants take turns, so move i leaves position i. */
    VECTOR(MatchStep) steps;

    /* Code further up the stack is using the match, so a new `play` must not free it. */
    bool is_busy;
    /* The call of `play` that began the match is still running, and will give the review or raise `failure`. */
    bool in_play_call;
    bool has_failed;
    Problem failure;
} Match;

/* The match is on the heap. */
Match *match_new(Runtime *rt, Value start);
void match_free(Match *match);

static inline Runtime *match_runtime(const Match *match) { return match->arena.rt; }
static inline bool match_is_over(const Match *match) { return match->phase >= MATCH_FINISHED; }
static inline bool match_is_partizan(const Match *match) { return is_partizan(match->steps.items->position); }
static inline const MatchStep *match_step(const Match *match) { return &match->steps.items[match->steps.count - 1]; }
static inline Value match_position(const Match *match) { return match_step(match)->position; }
/* Who is to move from the position with this index. */
Contestant match_mover_at(const Match *match, size_t index);
static inline Contestant match_mover(const Match *match) { return match_mover_at(match, match->steps.count - 1); }
static inline bool match_is_person(const Match *match, Contestant contestant) {
    return match->is_between_people || contestant == CONTESTANT_USER;
}

static inline Player match_side_of(const Match *match, Contestant contestant) {
    return contestant == CONTESTANT_USER ? match->side : player_other(match->side);
}
static inline Player match_player(const Match *match) { return match_side_of(match, match_mover(match)); }

void match_start(Match *match, Contestant starter);
/* The option is traced. */
void match_move(Match *match, const Option *option);
/* Undoing takes back a person's last move, with grundy's reply. */
bool match_can_undo(const Match *match);
void match_undo(Match *match);
/* The match must be over. */
Contestant match_winner(const Match *match);

#endif
