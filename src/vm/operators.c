/* The operators on values of every kind. The machine handles two integers itself, and calls these otherwise. */
#include "vm/operators.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "compile/foreign_names.h"
#include "value/board.h"
#include "value/characters.h"
#include "value/collection.h"
#include "value/form.h"
#include "value/integer.h"
#include "value/print.h"
#include "value/report.h"
#include "vm/construct.h"
#include "vm/game.h"
#include "vm/machine.h"
#include "vm/partizan.h"

static bool stands_for_position(Value value) {
    return value.kind == VALUE_POSITION || value.kind == VALUE_GAME || value.kind == VALUE_FAMILY;
}

static _Noreturn void cannot_combine(Runtime *rt, Operator op, Value left, Value right) {
    const char *cure = "";
    bool bitwise = op >= OPERATOR_UNION;
    if (stands_for_position(left) || stands_for_position(right))
        cure = translate(
            rt, "\nPositions are added to positions with `+`. For the Grundy value, write value(p); for a pile's size, "
                "p.n.");
    else if (left.kind == VALUE_TRUTH || right.kind == VALUE_TRUTH)
        cure = translate(
            rt, "\nTruth values are not numbers. Join them with `and`, `or` or `!=`, or count them with count(...).");
    else if (left.kind == VALUE_SET || right.kind == VALUE_SET || (bitwise && is_list_or_set(left)))
        cure = translate(
            rt,
            "\nTwo sets are joined with `|`, and one item is added with `S | {x}`. set(...) makes a set of a list.");
    else if (op == OPERATOR_MULTIPLY && (is_list_or_set(left) || is_list_or_set(right)))
        cure =
            translate(rt, "\nTo repeat an item, write [x for _ in 1..n]. To multiply each, write [2 * x for x in p].");
    else if (is_list_or_set(left) || is_list_or_set(right))
        cure = translate(rt, "\nTwo lists are joined with `+`, and one item is added with `p + [x]`.");
    else if (left.kind == VALUE_TEXT || right.kind == VALUE_TEXT)
        cure = translate(
            rt, "\nTwo texts are joined with `+`, and str(x) turns anything into text. A code such as 0.5 is a text: "
                "there are no fractions.");
    raise_error(rt, "%s cannot combine %s with %s%s", operator_name(op), print_with_kind(rt, left),
                print_with_kind(rt, right), cure);
}

static int64_t combine_integers(Runtime *rt, Operator op, int64_t a, int64_t b) {
    if (op >= OPERATOR_UNION && (a < 0 || b < 0))
        raise_error(rt, "%s works on the bits of natural numbers, and %" PRId64 " is negative", operator_name(op),
                    a < 0 ? a : b);
    switch (op) {
    case OPERATOR_ADD: return integer_add(rt, a, b);
    case OPERATOR_SUBTRACT: return integer_subtract(rt, a, b);
    case OPERATOR_MULTIPLY: return integer_multiply(rt, a, b);
    case OPERATOR_DIVIDE: return integer_divide(rt, a, b);
    case OPERATOR_MODULO: return integer_modulo(rt, a, b);
    case OPERATOR_POWER: return integer_power(rt, a, b);
    case OPERATOR_UNION: return a | b;
    case OPERATOR_XOR: return a ^ b;
    default: return a & b;
    }
}

/* Either side may be an integer, which then applies to every coordinate. */
static Value combine_tuples(Runtime *rt, Operator op, Value left, Value right) {
    uint32_t count = left.kind == VALUE_TUPLE ? left.count : right.count;
    Value *items = collection_new_items(rt, count);
    for (uint32_t i = 0; i < count; i++) {
        Value a = left.kind == VALUE_TUPLE ? left.items[i] : left,
              b = right.kind == VALUE_TUPLE ? right.items[i] : right;
        if (a.kind != VALUE_INTEGER || b.kind != VALUE_INTEGER) cannot_combine(rt, op, left, right);
        items[i] = value_integer(combine_integers(rt, op, a.integer, b.integer));
    }
    return value_of_items(VALUE_TUPLE, items, count);
}

