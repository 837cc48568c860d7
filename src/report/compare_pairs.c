/* A pair's key is whether it is sure, and then its two positions. */
#include "report/compare_pairs.h"

#include "report/samples.h"
#include "value/board.h"
#include "value/pack.h"
#include "value/store.h"

enum {
    POSITION_COST = 4,
    /* A move costs one more for each so many squares of a board that it copies. */
    SQUARES_PER_COST = 24,
    /* A vertex or an edge costs as much as this many squares. */
    SQUARES_PER_EDGE = 4,
    /* A position of the first game with more moves than this is passed over. */
    MOST_MOVES = 25000,
    /* The second game may make each move many times over, but not without end. */
    SPARE_MOVES = 100000,
    MOST_REPEATS = 20,
    /* The work allowed for one game tree, and for all of them. */
    TREE_WORK = 20000,
    ALL_TREES_WORK = 80000,
    EXHAUSTIVE_TREE_FACTOR = 20,
};

typedef struct PairRecord {
    /* The pair's own number if it is sure. */
    uint32_t anchor;
    /* Play has led to it, so an error here is not the fault of an odd start. */
    bool is_reached;
    bool is_queued, was_compared, was_passed_over, was_judged;
    TreeVerdict verdict;
} PairRecord;

void pair_table_init(PairTable *table, Labeller labeller, bool is_exhaustive) {
    table->rt = table->trees.rt = labeller.rt;
    table->labeller = labeller;
    table->trees.has_players = labeller.has_players;
    table->is_exhaustive = is_exhaustive;
}

void pair_table_free(PairTable *table) {
    keytable_free(table->rt, &table->keys);
    vector_free(table->rt, &table->records);
    vector_free(table->rt, &table->queue);
    tree_table_free(&table->trees);
}

void pair_positions(const PairTable *table, uint32_t pair, Value positions[2]) {
    const uint8_t *key = (const uint8_t *)keytable_key(&table->keys, pair).data + 1;
    for (int side = 0; side < 2; side++) positions[side] = unpack_value(table->rt, &key);
}

int64_t pair_size(const PairTable *table, uint32_t pair) {
    size_t mark = arena_mark(&table->rt->scratch);
    Value positions[2];
    pair_positions(table, pair, positions);
    int64_t size = position_size(positions[0]);
    arena_release(&table->rt->scratch, mark);
    return size;
}

bool pair_was_compared(const PairTable *table, uint32_t pair) { return table->records.items[pair].was_compared; }

/* `anchor` is KEY_ABSENT for a sure pair. */
static uint32_t meet(PairTable *table, const Value positions[2], uint32_t anchor) {
    Runtime *rt = table->rt;
    Buffer *key = store_empty_key(rt);
    buffer_add_byte(key, (char)(anchor == KEY_ABSENT));
    for (int side = 0; side < 2; side++) pack_value(key, positions[side]);
    vector_reserve(rt, &table->records, table->records.count + 1);
    uint32_t pair = keytable_add(rt, &table->keys, key->data, key->size);
    if (pair == table->records.count)
        table->records.items[table->records.count++] = (PairRecord){.anchor = anchor == KEY_ABSENT ? pair : anchor};
    return pair;
}

static void enqueue(PairTable *table, uint32_t pair) {
    if (table->records.items[pair].is_queued) return;
    vector_push(table->rt, &table->queue, pair);
    table->records.items[pair].is_queued = true;
}

uint32_t pairs_meet_start(PairTable *table, const Value *positions) {
    uint32_t pair = meet(table, positions, KEY_ABSENT);
    enqueue(table, pair);
    return pair;
}

void pairs_drop_queue(PairTable *table) {
    for (; table->next < table->queue.count; table->next++)
        table->records.items[table->queue.items[table->next]].is_queued = false;
    table->next = table->queue.count = 0;
}

/* Returns whether it is the smallest so far. */
static bool note_mismatch(PairTable *table, PairMismatch *smallest, MismatchKind kind, uint32_t pair) {
    int64_t size = pair_size(table, pair);
    if (smallest->kind != MISMATCH_NONE && smallest->size <= size) return false;
    *smallest = (PairMismatch){kind, pair, .size = size};
    return true;
}

static void note_error(PairTable *table, uint32_t pair, uint32_t culprit, const Problem *problem) {
    if (!note_mismatch(table, &table->smallest, MISMATCH_ERROR, pair)) return;
    table->smallest.culprit = culprit;
    table->problem = *problem;
}

