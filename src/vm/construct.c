/* Arguments are matched to fields: first by name, then in order or by a shorthand, and last from the defaults. */
#include "vm/construct.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/print.h"
#include "vm/board_doubts.h"
#include "vm/fields.h"
#include "vm/game.h"
#include "vm/machine.h"

/* "A position is written like two_pawns(b, violet = ..., orange = ...)." */
static const char *position_form(Runtime *rt, const Game *game) {
    Buffer form = buffer_in_scratch(rt);
    buffer_printf(&form, "%s(", print_brief(rt, value_game(game)));
    const char *separator = "";
    for (int unnamed = 1; unnamed >= 0; unnamed--)
        for (uint32_t i = 0; i < game->layout->field_count; i++) {
            const Field *field = &game->layout->fields[i];
            if (field->unnamed != unnamed) continue;
            buffer_printf(&form, "%s%s%s", separator, field->name, unnamed ? "" : " = ...");
            separator = ", ";
        }
    buffer_add(&form, ")");
    return message_printf(rt, "A position is written like %s.", buffer_text(&form));
}

/* Conforms the fields that were given, and computes the rest. */
static bool complete_fields(Runtime *rt, const Game *game, Value *fields, bool lenient) {
    const Layout *layout = game->layout;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const Field *field = &layout->fields[i];
        if (fields[i].kind != VALUE_NONE)
            fields[i] = field_conform(rt, layout, i, fields[i]);
        else if (game->defaults[i].kind != VALUE_NONE)
            fields[i] = game->defaults[i];
        else if (field->has_default)
            fields[i] = field_conform_default(rt, game, i, machine_run(rt, game->rules->defaults[i], fields, i));
        else if (field->list && layout->unnamed_count == 1)
            fields[i] = value_of_items(VALUE_LIST, fields, 0);
        else
            raise_error(rt, "`%s` needs a value for its %s `%s`\n%s", layout->named.name, field_word(field),
                        field->name, position_form(rt, game));
        /* The list is sorted here, before any later default reads it. */
        fields[i] = field_in_order(rt, field, fields[i]);
    }
    const char *why = NULL;
    if (fields_normalise(rt, game, fields, lenient ? NULL : &why)) return true;
    if (!lenient) raise_error(rt, "%s", why);
    return false;
}

static void give_field(Runtime *rt, const Game *game, Value *fields, uint32_t index, Value value) {
    if (fields[index].kind != VALUE_NONE)
        raise_error(rt, "`%s` is given twice\n%s", game->layout->fields[index].name, position_form(rt, game));
    if (value.kind == VALUE_NONE) value_mismatch(rt, TRANSLATABLE("a field"), "a value", value);
    fields[index] = value;
}

/* Fills in the named fields, and returns the list of the other arguments. */
static Value take_named(Runtime *rt, const Game *game, Arguments arguments, Value *fields) {
    if (!arguments.names) return value_of_items(VALUE_LIST, arguments.values, arguments.count);
    size_t begin = collect_begin(rt);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const char *name = arguments.names[i];
        int32_t index = name ? layout_find(game->layout, name) : -1;
        if (!name)
            collect_push(rt, arguments.values[i]);
        else if (index >= 0)
            give_field(rt, game, fields, (uint32_t)index, arguments.values[i]);
        else
            raise_error(rt, "`%s` has no field `%s`\n%s", game->layout->named.name, name, position_form(rt, game));
    }
    return collect_end(rt, begin, VALUE_LIST);
}

ArgumentUse argument_use(const Layout *layout, const Field *field, bool is_given, uint32_t count, bool is_lone_list) {
    if (!field->unnamed) return ARGUMENTS_PASSED_OVER;
    if (layout->unnamed_count > 1) return is_given ? ARGUMENTS_PASSED_OVER : ARGUMENTS_NEXT_ONE;
    if (field->list) return is_lone_list ? ARGUMENTS_NEXT_ONE : ARGUMENTS_AS_ITEMS;
    if (field->kind == FIELD_PILE) return ARGUMENTS_AS_PILES;
    return field->kind == FIELD_TOKEN && count > 1 ? ARGUMENTS_AS_ITEMS : ARGUMENTS_NEXT_ONE;
}

/* The one value that all the unnamed arguments stand for, or VALUE_NONE if the field takes just the next. */
static Value shorthand(Runtime *rt, const Layout *layout, const Field *field, ArgumentUse use, Value arguments) {
    const Value *items = arguments.items;
    if (use == ARGUMENTS_AS_ITEMS)
        return value_of_items(field->list ? VALUE_LIST : VALUE_TUPLE, sequence_copy_items(rt, arguments),
                              arguments.count);
    if (layout->unnamed_count == 1 && field->kind == FIELD_BOARD && arguments.count == 2 &&
        items[0].kind == VALUE_INTEGER && items[1].kind == VALUE_INTEGER)
        return value_board(board_new(rt, items[0].integer, items[1].integer, CELL_EMPTY));
    return value_none();
}

static Value sum_of_piles(Runtime *rt, const Game *game, const Value *shared, uint32_t field, Value piles,
                          bool lenient) {
    int64_t count = sequence_count(piles);
    collection_check_size(rt, (uint64_t)count);
    Part *parts = ARENA_ARRAY(&rt->scratch, Part, count);
    for (int64_t i = 0; i < count; i++) {
        budget_spend(rt, 1);
        Value *fields = arena_copy(&rt->scratch, shared, game->layout->field_count * sizeof(Value));
        give_field(rt, game, fields, field, sequence_item(piles, i));
        if (!complete_fields(rt, game, fields, lenient)) return value_none();
        parts[i] = (Part){game, fields};
    }
    return position_of(parts, (size_t)count, game->layout->misere);
}