static Value join_lists(Runtime *rt, Value left, Value right) {
    int64_t first = sequence_count(left), count = integer_add(rt, first, sequence_count(right));
    Value *items = collection_new_items(rt, (uint64_t)count);
    for (int64_t i = 0; i < count; i++) items[i] = i < first ? sequence_item(left, i) : sequence_item(right, i - first);
    return value_of_items(VALUE_LIST, items, (size_t)count);
}

static Value join_texts(Runtime *rt, Value left, Value right) {
    Buffer text = buffer_in_scratch(rt);
    collection_check_size(rt, (uint64_t)left.count + right.count);
    budget_spend(rt, (left.count + right.count) / 16);
    buffer_reserve(&text, (size_t)left.count + right.count);
    print_plainly(&text, left);
    print_plainly(&text, right);
    return value_text(text.data, text.size);
}

static Value repeat_position(Runtime *rt, Value times, Value position) {
    position = expect_position(rt, "`*`", position);
    if (times.integer < 0 && is_partizan(position)) {
        position = position_negative(rt, position);
        times = value_integer(integer_abs(rt, times.integer));
    }
    int64_t count = expect_natural(rt, TRANSLATABLE("`*` on a position"), times);
    Value *copies = collection_new_items(rt, (uint64_t)count);
    for (int64_t i = 0; i < count; i++) copies[i] = position;
    return count > 0 ? position_sum(rt, copies, (size_t)count) : position_of(NULL, 0, position.misere);
}

static Value combine_forms(Runtime *rt, Operator op, Value left, Value right) {
    const FormMethods *methods = form_methods(rt);
    if (!is_form(left) || !is_form(right)) cannot_combine(rt, op, left, right);
    if (op == OPERATOR_ADD) return methods->add(rt, left, right);
    if (op == OPERATOR_SUBTRACT) return methods->add(rt, left, methods->multiply(rt, -1, right));
    if (op == OPERATOR_MULTIPLY && left.kind == VALUE_INTEGER) return methods->multiply(rt, left.integer, right);
    if (op == OPERATOR_MULTIPLY && right.kind == VALUE_INTEGER) return methods->multiply(rt, right.integer, left);
    raise_error(rt,
                "%s cannot combine %s with %s\nForms can be added, subtracted, and multiplied by an integer. The game "
                "with the options g and h is form([g], [h]).",
                operator_name(op), print_with_kind(rt, left), print_with_kind(rt, right));
}

/* A form takes the convention of the position that it is added to. */
static Value add_games(Runtime *rt, Operator op, Value left, Value right) {
    Value both[] = {left, right};
    for (size_t i = 0; i < 2; i++) {
        if (!is_form(both[i]) && !stands_for_position(both[i])) cannot_combine(rt, op, left, right);
    }
    for (size_t i = 0; i < 2; i++)
        if (!is_form(both[i])) both[i] = expect_position(rt, operator_name(op), both[i]);
    for (size_t i = 0; i < 2; i++)
        if (is_form(both[i]))
            both[i] = position_of_form(rt, both[i], both[!i].kind == VALUE_POSITION && both[!i].misere);
    if (op == OPERATOR_SUBTRACT) both[1] = position_negative(rt, both[1]);
    return position_sum(rt, both, 2);
}

static Value add_values(Runtime *rt, Value left, Value right) {
    if (value_kind(left) == VALUE_LIST && value_kind(right) == VALUE_LIST) return join_lists(rt, left, right);
    if (left.kind == VALUE_TEXT && right.kind == VALUE_TEXT) return join_texts(rt, left, right);
    cannot_combine(rt, OPERATOR_ADD, left, right);
}

static Value multiply_values(Runtime *rt, Value left, Value right) {
    Value times = left.kind == VALUE_INTEGER ? left : right, other = left.kind == VALUE_INTEGER ? right : left;
    if (times.kind == VALUE_INTEGER && other.kind == VALUE_TUPLE)
        return combine_tuples(rt, OPERATOR_MULTIPLY, times, other);
    if (times.kind == VALUE_INTEGER && stands_for_position(other)) return repeat_position(rt, times, other);
    cannot_combine(rt, OPERATOR_MULTIPLY, left, right);
}

