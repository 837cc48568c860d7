/* The compiler from the rule core to word code. Private to this folder.
 *
 * It runs the rules once on Typed values, which stand for what the boxed machine would hold. What is known while
 * compiling is computed then, and the rest is left to instructions. For `piles p[]` of type [0..9, 0..9],
 *
 *     choose i in indices(p)      p is two registers, so this is unrolled, and i is a constant in each copy
 *     choose k in 1..p[i]         p[i] is a register, so this is a loop
 *     p[i] -= k                   p is now one new register and one old one, and nothing is copied
 *
 * A Typed value never changes. A construct with no form in words is refused, and so is one that is a mistake for these
 * types: the boxed machine then runs the game, and reports the mistake if play reaches it. */
#ifndef GRUNDY_VM_TYPED_COMPILER_H
#define GRUNDY_VM_TYPED_COMPILER_H

#include "compile/core.h"
#include "vm/typed/coder.h"
#include "vm/typed/types.h"

typedef enum TypedKind {
    /* Any `value`. typed_unbox turns it into one of the rest, if it can. */
    TYPED_CONSTANT,
    /* An integer, a truth value or the number of a text, in `word`. */
    TYPED_SCALAR,
    /* A tuple, list or set of `count` items. */
    TYPED_FIXED,
    /* A list or set of `word` items, in memory from `base`. items[0] gives their form and their bounds. */
    TYPED_ARRAY,
    /* From `word` to `last` by `step`. */
    TYPED_RANGE,
    /* In these three the items are patterns of bits, as in types.h. A set's numbers are below `size`. */
    TYPED_BITS,
    TYPED_BOARD,
    TYPED_GRAPH,
} TypedKind;

typedef struct Typed {
    TypedKind kind;
    ValueKind makes;
    WordRef word, last;
    uint32_t count, base, size;
    /* For an array. A set always ascends. */
    bool is_ascending;
    int64_t step;
    const struct Typed *items;
    /* Of a board or graph. */
    const FieldType *type;
    Value value;
} Typed;

typedef struct KnownExpr {
    const Expr *expr;
    Value value;
} KnownExpr;

typedef struct Compiler {
    Coder code;
    const PositionType *type;
    const Layout *layout;
    /* The fields come first. */
    Typed *slots;
    uint32_t slot_count;
    /* The position whose moves these are: its fields, their digits and its key. */
    const Typed *own_fields;
    WordRef *own_digits, own_key[MOST_KEY_WORDS];
    /* The texts that are not one character, which are numbered from FIRST_LONG_TEXT. */
    VECTOR(Value) texts;
    /* The constants that have been put in memory. */
    VECTOR(Typed) tables;
    VECTOR(KnownExpr) invariants;
    /* How many copies of the same code unrolling may make. */
    double most_copies;
    /* The form being tried, and the one to try next if that will not do. */
    OptionForm form, needed_form;
    /* In OPTIONS_RUNS: the length of the run being written, or 0 outside one; and how many runs there are so far. */
    WordRef run_length;
    uint32_t run_count;
    bool has_long_run;
} Compiler;

enum { FIRST_LONG_TEXT = 0x110000 };

/* values.c */

static inline Typed typed_scalar(ValueKind makes, WordRef word) { return (Typed){TYPED_SCALAR, makes, .word = word}; }
static inline Typed typed_integer(WordRef word) { return typed_scalar(VALUE_INTEGER, word); }
static inline Typed typed_constant(Value value) { return (Typed){TYPED_CONSTANT, value_kind(value), .value = value}; }

static inline Typed typed_fixed(ValueKind makes, const Typed *items, size_t count) {
    return (Typed){TYPED_FIXED, makes, .count = (uint32_t)count, .items = items};
}

static inline Typed typed_range(WordRef first, WordRef last, int64_t step) {
    return (Typed){TYPED_RANGE, VALUE_LIST, first, last, .step = step};
}

