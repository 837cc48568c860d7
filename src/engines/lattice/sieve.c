/* Each slab takes three steps. The shadows (sieve_plan.h) are carried over from earlier slabs, and strike out points.
 * The points that are left are then looked at in order. Lastly each shadow takes in the one below it. */
#include "engines/lattice/sieve.h"

#include <string.h>

#include "engines/lattice/sieve_plan.h"

typedef struct Sieve {
    Runtime *rt;
    OutcomeTable *table;
    SievePlan plan;
    /* The slab in hand, and a point of it. */
    int64_t slab;
    Point point;
    /* Two spare rows. */
    uint64_t *open, *room;
} Sieve;

/* Carrying over */

/* The shadow's row at the point less the vector, or NULL if that is outside the box. */
static const uint64_t *row_before(const Sieve *sieve, const Shadow *shadow, const SieveVector *back) {
    const Slabs *slabs = sieve->plan.slabs;
    for (uint32_t axis = 0; axis < slabs->first_inner; axis++)
        if (sieve->point.at[axis] < back->vector->at[axis]) return NULL;
    size_t here = (size_t)(shadow->row - shadow->rows), distance = back->slabs * slabs->words;
    return shadow->rows + (here >= distance ? here - distance : here + shadow->depth * slabs->words - distance);
}

static void draw_regions(Sieve *sieve) {
    SievePlan *plan = &sieve->plan;
    size_t words = plan->slabs->words;
    uint64_t changed = 0;
    EACH_MEMBER(index, plan->drawn) {
        changed |= (uint64_t)slab_test_enter(&plan->tests[index], plan->slabs, &sieve->point) << index;
    }
    for (size_t i = 0; i < plan->regions.count; i++) {
        const SieveRegion *region = &plan->regions.items[i];
        if (region->winning) memset(region->winning, 0, words * sizeof(uint64_t));
        if (!(region->tests & changed)) continue;
        const uint64_t *so_far = plan->masks.whole;
        EACH_MEMBER(index, region->tests & plan->drawn) {
            for (size_t word = 0; word < words; word++)
                region->allowed[word] = so_far[word] & plan->tests[index].row[word];
            so_far = region->allowed;
        }
    }
}

static void carry_shadows(Sieve *sieve) {
    const SievePlan *plan = &sieve->plan;
    size_t words = plan->slabs->words;
    for (size_t i = 0; i < plan->shadows.count; i++) {
        Shadow *shadow = plan->shadows.items[i];
        assert(shadow->rows);
        shadow->row += words;
        if (shadow->row == shadow->rows + shadow->depth * words) shadow->row = shadow->rows;
        const uint64_t *before = shadow->below ? row_before(sieve, shadow, &shadow->ray) : NULL;
        if (before && shadow->ray.shift.bits == 0) {
            memcpy(shadow->row, before, words * sizeof(uint64_t));
            continue;
        }
        memset(shadow->row, 0, words * sizeof(uint64_t));
        if (before) row_add(shadow->row, before, shadow->ray.shift, words);
    }
    for (size_t i = 0; i < plan->readings.count; i++) {
        const ShadowReading *reading = &plan->readings.items[i];
        const uint64_t *row = row_before(sieve, reading->shadow, &reading->step);
        if (row) row_add(reading->winning, row, reading->step.shift, words);
    }
}

/* Judging a point */

/* Whether the point, or the point less some sum of the rays, passes the tests. With `needs_ray` the point itself will
 * not do. */
static bool cone_has_point(const Sieve *sieve, Point point, uint64_t rays, uint64_t tests, bool needs_ray) {
    const Lattice *lattice = sieve->plan.lattice;
    budget_spend(sieve->rt, 1);
    if (!rays) return !needs_ray && lattice_tests_hold(sieve->rt, lattice, tests, &point);
    do {
        if (cone_has_point(sieve, point, rays & (rays - 1), tests, needs_ray)) return true;
        needs_ray = false;
    } while (point_subtract(&point, &lattice->rays[__builtin_ctzll(rays)], lattice->dimensions));
    return false;
}

static bool has_move(const Sieve *sieve, uint32_t state) {
    const Lattice *lattice = sieve->plan.lattice;
    for (size_t i = 0; i < lattice->move_count; i++) {
        const LatticeMove *move = &lattice->moves[i];
        Point to = sieve->point;
        bool needs_ray = lattice_move_needs_ray(move);
        if (move->from == state && point_subtract(&to, &move->step, lattice->dimensions) &&
            cone_has_point(sieve, to, move->rays, 0, needs_ray) &&
            lattice_tests_hold(sieve->rt, lattice, move->tests_before, &sieve->point) &&
            cone_has_point(sieve, to, move->rays, move->tests_after, needs_ray))
            return true;
    }
    return false;
}

