#include "report/reach.h"

#include <math.h>

enum { MOST_FAILURES = 12 };
static const double seconds_of_series = 2, seconds_of_moment = 0.03;

bool reach_try(Runtime *rt, Reach *reach, void (*body)(Runtime *rt, void *data), void *data) {
    if (reach->failures >= MOST_FAILURES) return false;
    budget_poll(rt);
    double limit = rt->time_limit, started = rt->started;
    double allowed = limit > 0 ? fmin(limit, seconds_of_series) : seconds_of_series;
    size_t mark = arena_mark(&rt->scratch);
    budget_start(rt);
    double began = rt->started;
    rt->time_limit = fmax(seconds_of_moment, allowed - reach->seconds_spent);
    bool finished = runtime_try(rt, body, data);
    budget_start(rt);
    reach->seconds_spent += rt->started - began;
    rt->started = started + (rt->started - began);
    rt->time_limit = limit;
    if (finished) return true;
    if (rt->problem.kind == PROBLEM_INTERRUPT) raise_again(rt);
    arena_release(&rt->scratch, mark);
    reach->failures++;
    return false;
}
