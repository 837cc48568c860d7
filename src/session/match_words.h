/* Everything that is said during a match. Each value is a phrase, a block or a report, in the scratch arena. */
#ifndef GRUNDY_SESSION_MATCH_WORDS_H
#define GRUNDY_SESSION_MATCH_WORDS_H

#include "session/match_moves.h"
#include "solve/solver.h"

/* Whether the moves are listed by letter rather than by number. */
bool match_has_letters(const Match *match);
/* The label of the move with this index: "1", "2" and so on; or "a" to "z", and then "a2" to "z2", and so on. */
const char *match_label(const Match *match, size_t index);
const char *match_prompt(const Match *match);
/* "me", "grundy" or "nobody"; or between people, "first" or "second". It is the same in every language. */
Value match_contestant_id(const Match *match, Contestant contestant);

Value match_words_name(const Match *match, Contestant contestant);
/* Who is to move, or how the match has ended. */
Value match_words_status(const Match *match);
/* The question of the side, or of who starts. */
Value match_words_question(const Match *match);
Value match_words_instructions(const Match *match);
/* Lists at most about `most` of the options, with the labels of those that have one. */
Value match_words_menu(const Match *match, MatchMoves moves, Options options, size_t most);
/* The move that has just been made. */
Value match_words_move(const Match *match);
/* `best` is NULL if the position is out of reach. */
Value match_words_hint(const Match *match, const Option *best, Outcome outcome);
Value match_words_undo(const Match *match, bool undone);
Value match_words_no_such_number(const Match *match, Options options);
Value match_words_ambiguous(const Match *match);
Value match_words_not_found(const Match *match);
/* `cause` is the error that the answer met, or NULL. */
Value match_words_not_a_move(const Match *match, Options options, const char *cause);

#endif
