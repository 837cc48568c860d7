/* What is said once a match is over. */
#ifndef GRUNDY_SESSION_MATCH_REVIEW_H
#define GRUNDY_SESSION_MATCH_REVIEW_H

#include "session/match.h"

/* The report of a match that is over. It shares the match's positions. */
Value match_review(const Match *match);

#endif
