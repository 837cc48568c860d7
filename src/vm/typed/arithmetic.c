/* Integer arithmetic in word code, with the bounds of each result. */
#include "value/integer.h"
#include "vm/typed/coder.h"

enum { LARGEST_TABLE = 1 << 16, LONGEST_CHAIN = 6 };

static bool follows_chain(const Coder *coder, WordRef a, WordRef b, int depth) {
    if (a == b || word_high(coder, a) <= word_low(coder, b)) return true;
    for (int i = 0; i < 2 && depth < LONGEST_CHAIN; i++) {
        WordRef above = coder->bounds.items[a].at_most[i];
        if (above != 0 && follows_chain(coder, above, b, depth + 1)) return true;
    }
    return false;
}

static bool word_known_at_most(const Coder *coder, WordRef a, WordRef b) { return follows_chain(coder, a, b, 0); }

/* Comparisons */

Operator relation_negated(Operator relation) {
    static const Operator negations[] = {[OPERATOR_EQUAL] = OPERATOR_UNEQUAL,   [OPERATOR_UNEQUAL] = OPERATOR_EQUAL,
                                         [OPERATOR_LESS] = OPERATOR_AT_LEAST,   [OPERATOR_AT_MOST] = OPERATOR_GREATER,
                                         [OPERATOR_GREATER] = OPERATOR_AT_MOST, [OPERATOR_AT_LEAST] = OPERATOR_LESS};
    return negations[relation];
}

WordRef word_relation(Coder *coder, WordRef a, Operator relation, WordRef b) {
    bool is_below = word_high(coder, a) < word_low(coder, b);
    switch (relation) {
    case OPERATOR_EQUAL:
        if (is_below || word_high(coder, b) < word_low(coder, a)) return 0;
        return code_pure(coder, WORD_EQUAL, a, b, 0, a == b, 1);
    case OPERATOR_LESS: return code_pure(coder, WORD_LESS, a, b, 0, is_below, !word_known_at_most(coder, b, a));
    case OPERATOR_GREATER: return word_relation(coder, b, OPERATOR_LESS, a);
    default:
        return code_pure(coder, WORD_XOR, word_relation(coder, a, relation_negated(relation), b),
                         word_constant(coder, 1), 0, 0, 1);
    }
}

WordRef word_select(Coder *coder, WordRef condition, WordRef a, WordRef b) {
    if (word_is_constant(coder, condition)) return word_within(coder, condition != 0 ? a : b, INT64_MIN, INT64_MAX);
    return code_pure(coder, WORD_SELECT, condition, a, b, integer_min(word_low(coder, a), word_low(coder, b)),
                     integer_max(word_high(coder, a), word_high(coder, b)));
}

WordRef word_min(Coder *coder, WordRef a, WordRef b) {
    if (word_known_at_most(coder, a, b)) return word_within(coder, a, INT64_MIN, INT64_MAX);
    if (word_known_at_most(coder, b, a)) return word_within(coder, b, INT64_MIN, INT64_MAX);
    WordRef result = code_pure(coder, WORD_MIN, a, b, 0, integer_min(word_low(coder, a), word_low(coder, b)),
                               integer_min(word_high(coder, a), word_high(coder, b)));
    word_note_at_most(coder, result, a);
    word_note_at_most(coder, result, b);
    return result;
}

WordRef word_max(Coder *coder, WordRef a, WordRef b) {
    if (word_known_at_most(coder, a, b)) return word_within(coder, b, INT64_MIN, INT64_MAX);
    if (word_known_at_most(coder, b, a)) return word_within(coder, a, INT64_MIN, INT64_MAX);
    return code_pure(coder, WORD_MAX, a, b, 0, integer_max(word_low(coder, a), word_low(coder, b)),
                     integer_max(word_high(coder, a), word_high(coder, b)));
}

/* Sums and products */

static bool overflows(WordOpcode op, int64_t a, int64_t b, int64_t *result) {
    if (op == WORD_ADD) return __builtin_add_overflow(a, b, result);
    return op == WORD_SUBTRACT ? __builtin_sub_overflow(a, b, result) : __builtin_mul_overflow(a, b, result);
}

/* The extremes of all three operations are at the corners of their operands' bounds. */
static WordRef combine(Coder *coder, WordOpcode op, WordOpcode checked, WordRef a, WordRef b) {
    int64_t low = INT64_MAX, high = INT64_MIN, corner;
    for (int i = 0; i < 4; i++) {
        if (overflows(op, i & 1 ? word_high(coder, a) : word_low(coder, a),
                      i & 2 ? word_high(coder, b) : word_low(coder, b), &corner)) {
            WordRef result = word_variable(coder, INT64_MIN, INT64_MAX);
            code_emit(coder, checked, result, a, b, coder->stop);
            coder->bounds.items[result].is_variable = false;
            return result;
        }
        low = integer_min(low, corner);
        high = integer_max(high, corner);
    }
    if (op == WORD_SUBTRACT && word_known_at_most(coder, b, a)) low = integer_max(low, 0);
    WordRef result = code_pure(coder, op, a, b, 0, low, high);
    bool shrinks = op == WORD_ADD ? word_high(coder, b) <= 0 : op == WORD_SUBTRACT && word_low(coder, b) >= 0;
    if (shrinks) word_note_at_most(coder, result, a);
    return result;
}

WordRef word_plus(Coder *coder, WordRef a, int64_t b) {
    return word_binary(coder, OPERATOR_ADD, a, word_constant(coder, b));
}

WordRef word_times(Coder *coder, WordRef a, int64_t b) {
    return word_binary(coder, OPERATOR_MULTIPLY, a, word_constant(coder, b));
}

