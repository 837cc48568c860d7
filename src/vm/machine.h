/* The machine that runs bytecode. Calls of `def` functions and the choices of a move live in an arena, not on the C
 * stack, which grows only when a built-in runs more code. */
#ifndef GRUNDY_VM_MACHINE_H
#define GRUNDY_VM_MACHINE_H

#include "base/keytable.h"
#include "vm/code.h"

typedef struct Machine {
    Arena frames;
    struct Frame *frame;
    uint32_t call_depth;
    /* Rules and endings in progress; while there are any, queries are refused. */
    uint32_t rule_depth;
    /* Ever, as a measure of work that does not depend on the clock. */
    uint64_t moves_generated;

    /* The results of recursive functions, by function and arguments. */
    KeyTable memo_keys;
    VECTOR(Value) memo;
    Arena memo_memory;

    /* The games, by definition and parameters. */
    KeyTable game_keys;
    VECTOR(const Game *) games;
} Machine;

void machine_open(Runtime *rt);
void machine_close(Runtime *rt);
/* Frees what can be computed again. Only between statements. */
void machine_forget(Runtime *rt);

/* Runs code from code_for_expr, with its first slots filled in. */
Value machine_run(Runtime *rt, const Code *code, const Value *slots, uint32_t count);
/* Runs a game's code: that of its moves if `search` is given, or else of its endings. */
struct Search;
Value machine_run_rules(Runtime *rt, const Code *code, Part part, struct Search *search);
/* The place in a program that is being run. */
Span machine_place(const Runtime *rt);
/* Blames another instruction of the running code for the error that is about to be raised. */
void machine_set_place(Runtime *rt, const Instruction *instruction);

#endif
