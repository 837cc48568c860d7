#include "analysis/boards/sided_moves.h"

#include "base/keytable.h"
#include "value/form.h"

static void assign_planes(Runtime *rt, const Sites *sites, Actions actions, SidedMoves *moves) {
    Letters told_apart = 0;
    for (const Action *action = actions.items; action < actions.items + actions.count; action++) {
        if (action->blockers.count > 0)
            raise_error_at(rt, action->rule->span, "this forbids a pattern of several sites");
        for (const Literal *need = action->needs.items; need < action->needs.items + action->needs.count; need++)
            told_apart |= need->letters & only_letter(LETTER_MISSING) ? ~need->letters : need->letters;
    }
    for (uint32_t letter = 0; letter < sites->letter_count; letter++) {
        bool has_plane = told_apart & only_letter(letter);
        if (has_plane && moves->plane_count == MOST_SIDED_PLANES)
            raise_error(rt, "the rules tell more than %d characters apart", MOST_SIDED_PLANES);
        moves->contents[letter] = (uint8_t)(has_plane ? moves->plane_count++ : SITE_ABSENT);
    }
}

static SidedMove move_of_action(Runtime *rt, const Sites *sites, const SidedMoves *moves, const Action *action) {
    SidedMove move = {0};
    bool needs_a_site = false, revives = false;
    for (uint32_t site = 0; site < sites->count; site++) move.sites[site] = REWRITE_NOTHING;
    for (uint32_t letter = 0; letter < sites->letter_count; letter++) {
        unsigned content = moves->contents[letter];
        for (const Write *write = action->writes; write < action->writes + action->write_count; write++)
            move.sites[write->site] = rewrite_with(move.sites[write->site], content, moves->contents[write->letter]);
        for (const Literal *need = action->needs.items; need < action->needs.items + action->needs.count; need++)
            if (!(need->letters & only_letter(letter)))
                move.sites[need->site] = rewrite_with(move.sites[need->site], content, MOVE_FORBIDDEN);
    }
    for (uint32_t site = 0; site < sites->count; site++) {
        needs_a_site |= rewrite_needs_site(move.sites[site]);
        revives |= rewrite_of(move.sites[site], SITE_ABSENT) < SITE_ABSENT;
    }
    if (!needs_a_site || revives) raise_error_at(rt, action->rule->span, "this can be played where nothing is left");
    return move;
}

/* False if the two give one content different results. */
static bool unite_rewrites(SiteRewrite *into, SiteRewrite other) {
    SiteRewrite united = *into;
    for (unsigned content = 0; content <= SITE_ABSENT; content++) {
        unsigned own = rewrite_of(united, content), added = rewrite_of(other, content);
        if (own == MOVE_FORBIDDEN)
            united = rewrite_with(united, content, added);
        else if (added != MOVE_FORBIDDEN && added != own)
            return false;
    }
    *into = united;
    return true;
}

static bool needs_another_site(const SidedMoves *moves, const SidedMove *move, uint32_t spared) {
    for (uint32_t site = 0; site < moves->site_count; site++)
        if (site != spared && rewrite_needs_site(move->sites[site])) return true;
    return false;
}

static void merge_at_site(Runtime *rt, SidedMoves *moves, KeyTable *seen, uint32_t site) {
    size_t mark = arena_mark(&rt->scratch), kept = 0;
    size_t *first_with_key = ARENA_ARRAY(&rt->scratch, size_t, moves->list.count);
    budget_spend(rt, moves->list.count);
    for (size_t i = 0; i < moves->list.count; i++) {
        SidedMove *move = &moves->list.items[i];
        if (move->sites[site] != REWRITE_NOTHING && needs_another_site(moves, move, site)) {
            SidedMove elsewhere = *move;
            elsewhere.sites[site] = REWRITE_NOTHING;
            uint32_t fresh = keytable_count(seen), key = keytable_add(rt, seen, &elsewhere, sided_move_size(moves));
            if (key == fresh)
                first_with_key[key] = kept;
            else if (unite_rewrites(&moves->list.items[first_with_key[key]].sites[site], move->sites[site]))
                continue;
        }
        if (kept++ != i) moves->list.items[kept - 1] = *move;
    }
    moves->list.count = kept;
    keytable_free(rt, seen);
    *seen = (KeyTable){0};
    arena_release(&rt->scratch, mark);
}

SidedMoves sided_moves_of(Arena *arena, const Sites *sites, Actions actions) {
    Runtime *rt = arena->rt;
    assert(sites->count <= MOST_SIDED_SITES);
    SidedMoves moves = {.site_count = sites->count};
    assign_planes(rt, sites, actions, &moves);
    for (const Action *action = actions.items; action < actions.items + actions.count; action++) {
        SidedMove move = move_of_action(rt, sites, &moves, action);
        budget_spend(rt, sites->count);
        for (move.player = PLAYER_LEFT; move.player <= PLAYER_RIGHT; move.player++)
            if (action->rule->movers != (move.player == PLAYER_LEFT ? MOVERS_RIGHT : MOVERS_LEFT))
                arena_push(arena, &moves.list, move);
    }
    KeyTable seen = {0};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, keytable_cleanup, &seen);
    for (uint32_t site = 0; site < sites->count; site++) merge_at_site(rt, &moves, &seen, site);
    cleanup_pop(rt, &cleanup);
    return moves;
}
