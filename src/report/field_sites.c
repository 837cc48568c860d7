/* The sites of piles and tokens that a move changes by assignment or by `become`. They are found by comparing the part
 * with what it turns into. */
#include "report/scene.h"
#include "value/collection.h"

typedef struct FieldChange {
    Runtime *rt;
    const Field *field;
    ValueList *sites;
} FieldChange;

static void add_site(const FieldChange *change, SiteKind kind, uint32_t index, Value at, Value to) {
    arena_push(&change->rt->scratch, change->sites,
               ELEMENT(change->rt, ELEMENT_SITE, MoveSite, value_integer(kind), value_string(change->field->name),
                       change->field->list ? value_integer(index) : value_none(), at, to));
}

/* `after` is VALUE_NONE for an item that has left its list. */
static void add_change(const FieldChange *change, uint32_t index, Value before, Value after) {
    if (change->field->kind == FIELD_TOKEN) {
        if (after.kind != VALUE_NONE && !value_equal(change->rt, before, after))
            add_site(change, SITE_TOKEN, index, before, after);
        return;
    }
    int64_t taken = before.integer - (after.kind == VALUE_NONE ? 0 : after.integer);
    if (taken != 0)
        add_site(change, taken > 0 ? SITE_COUNTERS : SITE_ADDED, index, value_none(),
                 value_integer(taken > 0 ? taken : -taken));
}

/* Pieces that hold more than the pile did were not broken off it. */
static void add_split(const FieldChange *change, uint32_t index, Value pile, ValueList pieces) {
    int64_t left = pile.integer;
    ValueList kept = {0};
    for (const Value *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->integer > left) return;
        left -= piece->integer;
        if (piece->integer > 0) arena_push(&change->rt->scratch, &kept, *piece);
    }
    if (left > 0) add_site(change, SITE_COUNTERS, index, value_none(), value_integer(left));
    if (kept.count > 1) add_site(change, SITE_PIECES, index, value_none(), list_value(kept));
}

/* Where a list is sorted again or changes its length, an index does not follow its item. Equal items are then taken to
 * have stayed, and the rest are paired in order, unless one pile has become several. */
static void compare_as_multisets(const FieldChange *change, Value before, Value after) {
    Runtime *rt = change->rt;
    bool *is_old = ARENA_ZEROS(&rt->scratch, bool, after.count);
    VECTOR(uint32_t) gone = {0};
    for (uint32_t i = 0; i < before.count; i++) {
        uint32_t same = 0;
        while (same < after.count && (is_old[same] || !value_equal(rt, before.items[i], after.items[same]))) same++;
        budget_spend(rt, same);
        if (same < after.count)
            is_old[same] = true;
        else
            arena_push(&rt->scratch, &gone, i);
    }
    ValueList come = {0};
    for (uint32_t i = 0; i < after.count; i++)
        if (!is_old[i]) arena_push(&rt->scratch, &come, after.items[i]);
    if (come.count > gone.count && change->field->kind == FIELD_PILE) {
        if (gone.count == 1) add_split(change, *gone.items, before.items[*gone.items], come);
        return;
    }
    for (size_t i = 0; i < gone.count; i++)
        add_change(change, gone.items[i], before.items[gone.items[i]], i < come.count ? come.items[i] : value_none());
}

static bool names_field(Runtime *rt, ValueList sites, const Field *field) {
    for (size_t i = 0; i < sites.count; i++)
        if (value_equal(rt, as_site(sites.items[i])->field, value_string(field->name))) return true;
    return false;
}

void sites_add_differences(Runtime *rt, Part from, const Move *move, ValueList *sites) {
    const Layout *layout = from.game->layout;
    if (move->count == 0 && !layout_is_one_pile(layout)) return;
    for (size_t i = 0; i < sites->count; i++)
        if (as_site(sites->items[i])->site_kind.integer == SITE_PIECES) return;
    for (uint32_t i = 0; i < move->count; i++)
        if (move->parts[i].game->layout != layout) return;
    for (uint32_t order = 0; order < layout->field_count; order++) {
        const Field *field = &layout->fields[order];
        if ((field->kind != FIELD_PILE && field->kind != FIELD_TOKEN) || names_field(rt, *sites, field)) continue;
        FieldChange change = {rt, field, sites};
        Value before = field_items(field, &from.fields[order]);
        if (move->count == 1) {
            Value after = field_items(field, &move->parts->fields[order]);
            if (field->unordered || before.count != after.count)
                compare_as_multisets(&change, before, after);
            else
                for (uint32_t i = 0; i < before.count; i++) add_change(&change, i, before.items[i], after.items[i]);
        } else if (field->kind == FIELD_PILE && !field->list) {
            ValueList pieces = {0};
            for (uint32_t i = 0; i < move->count; i++) arena_push(&rt->scratch, &pieces, move->parts[i].fields[order]);
            add_split(&change, 0, from.fields[order], pieces);
        }
    }
}
