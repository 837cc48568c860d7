/* `play`: a game against a perfect opponent or between two people, which the host advances one answer at a time
 * (grundy.h). */
#ifndef GRUNDY_SESSION_PLAY_H
#define GRUNDY_SESSION_PLAY_H

#include "session/session.h"

/* The choices are those of dialogue_begin. Returns the review, or VALUE_NONE if the host leaves the match open. */
Value play_game(Grundy *session, Value start, const Value *choices, size_t count);

#endif