void pairs_note_failure(PairTable *table, const Value positions[2]) {
    note_error(table, meet(table, positions, KEY_ABSENT), 1, &table->rt->problem);
}

Mismatch pairs_mismatch(const PairTable *table) {
    const PairMismatch *shown = &table->smallest;
    if (!pairs_differ(table)) return (Mismatch){MISMATCH_NONE, .positions = {value_none(), value_none()}};
    /* Once the games are known to differ, the first lack of a move shows the fault most simply. */
    if (table->smallest_lack.kind != MISMATCH_NONE && table->smallest_lack.size < shown->size &&
        shown->kind == MISMATCH_OPTIONS)
        shown = &table->smallest_lack;
    Mismatch mismatch = {shown->kind, .size = shown->size, .culprit = shown->culprit, .problem = table->problem};
    pair_positions(table, shown->pair, mismatch.positions);
    return mismatch;
}

TreeVerdict pairs_judge_trees(PairTable *table, const Value positions[2]) {
    size_t factor = table->is_exhaustive ? EXHAUSTIVE_TREE_FACTOR : 1;
    if (table->trees.work >= ALL_TREES_WORK * factor) return TREES_UNDECIDED;
    return trees_compare(&table->trees, positions[0], positions[1], TREE_WORK * factor);
}

static TreeVerdict verdict_on(PairTable *table, uint32_t pair) {
    if (!table->records.items[pair].was_judged) {
        Value positions[2];
        pair_positions(table, pair, positions);
        table->records.items[pair].verdict = pairs_judge_trees(table, positions);
        table->records.items[pair].was_judged = true;
    }
    return table->records.items[pair].verdict;
}

/* The labels at this pair do not pair off. Returns false if that is no sign of a difference. */
static bool judge(PairTable *table, uint32_t pair, MismatchKind kind, bool is_one_sided) {
    uint32_t anchor = table->records.items[pair].anchor;
    /* The verdict is already in, and only a smaller position could matter. */
    if (pairs_differ(table) && pair_size(table, anchor) >= table->smallest.size) return true;
    TreeVerdict verdict = verdict_on(table, pair);
    if (verdict > TREES_SAME_LOOPY && anchor != pair) verdict = verdict_on(table, anchor);
    /* Endless trees excuse a wrong guess, but not a move that is surely lacking. */
    if (verdict == TREES_SAME || (verdict == TREES_SAME_LOOPY && anchor != pair)) {
        if (is_one_sided && anchor == pair) note_mismatch(table, &table->smallest_lack, kind, pair);
        table->respelt++;
        return false;
    }
    /* Where labels have never yet misled, they are believed even about trees that are too large to build. */
    if (verdict == TREES_UNDECIDED && table->respelt > 0) {
        table->undecided++;
        return false;
    }
    note_mismatch(table, &table->smallest, anchor == pair ? kind : MISMATCH_LATER, anchor);
    return true;
}

/* One game's half of a pair that is being examined. */
typedef struct PairSide {
    const Labeller *labeller;
    int side;
    Value position;
    size_t most_moves;
    bool prune;
    Options runs;
    LabelledOptions options;
    /* If there is no option, how play is over. */
    uint32_t finish;
    /* For each option, whether it ends the whole sum, and how. */
    PartStatus *statuses;
} PairSide;

static void label_side(Runtime *rt, void *data) {
    PairSide *own = data;
    own->options = label_options(own->labeller, own->side, own->position, own->runs, own->prune);
    own->statuses = ARENA_ARRAY(&rt->scratch, PartStatus, own->options.count);
    for (size_t i = 0; i < own->options.count; i++) {
        const Move *move = &own->options.items[i].option.move;
        own->statuses[i] = parts_status(rt, move->parts, move->count);
    }
}

static void list_side(Runtime *rt, void *data) {
    PairSide *own = data;
    own->runs = options_up_to(rt, own->position, own->most_moves, false);
    if (own->runs.count == 0) own->finish = position_finish(rt, own->position);
    if (own->runs.count <= own->most_moves) label_side(rt, own);
}