/* kayles(7), which a range query makes by the million, has nothing to check or fill in. */
static bool is_lone_pile(const Layout *layout, Arguments arguments) {
    return layout_is_one_pile(layout) && arguments.count == 1 && !arguments.names &&
           arguments.values->kind == VALUE_INTEGER && arguments.values->integer >= 0;
}

static Value lone_pile(Runtime *rt, const Game *game, int64_t size) {
    struct {
        Part part;
        Value pile;
    } *both = arena_alloc(&rt->scratch, sizeof *both);
    both->pile = value_integer(size);
    both->part = (Part){game, &both->pile};
    return position_of(&both->part, 1, game->layout->misere);
}

static Value construct(Runtime *rt, const Game *game, Arguments arguments) {
    const Layout *layout = game->layout;
    Value *fields = ARENA_ARRAY(&rt->scratch, Value, layout->field_count);
    for (uint32_t i = 0; i < layout->field_count; i++) fields[i] = value_none();
    Value unnamed = take_named(rt, game, arguments, fields);

    bool is_lone_list = unnamed.count == 1 && is_list_or_set(unnamed.items[0]);
    uint32_t used = 0;
    for (uint32_t i = 0; i < layout->field_count && used < unnamed.count; i++) {
        const Field *field = &layout->fields[i];
        ArgumentUse use = argument_use(layout, field, fields[i].kind != VALUE_NONE, unnamed.count, is_lone_list);
        if (use == ARGUMENTS_PASSED_OVER) continue;
        if (use == ARGUMENTS_AS_PILES)
            return sum_of_piles(rt, game, fields, i, is_lone_list ? unnamed.items[0] : unnamed, arguments.lenient);
        Value whole = shorthand(rt, layout, field, use, unnamed);
        give_field(rt, game, fields, i, whole.kind != VALUE_NONE ? whole : unnamed.items[used]);
        used = whole.kind != VALUE_NONE ? unnamed.count : used + 1;
    }
    if (used < unnamed.count)
        raise_error(rt, "`%s` got too many arguments\n%s", layout->named.name, position_form(rt, game));
    if (!complete_fields(rt, game, fields, arguments.lenient)) return value_none();
    if (!arguments.lenient && layout->board_field >= 0) warn_of_foreign_letters(rt, (Part){game, fields});
    return position_of_part(rt, (Part){game, fields}, layout->misere);
}

void game_require_ready(Runtime *rt, const Game *game) {
    if (!game->ready)
        raise_error(rt,
                    "a position of `%s` is needed before its constants and defaults could be computed\n"
                    "They may name the game, but not make a position of it.",
                    game->layout->named.name);
}

static void recall_first_field(Runtime *rt, void *data) {
    const Layout *layout = data;
    size_t used = strlen(rt->problem.message);
    if (rt->problem.kind != PROBLEM_ERROR) return;
    snprintf(rt->problem.message + used, sizeof rt->problem.message - used,
             translate(rt, "\nAn unnamed argument sets `%s`. Give any other field by name, as in %s(%s = ...)."),
             layout->fields[0].name, layout->named.name, layout->fields[1].name);
    text_drop_partial_character(rt->problem.message);
}

Value game_position(Runtime *rt, const Game *game, Arguments arguments) {
    const Layout *layout = game->layout;
    game_require_ready(rt, game);
    if (is_lone_pile(layout, arguments)) return lone_pile(rt, game, arguments.values->integer);
    /* When every field has a default, an unnamed argument is often meant for another than the first. */
    bool may_surprise = layout->field_count > 1 && layout->fields->has_default && layout->fields->unnamed &&
                        arguments.count > 0 && !arguments.names;
    Cleanup cleanup;
    if (may_surprise) cleanup_push(rt, &cleanup, recall_first_field, (void *)layout);
    Value position = construct(rt, game, arguments);
    if (may_surprise) cleanup_pop(rt, &cleanup);
    return position;
}

bool game_has_start(const Game *game) {
    for (uint32_t i = 0; i < game->layout->field_count; i++)
        if (!game->layout->fields[i].has_default) return false;
    return true;
}

Value expect_position(Runtime *rt, const char *who, Value value) {
    if (is_position(value)) return value;
    if (value.kind == VALUE_FAMILY)
        raise_error(rt, "`%s` is a family of games, and needs its parameters first\nWrite it like %s(...).",
                    value.named->name, family_form(rt, ((const Definition *)value.named)->game));
    if (value.kind != VALUE_GAME) {
        const char *cure =
            translate(rt, "A position is a game with its fields filled in, such as nim(3) or nim(3) + kayles(7).");
        if (value.kind == VALUE_TRUTH)
            cure = translate(
                rt, "With no brackets, a query takes all the rest of its line. Write them, as in value(nim(3)) == 0.");
        if (is_list_or_set(value))
            cure =
                translate(rt, "Add the positions in a list with sum(...), or ask about each with [... for p in ...].");
        raise_error(rt, "%s needs a position, but got %s\n%s", translate(rt, who), print_with_kind(rt, value), cure);
    }
    if (!game_has_start(value.game))
        raise_error(rt, "%s needs a position, but `%s` is a game with no starting position\n%s", translate(rt, who),
                    value.game->layout->named.name, position_form(rt, value.game));
    return game_position(rt, value.game, (Arguments){0});
}