Typed *typed_new_items(Compiler *c, size_t count);
Typed typed_pair(Compiler *c, Typed first, Typed second);
Typed typed_unbox(Compiler *c, Typed typed);
/* The value, if it is known while compiling; or else VALUE_NONE. */
Value typed_known(Compiler *c, Typed typed);
/* Refuses anything but a scalar of this kind. */
WordRef typed_word(Compiler *c, Typed typed, ValueKind makes);
bool typed_is_same(Typed a, Typed b);
/* A variable that can hold either value. It writes no code. */
Typed typed_variable(Compiler *c, Typed a, Typed b);
void typed_assign(Compiler *c, Typed variable, Typed value);
/* What a variable holds now. */
Typed typed_snapshot(Compiler *c, Typed variable, bool copies_arrays);
Typed typed_select(Compiler *c, WordRef condition, Typed a, Typed b);
WordRef typed_equal(Compiler *c, Typed a, Typed b);
WordRef typed_less(Compiler *c, Typed a, Typed b);

/* sequences.c */

/* Writes the code for one item. `next` goes on to the following one. */
typedef void ItemVisitor(Compiler *c, Typed item, WordLabel next, void *data);

/* Gathers items into a list. It is fixed only if the caller knows that each push runs exactly once. */
typedef struct Collector {
    bool is_fixed;
    VECTOR(Typed) items;
    Typed array;
    double turns, capacity;
} Collector;

/* Unboxes a collection, reading a constant text as its characters, and refuses anything else. */
Typed typed_sequence(Compiler *c, Typed typed);
/* Whether typed_each writes a copy of its visitor's code for each item, rather than a loop. */
bool typed_is_unrolled(Compiler *c, Typed sequence);
void typed_each(Compiler *c, Typed sequence, ItemVisitor *visit, void *data);
void typed_each_bit(Compiler *c, WordRef bits, int64_t first, int64_t count, ItemVisitor *visit, void *data);
WordRef typed_length(Compiler *c, Typed sequence);
/* The form and bounds of the items, or NULL if there is never one. It writes no code. */
const Typed *typed_item_form(Compiler *c, Typed sequence);
int64_t typed_capacity(Compiler *c, Typed sequence);
Typed typed_as_array(Compiler *c, Typed sequence);
Typed typed_as_list(Compiler *c, Typed sequence);
Typed array_new(Compiler *c, ValueKind makes, const Typed *item_form, WordRef length);
/* The index must be in range. */
Typed array_load(Compiler *c, Typed array, WordRef index);
void array_store(Compiler *c, Typed array, WordRef index, Typed item);
/* A constant list or set in memory. Its kind is TYPED_CONSTANT if the items differ in form. */
Typed array_of_constant(Compiler *c, Value sequence);
Collector collector_new(Compiler *c, bool is_fixed);
/* An ItemVisitor, for a Collector. */
void collector_push(Compiler *c, Typed item, WordLabel next, void *data);
Typed collector_list(Compiler *c, Collector *collector);

/* collections.c */

Typed typed_index(Compiler *c, Typed whole, Typed index);
Typed typed_store(Compiler *c, Typed whole, WordRef index, Typed item);
WordRef typed_contains(Compiler *c, Typed collection, Typed item);
Typed typed_join(Compiler *c, Typed first, Typed second);
/* The items of `sorted_before` that the list still has are known to be in order. It may be NULL. */
Typed typed_sorted(Compiler *c, Typed list, const Typed *sorted_before);
Typed typed_set(Compiler *c, Typed sequence);
/* A set of the items below `size`. With `stops`, any other item stops the run. */
Typed typed_bits(Compiler *c, Typed sequence, uint32_t size, bool stops);
Typed typed_combine_sets(Compiler *c, Operator op, Typed a, Typed b);

/* expressions.c */

