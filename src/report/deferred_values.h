/* The misère values that reports have deferred (value/report.h). A person is better served by a quick report without
 * them, but a program that reads JSON or CSV cannot come back to ask. */
#ifndef GRUNDY_REPORT_DEFERRED_VALUES_H
#define GRUNDY_REPORT_DEFERRED_VALUES_H

#include "value/value.h"

/* A copy of the value, in which every report has its deferred value filled in. It is the value itself if there is none
 * to find, or if a long search does not find them all. */
Value with_deferred_values(Runtime *rt, Value value);

#endif