static bool is_lost(const Sieve *sieve, uint32_t state, int64_t bit) {
    const SievePlan *plan = &sieve->plan;
    for (size_t i = plan->first_region[state]; i < plan->first_region[state + 1]; i++) {
        const SieveRegion *region = &plan->regions.items[i];
        if (row_has(region->allowed, bit) && (!region->winning || row_has(region->winning, bit)) &&
            lattice_tests_hold(sieve->rt, plan->lattice, region->tests & plan->coded, &sieve->point))
            return region->is_lost;
    }
    return !sieve->table->box.misere || has_move(sieve, state);
}

/* Adds to a row the point in hand plus the step, and the cone beyond. */
static void draw_cone(const Sieve *sieve, uint64_t *row, const uint64_t *cone, const Point *step) {
    const Slabs *slabs = sieve->plan.slabs;
    Point apex;
    for (uint32_t axis = slabs->first_inner; axis < slabs->dimensions; axis++)
        if ((apex.at[axis] = sieve->point.at[axis] + step->at[axis]) >= slabs->size.at[axis]) return;
    if (cone)
        row_add(row, cone, slab_shift(&sieve->plan.masks, &apex, sieve->room), slabs->words);
    else
        row_set(row, slabs_bit_of(slabs, &apex));
}

/* A P-position that is in a base already would add nothing to it. */
static void cast_shadows(const Sieve *sieve, uint32_t state, int64_t bit) {
    static const Point zero;
    const SievePlan *plan = &sieve->plan;
    for (size_t i = 0; i < plan->shadows.count; i++) {
        const Shadow *base = plan->shadows.items[i];
        if (base->below || base->state != state || row_has(base->row, bit) ||
            !lattice_tests_hold(sieve->rt, plan->lattice, base->tests, &sieve->point))
            continue;
        draw_cone(sieve, base->row, base->cone, &zero);
        for (size_t j = 0; j < base->moves.count; j++)
            draw_cone(sieve, base->moves.items[j].winning, base->cone, base->moves.items[j].step);
    }
}

/* Scanning */

/* Sets sieve->open, in these words, to the points that may yet be P-positions in some state. */
static void find_open(const Sieve *sieve, size_t first, size_t end) {
    const SievePlan *plan = &sieve->plan;
    uint64_t *restrict open = sieve->open, *restrict left = sieve->room;
    for (size_t word = first; word < end; word++) open[word] = 0;
    for (uint32_t state = 0; state < plan->lattice->state_count; state++) {
        for (size_t word = first; word < end; word++) left[word] = plan->masks.whole[word];
        for (size_t i = plan->first_region[state]; i < plan->first_region[state + 1]; i++) {
            const SieveRegion *region = &plan->regions.items[i];
            const uint64_t *allowed = region->allowed, *winning = region->winning ? region->winning : allowed;
            if (region->is_lost)
                for (size_t word = first; word < end; word++) open[word] |= allowed[word];
            else if (!(region->tests & plan->coded))
                for (size_t word = first; word < end; word++) left[word] &= ~(allowed[word] & winning[word]);
        }
        for (size_t word = first; word < end; word++) open[word] |= left[word];
    }
}

static uint64_t key_of(const OutcomeTable *table, int64_t slab, size_t word, uint32_t state) {
    return ((uint64_t)slab * table->slabs.words + word) * table->box.lattice->state_count + state;
}

/* Returns whether it has found a P-position. */
static bool scan_word(Sieve *sieve, size_t word) {
    const Slabs *slabs = sieve->plan.slabs;
    uint32_t states = (uint32_t)sieve->plan.lattice->state_count;
    uint64_t lost[MOST_LATTICE_STATES], lost_states = 0;
    for (uint64_t left = sieve->open[word]; left; left &= (left - 1) & sieve->open[word]) {
        int64_t bit = 64 * (int64_t)word + __builtin_ctzll(left);
        bool found = false;
        slabs_set_axes(slabs, slabs->first_inner, slabs->dimensions, bit, &sieve->point);
        for (uint32_t state = 0; state < states; state++) {
            if (!is_lost(sieve, state, bit)) continue;
            lost[state] = (lost_states >> state & 1 ? lost[state] : 0) | (left & -left);
            lost_states |= UINT64_C(1) << state;
            cast_shadows(sieve, state, bit);
            found = true;
        }
        if (found) find_open(sieve, word, word + 1);
    }
    EACH_MEMBER(state, lost_states) {
        vector_push(sieve->rt, &sieve->table->words,
                    (LostWord){key_of(sieve->table, sieve->slab, word, (uint32_t)state), lost[state]});
    }
    budget_spend(sieve->rt, 8);
    return lost_states != 0;
}

/* A P-position may strike out any later word. Those are looked at again a run at a time. */
static void scan_slab(Sieve *sieve) {
    enum { RUN = 32 };
    size_t words = sieve->plan.slabs->words;
    for (size_t word = 0, known = 0; word < words; word++) {
        if (word == known) find_open(sieve, word, known = word + RUN < words ? word + RUN : words);
        if (sieve->open[word] && scan_word(sieve, word)) known = word + 1;
    }
}