Typed compile_expr(Compiler *c, const Expr *expr);
/* Goes to the label if the condition is `sense`. */
void compile_branch(Compiler *c, const Expr *condition, bool sense, WordLabel label);
void compile_bind(Compiler *c, const Pattern *pattern, Typed value);
/* Visits the items of a comprehension without storing them. */
void compile_clauses(Compiler *c, const Expr *comprehension, void (*body)(Compiler *c, const Expr *item, void *data),
                     void *data);
Typed typed_binary(Compiler *c, Operator op, Typed a, Typed b);

/* builtins.c */

/* A call of a built-in or of a function, or a comprehension that a built-in reduces. */
Typed compile_call(Compiler *c, const Expr *call);
/* The result if every operand is known while compiling, by running the boxed machine. It returns false if not. */
bool call_known(Compiler *c, const Expr *call, const Typed *args, Typed *result);

/* folds.c */

/* `args` is NULL for a comprehension. */
Typed compile_fold(Compiler *c, const Expr *call, const Typed *args);

/* boards.c */

Typed board_read(Compiler *c, Typed board, Typed cell);
/* Goes to the label unless the board has this cell. */
void board_require_cell(Compiler *c, Typed board, Typed cell, WordLabel label);
/* False if no cell within its edges can be missing. */
bool board_may_have_holes(Typed board);
const struct Board *board_outline(Compiler *c, Typed board);
Typed board_with_letter(Compiler *c, Typed board, Typed cell, Typed letter);
Typed board_without(Compiler *c, Typed board, Typed cells);
Typed board_matches(Compiler *c, Typed board, Value picture);
Typed board_stamped(Compiler *c, Typed board, Value picture, Typed corner);
Typed board_builtin(Compiler *c, BuiltinId id, const Typed *args, uint32_t count);
/* The number of a text among the type's own. It stops the run if there is none. */
WordRef text_index(Compiler *c, const FieldType *type, Typed text);
Typed text_at(Compiler *c, const FieldType *type, WordRef index);

/* graphs.c */

void graph_require_vertex(Compiler *c, Typed graph, Typed vertex, WordLabel label);
Typed graph_without(Compiler *c, Typed graph, Typed vertices);
Typed graph_cut(Compiler *c, Typed graph, Typed edge);
Typed graph_builtin(Compiler *c, BuiltinId id, const Typed *args, uint32_t count);

/* tokens.c */

/* INTRINSIC_REACH and INTRINSIC_FREE_NEIGHBOURS, for a token of this field. */
Typed token_reach(Compiler *c, uint32_t field, const Typed *args);
Typed token_free_neighbours(Compiler *c, uint32_t field, const Typed *args);
/* Sorts the unordered lists, and ends the run if a pile or token is impossible. */
void compile_normalise(Compiler *c, Typed *fields);

/* key_code.c */

/* Fills in the fields, and what else the Compiler says of its own position. */
void compile_decode(Compiler *c);
/* It stops the run if the fields do not fit the type. */
void compile_encode(Compiler *c, const Typed *fields, WordRef key[MOST_KEY_WORDS]);

/* yields.c */

void compile_yield(Compiler *c, const Primitive *yield);
/* Returns from the whole run if an `end when` holds of the position itself. */
void compile_own_endings(Compiler *c);
/* What a value becomes when it is put in this field. */
Typed compile_conform(Compiler *c, uint32_t index, Typed value);

/* runs.c */

/* Visits the first and the last of a range of choices, and refuses unless the keys between are in progression. */
void compile_run(Compiler *c, Typed range, ItemVisitor *visit, void *data);

/* statements.c */

Typed *slots_copy(Compiler *c);
void slots_restore(Compiler *c, const Typed *copy);
/* Whether the primitive, or any within it, makes a choice or yields. */
bool primitive_forks(const Primitive *primitive);
/* For a primitive that does not fork. */
void compile_statement(Compiler *c, const Primitive *primitive);

#endif
