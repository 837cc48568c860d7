/* The table of forms. Both arrays only grow, and each form refers only to older ones, so forgetting is cutting them
 * short. The indexes are rebuilt from the arrays whenever they are too small. */
#include "theory/partizan/forms.h"

#include <string.h>

enum { FIRST_INDEX_SIZE = 16, MOST_FORMS = 1 << 30 };

void forms_too_deep(const Forms *forms) {
    raise_limit(forms->rt,
                "a form is too deep to work with\nA form may be %d moves deep, not counting moves in numbers, ups and "
                "stars. Try a smaller game.",
                LIMIT_FORM_DEPTH);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static uint32_t hash_packed(const NumberUpStar *parts) {
    uint64_t hash = mix(mix(1, (uint64_t)parts->number.floor), parts->number.fraction);
    return (uint32_t)mix(mix(hash, (uint64_t)parts->ups), (uint64_t)parts->star);
}

static uint32_t hash_of_packed(const Forms *forms, size_t index) { return hash_packed(&forms->packed.items[index]); }
static uint32_t hash_of_node(const Forms *forms, size_t index) { return forms->nodes.items[index].hash; }

static void free_index(Runtime *rt, FormIndex *index) {
    heap_free(rt, index->slots);
    *index = (FormIndex){0};
}

static void rebuild_index(Forms *forms, FormIndex *index, size_t count, uint32_t (*hash_of)(const Forms *, size_t)) {
    if (count >= MOST_FORMS) heap_exhausted(forms->rt);
    size_t size = FIRST_INDEX_SIZE;
    while (size <= 2 * count) size *= 2;
    free_index(forms->rt, index);
    *index = (FormIndex){heap_zeroed(forms->rt, size * sizeof *index->slots), size};
    for (size_t i = 0; i < count; i++) {
        size_t at = hash_of(forms, i) & (size - 1);
        while (index->slots[at] != 0) at = (at + 1) & (size - 1);
        index->slots[at] = (uint32_t)i + 1;
    }
}

FormId form_number_up_star(Forms *forms, NumberUpStar parts) {
    assert(parts.star >= 0 && parts.ups != INT64_MIN);
    FormIndex *index = &forms->packed_index;
    if (UNLIKELY(index->size <= 2 * forms->packed.count))
        rebuild_index(forms, index, forms->packed.count, hash_of_packed);
    size_t at = hash_packed(&parts) & (index->size - 1);
    for (; index->slots[at] != 0; at = (at + 1) & (index->size - 1)) {
        const NumberUpStar *known = &forms->packed.items[index->slots[at] - 1];
        if (dyadic_equal(known->number, parts.number) && known->ups == parts.ups && known->star == parts.star)
            return 2 * (index->slots[at] - 1);
    }
    vector_push(forms->rt, &forms->packed, parts);
    index->slots[at] = (uint32_t)forms->packed.count;
    return 2 * (index->slots[at] - 1);
}

static uint32_t saturated_far_star(const Forms *forms, FormId g) {
    if (form_is_node(g)) return form_node(forms, g)->far_star;
    /* The options of an up have the star with its last bit changed. */
    int64_t greatest = form_packed(forms, g)->star | 1;
    return greatest < UINT32_MAX ? (uint32_t)greatest + 1 : UINT32_MAX;
}

int64_t form_far_star(Forms *forms, FormId g) {
    uint32_t star = saturated_far_star(forms, g);
    if (star == UINT32_MAX) dyadic_overflow(forms->rt);
    return star;
}

UpPowers form_up_powers(const Forms *forms, FormId g) {
    if (!form_is_node(g)) {
        const NumberUpStar *parts = form_packed(forms, g);
        return (UpPowers){parts->ups == 1 || parts->ups == -1 ? SUM_OF_UP_POWERS : NO_UP_POWERS,
                          parts->ups > 0 ? PLAYER_LEFT : PLAYER_RIGHT, parts->number, 1, parts->star};
    }
    const FormNode *node = form_node(forms, g);
    UpPowers powers = {node->up_powers, node->favoured, node->stops.of[PLAYER_LEFT], node->depth + 1, 0};
    if (powers.kind == ONE_UP_POWER) powers.star = node->counts[powers.favoured] - 1;
    if (powers.kind == SUM_OF_UP_POWERS)
        powers.star = form_packed(forms, node_option(forms, g, player_other(powers.favoured), 0))->star ^ 1;
    return powers;
}

static bool is_starred(const Forms *forms, FormId g, Dyadic number, int64_t star) {
    if (form_is_node(g)) return false;
    const NumberUpStar *parts = form_packed(forms, g);
    return parts->ups == 0 && parts->star == star && dyadic_equal(parts->number, number);
}

/* With k for m xor 1, and any number added throughout:
 *     ^[n]*m is {^[n-1]*m | *k}, with 0 as a further option for Left if m is 1;
 *     ^<n>*m is {0, *, ..., *m | v[n-1]*k}. */
static UpPowerKind up_power_kind(const Forms *forms, Player favoured, FormList own, FormList other) {
    if (other.count != 1) return NO_UP_POWERS;
    UpPowers last = form_up_powers(forms, own.items[own.count - 1]), reply = form_up_powers(forms, other.items[0]);
    if (last.kind == SUM_OF_UP_POWERS && last.favoured == favoured &&
        is_starred(forms, other.items[0], last.number, last.star ^ 1) &&
        (last.star == 1 ? own.count == 2 && is_starred(forms, own.items[0], last.number, 0) : own.count == 1))
        return SUM_OF_UP_POWERS;
    if (reply.kind != SUM_OF_UP_POWERS || reply.favoured == favoured || (uint64_t)(reply.star ^ 1) != own.count - 1)
        return NO_UP_POWERS;
    for (size_t i = 0; i < own.count; i++)
        if (!is_starred(forms, own.items[i], reply.number, (int64_t)i)) return NO_UP_POWERS;
    return ONE_UP_POWER;
}

/* Works out all that follows from the options. */
static FormNode describe_node(const Forms *forms, const FormList sides[2]) {
    FormNode node = {.all_small = true};
    for (Player player = PLAYER_LEFT; player <= PLAYER_RIGHT; player++) {
        node.counts[player] = (uint32_t)sides[player].count;
        for (size_t i = 0; i < sides[player].count; i++) {
            FormId option = sides[player].items[i];
            Dyadic stop = form_stop(forms, option, player_other(player));
            if (i == 0 || dyadic_less(node.stops.of[player], stop) == (player == PLAYER_LEFT))
                node.stops.of[player] = stop;
            if (form_is_node(option) && form_node(forms, option)->depth > node.depth)
                node.depth = form_node(forms, option)->depth;
            uint32_t far_star = saturated_far_star(forms, option);
            if (far_star > node.far_star) node.far_star = far_star;
            node.all_small &= form_is_all_small(forms, option);
        }
        if (node.up_powers != NO_UP_POWERS) continue;
        node.up_powers = (uint8_t)up_power_kind(forms, player, sides[player], sides[player_other(player)]);
        node.favoured = (uint8_t)player;
    }
    if (++node.depth > LIMIT_FORM_DEPTH) forms_too_deep(forms);
    return node;
}

/* An insertion sort, since finding that n options do not dominate one another has already taken n^2 steps. */
static FormList copy_sorted(const Forms *forms, FormList list, FormId *sorted) {
    for (size_t i = 0; i < list.count; i++) {
        size_t at = i;
        for (; at > 0 && form_order(forms, sorted[at - 1], list.items[i]) > 0; at--) sorted[at] = sorted[at - 1];
        sorted[at] = list.items[i];
        budget_spend(forms->rt, 1 + i - at);
    }
    return (FormList){sorted, list.count};
}

FormId form_new_node(Forms *forms, FormList lefts, FormList rights) {
    assert(lefts.count > 0 && rights.count > 0);
    size_t count = lefts.count + rights.count, first = forms->options.count;
    FormIndex *index = &forms->node_index;
    if (UNLIKELY(index->size <= 2 * forms->nodes.count)) rebuild_index(forms, index, forms->nodes.count, hash_of_node);
    if (UNLIKELY(first + count > UINT32_MAX)) heap_exhausted(forms->rt);
    vector_reserve(forms->rt, &forms->options, first + count);

    /* The options are sorted just past the end of the array, where they stay if the node is new. */
    FormId *options = forms->options.items + first;
    FormList sides[2] = {copy_sorted(forms, lefts, options), copy_sorted(forms, rights, options + lefts.count)};
    uint64_t hash = (uint64_t)lefts.count << 32;
    for (size_t i = 0; i < count; i++) hash = mix(hash, options[i]);
    size_t at = (uint32_t)hash & (index->size - 1);
    for (; index->slots[at] != 0; at = (at + 1) & (index->size - 1)) {
        const FormNode *known = &forms->nodes.items[index->slots[at] - 1];
        if (known->hash == (uint32_t)hash && known->counts[PLAYER_LEFT] == lefts.count &&
            known->counts[PLAYER_RIGHT] == rights.count &&
            memcmp(forms->options.items + known->first_option, options, count * sizeof *options) == 0)
            return 2 * index->slots[at] - 1;
    }

    FormNode node = describe_node(forms, sides);
    node.first_option = (uint32_t)first;
    node.hash = (uint32_t)hash;
    vector_push(forms->rt, &forms->nodes, node);
    forms->options.count += count;
    index->slots[at] = (uint32_t)forms->nodes.count;
    return 2 * index->slots[at] - 1;
}

void forms_open(Runtime *rt, Forms *forms) {
    *forms = (Forms){.rt = rt, .thermograph_memory = {.rt = rt}};
    forms_keep(forms, form_integer(forms, 0));
}

void forms_keep(Forms *forms, FormId g) {
    size_t count = (size_t)(g >> 1) + 1;
    if (!form_is_node(g) && count > forms->kept_packed) forms->kept_packed = count;
    if (!form_is_node(g) || count <= forms->kept_nodes) return;
    forms->kept_nodes = count;
    forms->kept_packed = forms->packed.count;
}

static void free_derived(Forms *forms) {
    free_index(forms->rt, &forms->packed_index);
    free_index(forms->rt, &forms->node_index);
    form_cache_free(forms->rt, &forms->cache);
    vector_free(forms->rt, &forms->thermographs);
    arena_free(&forms->thermograph_memory);
}

#define TRIM(rt, vector)                                                                                               \
    do {                                                                                                               \
        if ((vector)->capacity == (vector)->count) break;                                                              \
        (vector)->items = heap_resize(rt, (vector)->items, (vector)->count * sizeof *(vector)->items);                 \
        (vector)->capacity = (vector)->count;                                                                          \
    } while (0)

static void trim_arrays(Runtime *rt, void *data) {
    Forms *forms = data;
    TRIM(rt, &forms->nodes);
    TRIM(rt, &forms->options);
    TRIM(rt, &forms->packed);
}

void forms_forget(Forms *forms) {
    free_derived(forms);
    if (forms->kept_nodes < forms->nodes.count)
        forms->options.count = forms->nodes.items[forms->kept_nodes].first_option;
    forms->nodes.count = forms->kept_nodes;
    forms->packed.count = forms->kept_packed;
    for (size_t i = 0; i < forms->nodes.count; i++) forms->nodes.items[i].negative = FORM_ZERO;
    /* Even shrinking a block can fail, which does no harm, and must not hide the problem that is being handled. */
    Problem handled = forms->rt->problem;
    if (!runtime_try(forms->rt, trim_arrays, forms)) forms->rt->problem = handled;
}

void forms_free(Forms *forms) {
    free_derived(forms);
    vector_free(forms->rt, &forms->packed);
    vector_free(forms->rt, &forms->nodes);
    vector_free(forms->rt, &forms->options);
}
