/* What an engine is. Each is a row of the ordered table in solve/planner.c, which puts a query to the first that
 * accepts it. Whichever answers, the answer is the reference evaluator's.
 *
 * For `outcome(kayles(7) + cram(5, 6))` the planner asks for the nimber of kayles(7), and the pile table answers 2. It
 * then asks for the outcome of cram(5, 6) beside a Nim pile of 2. The pile table and the lattice refuse that game, and
 * the bitboard engine answers without finding the board's own value.
 *
 * An engine keeps all that it learns in its own state, and nothing in the rules. */
#ifndef GRUNDY_ENGINES_ENGINE_H
#define GRUNDY_ENGINES_ENGINE_H

#include "analysis/obstacle.h"
#include "theory/theory.h"
#include "value/phrase.h"
#include "vm/moves.h"

typedef enum Goal {
    /* The value of one component under `theory`. */
    GOAL_VALUE,
    /* The outcome of one component beside a Nim pile. `theory` is the one that would give it otherwise, or NULL. */
    GOAL_OUTCOME,
    /* The outcome, remoteness, value and genus of a whole sum, by playing it out. */
    GOAL_WHOLE_SUM,
    /* The outcome of a misère sum of components, without playing it out. */
    GOAL_MISERE_SUM,
    /* Only these three are asked about partizan parts. */
    /* The canonical form of one part in normal play, as a FormId; or NIMBER_NONE if it has none. The reference
       evaluator takes a whole sum. */
    GOAL_FORM,
    /* Whether `first` wins one part beside a form, in normal play. */
    GOAL_WINNER,
    /* Whether `first` wins a whole sum, by playing it out. The remoteness is that of the engine's own proof. */
    GOAL_TURNS,
    GOAL_COUNT,
} Goal;

static inline bool goal_is_partizan(Goal goal) {
    return goal == GOAL_FORM || goal == GOAL_WINNER || goal == GOAL_TURNS;
}

/* A component is a part that analysis/independence.h does not divide, and that no end condition has decided. */
typedef struct Query {
    Goal goal;
    const Theory *theory;
    bool misere;
    /* `analyse` may pass a part with no fields to `accepts` and `describe`, to ask about a game as a whole. */
    const Part *parts;
    uint32_t count;
    /* The Nim pile of GOAL_OUTCOME. It is 0 in misère play, and with draws. For GOAL_WINNER it is a FormId. */
    Nimber beside;
    Player first;
    /* Only an engine that proves that play ends may answer. */
    bool must_end;
    /* The remoteness must be the true one. */
    bool exact;
    /* The answer must be known already. */
    bool cached_only;
    /* A slower engine met the part during its own search, so a costly analysis would be repeated very often. */
    bool incidental;
    /* For GOAL_OUTCOME: the answer should have its `winning_result`. */
    bool wants_move;
} Query;

typedef struct Answer {
    GameValue value;
    Verdict verdict;
    Genus genus;
    /* An engine that has not proved that play ends gives the move by which it won, in the scratch arena. Following such
     * moves ends the game. The game is NULL if there is none. */
    Part winning_result;
} Answer;

typedef enum Acceptance {
    ENGINE_ACCEPTS,
    ENGINE_REFUSES_POSITION,
    /* The planner never asks again about this game, goal and theory. */
    ENGINE_REFUSES_GAME,
} Acceptance;

/* What `analyse` shows of the engine that serves a component. */
typedef struct Description {
    /* For the fields `.engines`, `.shapes` and `.symmetries`. The shape is NULL if the engine needs none. */
    const char *engine, *shape;
    Value symmetries;
    /* How it works, as a phrase. */
    Value method;
    /* A label and a phrase for each line about the rules, and for each line that follows the method. */
    ValueList findings, remarks;
} Description;

typedef VECTOR(MoveFilter) MoveFilters;

/* The first member of every engine's state. */
typedef struct EngineState {
    Runtime *rt;
    Theories *theories;
    /* Puts a query to the engines that come before this one. It is NULL when every shortcut is off. */
    bool (*ask_faster)(const struct EngineState *asker, const Query *query, Answer *answer);
} EngineState;

typedef struct Engine {
    /* What the rules must be, as `analyse` says after "not". */
    const char *shape;
    /* A bit for each Goal that it answers. */
    unsigned goals;
    /* It accepts only games in which it has proved that play ends. */
    bool proves_end;
    /* The state starts as zeros, apart from its EngineState. */
    size_t state_size;

    /* A refusal fills in the obstacle, unless the game is plainly of another kind. Asking again must be cheap.
     * It is NULL if the engine accepts every query of its goals. */
    Acceptance (*accepts)(void *state, const Query *query, Obstacle *obstacle);
    /* Returns false if `cached_only` is not met, or if an obstacle turns up on the way, which `accepts` then names. */
    bool (*answer)(void *state, const Query *query, Answer *answer);
    void (*describe)(void *state, const Query *query, Description *description);
    /* Frees all that can be computed again. */
    void (*forget)(void *state);

    /* The rest may be NULL. Those with a part are only given one that the engine has accepted. */

    /* Frees what is not in use, when memory is short. It must not allocate. */
    void (*shed)(void *state);
    /* Roughly the logarithm of the work of a search. A sum's largest component is the one whose value is spared. */
    size_t (*size)(void *state, Part part);
    /* About how many moves the part has, or -1 if `propose_moves` cannot find them. */
    double (*breadth)(void *state, Part part);
    /* For a part with a breadth and a known nimber: adds filters under which the rules make its moves to `value`.
     * It stops at about `most`, and returns false if it has left any out. */
    bool (*propose_moves)(void *state, Part part, Nimber value, size_t most, MoveFilters *filters);
    /* 0 if the part cannot reach a cycle. Otherwise a winner who always leaves the least multiset of these, among the
     * options of value 0, wins in finitely many moves. It is asked of parts whose nimber the engine has given. */
    uint32_t (*progress)(void *state, Part part);
} Engine;

static inline void description_add(Runtime *rt, ValueList *lines, Value label, Value phrase) {
    arena_push(&rt->scratch, lines, label);
    arena_push(&rt->scratch, lines, phrase);
}

static inline void description_set_shape(Runtime *rt, Description *description, const char *shape, Value phrase) {
    description->shape = shape;
    description_add(rt, &description->findings, SENTENCE(rt, "analyse.label.shape", "shape"), phrase);
}

/* "a 5x8 board", for a part that has a board or a graph. */
Value board_or_graph_phrase(Runtime *rt, Part part);

/* The refusal of a proof about the whole game. */
static inline Acceptance refusal_of_game(Obstacle *obstacle, Obstacle found) {
    *obstacle = found;
    return ENGINE_REFUSES_GAME;
}

#endif
