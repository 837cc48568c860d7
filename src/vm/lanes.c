#include "vm/lanes.h"

#include "value/collection.h"
#include "value/integer.h"
#include "vm/registers.h"

static const Value *view_values(Runtime *rt, LaneView *view, const Value *values, uint32_t count) {
    Value *copies = ARENA_ARRAY(&rt->scratch, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        const Value *value = &values[i];
        ValueKind kind = lane_kind(value);
        if (!varies(value)) {
            register_copy(&copies[i], value);
        } else if (kind <= VALUE_TRUTH) {
            ViewedColumn *viewed = ARENA_ARRAY(&rt->scratch, ViewedColumn, 1);
            copies[i] = (Value){.kind = (uint16_t)kind};
            *viewed = (ViewedColumn){column_of(value), &copies[i].integer, view->columns};
            view->columns = viewed;
        } else {
            copies[i] = value_of_items(kind, view_values(rt, view, value->items, value->count), value->count);
        }
    }
    return copies;
}

LaneView lane_view_new(Runtime *rt, const Value *values, uint32_t count) {
    LaneView view = {0};
    view.values = view_values(rt, &view, values, count);
    return view;
}

static inline int64_t combine(Runtime *rt, Operator op, int64_t a, int64_t b) {
    if (op == OPERATOR_MULTIPLY) return integer_multiply(rt, a, b);
    return op == OPERATOR_ADD ? integer_add(rt, a, b) : integer_subtract(rt, a, b);
}

static Value combine_integers(Runtime *rt, Operator op, const Value *left, const Value *right, uint32_t width) {
    if (!varies(left) && !varies(right)) return value_integer(combine(rt, op, left->integer, right->integer));
    Column a = column_of(left), b = column_of(right);
    if (a.numbers || b.numbers || (op == OPERATOR_MULTIPLY && a.step != 0 && b.step != 0)) {
        int64_t *numbers = ARENA_ARRAY(&rt->scratch, int64_t, width);
        for (uint32_t i = 0; i < width; i++) numbers[i] = combine(rt, op, column_at(a, i), column_at(b, i));
        return value_of_column(rt, VALUE_INTEGER, (Column){.numbers = numbers});
    }
    /* A progression overflows at one of its ends, if anywhere. */
    uint64_t first = (uint64_t)combine(rt, op, column_at(a, 0), column_at(b, 0));
    combine(rt, op, column_at(a, width - 1), column_at(b, width - 1));
    uint64_t step = op == OPERATOR_ADD ? a.step + b.step : a.step - b.step;
    if (op == OPERATOR_MULTIPLY) step = a.step * b.first + a.first * b.step;
    return value_of_column(rt, VALUE_INTEGER, (Column){.first = first, .step = step});
}

Value lanes_combine(Runtime *rt, Operator op, const Value *left, const Value *right, uint32_t width) {
    if (lane_kind(left) == VALUE_INTEGER && lane_kind(right) == VALUE_INTEGER)
        return combine_integers(rt, op, left, right, width);
    bool left_is_tuple = lane_kind(left) == VALUE_TUPLE, right_is_tuple = lane_kind(right) == VALUE_TUPLE;
    if (op == OPERATOR_MULTIPLY ? left_is_tuple == right_is_tuple
                                : !left_is_tuple || !right_is_tuple || left->count != right->count)
        return value_none();
    uint32_t count = left_is_tuple ? left->count : right->count;
    if (count == 0) return value_none();
    Value *items = ARENA_ARRAY(&rt->scratch, Value, count), tuple = value_of_items(VALUE_TUPLE, items, count);
    for (uint32_t i = 0; i < count; i++) {
        const Value *a = left_is_tuple ? &left->items[i] : left, *b = right_is_tuple ? &right->items[i] : right;
        if (lane_kind(a) != VALUE_INTEGER || lane_kind(b) != VALUE_INTEGER) return value_none();
        items[i] = combine_integers(rt, op, a, b, width);
        tuple.kind |= items[i].kind & VARIES;
    }
    return tuple;
}

Value lanes_divide(Runtime *rt, Operator op, const Value *left, const Value *right, uint32_t width, Lanes lanes) {
    int64_t *result = ARENA_ZEROS(&rt->scratch, int64_t, width);
    Column dividends = column_of(left), divisors = column_of(right);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = first_lane(lanes);
        int64_t a = column_at(dividends, lane), b = column_at(divisors, lane);
        if (UNLIKELY((uint64_t)(a | b) > UINT32_MAX || b == 0))
            result[lane] = op == OPERATOR_DIVIDE ? integer_divide(rt, a, b) : integer_modulo(rt, a, b);
        else
            result[lane] = op == OPERATOR_DIVIDE ? (uint32_t)a / (uint32_t)b : (uint32_t)a % (uint32_t)b;
    }
    return value_of_column(rt, VALUE_INTEGER, (Column){.numbers = result});
}

static Lanes all_or_none(bool truth) { return truth ? ~(Lanes)0 : 0; }

/* Two progressions cross at most once, so an order that holds at both ends holds throughout. */

Lanes lanes_less(const Value *left, const Value *right, uint32_t width) {
    if (!varies(left) && !varies(right)) return all_or_none(left->integer < right->integer);
    Column a = column_of(left), b = column_of(right);
    bool at_first = column_at(a, 0) < column_at(b, 0), at_last = column_at(a, width - 1) < column_at(b, width - 1);
    if (!a.numbers && !b.numbers && at_first == at_last) return all_or_none(at_first);
    Lanes less = 0;
    for (uint32_t i = width; i-- > 0;) less = 2 * less + (column_at(a, i) < column_at(b, i));
    return less;
}

static Lanes equal_numbers(Column a, Column b, uint32_t width) {
    int at_first = THREE_WAY(column_at(a, 0), column_at(b, 0));
    int at_last = THREE_WAY(column_at(a, width - 1), column_at(b, width - 1));
    if (!a.numbers && !b.numbers && at_first == at_last) return all_or_none(at_first == 0);
    Lanes equal = 0;
    for (uint32_t i = width; i-- > 0;) equal = 2 * equal + (column_at(a, i) == column_at(b, i));
    return equal;
}

Lanes lanes_equal(Runtime *rt, const Value *left, const Value *right, uint32_t width) {
    if (!varies(left))
        return varies(right) ? lanes_equal(rt, right, left, width) : all_or_none(registers_equal(rt, left, right));
    ValueKind kind = lane_kind(left);
    if (kind != (right->kind == VALUE_RANGE ? VALUE_LIST : lane_kind(right))) return 0;
    if (kind <= VALUE_TRUTH) return equal_numbers(column_of(left), column_of(right), width);
    Lanes equal = all_or_none(left->count == sequence_count(*right));
    for (uint32_t i = 0; equal && i < left->count; i++) {
        Value item = sequence_item(*right, i);
        equal &= lanes_equal(rt, &left->items[i], &item, width);
    }
    return equal;
}