static void sieve_slab(Sieve *sieve) {
    const SievePlan *plan = &sieve->plan;
    draw_regions(sieve);
    carry_shadows(sieve);
    scan_slab(sieve);
    for (size_t i = 0; i < plan->shadows.count; i++) {
        const Shadow *shadow = plan->shadows.items[i];
        if (shadow->below) row_add(shadow->row, shadow->below->row, (SlabShift){0}, plan->slabs->words);
    }
    budget_spend(sieve->rt, 1 + plan->slabs->words * (plan->shadows.count + plan->readings.count) / 32);
    sieve->rt->positions_searched += (uint64_t)plan->slabs->bits;
}

/* The table */

BoxCost outcome_table_cost(const LatticeBox *box, const Point *size) {
    enum { WORDS_OF_OVERHEAD = 8, BYTES_FOR_EACH_SLAB = 2 * sizeof(LostWord), MOST_ROWS_OF_TEST = 16 };
    const Lattice *lattice = box->lattice;
    Slabs slabs = slabs_of(lattice->dimensions, size);
    double passes = (double)(lattice->state_count + lattice->test_count), rows = MOST_ROWS_OF_TEST * passes;
    for (size_t i = 0; i < lattice->move_count; i++) {
        const LatticeMove *move = &lattice->moves[i];
        if (!box_allows(lattice, size, move)) continue;
        passes++;
        rows += (double)slabs_slab_of(&slabs, &move->step) + 4;
        EACH_MEMBER(index, box_rays_of(lattice, size, move)) {
            passes++;
            rows += (double)slabs_slab_of(&slabs, &lattice->rays[index]) + 1;
        }
    }
    /* Without rays, a fixed share of the points are P-positions. */
    double points = lattice->ray_count > 0 ? 0 : box_volume(lattice, size) * (double)lattice->state_count;
    return (BoxCost){(double)slabs.count * (double)(slabs.words + WORDS_OF_OVERHEAD) * passes + 8 * points,
                     rows * (double)slabs.words * 8 + (double)slabs.count * BYTES_FOR_EACH_SLAB + points / 2};
}

void outcome_table_fill(Runtime *rt, OutcomeTable *table, Slabs box) {
    const Point *size = &box.size;
    const Slabs *slabs = &table->slabs;
    size_t mark = arena_mark(&rt->scratch);
    outcome_table_free(rt, table);
    table->slabs = box;
    Sieve sieve = {rt, table, sieve_plan(rt, table->box.lattice, slabs, table->box.misere),
                   .open = ARENA_ARRAY(&rt->scratch, uint64_t, slabs->words),
                   .room = ARENA_ARRAY(&rt->scratch, uint64_t, slabs->words)};
    for (; sieve.slab < slabs->count; sieve.slab++) {
        sieve_slab(&sieve);
        for (uint32_t axis = slabs->first_inner; axis-- > 0 && ++sieve.point.at[axis] == size->at[axis];)
            sieve.point.at[axis] = 0;
    }
    arena_release(&rt->scratch, mark);
    table->box.size = *size;
}

bool outcome_table_is_lost(OutcomeTable *table, const LatticePlace *place) {
    const LostWord *words = table->words.items;
    int64_t bit = slabs_bit_of(&table->slabs, &place->point);
    uint64_t key =
        key_of(table, slabs_slab_of(&table->slabs, &place->point), (size_t)((uint64_t)bit / 64), place->state);
    /* The first word whose key is not less is from `low` to `high`. */
    size_t count = table->words.count, low = 0, high = count;
    if (table->latest > 0 && words[table->latest - 1].key < key) low = table->latest;
    if (table->latest + 1 < count && words[table->latest + 1].key >= key) high = table->latest + 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (words[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    table->latest = low;
    return low < count && words[low].key == key && words[low].bits >> bit % 64 & 1;
}

void outcome_table_list(Runtime *rt, const OutcomeTable *table, const LatticePlace *corner, PlaceSink *sink,
                        void *data) {
    const Slabs *slabs = &table->slabs;
    const Lattice *lattice = table->box.lattice;
    LatticePlace place = {.state = corner->state};
    for (size_t i = 0; i < table->words.count; i++) {
        LostWord lost = table->words.items[i];
        uint64_t word = lost.key / lattice->state_count;
        budget_spend(rt, 4);
        if (lost.key % lattice->state_count != corner->state) continue;
        slabs_set_axes(slabs, 0, slabs->first_inner, (int64_t)(word / slabs->words), &place.point);
        EACH_MEMBER(bit, lost.bits) {
            slabs_set_axes(slabs, slabs->first_inner, slabs->dimensions, (int64_t)(word % slabs->words * 64 + bit),
                           &place.point);
            if (point_is_at_most(&place.point, &corner->point)) sink(rt, lattice, &place, data);
        }
    }
}

void outcome_table_free(Runtime *rt, OutcomeTable *table) {
    vector_free(rt, &table->words);
    table->latest = 0;
    table->box.size = (Point){{0}};
}
