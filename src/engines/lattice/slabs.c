#include "engines/lattice/slabs.h"

#include <string.h>

#include "value/integer.h"

/* A slab takes in another axis while it is shorter than the first, unless it would then be longer than the second.
 * Each slab has a fixed cost, and each P-position costs a pass over its slab. */
enum { SHORT_SLAB = 1 << 8, LONG_SLAB = 1 << 13 };

Slabs slabs_from_axis(uint32_t dimensions, const Point *size, uint32_t first_inner) {
    Slabs slabs = {.size = *size, .dimensions = dimensions, .first_inner = first_inner, .count = 1, .bits = 1};
    for (uint32_t axis = dimensions; axis-- > 0;) {
        int64_t *product = axis < first_inner ? &slabs.count : &slabs.bits;
        slabs.stride.at[axis] = *product;
        *product *= size->at[axis];
    }
    slabs.words = (size_t)((uint64_t)(slabs.bits + 63) / 64);
    return slabs;
}

Slabs slabs_of(uint32_t dimensions, const Point *size) {
    uint32_t first = dimensions - 1;
    for (int64_t bits = size->at[first]; first > 0 && bits < SHORT_SLAB && bits * size->at[first - 1] <= LONG_SLAB;)
        bits *= size->at[--first];
    return slabs_from_axis(dimensions, size, first);
}

/* Rows */

static void row_set_range(uint64_t *row, int64_t first, int64_t end) {
    if (first >= end) return;
    size_t word = (size_t)((uint64_t)first / 64), last = (size_t)((uint64_t)(end - 1) / 64);
    uint64_t bits = UINT64_MAX << first % 64;
    for (; word < last; bits = UINT64_MAX) row[word++] |= bits;
    row[last] |= bits & UINT64_MAX >> (63 - (end - 1) % 64);
}

/* Two words, wherever they lie. Every processor of interest has instructions for them. */
typedef uint64_t WordPair __attribute__((vector_size(16), aligned(8), may_alias));

void row_add(uint64_t *restrict row, const uint64_t *restrict other, SlabShift shift, size_t words) {
    size_t skipped = (size_t)((uint64_t)shift.bits / 64), count = words - skipped;
    unsigned up = (unsigned)shift.bits % 64;
    const uint64_t *mask = shift.mask ? shift.mask + skipped : NULL;
    row += skipped;
    row[0] |= other[0] << up & (mask ? mask[0] : UINT64_MAX);
    size_t i = 1;
    for (; i + 1 < count; i += 2) {
        WordPair bits = *(const WordPair *)(other + i);
        if (up > 0) bits = bits << up | *(const WordPair *)(other + i - 1) >> (64 - up);
        if (mask) bits &= *(const WordPair *)(mask + i);
        *(WordPair *)(row + i) |= bits;
    }
    if (i < count) row[i] |= (other[i] << up | other[i - 1] >> 1 >> (63 - up)) & (mask ? mask[i] : UINT64_MAX);
}

/* Shifts */

SlabMasks slab_masks(Runtime *rt, const Slabs *slabs) {
    uint64_t *whole = ARENA_ZEROS(&rt->scratch, uint64_t, slabs->words);
    row_set_range(whole, 0, slabs->bits);
    SlabMasks masks = {.slabs = slabs, .whole = whole};
    for (uint32_t axis = slabs->first_inner + 1; axis < slabs->dimensions; axis++) {
        int64_t side = slabs->size.at[axis], stride = slabs->stride.at[axis];
        uint64_t *rows = ARENA_ZEROS(&rt->scratch, uint64_t, (size_t)side * slabs->words);
        for (int64_t least = 1; least < side; least++)
            for (int64_t first = 0; first < slabs->bits; first += side * stride)
                row_set_range(rows + (size_t)least * slabs->words, first + least * stride, first + side * stride);
        masks.at_least[axis] = rows;
    }
    return masks;
}

/* A point that has wrapped round some axes is below the vector on the last of them. */
SlabShift slab_shift(const SlabMasks *masks, const Point *vector, uint64_t *room) {
    const Slabs *slabs = masks->slabs;
    SlabShift shift = {slabs_bit_of(slabs, vector), NULL};
    for (uint32_t axis = slabs->first_inner + 1; axis < slabs->dimensions; axis++) {
        if (vector->at[axis] == 0) continue;
        const uint64_t *mask = masks->at_least[axis] + (size_t)vector->at[axis] * slabs->words;
        for (size_t i = 0; shift.mask && i < slabs->words; i++) room[i] = shift.mask[i] & mask[i];
        shift.mask = shift.mask ? room : mask;
    }
    return shift;
}

