/* Questions about positions. Each is broken into queries for the planner, and the answers are put together by a theory.
 * The result is always the reference evaluator's. */
#ifndef GRUNDY_SOLVE_SOLVER_H
#define GRUNDY_SOLVE_SOLVER_H

#include "theory/tame.h"
#include "vm/moves.h"

/* `plain` switches every shortcut off. */
void solver_open(Runtime *rt, bool plain);
/* Frees everything remembered. */
void solver_forget(Runtime *rt);

/* VALUE_NONE where no theory gives a value. */
Value solver_value(Runtime *rt, Value position);
Outcome solver_outcome(Runtime *rt, Value position);
/* For a position that is not drawn. */
int64_t solver_remoteness(Runtime *rt, Value position);
/* NULL if it has no misère value. */
const char *solver_genus(Runtime *rt, Value position);
/* False unless the part is tame. */
bool solver_tame_pair(Runtime *rt, Part part, ValuePair *pair);

/* "N", "P" or "D" */
const char *outcome_letter(Outcome outcome);

/* In choose_move.c. */

/* The outcome after each option. */
const Outcome *solver_option_outcomes(Runtime *rt, Value position, Options options);
/* The traced option to play, or NULL if there is none: one that wins and makes progress, so that following such moves
 * ends the game; or else one that draws; or else one that holds out. */
const Option *solver_best_option(Runtime *rt, Value position);

/* In winning_moves.c. The last two are about one part in normal play. */

/* The options whose outcome is P, in the order of position_options. Raises a limit if they are too many to list. */
Options solver_winning_options(Runtime *rt, Value position);
/* Whether the part has too many moves to list, and an engine that can do without the list. */
bool solver_has_too_many_moves(Runtime *rt, Part part);
/* A traced move to a position of this value, or NULL if there is none. */
const Move *solver_move_to_value(Runtime *rt, Part part, int64_t value);

/* In quotients.c. */

/* Whether a misère quotient gives the outcome. */
bool solver_has_quotient(Runtime *rt, Value position);
/* For such a position: whether it is plain, without trying, that no search will find its misère value. */
bool solver_pile_is_too_large_to_search(Runtime *rt, Value position);

/* In shown_value.c. */

/* Whether a quotient gives the outcome, while the misère value would take a long search. A report then defers it. */
bool solver_value_is_out_of_reach(Runtime *rt, Value position);
/* solver_value, or VALUE_NONE if that is out of reach or a line of play seems to be endless. */
Value solver_shown_value(Runtime *rt, Value position);

/* In periodic.c. Under --plain no period is known. */

/* If the part's value is read off a proved period, a sentence that says how; or else NULL. */
const char *solver_period_note(Runtime *rt, Part part);
/* The length of a one-pile game's period, if that can be proved in a moment; or else 0. */
int64_t solver_quick_period(Runtime *rt, const Game *game);

#endif