Value operate_binary(Runtime *rt, Operator op, Value left, Value right) {
    static const unsigned set_regions[OPERATOR_INTERSECT + 1] = {[OPERATOR_SUBTRACT] = SET_ONLY_LEFT,
                                                                 [OPERATOR_UNION] =
                                                                     SET_ONLY_LEFT | SET_BOTH | SET_ONLY_RIGHT,
                                                                 [OPERATOR_XOR] = SET_ONLY_LEFT | SET_ONLY_RIGHT,
                                                                 [OPERATOR_INTERSECT] = SET_BOTH};
    if (left.kind == VALUE_INTEGER && right.kind == VALUE_INTEGER)
        return value_integer(combine_integers(rt, op, left.integer, right.integer));
    if (left.kind == VALUE_SET && right.kind == VALUE_SET && set_regions[op])
        return set_merge(rt, left, right, set_regions[op]);
    if (left.kind == VALUE_TUPLE && right.kind == VALUE_TUPLE && left.count == right.count && op <= OPERATOR_SUBTRACT)
        return combine_tuples(rt, op, left, right);
    if ((op == OPERATOR_ADD || op == OPERATOR_SUBTRACT) && (stands_for_position(left) || stands_for_position(right)))
        return add_games(rt, op, left, right);
    if (left.kind == VALUE_FORM || right.kind == VALUE_FORM) return combine_forms(rt, op, left, right);
    if (op == OPERATOR_ADD) return add_values(rt, left, right);
    if (op == OPERATOR_MULTIPLY) return multiply_values(rt, left, right);
    cannot_combine(rt, op, left, right);
}

Value operate_negate(Runtime *rt, Value value) {
    if (stands_for_position(value)) return position_negative(rt, expect_position(rt, "`-`", value));
    if (!is_form(value) && value.kind != VALUE_TUPLE) value_mismatch(rt, "`-`", "an integer or a tuple", value);
    return operate_binary(rt, OPERATOR_MULTIPLY, value_integer(-1), value);
}

static bool are_partly_ordered(Value left, Value right) {
    return is_form(left) && is_form(right) && (left.kind == VALUE_FORM || right.kind == VALUE_FORM);
}

bool operate_less(Runtime *rt, Value left, Value right) {
    if (are_partly_ordered(left, right))
        return !value_equal(rt, left, right) && form_methods(rt)->at_most(rt, left, right);
    if (value_kind(left) != value_kind(right))
        raise_error(rt, "%s and %s cannot be put in order\n`<`, `<=`, `>` and `>=` need two values of one kind.",
                    print_with_kind(rt, left), print_with_kind(rt, right));
    return value_compare(rt, left, right) < 0;
}

bool operate_at_most(Runtime *rt, Value left, Value right) {
    if (are_partly_ordered(left, right)) return form_methods(rt)->at_most(rt, left, right);
    Value greater = left, lesser = right;
    return !operate_less(rt, lesser, greater);
}

bool operate_in(Runtime *rt, Value item, Value collection) {
    if (collection.kind == VALUE_INTEGER)
        raise_error(rt,
                    "`in` needs a collection on its right, but got the integer %" PRId64
                    "\nA list of one is written [%" PRId64 "], and as the parameter of a family, g[[%" PRId64 "]].",
                    collection.integer, collection.integer, collection.integer);
    if (collection.kind != VALUE_TEXT) return sequence_contains(rt, expect_sequence(rt, "`in`", collection), item);
    for (uint32_t at = 0; item.kind == VALUE_TEXT && at + item.count <= collection.count; at++) {
        budget_spend(rt, 1);
        if (memcmp(collection.text + at, item.text, item.count) == 0) return true;
    }
    return false;
}

Value operate_range(Runtime *rt, Value first, Value last, Value step) {
    int64_t from = expect_integer(rt, "`..`", first), to = expect_integer(rt, "`..`", last);
    return range_between(rt, from, to, expect_integer(rt, "`by`", step));
}

