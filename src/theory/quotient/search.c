#include "theory/quotient/search.h"

/* A failure with more kinds of heap than this could need a product that is too large. */
enum { MOST_KINDS = 24 };

static void swap_quotients(Quotient *a, Quotient *b) {
    Quotient spare = *a;
    *a = *b;
    *b = spare;
}

/* The quotient of heap 0 has one class, outside the P-portion. */
static void begin(Runtime *rt, QuotientSearch *search) {
    Quotient *trivial = &search->candidate;
    trivial->products.count = trivial->pretending.count = 0;
    vector_push(rt, &trivial->products, 0);
    vector_push(rt, &trivial->pretending, 0);
    vector_push(rt, &trivial->classes, (QuotientClass){0});
}

/* The first power of the class that comes round again. */
static uint32_t index_of(Runtime *rt, const Quotient *quotient, ClassId x) {
    uint32_t *met_at = ARENA_ZEROS(&rt->scratch, uint32_t, quotient_order(quotient));
    ClassId power = 0;
    for (uint32_t exponent = 1; met_at[power] == 0; power = quotient_times(quotient, power, x))
        met_at[power] = exponent++;
    return met_at[power] - 1;
}

/* It tells this many copies from any fewer. Nearly every class has period 2, and longer ones are tried as the index
 * grows. */
static CyclicFactor factor_for(Runtime *rt, const Quotient *quotient, uint32_t heap, uint32_t copies) {
    uint32_t index = index_of(rt, quotient, quotient->pretending.items[heap]);
    if (index < copies - 1) index = copies - 1;
    return (CyclicFactor){heap, index, index < 6 ? 2 : (index - 4) / 2 * 2};
}

/* The next larger number with as many bits. */
static uint32_t next_subset(uint32_t subset) {
    uint32_t lowest = subset & -subset, carried = subset + lowest;
    return carried | ((subset ^ carried) / lowest) >> 2;
}

/* Refines the candidate until it tells the failing sum apart. A new factor for each of that sum's heaps would do so,
 * but each factor multiplies the work, so the smaller sets of them are tried first. */
static bool correct_failure(Runtime *rt, QuotientSearch *search) {
    const HeapSum *failure = &search->verifier.failure;
    CyclicFactor all[MOST_KINDS], chosen[MOST_KINDS];
    uint32_t kinds = 0;
    for (size_t first = 0, end = 0; first < failure->count; first = end) {
        while (end < failure->count && failure->items[end] == failure->items[first]) end++;
        if (kinds == MOST_KINDS) return false;
        all[kinds++] = factor_for(rt, &search->candidate, failure->items[first], (uint32_t)(end - first));
    }
    Refinement refinement = {&search->heaps, &search->candidate, (uint32_t)search->candidate.pretending.count, chosen,
                             .failure = failure};
    for (uint32_t size = 1; size <= kinds; size++)
        for (uint32_t subset = (1U << size) - 1; subset < 1U << kinds; subset = next_subset(subset)) {
            refinement.factor_count = 0;
            for (uint32_t i = 0; i < kinds; i++)
                if (subset >> i & 1) chosen[refinement.factor_count++] = all[i];
            Refined refined = quotient_refine(rt, &refinement, &search->spare, &search->effort.spent);
            if (refined == REFINED_MADE) swap_quotients(&search->spare, &search->candidate);
            if (refined != REFINED_MISSES_FAILURE) return refined == REFINED_MADE;
        }
    return false;
}

/* Returns false if the cache has done the work. */
static bool try_next_heap(Runtime *rt, QuotientSearch *search) {
    uint32_t heap = (uint32_t)search->verified.pretending.count;
    if (cached_step_recall(rt, search)) {
        search->is_recalled = true;
        return false;
    }
    if (search->is_recalled) {
        Verified verified =
            verifier_check(rt, &search->verifier, &search->heaps, &search->verified, &(Effort){0, UINT64_MAX});
        assert(verified == VERIFIED_RIGHT);
        search->is_recalled = false;
    }
    if (verifier_add_heap(rt, &search->verifier, &search->heaps, &search->verified, &search->effort) != VERIFIED_WRONG)
        return true;
    Refinement refinement = {&search->heaps, &search->verified, heap + 1, &(CyclicFactor){heap, 2, 2}, 1, NULL};
    search->too_large = quotient_refine(rt, &refinement, &search->candidate, &search->effort.spent) != REFINED_MADE;
    return true;
}

static void try_candidate(Runtime *rt, QuotientSearch *search) {
    Verified verified = verifier_check(rt, &search->verifier, &search->heaps, &search->candidate, &search->effort);
    if (verified == VERIFIED_WRONG) search->too_large = !correct_failure(rt, search);
    if (verified != VERIFIED_RIGHT) return;
    swap_quotients(&search->verified, &search->candidate);
    search->candidate.classes.count = 0;
    search->is_recalled = false;
}

bool quotient_search_reach(Runtime *rt, QuotientSearch *search, uint32_t count) {
    assert(count <= heaps_count(&search->heaps));
    if (quotient_order(&search->verified) == 0 && quotient_order(&search->candidate) == 0) begin(rt, search);
    while (search->verified.pretending.count < count) {
        if (search->too_large || search->effort.spent > search->effort.allowed) return false;
        size_t mark = arena_mark(&rt->scratch);
        bool has_candidate = quotient_order(&search->candidate) > 0;
        if (has_candidate) try_candidate(rt, search);
        if (has_candidate || try_next_heap(rt, search)) cached_step_keep(rt, search);
        arena_release(&rt->scratch, mark);
    }
    return true;
}

const Quotient *quotient_search_partial(Runtime *rt, QuotientSearch *search, uint32_t count) {
    assert(0 < count && count <= search->verified.pretending.count);
    if (count == search->verified.pretending.count) return &search->verified;
    uint64_t work = 0;
    Refinement refinement = {&search->heaps, &search->verified, .heap_count = count};
    Refined refined = quotient_refine(rt, &refinement, &search->spare, &work);
    assert(refined == REFINED_MADE);
    return &search->spare;
}

void quotient_search_free(Runtime *rt, QuotientSearch *search) {
    keytable_free(rt, &search->heaps.options);
    quotient_free(rt, &search->verified);
    quotient_free(rt, &search->candidate);
    quotient_free(rt, &search->spare);
    verifier_free(rt, &search->verifier);
    *search = (QuotientSearch){0};
}
