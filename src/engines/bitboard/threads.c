/* A parallel search through a shared transposition table. Helpers search the same question as the owner of the
 * runtime, and the first answer is taken. They only make things quicker, so the owner stops them whenever it must
 * allocate for them, and starts them afresh. No helper runs while the table grows or forgets. */
#include "engines/bitboard/threads.h"

#include <stdio.h>

#include "base/heap.h"
#include "base/pool.h"
#include "engines/bitboard/expand_grid.h"
#include "engines/bitboard/worker.h"

/* Work is counted in regions expanded. A short search is spared the cost of setting up isomorphs and helpers. */
enum { WORK_BEFORE_ISOMORPHS = 64, WORK_BEFORE_HELPERS = 256, WORK_PER_REPORT = 64 };

typedef struct SearchHelper {
    SearchWorker worker;
    SearchStats stats;
    bool wants_room;
} SearchHelper;

static_assert(offsetof(SearchHelper, worker) == 0, "a helper is found from its worker by a cast");

typedef struct SharedSearch {
    SearchWorker owner;
    Runtime *rt;
    const ValueQuestion *question;
    /* The helpers are NULL until they are first needed. */
    SearchHelper *helpers;
    void *helpers_memory;
    unsigned helpers_made, helpers_wanted;
    /* The pool is open once there are helpers. */
    Pool pool;
    bool helping;
    /* Some helper has returned with a reply or for want of room; and `reply` has been claimed. */
    atomic_bool needs_owner, answered;
    Reply reply;
    atomic_uint_fast64_t helpers_work;
} SharedSearch;

static void help(void *data, unsigned index, unsigned thread) {
    (void)thread;
    SharedSearch *search = data;
    SearchHelper *helper = &search->helpers[index];
    Reply reply = search_answer(&helper->worker, search->question);
    if (reply.kind != REPLY_UNKNOWN && !atomic_exchange(&search->answered, true)) search->reply = reply;
    if (reply.kind != REPLY_UNKNOWN || helper->wants_room) atomic_store(&search->needs_owner, true);
}

static void stop_helpers(SharedSearch *search) {
    if (search->helping) pool_cancel(&search->pool);
    search->helping = false;
    atomic_store(&search->needs_owner, false);
}

static void size_stacks(Runtime *rt, SearchWorker *worker, size_t capacity) {
    const MaskTable *table = worker->solver->finder.table;
    SearchStacks *stacks = &worker->stacks;
    if (!stacks->moves) stacks->moves = heap_resize(rt, NULL, 2 * ((size_t)table->move_count + 1) * sizeof(uint32_t));
    if (!stacks->groups)
        stacks->groups = heap_resize(rt, NULL, (table->sites.count + 1) * worker->words * sizeof(Word));
    if (!stacks->scratch && worker->solver->finder.stride_count > 0) stacks->scratch = expand_grid_new_scratch(rt);
    if (capacity <= stacks->capacity) return;
    stacks->regions = heap_resize(rt, stacks->regions, (uint64_t)capacity * region_words(worker->words) * sizeof(Word));
    stacks->children = heap_resize(rt, stacks->children, (uint64_t)capacity * sizeof(Child));
    stacks->capacity = capacity;
}

static void free_stacks(Runtime *rt, const SearchStacks *stacks) {
    heap_free(rt, stacks->regions);
    heap_free(rt, stacks->children);
    heap_free(rt, stacks->moves);
    heap_free(rt, stacks->groups);
    heap_free(rt, stacks->scratch);
}

bool threads_grow_stacks(SearchWorker *worker) {
    if (worker->is_owner)
        size_stacks(worker->search->rt, worker, 2 * worker->stacks.capacity);
    else
        ((SearchHelper *)worker)->wants_room = true;
    return worker->is_owner;
}

/* A helper is not worth running out of memory for. The margin covers its room to work in. */
static bool can_spare(const Runtime *rt, size_t bytes) {
    enum { MARGIN = 1 << 20 };
    return rt->memory_used + 4 * bytes + MARGIN < rt->memory_limit;
}

