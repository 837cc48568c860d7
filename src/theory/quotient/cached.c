/* A record is a StepResult and the work that it took, followed by a class or a whole quotient if it has one. */
#include "theory/quotient/cached.h"

#include "base/buffer.h"
#include "theory/quotient/search.h"

typedef enum StepResult { STEP_OLD_CLASS, STEP_NEW_QUOTIENT, STEP_CANDIDATE, STEP_TOO_LARGE } StepResult;

/* Once a search has cost this much, every step is kept, since one that is missing means verifying all over again. */
enum { LEAST_WORK_KEPT = 1 << 22, WORK_PER_CANDIDATE_KEPT = 1 << 29, HEADER_SIZE = 1 + 8 + 2, CLASS_SIZE = 4 + 2 + 1 };

static size_t quotient_size(size_t order, size_t heap_count) {
    return order * CLASS_SIZE + (order * order + heap_count) * sizeof(ClassId);
}

static void put_quotient(uint8_t **at, const Quotient *quotient) {
    for (const QuotientClass *own = quotient->classes.items; own < quotient->classes.items + quotient->classes.count;
         own++) {
        record_put(at, own->heap, 4);
        record_put(at, own->parent, 2);
        record_put(at, own->is_p, 1);
    }
    for (size_t i = 0; i < quotient->products.count; i++) record_put(at, quotient->products.items[i], 2);
    for (size_t i = 0; i < quotient->pretending.count; i++) record_put(at, quotient->pretending.items[i], 2);
}

/* The room is reserved first, so that an error leaves the quotient as it was. */
static void get_quotient(Runtime *rt, const uint8_t *at, size_t order, size_t heap_count, Quotient *quotient) {
    vector_reserve(rt, &quotient->classes, order);
    vector_reserve(rt, &quotient->products, order * order);
    vector_reserve(rt, &quotient->pretending, heap_count);
    quotient->classes.count = order;
    quotient->products.count = order * order;
    quotient->pretending.count = heap_count;
    for (QuotientClass *own = quotient->classes.items; own < quotient->classes.items + order; own++) {
        own->heap = (uint32_t)record_get(&at, 4);
        own->parent = (ClassId)record_get(&at, 2);
        own->is_p = record_get(&at, 1);
    }
    for (size_t i = 0; i < order * order; i++) quotient->products.items[i] = (ClassId)record_get(&at, 2);
    for (size_t i = 0; i < heap_count; i++) quotient->pretending.items[i] = (ClassId)record_get(&at, 2);
}

static void begin_step(Runtime *rt, QuotientSearch *search, uint32_t heap) {
    CachedSteps *steps = &search->cached;
    for (; steps->heap < heap; steps->heap++) {
        HeapOptions options = heaps_options(&search->heaps, steps->heap + 1);
        Buffer out = buffer_in_scratch(rt);
        buffer_printf(&out, "quotient 1: %d", MOST_CLASSES);
        buffer_add_bytes(&out, steps->subject.bytes, sizeof steps->subject.bytes);
        size_t size = (size_t)(options.end - options.at) * sizeof *options.at;
        uint8_t *at = (uint8_t *)buffer_reserve(&out, size);
        while (options.at < options.end) record_put(&at, *options.at++, sizeof *options.at);
        steps->subject = digest_of(out.data, out.size + size);
    }
    steps->has_candidate = false;
    steps->began = steps->kept_at = search->effort.spent;
}

bool cached_step_recall(Runtime *rt, QuotientSearch *search) {
    uint32_t heap = (uint32_t)search->verified.pretending.count;
    if (!rt->cache || search->cached.heap == heap) return false;
    begin_step(rt, search, heap);
    DatabaseRecord record = {search->cached.subject, .slot = 0};
    if (!cache_read(rt, &record) || record.size < HEADER_SIZE) return false;
    const uint8_t *at = record.data;
    uint64_t result = record_get(&at, 1), work = record_get(&at, 8);
    size_t number = (size_t)record_get(&at, 2);
    if (result == STEP_TOO_LARGE)
        search->too_large = true;
    else if (result == STEP_OLD_CLASS && number < quotient_order(&search->verified))
        vector_push(rt, &search->verified.pretending, (ClassId)number);
    else if (number > 0 && record.size == HEADER_SIZE + quotient_size(number, heap + 1))
        get_quotient(rt, at, number, heap + 1, result == STEP_CANDIDATE ? &search->candidate : &search->verified);
    else
        return false;
    search->cached.has_candidate = result == STEP_CANDIDATE;
    search->cached.kept_at = search->effort.spent += work;
    return true;
}

void cached_step_keep(Runtime *rt, QuotientSearch *search) {
    CachedSteps *steps = &search->cached;
    uint64_t spent = search->effort.spent;
    steps->has_candidate |= quotient_order(&search->candidate) > 0;
    if (!rt->cache || steps->heap == 0 || spent < LEAST_WORK_KEPT) return;
    StepResult result = search->too_large                                  ? STEP_TOO_LARGE
                        : search->verified.pretending.count <= steps->heap ? STEP_CANDIDATE
                        : !steps->has_candidate                            ? STEP_OLD_CLASS
                                                                           : STEP_NEW_QUOTIENT;
    const Quotient *whole = result == STEP_CANDIDATE      ? &search->candidate
                            : result == STEP_NEW_QUOTIENT ? &search->verified
                                                          : NULL;
    if (result == STEP_CANDIDATE && (quotient_order(whole) == 0 || spent - steps->kept_at < WORK_PER_CANDIDATE_KEPT))
        return;
    size_t size = HEADER_SIZE + (whole ? quotient_size(quotient_order(whole), whole->pretending.count) : 0);
    uint8_t *data = arena_alloc(&rt->scratch, size), *at = data;
    record_put(&at, result, 1);
    record_put(&at, spent - steps->began, 8);
    record_put(&at,
               whole                      ? quotient_order(whole)
               : result == STEP_OLD_CLASS ? search->verified.pretending.items[steps->heap]
                                          : 0,
               2);
    if (whole) put_quotient(&at, whole);
    int64_t extent = result == STEP_CANDIDATE ? (int64_t)(spent - steps->began) : INT64_MAX;
    cache_keep(rt, (DatabaseRecord){steps->subject, 0, extent, data, size});
    steps->kept_at = spent;
}