static size_t cost_of(const PairSide *own) {
    size_t squares = 0;
    for (const Part *part = own->position.parts; part && part < own->position.parts + own->position.count; part++) {
        int32_t ground = part->game->layout->board_field;
        if (ground < 0 || !part->game->layout->fields[ground].changes) continue;
        Value value = part->fields[ground];
        squares += value.kind == VALUE_BOARD ? board_area(value.board) : SQUARES_PER_EDGE * (size_t)sample_size(value);
    }
    return POSITION_COST + own->runs.count + own->runs.count * squares / SQUARES_PER_COST;
}

/* Returns false, having dealt with the pair, if either game's options cannot be listed. */
static bool list_sides(PairTable *table, uint32_t pair, PairSide sides[2]) {
    Runtime *rt = table->rt;
    PairRecord *record = &table->records.items[pair];
    sides[0].most_moves = table->is_exhaustive ? LIMIT_OPTIONS : MOST_MOVES;
    bool first_ran = rules_try(rt, list_side, &sides[0]);
    table->work += cost_of(&sides[0]);
    if (sides[0].runs.count > sides[0].most_moves) {
        table->vast++;
        return false;
    }
    sides[1].most_moves = SPARE_MOVES + MOST_REPEATS * sides[0].runs.count;
    if (!first_ran) {
        Problem problem = rt->problem;
        if (record->is_reached && rules_try(rt, list_side, &sides[1]))
            note_error(table, pair, 0, &problem);
        else if (!record->was_passed_over && table->failed++ == 0)
            table->first_failure = problem;
        record->was_passed_over = true;
        return false;
    }
    table->tried += !record->was_compared;
    table->has_played |= sides[0].runs.count > 0;
    record->was_compared = true;
    bool second_ran = rules_try(rt, list_side, &sides[1]);
    table->work += cost_of(&sides[1]);
    if (!second_ran) note_error(table, pair, 1, &rt->problem);
    if (second_ran && sides[1].runs.count > sides[1].most_moves)
        note_mismatch(table, &table->smallest, MISMATCH_VAST, pair);
    return second_ran && sides[1].runs.count <= sides[1].most_moves;
}

static int count_sides_with_extras(const PairSide sides[2]) {
    int count = 0;
    for (int side = 0; side < 2; side++)
        count += label_first_extra(sides[side].options, sides[!side].options, 0) < sides[side].options.count;
    return count;
}

/* One author may drop the parts that have no move, and the other keep them. */
static bool agree_when_pruned(PairTable *table, PairSide sides[2]) {
    PairSide pruned[2] = {sides[0], sides[1]};
    for (int side = 0; side < 2; side++) {
        pruned[side].prune = true;
        table->work += 2 * cost_of(&sides[side]);
        if (!rules_try(table->rt, label_side, &pruned[side])) return false;
    }
    if (count_sides_with_extras(pruned) > 0) return false;
    sides[0] = pruned[0];
    sides[1] = pruned[1];
    return true;
}

/* An option of each game, by its index, and whether they must stand for each other. */
typedef struct OptionPairing {
    size_t indexes[2];
    bool is_sure;
} OptionPairing;

typedef VECTOR(OptionPairing) OptionPairings;

static size_t end_of_label(LabelledOptions options, size_t first) {
    size_t end = first + 1;
    while (end < options.count && options.items[end].label == options.items[first].label) end++;
    return end;
}

static OptionPairings pair_options(const PairTable *table, const PairSide sides[2]) {
    LabelledOptions a = sides[0].options, b = sides[1].options;
    OptionPairings pairings = {ARENA_ARRAY(&table->rt->scratch, OptionPairing, a.count + b.count), 0,
                               a.count + b.count};
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        int order = THREE_WAY(a.items[i].label, b.items[j].label);
        size_t a_end = order <= 0 ? end_of_label(a, i) : i, b_end = order >= 0 ? end_of_label(b, j) : j;
        for (size_t k = 0; order == 0 && (i + k < a_end || j + k < b_end); k++) {
            size_t from_a = i + k < a_end ? i + k : a_end - 1, from_b = j + k < b_end ? j + k : b_end - 1;
            bool is_exact = a.items[from_a].exact == b.items[from_b].exact && !table->labeller.has_notes;
            pairings.items[pairings.count++] =
                (OptionPairing){{from_a, from_b}, is_exact || a_end == i + 1 || b_end == j + 1};
        }
        i = a_end;
        j = b_end;
    }
    return pairings;
}

static bool pair_off_by_parts(const PairSide sides[2], const LabelledOption *a, const LabelledOption *b) {
    if (a->count != b->count || sides[0].position.misere != sides[1].position.misere) return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->parts[i].label != b->parts[i].label) return false;
    return true;
}

