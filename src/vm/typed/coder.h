/* Writes word code. It knows bounds on every register, and uses them to fold constants, to decide comparisons, and to
 * leave out the checks that cannot fail. With n in 0..100 and k in 1..n, `n - k` is known to be in 0..99, so it needs
 * no test for overflow and none for fitting a key.
 *
 * A register is set in one place, unless it is a variable. Nothing is written while the code is unreachable. */
#ifndef GRUNDY_VM_TYPED_CODER_H
#define GRUNDY_VM_TYPED_CODER_H

#include "base/heap.h"
#include "syntax/tree.h"
#include "vm/typed/routines.h"
#include "vm/typed/words.h"

typedef int32_t WordLabel;

typedef struct WordBounds {
    int64_t low, high;
    /* Registers that it is known not to exceed, or 0. */
    WordRef at_most[2];
    bool is_variable;
} WordBounds;

typedef struct LabelState {
    int32_t place;
    bool is_used;
} LabelState;

typedef struct Coder {
    Runtime *rt;
    /* Holds all that is needed only while compiling. */
    Arena *arena;
    /* What is being compiled, for a refusal. */
    Span span;
    VECTOR(WordInstruction) instructions;
    VECTOR(WordBounds) bounds;
    VECTOR(LabelState) labels;
    VECTOR(int64_t) memory;
    /* These end the whole run, with WORDS_STOPPED and WORDS_OUT_OF_ROOM. */
    WordLabel stop, full;
    /* Where a run of a rule goes when it is not a move. */
    WordLabel fail;
    bool is_reachable;
    /* It has been refused for its size alone. */
    bool is_too_long;
    /* How often the code being written may run for one position, and how many copies of it are being written. */
    double turns, copies;
} Coder;

Coder coder_new(Arena *workspace);
/* Drops what no result needs, and copies the rest into `arena`. */
WordCode coder_finish(Coder *coder, Arena *arena);
/* Raises the error that the construct being compiled has no form in words. */
_Noreturn void coder_refuse(Coder *coder);

static inline int64_t word_low(const Coder *coder, WordRef word) { return coder->bounds.items[word].low; }
static inline int64_t word_high(const Coder *coder, WordRef word) { return coder->bounds.items[word].high; }

static inline bool word_is_constant(const Coder *coder, WordRef word) {
    return word_low(coder, word) == word_high(coder, word) && !coder->bounds.items[word].is_variable;
}

static inline bool word_is(const Coder *coder, WordRef word, int64_t value) {
    return word_is_constant(coder, word) && word_low(coder, word) == value;
}

WordRef word_constant(Coder *coder, int64_t value);
/* A register that is set with word_assign, as often as needed, and always within these bounds. */
WordRef word_variable(Coder *coder, int64_t low, int64_t high);
void word_assign(Coder *coder, WordRef variable, WordRef value);
/* A copy of the word as it is now. The caller knows that it is within these bounds. */
WordRef word_within(Coder *coder, WordRef word, int64_t low, int64_t high);
/* Records that `word` never exceeds `other`. */
void word_note_at_most(Coder *coder, WordRef word, WordRef other);

void code_emit(Coder *coder, WordOpcode op, WordRef a, WordRef b, WordRef c, WordRef d);
/* The result of a pure instruction, which the caller knows to be within these bounds. */
WordRef code_pure(Coder *coder, WordOpcode op, WordRef b, WordRef c, WordRef d, int64_t low, int64_t high);
/* The same, for a pattern of bits. */
WordRef code_bits(Coder *coder, WordOpcode op, WordRef b, WordRef c);
/* The index of the first of `count` new words of memory, which start as zeros. */
uint32_t code_memory(Coder *coder, size_t count);

WordLabel code_label(Coder *coder);
void code_place(Coder *coder, WordLabel label);
/* A label placed here, for jumps that come later. */
WordLabel code_here(Coder *coder);
void code_jump(Coder *coder, WordLabel label);
/* The relation is one of the six comparisons. */
void code_jump_if(Coder *coder, WordRef a, Operator relation, WordRef b, WordLabel label);
/* Goes to the label unless the word is within the bounds, and returns it with them. */
WordRef code_require_within(Coder *coder, WordRef word, int64_t low, int64_t high, WordLabel label);

/* In arithmetic.c. These are the language's own operations, and stop where the boxed machine would raise. */

WordRef word_binary(Coder *coder, Operator op, WordRef a, WordRef b);
WordRef word_plus(Coder *coder, WordRef a, int64_t b);
WordRef word_times(Coder *coder, WordRef a, int64_t b);
WordRef word_min(Coder *coder, WordRef a, WordRef b);
WordRef word_max(Coder *coder, WordRef a, WordRef b);
WordRef word_abs(Coder *coder, WordRef a);
WordRef word_select(Coder *coder, WordRef condition, WordRef a, WordRef b);
/* The result, if it does not fail, is within the bounds. Small arguments are looked up in a table. */
WordRef word_routine(Coder *coder, Routine routine, WordRef a, WordRef b, int64_t low, int64_t high);
/* 1 or 0. */
WordRef word_relation(Coder *coder, WordRef a, Operator relation, WordRef b);
Operator relation_negated(Operator relation);

#endif
