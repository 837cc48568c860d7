#include "vm/moves.h"

#include "vm/backtrack.h"
#include "vm/game.h"
#include "vm/machine.h"
#include "vm/partizan.h"

static void run_search(Runtime *rt, const Code *code, Search *search) {
    search->rt = rt;
    search->move = (Move){.parts = &search->result, .count = 1};
    search->has_fields = search->part.game->layout->field_count > 0;
    search->kept = arena_mark(&rt->scratch);
    search->pending_items = rt->pending_items;
    machine_run_rules(rt, code, search->part, search);
    rt->machine->moves_generated += search->moves_found;
    arena_release(&rt->scratch, search->kept);
}

static const Code *moves_code(Runtime *rt, const Game *game, bool traced) {
    const Code **code = traced ? &game->rules->traced_moves : &game->rules->moves;
    if (!*code) *code = code_for_moves(&rt->permanent, game, traced);
    return *code;
}

static void play_form(Runtime *rt, const Search *search) {
    size_t kept = arena_mark(&rt->scratch);
    Value options[] = {form_methods(rt)->options(rt, *search->part.fields, PLAYER_LEFT),
                       form_methods(rt)->options(rt, *search->part.fields, PLAYER_RIGHT)};
    size_t listed = arena_mark(&rt->scratch);
    SinkReply reply = SINK_NEXT;
    for (Player player = PLAYER_LEFT; player <= PLAYER_RIGHT; player++)
        for (uint32_t i = 0; i < options[player].count && reply != SINK_STOP; i++) {
            Value result = position_of_form(rt, options[player].items[i], false);
            Move move = {
                .rule = &game_def(search->part.game)->rules[player], .parts = result.parts, .count = result.count};
            reply = search->sink(rt, &move, search->data);
            if (reply != SINK_NEXT) kept = listed = arena_mark(&rt->scratch);
            arena_release(&rt->scratch, listed);
        }
    arena_release(&rt->scratch, kept);
}

static SinkReply negate_move(Runtime *rt, const Move *move, void *data) {
    const Search *outer = data;
    Move negated = *move;
    negated.parts = position_negative(rt, position_of(move->parts, move->count, false)).parts;
    negated.negated = true;
    return outer->sink(rt, &negated, outer->data);
}

static void search_any_part(Runtime *rt, bool traced, Search *search) {
    const Game *game = search->part.game;
    if (game->layout->is_form)
        play_form(rt, search);
    else if (game->negated)
        run_search(rt, moves_code(rt, game->negative, traced),
                   &(Search){.part = part_negative(rt, search->part),
                             .sink = negate_move,
                             .data = search,
                             .filter = search->filter,
                             .most_failed_guards = search->most_failed_guards});
    else
        run_search(rt, moves_code(rt, game, traced), search);
}

static const Code *impartial_moves_code(Runtime *rt, Part part, bool traced) {
    if (UNLIKELY(part.game->partizan)) refuse_partizan(rt, NULL, position_of(&part, 1, part.game->layout->misere));
    return moves_code(rt, part.game, traced);
}

void moves_generate(Runtime *rt, Part part, MoveSink *sink, void *data) {
    run_search(rt, impartial_moves_code(rt, part, false), &(Search){.part = part, .sink = sink, .data = data});
}

void moves_of_both(Runtime *rt, Part part, MoveSink *sink, void *data) {
    search_any_part(rt, false, &(Search){.part = part, .sink = sink, .data = data});
}

void moves_trace(Runtime *rt, Part part, uint32_t most_failed_guards, MoveSink *sink, void *data) {
    search_any_part(rt, true,
                    &(Search){.part = part, .sink = sink, .data = data, .most_failed_guards = most_failed_guards});
}

void moves_filtered(Runtime *rt, Part part, const MoveFilter *filter, bool traced, MoveSink *sink, void *data) {
    run_search(rt, impartial_moves_code(rt, part, traced),
               &(Search){.part = part, .sink = sink, .data = data, .filter = filter});
}

void moves_trace_filtered(Runtime *rt, Part part, const MoveFilter *filter, MoveSink *sink, void *data) {
    search_any_part(rt, true, &(Search){.part = part, .sink = sink, .data = data, .filter = filter});
}