static uint32_t meet_reached(PairTable *table, const Value positions[2], uint32_t anchor, bool queues) {
    uint32_t pair = meet(table, positions, anchor);
    PairRecord *record = &table->records.items[pair];
    if (record->was_passed_over && !record->is_reached) record->is_queued = false;
    record->is_reached = true;
    if (queues) enqueue(table, pair);
    return pair;
}

/* Sums of parts with the same trees have the same tree, so parts that pair off are met one by one. Returns one of the
 * pairs that the options lead to, or KEY_ABSENT. */
static uint32_t meet_results(PairTable *table, uint32_t from, const PairSide sides[2], OptionPairing pairing,
                             bool queues) {
    const LabelledOption *a = &sides[0].options.items[pairing.indexes[0]],
                         *b = &sides[1].options.items[pairing.indexes[1]];
    uint32_t anchor = table->records.items[from].anchor, chosen = KEY_ABSENT;
    if (anchor == from && pairing.is_sure) anchor = KEY_ABSENT;
    if (!pair_off_by_parts(sides, a, b)) {
        Value results[] = {option_result(table->rt, sides[0].position, &a->option),
                           option_result(table->rt, sides[1].position, &b->option)};
        return meet_reached(table, results, anchor, queues);
    }
    for (uint32_t i = 0; i < a->count; i++) {
        Value parts[] = {position_of(&a->parts[i].part, 1, sides[0].position.misere),
                         position_of(&b->parts[i].part, 1, sides[1].position.misere)};
        uint32_t pair = meet_reached(table, parts, anchor, queues);
        if (i == 0 || starts_random_below(&table->random, i + 1) == 0) chosen = pair;
    }
    return chosen;
}

/* Returns false if the pair differs. */
static bool compare_sides(PairTable *table, uint32_t pair, PairSide sides[2]) {
    if (sides[0].runs.count == 0 && sides[1].runs.count == 0)
        return sides[0].finish == sides[1].finish || !judge(table, pair, MISMATCH_FINISH, false);
    int with_extras = count_sides_with_extras(sides);
    if (with_extras == 0) return true;
    if (!agree_when_pruned(table, sides)) return !judge(table, pair, MISMATCH_OPTIONS, with_extras == 1);
    if (with_extras == 1 && table->records.items[pair].anchor == pair)
        note_mismatch(table, &table->smallest_lack, MISMATCH_OPTIONS, pair);
    return true;
}

/* With `follows_all`, every pair that it leads to is queued. Otherwise one of them is returned, and only those are
 * queued in which one game is over and the other is not. */
static uint32_t examine(PairTable *table, uint32_t pair, bool follows_all) {
    Runtime *rt = table->rt;
    size_t mark = arena_mark(&rt->scratch);
    Value positions[2];
    pair_positions(table, pair, positions);
    PairSide sides[2] = {{&table->labeller, 0, .position = positions[0]},
                         {&table->labeller, 1, .position = positions[1]}};
    uint32_t next = KEY_ABSENT;
    if (list_sides(table, pair, sides) && compare_sides(table, pair, sides)) {
        OptionPairings pairings = pair_options(table, sides);
        size_t chosen = pairings.count > 0 ? (size_t)starts_random_below(&table->random, pairings.count) : 0;
        for (size_t i = 0; i < pairings.count; i++) {
            const size_t *indexes = pairings.items[i].indexes;
            bool queues = follows_all || sides[0].statuses[indexes[0]] != sides[1].statuses[indexes[1]];
            if (!queues && i != chosen) continue;
            uint32_t result = meet_results(table, pair, sides, pairings.items[i], queues);
            if (i == chosen) next = result;
        }
    }
    arena_release(&rt->scratch, mark);
    return next;
}

bool pairs_examine_next(PairTable *table) {
    if (table->next == table->queue.count) return false;
    examine(table, table->queue.items[table->next++], true);
    return true;
}

void pairs_follow_line(PairTable *table, uint32_t pair, size_t length) {
    pairs_drop_queue(table);
    for (size_t moves = 0; pair != KEY_ABSENT && moves <= length; moves++) {
        pair = examine(table, pair, false);
        if (table->queue.count > 0) examine(table, table->queue.items[0], false);
        pairs_drop_queue(table);
    }
}