static void make_helpers(SharedSearch *search) {
    Runtime *rt = search->rt;
    size_t size = search->helpers_wanted * sizeof(SearchHelper) + CACHE_LINE,
           busy_size = BUSY_SLOTS * sizeof(atomic_uint);
    if (!can_spare(rt, size + busy_size)) {
        search->helpers_wanted = 0;
        return;
    }
    search->owner.busy = heap_zeroed(rt, busy_size);
    char *memory = search->helpers_memory = heap_zeroed(rt, size);
    search->helpers = (SearchHelper *)(memory + CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    for (; search->helpers_made < search->helpers_wanted; search->helpers_made++) {
        SearchHelper *helper = &search->helpers[search->helpers_made];
        helper->stats = *search->owner.stats;
        helper->worker = search->owner;
        helper->worker.stats = &helper->stats;
        helper->worker.stacks = (SearchStacks){0};
        helper->worker.is_owner = false;
    }
    pool_open(rt, &search->pool, search->helpers_made + 1);
    search->helpers_wanted = search->pool.size - 1;
}

static void start_helpers(SharedSearch *search) {
    if (!search->helpers) make_helpers(search);
    unsigned ready = 0;
    for (; ready < search->helpers_wanted; ready++) {
        SearchHelper *helper = &search->helpers[ready];
        SearchStacks *stacks = &helper->worker.stacks;
        size_t capacity = 2 * (helper->wants_room ? stacks->capacity : search->owner.stacks.capacity);
        size_t bytes = capacity * (region_words(search->owner.words) * sizeof(Word) + sizeof(Child));
        if (capacity > stacks->capacity && !can_spare(search->rt, bytes)) break;
        size_stacks(search->rt, &helper->worker, capacity);
        helper->wants_room = false;
    }
    search->helpers_wanted = ready;
    search->helping = ready > 0;
    if (search->helping) pool_begin(&search->pool, help, search, ready);
}

static void make_room_in_table(SharedSearch *search) {
    assert(!search->helping);
    TranspositionTable *tt = &search->owner.solver->tt;
    Runtime *rt = search->rt;
    if (transpositions_grow(rt, tt)) return;
    if (rt->on_shortage) rt->on_shortage(rt);
    if (!transpositions_grow(rt, tt)) transpositions_forget(tt);
}

bool threads_poll(SearchWorker *worker) {
    enum { STEPS_PER_WORD = 16 };
    SharedSearch *search = worker->search;
    bool reports = ++worker->work % WORK_PER_REPORT == 0;
    if (!worker->is_owner) {
        if (reports) atomic_fetch_add_explicit(&search->helpers_work, WORK_PER_REPORT, memory_order_relaxed);
        return !pool_is_cancelled(&search->pool);
    }
    Runtime *rt = search->rt;
    uint64_t expanded = 1 + (reports ? atomic_exchange(&search->helpers_work, 0) : 0);
    rt->positions_searched += expanded;
    worker->solver->cached.work += expanded;
    budget_spend(rt, STEPS_PER_WORD * worker->words);
    bool crowded = (reports || !search->helping) && transpositions_are_crowded(&worker->solver->tt);
    if (crowded || atomic_load_explicit(&search->needs_owner, memory_order_relaxed)) {
        stop_helpers(search);
        if (atomic_load(&search->answered)) return false;
        if (crowded) make_room_in_table(search);
    }
    if (worker->work == WORK_BEFORE_ISOMORPHS) isomorphism_open(rt, &worker->solver->isomorphism);
    if (worker->work == WORK_BEFORE_HELPERS) search->helpers_wanted = pool_threads_allowed(rt) - 1;
    if (!search->helping && search->helpers_wanted > 0) start_helpers(search);
    return true;
}

void threads_report(const SearchWorker *worker, PossibleValues possible, uint32_t value, size_t tried, size_t options) {
    Runtime *rt = worker->search->rt;
    if (!worker->is_owner || worker->work < WORK_BEFORE_HELPERS) return;
    if (possible_least(possible) > 0)
        snprintf(rt->findings, sizeof rt->findings, translate(rt, "; value >= %u, no move to %u in %zu of %zu"),
                 possible_least(possible), value, tried, options);
    else
        snprintf(rt->findings, sizeof rt->findings, translate(rt, "; no move to %u in %zu of %zu"), value, tried,
                 options);
}

static void close_search(Runtime *rt, void *data) {
    SharedSearch *search = data;
    for (unsigned i = 0; i < search->helpers_made; i++) free_stacks(rt, &search->helpers[i].worker.stacks);
    free_stacks(rt, &search->owner.stacks);
    heap_free(rt, search->helpers_memory);
    heap_free(rt, (void *)search->owner.busy);
    /* Entries are stored after the last poll too. */
    search->owner.solver->cached.work += atomic_load(&search->helpers_work) + (search->owner.work > 0);
    search->owner.solver->in_use = false;
    rt->findings[0] = '\0';
}

Reply threads_answer(Runtime *rt, BoardSolver *solver, const ValueQuestion *question) {
    SharedSearch search = {.owner = {.search = &search,
                                     .solver = solver,
                                     .words = solver->tt.words,
                                     .is_owner = true,
                                     .stats = &solver->stats},
                           .rt = rt,
                           .question = question};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, close_search, &search);
    assert(!solver->in_use);
    solver->in_use = true;
    if (solver->tt.capacity == 0) transpositions_grow(rt, &solver->tt);
    cached_entries_recall(rt, solver);
    size_stacks(rt, &search.owner, 2 * (size_t)solver->finder.table->sites.count);
    Reply reply = search_answer(&search.owner, question);
    if (search.pool.size > 0) pool_close(rt, &search.pool);
    cleanup_pop(rt, &cleanup);
    close_search(rt, &search);
    return atomic_load(&search.answered) ? search.reply : reply;
}