Move move_keep(Runtime *rt, const Move *move) {
    Move kept = *move;
    if (move->count != 1) return kept;
    /* A single part's fields may be the machine's own registers. */
    Part part = *move->parts;
    part.fields = arena_copy(&rt->scratch, part.fields, part.game->layout->field_count * sizeof(Value));
    kept.parts = arena_copy(&rt->scratch, &part, sizeof part);
    return kept;
}

const Ending *part_ending(Runtime *rt, Part part) {
    GameInstance *rules = part.game->rules;
    if (rules->def->ending_count == 0) return NULL;
    if (!rules->endings) rules->endings = code_for_endings(&rt->permanent, part.game);
    int64_t index = machine_run_rules(rt, rules->endings, part, NULL).integer;
    return index >= 0 ? &rules->def->endings[index] : NULL;
}

PartStatus part_status(Runtime *rt, Part part) {
    const Ending *ending = part_ending(rt, part);
    return ending ? ending->status : STATUS_OPEN;
}

PartStatus parts_status(Runtime *rt, const Part *parts, size_t count) {
    PartStatus strongest = STATUS_OPEN;
    for (size_t i = 0; i < count; i++) {
        PartStatus status = game_is_sudden(game_def(parts[i].game)) ? part_status(rt, parts[i]) : STATUS_OPEN;
        if (status > strongest && status != STATUS_ENDED) strongest = status;
    }
    return strongest;
}

static SinkReply stop_at_a_win(Runtime *rt, const Move *move, void *found) {
    *(bool *)found = parts_status(rt, move->parts, move->count) == STATUS_WIN;
    return *(bool *)found ? SINK_STOP : SINK_NEXT;
}

bool part_is_sudden(Runtime *rt, Part part) {
    const GameDef *def = game_def(part.game);
    PartStatus status = game_is_sudden(def) ? part_status(rt, part) : STATUS_ENDED;
    bool sudden = status > STATUS_ENDED;
    if (status == STATUS_OPEN && game_can(def, STATUS_WIN)) moves_of_both(rt, part, stop_at_a_win, &sudden);
    return sudden;
}

typedef struct Gathering {
    Options options;
    uint32_t part;
} Gathering;

static SinkReply gather(Runtime *rt, const Move *move, void *data) {
    Gathering *gathering = data;
    arena_push(&rt->scratch, &gathering->options, (Option){gathering->part, move_keep(rt, move)});
    return SINK_KEEP;
}

static int compare_options(Runtime *rt, const void *left, const void *right) {
    const Option *a = left, *b = right;
    if (a->part != b->part) return THREE_WAY(a->part, b->part);
    int order = parts_compare(rt, a->move.parts, a->move.count, b->move.parts, b->move.count);
    return order != 0 ? order : THREE_WAY(move_movers(&a->move), move_movers(&b->move));
}

void options_sort(Runtime *rt, Options *options) {
    options->count = sort_unique(rt, options->items, options->count, sizeof(Option), compare_options);
}

Options position_options(Runtime *rt, Value position, bool traced) {
    Gathering gathering = {0};
    if (parts_status(rt, position.parts, position.count) != STATUS_OPEN) return gathering.options;
    for (; gathering.part < position.count; gathering.part++) {
        Part part = position.parts[gathering.part];
        if (part_status(rt, part) != STATUS_OPEN) continue;
        if (traced)
            moves_trace(rt, part, 0, gather, &gathering);
        else
            moves_of_both(rt, part, gather, &gathering);
    }
    options_sort(rt, &gathering.options);
    return gathering.options;
}

Options player_options(Runtime *rt, Value position, Player player, bool traced) {
    Options options = position_options(rt, position, traced);
    if (!options.items) return options;
    size_t kept = 0;
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = &options.items[i], *last = kept > 0 ? &options.items[kept - 1] : NULL;
        if (!move_is_open_to(&option->move, player)) continue;
        /* A rule of the player's own and a shared one may make the same move. */
        if (last && last->part == option->part &&
            parts_compare(rt, last->move.parts, last->move.count, option->move.parts, option->move.count) == 0)
            continue;
        options.items[kept++] = *option;
    }
    options.count = kept;
    return options;
}
