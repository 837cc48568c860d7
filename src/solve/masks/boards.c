#include "solve/masks/boards.h"

#include "vm/game.h"
#include "vm/moves.h"

enum { ENGINES_KEPT = 48 };

static void free_engines(Runtime *rt, MaskEngine **from) {
    while (*from) {
        MaskEngine *engine = *from;
        *from = engine->next;
        memo_free(rt, &engine->subject.memo);
        twins_free(rt, &engine->subject.twins);
        arena_free(&engine->arena);
        heap_free(rt, engine);
    }
}

void boards_clear(Boards *boards) { free_engines(boards->rt, &boards->engines); }

void boards_shed(Boards *boards) {
    MaskEngine *first = boards->engines;
    if (!first || boards->choosing) return;
    free_engines(boards->rt, &first->next);
    if (first->subject.in_use) return;
    memo_free(boards->rt, &first->subject.memo);
    twins_free(boards->rt, &first->subject.twins);
}

static void discard_newest(Runtime *rt, void *data) {
    Boards *boards = data;
    MaskEngine *newest = boards->engines;
    boards->engines = newest->next;
    newest->next = NULL;
    free_engines(rt, &newest);
}

static void add_engine(Boards *boards, Part part) {
    Runtime *rt = boards->rt;
    MaskEngine *engine = heap_zeroed(rt, sizeof *engine);
    engine->arena.rt = rt;
    engine->next = boards->engines;
    boards->engines = engine;
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, discard_newest, boards);
    engine->obstacle = masks_build(&engine->arena, &engine->table, part);
    if (engine->obstacle.why) {
        /* A smaller board may yet be within reach. */
        engine->table.sites.size_matters = true;
        part.game->rules->masks_refused = true;
    } else {
        Subject *subject = &engine->subject;
        subject->regions = regions_new(&engine->arena, &engine->table, boards->portable);
        subject->twins = twins_new(&engine->arena, &engine->table, subject->regions.links);
        subject->memo.words = engine->table.words;
    }
    cleanup_pop(rt, &cleanup);
}

static bool fits(Runtime *rt, const MaskEngine *engine, Part part, Word *atoms) {
    return engine->table.sites.count > 0 && masks_read(rt, &engine->table, part, atoms);
}

/* Puts the part's engine first, if it has one. */
static bool bring_forward(Boards *boards, Part part, Word *atoms) {
    size_t count = 0;
    for (MaskEngine **link = &boards->engines; *link; link = &(*link)->next) {
        MaskEngine *engine = *link;
        if (++count == ENGINES_KEPT) free_engines(boards->rt, &engine->next);
        if (!fits(boards->rt, engine, part, atoms)) continue;
        *link = engine->next;
        engine->next = boards->engines;
        boards->engines = engine;
        return true;
    }
    return false;
}

static MaskEngine *engine_for(Boards *boards, Part part, Word *atoms) {
    boards->choosing = true;
    bool found = bring_forward(boards, part, atoms);
    boards->choosing = false;
    if (found) return boards->engines;
    add_engine(boards, part);
    fits(boards->rt, boards->engines, part, atoms);
    return boards->engines;
}

const MaskEngine *boards_engine(Boards *boards, Part part) {
    Word atoms[MOST_WORDS];
    return engine_for(boards, part, atoms);
}

static SinkReply stop_at_a_win(Runtime *rt, const Move *move, void *found) {
    *(bool *)found = parts_status(rt, move->parts, move->count) == STATUS_WIN;
    return *(bool *)found ? SINK_STOP : SINK_NEXT;
}

bool part_is_sudden(Runtime *rt, Part part) {
    const GameDef *def = game_def(part.game);
    Status status = game_is_sudden(def) ? part_status(rt, part) : STATUS_ENDED;
    bool sudden = status > STATUS_ENDED;
    if (status == STATUS_OPEN && game_can(def, STATUS_WIN)) moves_generate(rt, part, stop_at_a_win, &sudden);
    return sudden;
}

size_t boards_size(Boards *boards, Part part) {
    if (!sites_suit(part)) return 0;
    Word atoms[MOST_WORDS] = {0};
    const MaskEngine *engine = engine_for(boards, part, atoms);
    return engine->obstacle.why ? 0 : bits_count(atoms, engine->table.words);
}

Reply boards_ask(Boards *boards, Part part, uint32_t value, bool only_recalls) {
    Runtime *rt = boards->rt;
    if (!sites_suit(part)) return (Reply){REPLY_UNKNOWN, 0};
    Word atoms[MOST_WORDS];
    MaskEngine *engine = engine_for(boards, part, atoms);
    if (engine->obstacle.why || part_is_sudden(rt, part)) return (Reply){REPLY_UNKNOWN, 0};
    Reply reply = search_ask(rt, &engine->subject, &(Question){atoms, value, only_recalls});
    if (reply.kind == REPLY_UNKNOWN && !only_recalls) engine->obstacle.why = "its lines of play are too long";
    return reply;
}
