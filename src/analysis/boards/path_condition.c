#include "analysis/boards/path_condition.h"

#include <string.h>

#include "analysis/boards/reachability.h"
#include "value/board.h"
#include "value/graph.h"

/* Enough for a rule that looks at every site for each site that it chooses. Rules that count cells need a path for each
 * way of filling the board, and are soon refused. */
enum { WORK_PER_SITE = 8192, WORK_PER_PAIR = 96, MOST_WORK = 1 << 24, PARTIZAN_WORK_FACTOR = 32 };

Executor executor_new(Arena *arena, Sites *sites) {
    int64_t work = (int64_t)sites->count * (WORK_PER_SITE + WORK_PER_PAIR * (int64_t)sites->count);
    /* The general search is so much slower with forms that a longer analysis pays. */
    if (sites->part.game->partizan) work *= PARTIZAN_WORK_FACTOR;
    uint32_t virtual_count = sites->root == NO_SITE ? 0 : sites->graph->vertex_count;
    Executor executor = {.rt = arena->rt,
                         .sites = sites,
                         .arena = arena,
                         .states = ARENA_ARRAY(arena, SiteState, sites->count + virtual_count),
                         .pruned = virtual_count > 0 ? ARENA_ZEROS(arena, bool, virtual_count) : NULL,
                         .work_left = work < MOST_WORK ? work : MOST_WORK};
    for (uint32_t site = 0; site < sites->count + virtual_count; site++)
        executor.states[site] = (SiteState){sites->possible, NO_LETTER};
    if (sites->root != NO_SITE) executor.states[sites->root].known = only_letter(LETTER_PRESENT);
    return executor;
}

void executor_refuse(const Executor *executor, const char *why) {
    raise_error_at(executor->rt, executor->span, "%s", translate(executor->rt, why));
}

void executor_spend(Executor *executor, uint64_t work) {
    budget_spend(executor->rt, work);
    executor->work_left -= (int64_t)work;
    if (executor->work_left < 0) executor_refuse(executor, TRANSLATABLE("this depends on too many sites at once"));
}

static void change(Executor *executor, uint32_t site, SiteState state) {
    arena_push(executor->arena, &executor->log, (Undo){site, executor->states[site]});
    executor->states[site] = state;
}

static void narrow(Executor *executor, uint32_t site, Letters letters) {
    assert(executor->states[site].known & letters);
    change(executor, site, (SiteState){executor->states[site].known & letters, executor->states[site].written});
}

static void undo_to(Executor *executor, size_t mark) {
    while (executor->log.count > mark) {
        Undo undo = executor->log.items[--executor->log.count];
        executor->states[undo.site] = undo.before;
    }
    executor->failed = executor->split = false;
}

bool executor_next_path(Executor *executor) {
    undo_to(executor, 0);
    assert(executor->guard_depth == 0);
    executor->forks_made = 0;
    if (executor->asked_reachable) memset(executor->pruned, 0, executor->sites->graph->vertex_count * sizeof(bool));
    executor->asked_reachable = false;
    for (; executor->trail.count > 0; executor->trail.count--) {
        Fork *last = &executor->trail.items[executor->trail.count - 1];
        if (++last->taken < last->count) return true;
    }
    return false;
}

Cube cube_of(Runtime *rt, uint32_t site, Letters letters) {
    return (Cube){arena_copy(&rt->scratch, &(Literal){site, letters}, sizeof(Literal)), 1};
}

Cube cube_and(Runtime *rt, Cube a, Cube b) {
    if (a.count == 0 || b.count == 0) return a.count == 0 ? b : a;
    Literal *both = ARENA_ARRAY(&rt->scratch, Literal, a.count + b.count);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        Literal next = j == b.count || (i < a.count && a.items[i].site < b.items[j].site) ? a.items[i++] : b.items[j++];
        if (count > 0 && both[count - 1].site == next.site)
            both[count - 1].letters &= next.letters;
        else
            both[count++] = next;
    }
    return (Cube){both, count};
}

Cube executor_holds(Executor *executor, uint32_t site, Letters letters) {
    if (executor->asked_reachable && site < executor->sites->graph->vertex_count && executor->pruned[site])
        reachability_refuse(executor);
    uint32_t written = executor->states[site].written;
    if (written == NO_LETTER) return cube_of(executor->rt, site, letters);
    return letters & only_letter(written) ? (Cube){0} : cube_of(executor->rt, site, 0);
}

