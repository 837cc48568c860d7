/* What the user's answers mean in a match. Each call sends its results to the host, and returns once the match is over
 * or waits for the user again. */
#ifndef GRUNDY_SESSION_DIALOGUE_H
#define GRUNDY_SESSION_DIALOGUE_H

#include "session/match.h"

/* The choices are texts: the user's side, and "me" or "grundy" to start. Whatever they leave open is asked. With
 * "friend", two people play, and the side is the one that starts. */
void dialogue_begin(Match *match, const Value *choices, size_t count);
bool dialogue_is_between_people(Runtime *rt, const Value *choices, size_t count);
void dialogue_answer(Match *match, const char *line);

#endif
