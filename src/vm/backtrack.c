#include "vm/backtrack.h"

#include <inttypes.h>
#include <stdio.h>

#include "value/collection.h"
#include "value/integer.h"
#include "value/print.h"
#include "vm/game.h"
#include "vm/machine.h"

static Choice *choice_push(Search *search, const Instruction *instruction, const Value *registers, ChoiceKind kind,
                           int64_t left) {
    Runtime *rt = search->rt;
    size_t frames_mark = arena_mark(&rt->machine->frames);
    Choice *choice = arena_alloc(&rt->machine->frames, sizeof *choice + instruction->saved * sizeof(Value));
    choice->previous = search->choice;
    choice->instruction = instruction;
    choice->kind = kind;
    choice->frames_mark = frames_mark;
    choice->scratch_mark = arena_mark(&rt->scratch);
    choice->trace = search->move.trace;
    choice->left = left;
    registers_copy(choice->saved, registers, instruction->saved);
    search->choice = choice;
    return choice;
}

static void choice_pop(Search *search) {
    Choice *choice = search->choice;
    search->choice = choice->previous;
    arena_release(&search->rt->machine->frames, choice->frames_mark);
}

static int64_t checked_amount(Runtime *rt, const Instruction *instruction, Value amount) {
    if (amount.kind == VALUE_INTEGER && amount.integer >= 0) return amount.integer;
    if (instruction->flag) value_mismatch(rt, "`split into`", "a number of piles, such as 2 or 0..2", amount);
    if (amount.kind != VALUE_INTEGER) value_mismatch(rt, "`take`", "amounts, such as 1, 3..5, `any` or `all`", amount);
    raise_error(rt,
                "`take` cannot take the negative amount %" PRId64
                "\nKeep the amount at 0 or more; to add to a pile, write `n += 1`.",
                amount.integer);
}

static bool next_split(Runtime *rt, Choice *choice, Value *result) {
    if (choice->started && !partition_next(choice->piles, choice->left)) return false;
    choice->started = true;
    Value *piles = collection_new_items(rt, (uint64_t)choice->left);
    for (int64_t i = 0; i < choice->left; i++) piles[i] = value_integer(choice->piles[i]);
    *result = value_of_items(VALUE_LIST, piles, (size_t)choice->left);
    return true;
}

static inline bool next_alternative(Runtime *rt, Choice *choice, Value *result) {
    switch (choice->kind) {
    case CHOICE_COUNT:
        if (choice->left <= 0) return false;
        *result = choice_next_number(choice);
        return true;
    case CHOICE_ITEM:
        if (choice->left-- <= 0) return false;
        *result = *choice->item++;
        return true;
    case CHOICE_AMOUNT:
        while (choice->left-- > 0) {
            *result = *choice->item++;
            if (result->integer <= choice->limit) return true;
        }
        return false;
    default: return next_split(rt, choice, result);
    }
}

const Instruction *search_backtrack(Search *search, Value *registers) {
    Runtime *rt = search->rt;
    rt->pending_items = search->pending_items;
    budget_spend(rt, 1);
    for (Choice *choice; (choice = search->choice); choice_pop(search)) {
        const Instruction *instruction = choice->instruction;
        choice_restore(rt, search, choice, registers);
        if (choice->kind == CHOICE_FORK) {
            choice_pop(search);
            return instruction + instruction->d;
        }
        if (next_alternative(rt, choice, &registers[instruction->a])) return instruction + 1;
    }
    return NULL;
}

static void choose_narrowly(Search *search, const Instruction *instruction, const Value *registers, Range range) {
    const MoveFilter *filter = search->filter;
    Value *items = collection_new_items(search->rt, filter->number_count);
    Value all = {.kind = VALUE_RANGE, .range = &range};
    int64_t count = 0;
    for (size_t i = 0; i < filter->number_count; i++) {
        items[count] = value_integer(filter->numbers[i]);
        count += sequence_contains(search->rt, all, items[count]);
    }
    choice_push(search, instruction, registers, CHOICE_ITEM, count)->item = items;
}