bool executor_simplify(Executor *executor, Cube *cube) {
    Literal *open = ARENA_ARRAY(&executor->rt->scratch, Literal, cube->count);
    size_t count = 0;
    executor_spend(executor, cube->count);
    for (size_t i = 0; i < cube->count; i++) {
        Literal literal = cube->items[i];
        Letters known = executor->states[literal.site].known;
        if (!(known & literal.letters)) return false;
        if (known & ~literal.letters) open[count++] = literal;
    }
    *cube = (Cube){open, count};
    return true;
}

uint32_t executor_fork(Executor *executor, size_t count) {
    executor->failed |= count == 0;
    if (count <= 1) return 0;
    if (count > MOST_WORK) executor_refuse(executor, TRANSLATABLE("this offers too many choices"));
    if (executor->guard_depth > 0) {
        executor->skipped_forks++;
        return 0;
    }
    if (executor->forks_made == executor->trail.count)
        arena_push(executor->arena, &executor->trail, (Fork){0, (uint32_t)count});
    return executor->trail.items[executor->forks_made++].taken;
}

/* The path condition itself may be only about real sites. */
static void expect_real_sites(const Executor *executor, Cube cube) {
    if (executor->guard_depth == 0 && cube.count > 0 && cube.items[cube.count - 1].site >= executor->sites->count)
        reachability_refuse(executor);
}

bool executor_branch(Executor *executor, Cube cube) {
    if (!executor_simplify(executor, &cube)) return false;
    expect_real_sites(executor, cube);
    for (size_t i = 0; i < cube.count; i++) {
        bool holds = executor_fork(executor, 2) == 0;
        narrow(executor, cube.items[i].site, holds ? cube.items[i].letters : ~cube.items[i].letters);
        if (!holds) return false;
    }
    return true;
}

void executor_assume(Executor *executor, Cube cube) {
    if (!executor_simplify(executor, &cube)) {
        executor->failed = true;
        return;
    }
    expect_real_sites(executor, cube);
    executor->skipped_forks += executor->guard_depth > 0 && cube.count > 0;
    for (size_t i = 0; i < cube.count; i++) narrow(executor, cube.items[i].site, cube.items[i].letters);
}

void executor_write(Executor *executor, uint32_t site, uint32_t character) {
    if (character != CELL_MISSING)
        executor_assume(executor, executor_holds(executor, site, ~only_letter(LETTER_MISSING)));
    if (executor->failed || (executor->sites->root != NO_SITE && reachability_prunes(executor, site))) return;
    uint32_t letter = sites_admit(executor->rt, executor->sites, character, executor->span);
    if (executor->states[site].written != letter)
        change(executor, site, (SiteState){executor->states[site].known, letter});
}

/* Whether the changes since `mark` would have done nothing had the cube been false. The first is its own narrowing. */
static bool changes_are_harmless(const Executor *executor, size_t mark, Cube cube) {
    if (executor->log.count == mark + cube.count) return true;
    if (cube.count > 1 || executor->log.count > mark + 2) return false;
    Literal literal = cube.items[0];
    SiteState before = executor->log.items[mark].before;
    return executor->log.items[mark + 1].site == literal.site && before.written == NO_LETTER &&
           (before.known & ~literal.letters) == only_letter(executor->states[literal.site].written);
}

void executor_run_guarded(Executor *executor, Cube cube, void (*body)(Executor *, const void *), const void *data,
                          Cases *out) {
    if (executor->failed || executor->split || !executor_simplify(executor, &cube)) return;
    if (cube.count == 0) {
        body(executor, data);
        return;
    }
    size_t mark = executor->log.count, first = out->count;
    uint32_t skipped_forks = executor->skipped_forks, site = cube.items[0].site;
    for (size_t i = 0; i < cube.count; i++) narrow(executor, cube.items[i].site, cube.items[i].letters);
    if (executor->guard_depth++ == 0) executor->guard_mark = mark;
    body(executor, data);
    executor->guard_depth--;
    bool clean = executor->skipped_forks == skipped_forks && !executor->failed && !executor->split &&
                 changes_are_harmless(executor, mark, cube);
    uint32_t written = executor->states[site].written;
    undo_to(executor, mark);
    executor->skipped_forks = skipped_forks;
    if (!clean) {
        out->count = first;
        if (executor_branch(executor, cube)) body(executor, data);
        return;
    }
    if (written != executor->states[site].written)
        change(executor, site, (SiteState){executor->states[site].known, written});
    for (size_t i = first; i < out->count; i++)
        out->items[i].condition = cube_and(executor->rt, cube, out->items[i].condition);
}