static int64_t checked_index(Runtime *rt, Value whole, int64_t count, Value index) {
    if (index.kind != VALUE_INTEGER) value_mismatch(rt, TRANSLATABLE("an index"), "to be an integer or a range", index);
    if (index.integer >= 0 && index.integer < count) return index.integer;
    if (index.integer < 0 && count > 0)
        raise_error(
            rt, "there is no item %" PRId64 " in %s\nItems are numbered from 0. The last is last(p), or p[len(p) - 1].",
            index.integer, print_brief(rt, whole));
    raise_error(rt, "there is no item %" PRId64 " in %s\n%s", index.integer, print_brief(rt, whole),
                count == 0 ? translate(rt, "It is empty.")
                           : message_printf(rt, "Its items are numbered from 0 to %" PRId64 ".", count - 1));
}

static Value concatenate(Runtime *rt, const Value *texts, int64_t count) {
    Buffer text = buffer_in_scratch(rt);
    for (int64_t i = 0; i < count; i++) print_plainly(&text, texts[i]);
    return value_string(buffer_text(&text));
}

static Value index_text(Runtime *rt, Value text, Value indexes) {
    int64_t size = characters_count(text);
    if (text.text_form == TEXT_PLAIN) budget_spend(rt, text.count / 16);
    if (value_kind(indexes) != VALUE_LIST) return characters_slice(text, checked_index(rt, text, size, indexes), 1);
    int64_t count = sequence_count(indexes);
    if (indexes.kind == VALUE_RANGE && count > 0 && indexes.range->step == 1) {
        int64_t first = checked_index(rt, text, size, sequence_item(indexes, 0));
        checked_index(rt, text, size, sequence_item(indexes, count - 1));
        return characters_slice(text, first, count);
    }
    if (text.text_form == TEXT_PLAIN) text = characters_copy(&rt->scratch, text);
    Value *characters = collection_new_items(rt, (uint64_t)count);
    for (int64_t i = 0; i < count; i++)
        characters[i] = characters_slice(text, checked_index(rt, text, size, sequence_item(indexes, i)), 1);
    return concatenate(rt, characters, count);
}

static Value slice(Runtime *rt, Value sequence, Value indexes) {
    int64_t count = sequence_count(indexes), size = sequence_count(sequence);
    if (indexes.kind == VALUE_RANGE && count > 0) {
        int64_t first = checked_index(rt, sequence, size, sequence_item(indexes, 0)), step = indexes.range->step;
        checked_index(rt, sequence, size, sequence_item(indexes, count - 1));
        if (sequence.kind == VALUE_RANGE)
            return range_counted(rt, sequence_item(sequence, first).integer,
                                 integer_multiply(rt, sequence.range->step, step), count);
        if (step == 1) return value_of_items(VALUE_LIST, sequence.items + first, (size_t)count);
    }
    Value *items = collection_new_items(rt, (uint64_t)count);
    for (int64_t i = 0; i < count; i++)
        items[i] = sequence_item(sequence, checked_index(rt, sequence, size, sequence_item(indexes, i)));
    return value_of_items(VALUE_LIST, items, (size_t)count);
}

Cell cell_of_indexes(Runtime *rt, const Value *indexes, uint32_t count) {
    return expect_cell(rt, TRANSLATABLE("indexing a board"),
                       count == 1 ? indexes[0] : value_of_items(VALUE_TUPLE, indexes, count));
}

static void check_indexable(Runtime *rt, Value whole, uint32_t count) {
    if (whole.kind == VALUE_GAME)
        raise_error(rt, "`%s` takes no parameters in [ ]\nA position is written with round brackets, like %s(...).",
                    print_brief(rt, whole), print_brief(rt, whole));
    if (whole.kind == VALUE_BUILTIN || whole.kind == VALUE_FUNCTION)
        raise_error(rt, "`%s` is a function, and takes nothing in [ ]\nCall it with round brackets, like %s(...).",
                    whole.named->name, whole.named->name);
    if (whole.kind == VALUE_SET)
        raise_error(rt, "a set has no numbered items\nWrite list(S)[i], or use min(S) or max(S).");
    if (!is_sequence(whole) && whole.kind != VALUE_TEXT)
        raise_error(rt, "%s cannot be indexed with [ ]\n%s", print_with_kind(rt, whole),
                    whole.kind == VALUE_POSITION ? translate(rt, "Write parts(p)[i] for one of its parts.")
                                                 : translate(rt, "Lists, tuples, texts and boards can."));
    if (count > 1)
        raise_error(
            rt,
            "only a board takes two indexes\nWrite p[i][j] for a list of lists, or picture(\"...\")[x, y] for a text.");
}

