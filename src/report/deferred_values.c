/* Looks through a value for what its reports have deferred, and gives one long search to all of it. */
#include "report/deferred_values.h"

#include "solve/solver.h"
#include "value/collection.h"
#include "value/element.h"

/* These take about a minute. They are counted, so that the result is the same on every machine. */
static const uint64_t steps_for_all_values = UINT64_C(1) << 31;

typedef struct Deferrals {
    bool any, any_is_hopeless;
} Deferrals;

static bool is_report(Value value) { return element_kind(value) == ELEMENT_REPORT; }

/* The index of the first item that may hold a report. The document of a report is passed over. */
static uint32_t first_to_look_in(Value value) {
    if (is_report(value)) return REPORT_FIELDS;
    return is_sequence(value) && value.kind != VALUE_RANGE ? 0 : value.count;
}

static void find_deferrals(Runtime *rt, Value value, Deferrals *found) {
    Value position = is_report(value) ? report_deferred_position(value) : value_none();
    if (position.kind != VALUE_NONE) {
        found->any = true;
        found->any_is_hopeless |= position.count > 0 && solver_pile_is_too_large_to_search(rt, position);
    }
    nesting_enter(rt);
    for (uint32_t i = first_to_look_in(value); i < value.count; i++) find_deferrals(rt, value.items[i], found);
    nesting_leave(rt);
}

static Value filled(Runtime *rt, Value value) {
    uint32_t first = first_to_look_in(value);
    if (first >= value.count) return value;
    Value *items = arena_copy(&rt->scratch, value.items, value.count * sizeof *items);
    for (uint32_t i = first; i < value.count; i++) items[i] = filled(rt, items[i]);
    Value position = is_report(value) ? report_deferred_position(value) : value_none();
    for (uint32_t i = first; position.kind != VALUE_NONE && i < value.count; i += 2)
        if (value_is_string(items[i], "value")) items[i + 1] = solver_value(rt, position);
    return value_of_items(value.kind, items, value.count);
}

static void fill(Runtime *rt, void *data) {
    Value *value = data;
    *value = filled(rt, *value);
}

Value with_deferred_values(Runtime *rt, Value value) {
    Deferrals found = {0};
    find_deferrals(rt, value, &found);
    if (found.any && !found.any_is_hopeless) runtime_try_briefly(rt, steps_for_all_values, fill, &value);
    return value;
}