WordRef word_abs(Coder *coder, WordRef a) {
    if (word_low(coder, a) >= 0) return a;
    return word_within(coder, word_max(coder, a, word_binary(coder, OPERATOR_SUBTRACT, 0, a)), 0, INT64_MAX);
}

/* The rest */

static WordRef look_up(Coder *coder, Routine routine, WordRef a, WordRef b, int64_t rows, int64_t columns) {
    uint32_t table = code_memory(coder, (size_t)(rows * columns));
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (int64_t i = 0; i < rows * columns; i++) {
        int64_t entry = word_routines[routine](word_low(coder, a) + i / columns, word_low(coder, b) + i % columns);
        coder->memory.items[table + i] = entry;
        low = integer_min(low, entry);
        high = integer_max(high, entry);
    }
    WordRef row = word_binary(coder, OPERATOR_SUBTRACT, a, word_constant(coder, word_low(coder, a))),
            column = word_binary(coder, OPERATOR_SUBTRACT, b, word_constant(coder, word_low(coder, b)));
    WordRef index = word_binary(coder, OPERATOR_ADD, word_times(coder, row, columns), column);
    return code_pure(coder, WORD_LOAD, word_constant(coder, table), index, 0, low, high);
}

WordRef word_routine(Coder *coder, Routine routine, WordRef a, WordRef b, int64_t low, int64_t high) {
    uint64_t rows = (uint64_t)word_high(coder, a) - (uint64_t)word_low(coder, a),
             columns = (uint64_t)word_high(coder, b) - (uint64_t)word_low(coder, b);
    bool is_small = rows < LARGEST_TABLE && columns < LARGEST_TABLE && (rows + 1) * (columns + 1) <= LARGEST_TABLE;
    WordRef result = is_small && coder->turns > 1 && coder->memory.count < (size_t)4 * LARGEST_TABLE
                         ? look_up(coder, routine, a, b, (int64_t)rows + 1, (int64_t)columns + 1)
                         : code_pure(coder, WORD_ROUTINE, a, b, word_constant(coder, routine), INT64_MIN, INT64_MAX);
    code_jump_if(coder, result, OPERATOR_EQUAL, word_constant(coder, ROUTINE_FAILS), coder->stop);
    return word_is(coder, result, ROUTINE_FAILS) ? word_constant(coder, low) : word_within(coder, result, low, high);
}

static WordRef divide(Coder *coder, Operator op, WordRef a, WordRef b) {
    code_jump_if(coder, b, OPERATOR_EQUAL, 0, coder->stop);
    bool is_remainder = op == OPERATOR_MODULO, is_positive = word_low(coder, b) >= 0 && word_high(coder, b) > 0;
    if (!is_positive || word_low(coder, a) < 0) {
        bool is_bounded = is_remainder && is_positive;
        return word_routine(coder, is_remainder ? ROUTINE_MODULO : ROUTINE_DIVIDE, a, b, is_bounded ? 0 : INT64_MIN,
                            is_bounded ? word_high(coder, b) - 1 : INT64_MAX);
    }
    WordRef result = is_remainder ? code_pure(coder, WORD_REMAINDER, a, b, 0, 0,
                                              integer_min(word_high(coder, a), word_high(coder, b) - 1))
                                  : code_pure(coder, WORD_QUOTIENT, a, b, 0, word_low(coder, a) / word_high(coder, b),
                                              word_high(coder, a) / integer_max(word_low(coder, b), 1));
    word_note_at_most(coder, result, a);
    return result;
}

static WordRef combine_bits(Coder *coder, WordOpcode op, WordRef a, WordRef b) {
    a = code_require_within(coder, a, 0, INT64_MAX, coder->stop);
    b = code_require_within(coder, b, 0, INT64_MAX, coder->stop);
    uint64_t any = (uint64_t)(word_high(coder, a) | word_high(coder, b)) | 1;
    return code_pure(coder, op, a, b, 0, 0, (int64_t)(UINT64_MAX >> __builtin_clzll(any)));
}

static WordRef power(Coder *coder, WordRef base, WordRef exponent) {
    if (word_is(coder, exponent, 2)) return word_binary(coder, OPERATOR_MULTIPLY, base, base);
    return word_routine(coder, ROUTINE_POWER, base, exponent, word_low(coder, base) >= 0 ? 0 : INT64_MIN, INT64_MAX);
}

WordRef word_binary(Coder *coder, Operator op, WordRef a, WordRef b) {
    bool is_neutral = op == OPERATOR_MULTIPLY ? word_is(coder, b, 1) : op <= OPERATOR_SUBTRACT && b == 0;
    is_neutral |= op == OPERATOR_DIVIDE && word_is(coder, b, 1);
    if (is_neutral) return word_within(coder, a, INT64_MIN, INT64_MAX);
    if (op == OPERATOR_ADD && a == 0) return word_within(coder, b, INT64_MIN, INT64_MAX);
    switch (op) {
    case OPERATOR_ADD: return combine(coder, WORD_ADD, WORD_ADD_CHECKED, a, b);
    case OPERATOR_SUBTRACT: return combine(coder, WORD_SUBTRACT, WORD_SUBTRACT_CHECKED, a, b);
    case OPERATOR_MULTIPLY: return combine(coder, WORD_MULTIPLY, WORD_MULTIPLY_CHECKED, a, b);
    case OPERATOR_DIVIDE:
    case OPERATOR_MODULO: return divide(coder, op, a, b);
    case OPERATOR_POWER: return power(coder, a, b);
    case OPERATOR_UNION: return combine_bits(coder, WORD_OR, a, b);
    case OPERATOR_XOR: return combine_bits(coder, WORD_XOR, a, b);
    default: return combine_bits(coder, WORD_AND, a, b);
    }
}