static void check_choice_count(Runtime *rt, int64_t at_least) {
    if (at_least > LIMIT_OPTIONS)
        raise_limit(rt, "this offers more than %d moves, which is too many to list\nTry a smaller position.",
                    LIMIT_OPTIONS);
}

static void choose_counting(Search *search, const Instruction *instruction, const Value *registers, Range range) {
    if (search->filter && range.count > search->filter->widest) {
        choose_narrowly(search, instruction, registers, range);
        return;
    }
    check_choice_count(search->rt, range.count);
    Choice *choice = choice_push(search, instruction, registers, CHOICE_COUNT, range.count);
    choice->next = range.first;
    choice->step = range.step;
}

static void choose_item(Search *search, const Instruction *instruction, const Value *registers) {
    Value items = expect_sequence(search->rt, "`choose`", registers[instruction->b]);
    if (items.kind == VALUE_RANGE)
        choose_counting(search, instruction, registers, *items.range);
    else
        choice_push(search, instruction, registers, CHOICE_ITEM, items.count)->item = items.items;
}

static void choose_amount(Search *search, const Instruction *instruction, const Value *registers) {
    Runtime *rt = search->rt;
    Value amounts = registers[instruction->b];
    int64_t limit = registers[instruction->c].integer;
    if (amounts.kind != VALUE_RANGE) {
        budget_spend(rt, amounts.count);
        for (uint32_t i = 0; i < amounts.count; i++) checked_amount(rt, instruction, amounts.items[i]);
        Choice *choice = choice_push(search, instruction, registers, CHOICE_AMOUNT, amounts.count);
        choice->item = amounts.items;
        choice->limit = limit;
        return;
    }
    Range range = *amounts.range;
    if (range.count == 0) return;
    if (range.step < 0)
        range = (Range){sequence_item(amounts, range.count - 1).integer, integer_abs(rt, range.step), range.count};
    if (checked_amount(rt, instruction, value_integer(range.first)) > limit) return;
    int64_t last = (limit - range.first) / range.step;
    if (last < range.count) range.count = last + 1;
    choose_counting(search, instruction, registers, range);
}

static void choose_split(Search *search, const Instruction *instruction, const Value *registers) {
    int64_t count = registers[instruction->b].integer;
    collection_check_size(search->rt, (uint64_t)count);
    if (count > 1) check_choice_count(search->rt, registers[instruction->c].integer / count);
    int64_t *piles = ARENA_ARRAY(&search->rt->scratch, int64_t, count);
    partition_first(piles, count, registers[instruction->c].integer);
    Choice *choice = choice_push(search, instruction, registers, CHOICE_SPLIT, count);
    choice->piles = piles;
    choice->started = false;
}

/* The one split that a filter offers, or VALUE_NONE if it is not a split of this pile. */
static Value narrow_split(const Search *search, int64_t count, int64_t total) {
    const int64_t *pieces = search->filter->pieces;
    if ((uint64_t)count != search->filter->piece_count) return value_none();
    Value *piles = collection_new_items(search->rt, (uint64_t)count);
    for (int64_t i = 0; i < count; i++) {
        if (pieces[i] < (i > 0 ? pieces[i - 1] : 1) || pieces[i] > total) return value_none();
        total -= pieces[i];
        piles[i] = value_integer(pieces[i]);
    }
    return total == 0 ? value_of_items(VALUE_LIST, piles, (size_t)count) : value_none();
}

static bool is_same_field(Runtime *rt, const Value *a, const Value *b) {
    if (a->kind != b->kind || a->count != b->count || (a->kind != VALUE_LIST && a->kind != VALUE_TUPLE))
        return registers_equal(rt, a, b);
    for (uint32_t i = 0; i < a->count && a->items != b->items; i++)
        if (!registers_equal(rt, &a->items[i], &b->items[i])) return false;
    return true;
}

