#include "engines/partizan/plane_memo.h"

enum { FIRST_MEMO_BITS = 8 };

void plane_memo_make_room(Runtime *rt, PlaneMemo *memo, size_t planes) {
    if (4 * memo->count < 3 * memo->size) return;
    size_t stride = 2 * planes + 1;
    PlaneMemo grown = {.count = memo->count, .shift = memo->size > 0 ? memo->shift - 1 : WORD_BITS - FIRST_MEMO_BITS};
    grown.size = (size_t)1 << (WORD_BITS - grown.shift);
    grown.halves = heap_zeroed(rt, (uint64_t)grown.size * stride * sizeof *grown.halves);
    for (size_t i = 0; i < memo->size; i++) {
        const uint32_t *entry = memo->halves + i * stride;
        SitePlanes key = {0};
        memcpy(&key, entry, planes * sizeof(Word));
        if (entry[2 * planes] != 0)
            memcpy(plane_memo_entry(&grown, &key, planes_hash(&key, 0, planes), planes), entry, stride * sizeof *entry);
    }
    heap_free(rt, memo->halves);
    *memo = grown;
}

void plane_memo_put(Runtime *rt, PlaneMemo *memo, const SitePlanes *key, uint32_t number, size_t planes) {
    plane_memo_make_room(rt, memo, planes);
    uint32_t *entry = plane_memo_entry(memo, key, planes_hash(key, 0, planes), planes);
    memo->count += entry[2 * planes] == 0;
    memcpy(entry, key, planes * sizeof(Word));
    entry[2 * planes] = number + 1;
}

void plane_memo_free(Runtime *rt, PlaneMemo *memo) {
    heap_free(rt, memo->halves);
    *memo = (PlaneMemo){0};
}
