/* Work that a player can do without, and that is given up if it would keep them waiting. */
#ifndef GRUNDY_REPORT_REACH_H
#define GRUNDY_REPORT_REACH_H

#include "base/runtime.h"

/* A series of such tries, which share a few seconds. Once those are spent each try has only a moment, and after several
 * failures no more are made. The time does not count against the statement's own limit. */
typedef struct Reach {
    double seconds_spent;
    unsigned failures;
} Reach;

/* False if `body` runs too long, or meets a limit or an error. Only an interruption is raised. */
bool reach_try(Runtime *rt, Reach *reach, void (*body)(Runtime *rt, void *data), void *data);

#endif
