/* Phrases that many reports share: for moves, parts, rules, outcomes and endings. */
#ifndef GRUNDY_REPORT_WORDS_H
#define GRUNDY_REPORT_WORDS_H

#include "solve/solver.h"
#include "value/phrase.h"

/* move_words.c */

/* What a traced move did, such as "take 3". */
Value words_move(Runtime *rt, Part from, const Move *move);
/* The same, naming the part when the position has several: "in nim(11), take 3". */
Value words_option(Runtime *rt, Value position, const Option *option);
/* The move as the statements of its rule, such as `replace ".." with "##" at (0, 1)`. `play` accepts this too. */
Value words_statements(Runtime *rt, Part from, const Move *move);
/* Puts the name of the part in front of a move's words, if the position has several. */
Value words_in_part(Runtime *rt, Value position, uint32_t part, Value words);

/* board_words.c */

/* "cover (0, 1) and (1, 1)", or VALUE_NONE if the traced move changes no cell. */
Value words_board_change(Runtime *rt, Part from, const Move *move);

/* move_sites.c */

/* Those words as a MoveElement (value/phrase.h), with the result and the sites that the traced option touches. */
Value move_of_option(Runtime *rt, Value position, const Option *option);

/* words.c */

/* A value as it would be typed, cut short enough to stand inside a clause. */
Value words_value(Runtime *rt, Value value);
/* One part, or one independent component of a part, such as "violet = (1, 2)". */
Value words_part(Runtime *rt, Part part);
/* A position, or a component that is held as one. */
Value words_position(Runtime *rt, Value position);
/* "-> nim(2)", for what a move leaves. */
Value words_result(Runtime *rt, Value phrase);
/* "halve (rules.game:4)" */
Value words_rule(Runtime *rt, const Rule *rule);
/* "the player to move wins", and so on. */
Value words_outcome(Runtime *rt, Outcome outcome);
/* "value 2, N", or the outcome's letter alone if the value is VALUE_NONE. */
Value words_worth(Runtime *rt, Value value, Value outcome);
/* "`win when in_line(b, "xxx")` holds (rules.game:4)" */
Value words_ending(Runtime *rt, const Ending *ending);
/* Why a position has no moves. */
Value words_finish(Runtime *rt, Value position);

static inline Value outcome_value(Outcome outcome) { return value_string(outcome_letter(outcome)); }
/* The value, or the outcome's letter where there is none. */
Value value_or_outcome(Runtime *rt, Value position);

/* The block that follows a position typed alone: its value, who wins, and a move to play. */
Value document_of_position(Runtime *rt, Value position);

#endif