static void blame_parameters(Runtime *rt, void *outer_place) {
    const Source *source = rt->problem.span.source;
    if (source && source->in_library && !rt->problem.position[0]) rt->problem.span = rt->store->family_place;
    rt->store->family_place = *(Span *)outer_place;
}

/* What goes wrong in the constants of a library's game is the fault of the parameters, and is shown where they are. */
static Value family_member(Runtime *rt, const Definition *family, const Value *parameters, uint32_t count) {
    Span place = machine_place(rt), outer_place = rt->store->family_place;
    if (!place.source || place.source->in_library) return value_game(game_of_family(rt, family, parameters, count));
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, blame_parameters, &outer_place);
    rt->store->family_place = place;
    const Game *game = game_of_family(rt, family, parameters, count);
    rt->store->family_place = outer_place;
    cleanup_pop(rt, &cleanup);
    return value_game(game);
}

Value operate_index(Runtime *rt, Value whole, const Value *indexes, uint32_t count) {
    if (whole.kind == VALUE_FAMILY) return family_member(rt, (const Definition *)whole.named, indexes, count);
    if (whole.kind == VALUE_BOARD) {
        Cell cell = cell_of_indexes(rt, indexes, count);
        return value_character(rt, board_at(whole.board, cell.x, cell.y));
    }
    check_indexable(rt, whole, count);
    if (whole.kind == VALUE_TEXT) return index_text(rt, whole, *indexes);
    if (value_kind(*indexes) == VALUE_LIST) return slice(rt, whole, *indexes);
    return sequence_item(whole, checked_index(rt, whole, sequence_count(whole), *indexes));
}

Value operate_store(Runtime *rt, Value whole, const Value *indexes, uint32_t count, Value item) {
    if (whole.kind == VALUE_BOARD) {
        Cell cell = cell_of_indexes(rt, indexes, count);
        uint32_t character = expect_cell_content(rt, TRANSLATABLE("a cell"), item);
        Board *board = board_clone(rt, whole.board);
        return board_write(board, cell.x, cell.y, character) ? value_board(board) : value_none();
    }
    check_indexable(rt, whole, count);
    Value sequence = expect_sequence(rt, TRANSLATABLE("indexing"), whole);
    int64_t size = sequence_count(sequence);
    Value *items = sequence_copy_items(rt, sequence);
    items[checked_index(rt, whole, size, *indexes)] = item;
    if (whole.kind != VALUE_TEXT) return value_of_items(value_kind(whole), items, (size_t)size);
    expect_text(rt, TRANSLATABLE("a character of a text"), item);
    return concatenate(rt, items, size);
}

static _Noreturn void no_such_member(Runtime *rt, Value whole, const char *name, Value names) {
    Suggestion suggestion = {.word = name};
    Buffer list = buffer_in_scratch(rt);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *known = value_to_string(rt, names.items[i]);
        suggestion_offer(&suggestion, known);
        buffer_printf(&list, "%s.%s", i > 0 ? ", " : "", known);
    }
    const char *cure = cure_for_foreign_member(name);
    if (cure)
        cure = translate(rt, cure);
    else if (suggestion.best)
        cure = message_printf(rt, "Did you mean `.%s`?", suggestion.best);
    else if (names.count > 0)
        cure = message_printf(rt, "It has %s.", buffer_text(&list));
    else
        cure = translate(rt, "Positions and reports have fields, and a cell has .x and .y.");
    raise_error(rt, "%s has no field `%s`\n%s", print_with_kind(rt, whole), name, cure);
}