static bool is_same_part(Runtime *rt, Part a, Part b) {
    if (a.game != b.game) return false;
    for (uint32_t i = 0; i < a.game->layout->field_count; i++)
        if (!is_same_field(rt, &a.fields[i], &b.fields[i])) return false;
    return true;
}

static void warn_of_idle_move(Runtime *rt, Part part, const Rule *rule) {
    machine_state_of(rt, game_def(part.game)->definition)->warned_of_idle_move = true;
    if (!rt->on_warning) return;
    Problem warning = problem_new(
        rt, PROBLEM_WARNING, rule->span,
        "this rule has a move that changes nothing, at %s\nThat is a pass, so play can go on for ever. If it is a "
        "slip, rule it out with `when`.",
        print_brief(rt, position_of(&part, 1, part.game->layout->misere)));
    rt->on_warning(rt, &warning);
}

void search_check_move(Search *search, const Move *move) {
    Runtime *rt = search->rt;
    if (search->moves_found > LIMIT_OPTIONS)
        raise_limit(rt, "this position has more than %d moves\nTry a smaller one.", LIMIT_OPTIONS);
    if (move->count == 1 && !move->trace && rt->machine->speculating == 0 &&
        is_same_part(rt, *move->parts, search->part) &&
        !machine_state_of(rt, game_def(search->part.game)->definition)->warned_of_idle_move)
        warn_of_idle_move(rt, search->part, move->rule);
}

bool search_yield_parts(Search *search, const Rule *rule, const Value *position) {
    Move move = {rule, position->parts, position->count, search->move.trace, false};
    search->moves_found++;
    search_check_move(search, &move);
    return search_deliver(search->rt, search, &move);
}

static void add_note(Search *search, TraceStep note) {
    note.previous = search->move.trace;
    search->move.trace = arena_copy(&search->rt->scratch, &note, sizeof note);
}

static bool pass_failed_guard(Search *search, const Instruction *instruction, const Value *registers) {
    uint32_t used = 0;
    for (const TraceStep *note = search->move.trace; note; note = note->previous) used += note->guard != NULL;
    if (used == search->most_failed_guards) return false;
    add_note(search,
             (TraceStep){.guard = instruction->expr,
                         .slots = arena_copy(&search->rt->scratch, registers, instruction->saved * sizeof(Value))});
    return true;
}

/* False if the run cannot go straight on: it has failed, or opened a choice. */
static bool execute(Search *search, const Instruction *instruction, Value *registers) {
    Runtime *rt = search->rt;
    Value *a = &registers[instruction->a];
    const Value *b = &registers[instruction->b], *c = &registers[instruction->c];
    switch (instruction->op) {
    case OP_FORK: choice_push(search, instruction, registers, CHOICE_FORK, 1); return true;
    case OP_CHOOSE:
        if (instruction->flag && !is_list_or_set(*b)) {
            *a = *b;
            return true;
        }
        choose_item(search, instruction, registers);
        return false;
    case OP_CHOOSE_AMOUNT:
        if (!is_sequence(*b)) {
            *a = *b;
            return checked_amount(rt, instruction, *a) <= c->integer;
        }
        choose_amount(search, instruction, registers);
        return false;
    case OP_CHOOSE_SPLIT:
        if (b->integer == 0) {
            *a = value_of_items(VALUE_LIST, registers, 0);
            return c->integer == 0;
        }
        if (search->filter && b->integer > 1) {
            *a = narrow_split(search, b->integer, c->integer);
            return a->kind != VALUE_NONE;
        }
        choose_split(search, instruction, registers);
        return false;
    case OP_TRACE:
        add_note(
            search,
            (TraceStep){
                .step = instruction->step, .field = instruction->a, .index = b[0], .before = b[1], .chosen = b[2]});
        return true;
    case OP_FAILED_GUARD: return pass_failed_guard(search, instruction, registers);
    default: return false;
    }
}

const Instruction *search_execute(Search *search, const Instruction *instruction, Value *registers) {
    if (execute(search, instruction, registers)) return instruction + 1;
    return search_retry(search->rt, search, registers);
}
