/* Values that stand for up to 64 others at once, one in each lane. They are alike but for their numbers.
 *
 * With VARIES in its kind, an integer or a truth value is a column, which holds a number for every lane; and a tuple or
 * list may have items that vary. Any other value is the same in all lanes. Only code that includes this file may be
 * given a value that varies. */
#ifndef GRUNDY_VM_LANES_H
#define GRUNDY_VM_LANES_H

#include "syntax/tree.h"
#include "value/value.h"

enum { LANE_COUNT = 64, VARIES = 0x100 };

/* A bit for each lane. */
typedef uint64_t Lanes;

static inline uint32_t first_lane(Lanes lanes) { return (uint32_t)__builtin_ctzll(lanes); }

static inline bool varies(const Value *value) { return value->kind & VARIES; }
static inline ValueKind lane_kind(const Value *value) { return (ValueKind)(value->kind & (VARIES - 1)); }

/* Most columns are progressions, on which arithmetic takes no longer than on one number. */
typedef struct Column {
    /* NULL for the progression. Its step may have wrapped round, but none of its numbers has. */
    const int64_t *numbers;
    uint64_t first, step;
} Column;

/* Of an integer or a truth value, whether it varies or not. */
static inline Column column_of(const Value *number) {
    return varies(number) ? *(const Column *)number->range : (Column){.first = (uint64_t)number->integer};
}

static inline int64_t column_at(Column column, uint32_t lane) {
    return column.numbers ? column.numbers[lane] : (int64_t)(column.first + column.step * lane);
}

static inline Value value_of_column(Runtime *rt, ValueKind kind, Column column) {
    Column *kept = ARENA_ARRAY(&rt->scratch, Column, 1);
    kept->numbers = column.numbers;
    kept->first = column.first;
    kept->step = column.step;
    return (Value){.kind = (uint16_t)(kind | VARIES), .range = (const Range *)kept};
}

/* Ordinary values, which show one lane at a time of some that vary. It lives in the scratch arena. */
typedef struct LaneView {
    const Value *values;
    struct ViewedColumn *columns;
} LaneView;

typedef struct ViewedColumn {
    Column column;
    int64_t *shown;
    struct ViewedColumn *next;
} ViewedColumn;

LaneView lane_view_new(Runtime *rt, const Value *values, uint32_t count);

static inline const Value *lane_view_show(LaneView view, uint32_t lane) {
    for (const ViewedColumn *viewed = view.columns; viewed; viewed = viewed->next)
        *viewed->shown = column_at(viewed->column, lane);
    return view.values;
}

/* These compute the first `width` lanes, and raise if any of them overflows. */

/* `+`, `-` or `*` on integers and tuples of them; VALUE_NONE for anything else. */
Value lanes_combine(Runtime *rt, Operator op, const Value *left, const Value *right, uint32_t width);
/* `/` or `%` on integers, in just these lanes. */
Value lanes_divide(Runtime *rt, Operator op, const Value *left, const Value *right, uint32_t width, Lanes lanes);
/* Of integers. */
Lanes lanes_less(const Value *left, const Value *right, uint32_t width);
/* Of any values. */
Lanes lanes_equal(Runtime *rt, const Value *left, const Value *right, uint32_t width);

#endif