static Value position_member(Runtime *rt, Value position, const char *name) {
    if (position.count != 1 && cure_for_foreign_member(name) &&
        (position.count == 0 || layout_find(position.parts->game->layout, name) < 0))
        no_such_member(rt, position, name, value_of_items(VALUE_LIST, &position, 0));
    if (position.count != 1)
        raise_error(rt, "`.%s` needs a position of one part, but %s has %u\nPick one with parts(p)[i].", name,
                    print_brief(rt, position), position.count);
    const Layout *layout = position.parts->game->layout;
    int32_t field = layout_find(layout, name);
    if (field >= 0) return position.parts->fields[field];
    size_t begin = collect_begin(rt);
    for (uint32_t i = 0; i < layout->field_count; i++) collect_push(rt, value_string(layout->fields[i].name));
    no_such_member(rt, position, name, collect_end(rt, begin, VALUE_LIST));
}

Value operate_member(Runtime *rt, Value whole, const char *name) {
    static const char coordinates[] = "xyz";
    bool lacks_start = whole.kind == VALUE_FAMILY || (whole.kind == VALUE_GAME && !game_has_start(whole.game));
    if (lacks_start && cure_for_foreign_member(name))
        no_such_member(rt, whole, name, value_of_items(VALUE_LIST, &whole, 0));
    if (stands_for_position(whole))
        return position_member(rt, expect_position(rt, TRANSLATABLE("reading a field"), whole), name);
    size_t begin = collect_begin(rt);
    if (whole.kind == VALUE_TUPLE) {
        uint32_t count = whole.count < 3 ? whole.count : 3;
        for (uint32_t i = 0; i < count; i++)
            if (name[0] == coordinates[i] && name[1] == '\0') return whole.items[i];
        for (uint32_t i = 0; i < count; i++) collect_push(rt, value_text(&coordinates[i], 1));
    } else if (whole.kind == VALUE_REPORT) {
        Value field = report_field(whole, name);
        Value deferred = report_deferred_position(whole);
        if (deferred.kind != VALUE_NONE && strcmp(name, "value") == 0 && rt->machine->rule_depth == 0)
            field = rt->machine->value_of_position(rt, deferred);
        if (field.kind != VALUE_NONE) return field;
        const char *omission = report_omission(rt, whole, name);
        if (omission) raise_error(rt, "%s", omission);
        for (uint32_t i = 0; i < report_field_count(whole); i++) {
            if (value_is_string(report_field_name(whole, i), name))
                raise_error(rt, "`.%s` does not apply to this result of `%s`\nPrint the whole report to see why.", name,
                            value_to_string(rt, report_kind(whole)));
            collect_push(rt, report_field_name(whole, i));
        }
    }
    no_such_member(rt, whole, name, collect_end(rt, begin, VALUE_LIST));
}

void operate_match(Runtime *rt, Value value, const Pattern *pattern) {
    if (is_sequence(value) && value.kind != VALUE_SET && sequence_count(value) == pattern->count) return;
    raise_error(rt,
                translate_plural(rt, "%s does not fit the pattern %s\nThe pattern needs a tuple or list of %u item.",
                                 "%s does not fit the pattern %s\nThe pattern needs a tuple or list of %u items.",
                                 pattern->count),
                print_with_kind(rt, value), span_excerpt(rt, pattern->span), pattern->count);
}

void operate_refuse_condition(Runtime *rt, Value value) {
    const char *cure = translate(rt, "Write a comparison here.");
    if (value.kind == VALUE_INTEGER)
        cure = translate(rt, "Numbers are not truth values: compare it, as in `n > 0` or `n % 2 == 1`.");
    if (is_list_or_set(value)) cure = translate(rt, "To ask whether it is empty, write `len(S) > 0`.");
    if (value.kind == VALUE_BUILTIN || value.kind == VALUE_FUNCTION) cure = translate(rt, "Call it, as in `even(n)`.");
    raise_error(rt, "a condition must be true or false, but this is %s\n%s", print_with_kind(rt, value), cure);
}
