/* Adding, splicing and ordering positions. */
#include "value/position.h"

#include <string.h>

#include "value/collection.h"
#include "value/print.h"

Value position_of_part(Runtime *rt, Part part, bool misere) {
    return position_of(arena_copy(&rt->scratch, &part, sizeof part), 1, misere);
}

static Part *new_parts(Runtime *rt, uint64_t count) {
    collection_check_size(rt, count);
    budget_spend(rt, count);
    return ARENA_ARRAY(&rt->scratch, Part, count);
}

Value position_sum(Runtime *rt, const Value *positions, size_t count) {
    const Value *first = NULL;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (positions[i].kind != VALUE_POSITION) continue;
        if (!first) first = &positions[i];
        if (positions[i].misere != first->misere)
            raise_error(rt,
                        "%s and %s cannot be added: one is played misère and the other is not\n"
                        "Put misere(...) or normal(...) around one of them.",
                        print_brief(rt, *first), print_brief(rt, positions[i]));
        total += positions[i].count;
    }
    Part *parts = new_parts(rt, total), *next = parts;
    for (size_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < positions[i].count; j++) *next++ = positions[i].parts[j];
    return position_of(parts, (size_t)total, first && first->misere);
}

Value position_splice(Runtime *rt, Value position, uint32_t index, const Part *parts, uint32_t count) {
    size_t total = (size_t)position.count - 1 + count;
    Part *spliced = new_parts(rt, total), *next = spliced;
    for (uint32_t i = 0; i < index; i++) *next++ = position.parts[i];
    for (uint32_t i = 0; i < count; i++) *next++ = parts[i];
    for (uint32_t i = index + 1; i < position.count; i++) *next++ = position.parts[i];
    return position_of(spliced, total, position.misere);
}

void game_register(Runtime *rt, Game *game) {
    game->id = (uint32_t)rt->store->games.count;
    vector_push(rt, &rt->store->games, game);
}

int game_compare(Runtime *rt, const Game *a, const Game *b) {
    if (a == b) return 0;
    int order = strcmp(a->layout->named.name, b->layout->named.name);
    if (order == 0)
        order = value_compare(rt, value_of_items(VALUE_LIST, a->parameters, a->layout->parameter_count),
                              value_of_items(VALUE_LIST, b->parameters, b->layout->parameter_count));
    if (order == 0) order = THREE_WAY(a->negated, b->negated);
    return order != 0 ? order : THREE_WAY(a->id, b->id);
}

int part_compare(Runtime *rt, Part a, Part b) {
    int order = game_compare(rt, a.game, b.game);
    for (uint32_t i = 0; order == 0 && i < a.game->layout->field_count; i++)
        order = value_compare(rt, a.fields[i], b.fields[i]);
    return order;
}

int compare_parts(Runtime *rt, const void *a, const void *b) {
    return part_compare(rt, *(const Part *)a, *(const Part *)b);
}

int parts_compare(Runtime *rt, const Part *a, size_t a_count, const Part *b, size_t b_count) {
    for (size_t i = 0; i < a_count && i < b_count; i++) {
        int order = part_compare(rt, a[i], b[i]);
        if (order != 0) return order;
    }
    return THREE_WAY(a_count, b_count);
}

int32_t layout_find(const Layout *layout, const char *name) {
    for (uint32_t i = 0; i < layout->field_count; i++)
        if (strcmp(layout->fields[i].name, name) == 0) return (int32_t)i;
    return -1;
}
