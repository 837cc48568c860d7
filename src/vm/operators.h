/* What the operators mean on every kind of value. */
#ifndef GRUNDY_VM_OPERATORS_H
#define GRUNDY_VM_OPERATORS_H

#include "compile/ir.h"
#include "value/board.h"

Value operate_binary(Runtime *rt, Operator op, Value left, Value right);
Value operate_negate(Runtime *rt, Value value);
bool operate_less(Runtime *rt, Value left, Value right);
/* Forms are only partly ordered, so this is not the negation of operate_less with its sides exchanged. */
bool operate_at_most(Runtime *rt, Value left, Value right);
bool operate_in(Runtime *rt, Value item, Value collection);
Value operate_range(Runtime *rt, Value first, Value last, Value step);
/* The cell that `b[indexes]` names. */
Cell cell_of_indexes(Runtime *rt, const Value *indexes, uint32_t count);
Value operate_index(Runtime *rt, Value whole, const Value *indexes, uint32_t count);
/* A copy with one item changed; VALUE_NONE for a write onto a missing cell. */
Value operate_store(Runtime *rt, Value whole, const Value *indexes, uint32_t count, Value item);
Value operate_member(Runtime *rt, Value whole, const char *name);
/* Raises unless the value is a tuple or list as long as the pattern. */
void operate_match(Runtime *rt, Value value, const Pattern *pattern);
_Noreturn void operate_refuse_condition(Runtime *rt, Value value);

#endif