const uint64_t *slab_cone(Runtime *rt, const SlabMasks *masks, const Point *rays, uint64_t set) {
    const Slabs *slabs = masks->slabs;
    uint64_t *cone = ARENA_ZEROS(&rt->scratch, uint64_t, slabs->words);
    size_t mark = arena_mark(&rt->scratch);
    uint64_t *copy = ARENA_ARRAY(&rt->scratch, uint64_t, 2 * slabs->words), *room = copy + slabs->words;
    cone[0] = 1;
    EACH_MEMBER(index, set) {
        Point multiple = rays[index];
        for (bool fits = true; fits;) {
            row_add(cone, memcpy(copy, cone, slabs->words * sizeof *cone), slab_shift(masks, &multiple, room),
                    slabs->words);
            for (uint32_t axis = 0; axis < slabs->dimensions; axis++)
                fits &= (multiple.at[axis] *= 2) < slabs->size.at[axis];
        }
    }
    arena_release(&rt->scratch, mark);
    return cone;
}

/* Tests */

/* Steps the inner coordinates before the last to the next line along it, and returns what that adds to the form. */
static int64_t next_line(const Slabs *slabs, const Point *slope, Point *point) {
    int64_t change = 0;
    for (uint32_t axis = slabs->dimensions - 1; axis-- > slabs->first_inner;) {
        change += slope->at[axis];
        if (++point->at[axis] < slabs->size.at[axis]) break;
        change -= slope->at[axis] * point->at[axis];
        point->at[axis] = 0;
    }
    return change;
}

SlabTest slab_test_new(Runtime *rt, const Slabs *slabs, const PointTest *test) {
    const Point *slope = &test->forms->slope;
    int64_t modulus = test->kind == POINT_TEST_MULTIPLE ? test->modulus : 1,
            side = slabs->size.at[slabs->dimensions - 1];
    SlabTest made = {test, .offset = INT64_MIN,
                     .rows = ARENA_ZEROS(&rt->scratch, uint64_t, (size_t)modulus * slabs->words)};
    for (uint32_t axis = slabs->first_inner; axis < slabs->dimensions; axis++)
        *(slope->at[axis] < 0 ? &made.least : &made.most) += slope->at[axis] * (slabs->size.at[axis] - 1);
    Point line = {{0}};
    for (int64_t first = 0, sum = 0; test->kind == POINT_TEST_MULTIPLE && first < slabs->bits; first += side) {
        for (int64_t i = 0; i < side; i++) {
            budget_spend(rt, 1);
            int64_t offset = integer_modulo(rt, -sum - i * slope->at[slabs->dimensions - 1], modulus);
            row_set(made.rows + (size_t)offset * slabs->words, first + i);
        }
        sum += next_line(slabs, slope, &line);
    }
    return made;
}

/* Along each line the form is at least 0 on one interval. */
static void draw_half_space(const SlabTest *test, const Slabs *slabs) {
    const Point *slope = &test->test->forms->slope;
    int64_t side = slabs->size.at[slabs->dimensions - 1], rise = slope->at[slabs->dimensions - 1];
    Point line = {{0}};
    memset(test->rows, 0, slabs->words * sizeof *test->rows);
    for (int64_t first = 0, sum = test->offset; first < slabs->bits; first += side) {
        int64_t begin = 0, end = side;
        if (sum < 0) begin = rise > 0 ? (rise - 1 - sum) / rise : side;
        if (sum >= 0 && rise < 0 && sum / -rise < side) end = sum / -rise + 1;
        row_set_range(test->rows, first + begin, first + end);
        sum += next_line(slabs, slope, &line);
    }
}

bool slab_test_enter(SlabTest *test, const Slabs *slabs, const Point *point) {
    int64_t offset = point_form_at(test->test->forms, point, slabs->first_inner), modulus = test->test->modulus;
    bool is_multiple = test->test->kind == POINT_TEST_MULTIPLE;
    if (is_multiple)
        offset = (offset % modulus + modulus) % modulus;
    else
        offset = offset > -test->least ? -test->least : integer_max(offset, -test->most - 1);
    if (offset == test->offset) return false;
    test->offset = offset;
    test->row = test->rows + (is_multiple ? (size_t)offset * slabs->words : 0);
    if (!is_multiple) draw_half_space(test, slabs);
    return true;
}
