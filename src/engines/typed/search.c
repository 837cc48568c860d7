#include "engines/typed/search.h"

#include <string.h>

#include "base/heap.h"

enum {
    /* In words. A helper's stack cannot grow, and a helper that fills it starts again from the root. */
    FIRST_STACK = 1 << 11,
    HELPER_STACK = 1 << 19,
    LARGEST_STACK = 1 << 30,
    MOST_HELPER_RESTARTS = 64,
    FIRST_SEEN = 16,
    ROUNDS_ALONE = 256,
};

static void aim_at_memo(Descent *descent) {
    WordCall unaided = program_call(descent->program);
    descent->call.values = descent->memo->dense ? descent->memo->dense : unaided.values;
    descent->call.mask = descent->memo->dense ? UINT64_MAX : 0;
    descent->call.routines = unaided.routines;
}

static uint64_t report_stores(Descent *descent) {
    uint64_t stored = descent->stored;
    atomic_fetch_add_explicit(&descent->memo->count, stored, memory_order_relaxed);
    descent->stored = 0;
    return stored;
}

/* Helpers */

static void help(void *data, unsigned index, unsigned thread) {
    (void)thread;
    KeySearch *search = data;
    Descent *descent = &search->descents[index + 1];
    descent_begin(descent, search->question->key);
    for (int restarts = 0;
         restarts < MOST_HELPER_RESTARTS && !pool_is_cancelled(&search->pool) && !memo_is_crowded(descent->memo);) {
        descent->work = 0;
        DescentEnd end = search->question->descend(descent);
        atomic_fetch_add_explicit(&search->helpers_positions, report_stores(descent), memory_order_relaxed);
        if (end == DESCENT_PAUSED) continue;
        if (end != DESCENT_NEEDS_ROOM) return;
        descent_begin(descent, search->question->key);
        restarts++;
    }
}

static size_t helper_words(const WordCode *code) {
    return (size_t)HELPER_STACK + code->register_count + code->memory_size;
}

static void start_helpers(Runtime *rt, KeySearch *search) {
    const Descent *own = search->descents;
    const WordCode *code = &own->program->code;
    if (!search->has_pool) {
        if (!memory_allows(rt, 4 * helper_words(code) * sizeof(uint64_t) * pool_threads_allowed(rt))) return;
        pool_open(rt, &search->pool, MOST_ENGINE_THREADS);
        search->has_pool = true;
    }
    for (unsigned i = 1; i < search->pool.size; i++) {
        Descent *helper = &search->descents[i];
        uint64_t *stack = heap_resize(rt, helper->stack, helper_words(code) * sizeof *stack),
                 chance = helper->chance | (2 * i + 1);
        *helper = *own;
        helper->stack = stack;
        helper->capacity = HELPER_STACK;
        helper->chance = chance;
        helper->registers = memcpy(stack + HELPER_STACK, code->registers, code->register_count * sizeof *stack);
        helper->call.memory =
            memcpy(helper->registers + code->register_count, code->memory, code->memory_size * sizeof *stack);
    }
    search->is_helped = true;
    own->memo->is_shared = search->pool.size > 1;
    pool_begin(&search->pool, help, search, search->pool.size - 1);
}

static void stop_helpers(KeySearch *search) {
    if (search->is_helped) pool_cancel(&search->pool);
    search->is_helped = search->question->memo->is_shared = false;
}

/* The compiler has the other core first. Sums need every store to succeed, which shared long keys do not promise. */
static bool wants_help(const KeyQuestion *question) {
    return question->descend == descend_for_value && question->program->first.stage == NATIVE_SETTLED &&
           !question->memo->is_at_limit && (question->memo->words == 1 || question->program->code.form != OPTIONS_SUMS);
}

/* The owner */

static void count_positions(Runtime *rt, KeySearch *search) {
    uint64_t positions = report_stores(search->descents);
    if (search->has_pool) positions += atomic_exchange(&search->helpers_positions, 0);
    search->positions += positions;
    rt->positions_searched += positions;
}

static void end_round(Runtime *rt, KeySearch *search, uint64_t round) {
    const KeyQuestion *question = search->question;
    Descent *own = search->descents;
    uint64_t work = own->work;
    own->work = 0;
    count_positions(rt, search);
    budget_spend(rt, work / 8);
    program_attend(rt, question->program);
    if (memo_is_crowded(question->memo)) {
        stop_helpers(search);
        memo_grow(rt, question->memo);
        aim_at_memo(own);
    }
    if (round >= ROUNDS_ALONE && !search->is_helped && wants_help(question)) start_helpers(rt, search);
}

static bool grow_stack(Runtime *rt, Descent *descent) {
    uint64_t capacity = descent->capacity > 0 ? (uint64_t)descent->capacity * 2 : FIRST_STACK;
    if (capacity > LARGEST_STACK || (descent->capacity > 0 && !memory_allows(rt, capacity / 2 * sizeof(uint64_t))))
        return false;
    descent->stack = heap_resize(rt, descent->stack, capacity * sizeof(uint64_t));
    descent->capacity = (uint32_t)capacity;
    return true;
}

DescentEnd key_search_run(Runtime *rt, KeySearch *search, const KeyQuestion *question) {
    Descent *own = search->descents;
    if (!own->stack) grow_stack(rt, own);
    if (own->memo != question->memo) own->seen_size = FIRST_SEEN;
    own->program = question->program;
    own->memo = question->memo;
    own->registers = question->program->code.registers;
    own->call.memory = question->program->code.memory;
    own->misere = question->misere;
    own->deepest = question->deepest;
    own->cuts_off = question->cuts_off;
    /* An error may have ended the last search while it had helpers. */
    search->has_pool = search->is_helped = question->memo->is_shared = false;
    search->question = question;
    search->positions = 0;
    aim_at_memo(own);
    descent_begin(own, question->key);

    DescentEnd end = DESCENT_GOES_ON;
    for (uint64_t round = 0; end == DESCENT_GOES_ON; round++) {
        end = question->descend(own);
        if (end == DESCENT_NEEDS_ROOM) end = grow_stack(rt, own) ? DESCENT_GOES_ON : DESCENT_TOO_DEEP;
        if (end != DESCENT_PAUSED) continue;
        end_round(rt, search, round);
        end = search->positions > question->most_positions ? DESCENT_SPENT : DESCENT_GOES_ON;
    }
    stop_helpers(search);
    count_positions(rt, search);
    if (search->has_pool) pool_close(rt, &search->pool);
    return end;
}

void key_search_release(Runtime *rt, KeySearch *search, bool keeps_small) {
    for (Descent *descent = search->descents + MOST_ENGINE_THREADS; descent-- > search->descents;) {
        if (!descent->stack || (keeps_small && descent->capacity < HELPER_STACK / 8)) continue;
        heap_free(rt, descent->stack);
        *descent = (Descent){0};
    }
}
