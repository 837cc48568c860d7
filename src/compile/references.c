/* A breadth-first search, whose queue is its result. */
#include "compile/references.h"

#include "base/keytable.h"

static void add_unseen(Runtime *rt, References *queue, KeyTable *seen, References found, bool into_rules) {
    budget_spend(rt, found.count);
    for (size_t i = 0; i < found.count; i++) {
        /* Built-ins have no serials to tell them apart. */
        uintptr_t address = (uintptr_t)found.items[i].definition;
        if ((into_rules || !found.items[i].in_rules) &&
            keytable_add(rt, seen, &address, sizeof address) == queue->count)
            arena_push(&rt->scratch, queue, found.items[i]);
    }
}

References references_reached(Runtime *rt, References start, bool into_rules) {
    KeyTable seen = {0};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, keytable_cleanup, &seen);
    References queue = {0};
    add_unseen(rt, &queue, &seen, start, into_rules);
    for (size_t next = 0; next < queue.count; next++)
        add_unseen(rt, &queue, &seen, queue.items[next].definition->references, into_rules);
    cleanup_pop(rt, &cleanup);
    keytable_free(rt, &seen);
    return queue;
}

References references_from(Runtime *rt, Definition *definition, bool into_rules) {
    return references_reached(rt, (References){&(Reference){definition->span, definition, false}, 1, 1}, into_rules);
}
