/* Between boxed positions and their keys. key_code.c does the same in word code, digit for digit. */
#include <string.h>

#include "base/text.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/graph.h"
#include "vm/typed/types.h"

enum { MOST_CODE_BITS = 31, MOST_ARRAY_WORDS = MOST_KEY_WORDS, MOST_PLANES = 8 };

static uint32_t bits_for(uint64_t greatest) {
    return greatest == 0 ? 0 : WORD_BITS - (uint32_t)__builtin_clzll(greatest);
}

uint32_t board_plane_count(const FieldType *board) { return bits_for(board->texts.count - 1); }

int64_t type_text_index(const FieldType *type, Value text) {
    for (uint32_t i = 0; i < type->texts.count; i++)
        if (type->texts.items[i].count == text.count && memcmp(type->texts.items[i].text, text.text, text.count) == 0)
            return i;
    return -1;
}

static double code_count(const FieldType *item) {
    double codes = item->kind == TYPE_FIXED ? 1 : (double)(item->high - item->low) + 1;
    for (uint32_t i = 0; i < item->count; i++) codes *= code_count(&item->items[i]);
    return codes;
}

ArrayPacking array_packing(const FieldType *array) {
    double codes = array->items ? code_count(array->items) : 1;
    if (codes > (double)low_bits(MOST_CODE_BITS)) return (ArrayPacking){0};
    uint32_t width = WORD_BITS - (uint32_t)__builtin_clzll((uint64_t)codes);
    assert(width > 0);
    uint32_t in_word = WORD_BITS / width;
    ArrayPacking packing = {(uint64_t)codes, width,
                            array->count / in_word * WORD_BITS + array->count % in_word * width};
    if (array->is_ascending && array->count + packing.codes - 1 < packing.bits)
        packing = (ArrayPacking){packing.codes, 0, array->count + (uint32_t)packing.codes - 1};
    return packing.bits <= MOST_ARRAY_WORDS * WORD_BITS ? packing : (ArrayPacking){0};
}

static uint64_t place_of_item(ArrayPacking packing, uint64_t index) {
    uint64_t in_word = WORD_BITS / packing.width;
    return index / in_word * WORD_BITS + index % in_word * packing.width;
}

bool subgraph_masks(Runtime *rt, const Graph *whole, const Graph *graph, uint64_t masks[2], bool *is_induced) {
    uint32_t indexes[WORD_BITS], matched = 0;
    masks[0] = masks[1] = 0;
    *is_induced = true;
    if (graph->directed != whole->directed || graph->vertex_count > whole->vertex_count) return false;
    for (uint32_t i = 0; i < graph->vertex_count; i++) {
        int64_t index = graph_find(rt, whole, graph->vertices[i]);
        if (index < 0) return false;
        indexes[i] = (uint32_t)index;
        masks[0] |= UINT64_C(1) << index;
    }
    /* Both lists of edges are sorted. */
    for (uint32_t i = 0; i < whole->edge_count; i++) {
        Edge edge = whole->edges[i];
        bool is_kept = matched < graph->edge_count && indexes[graph->edges[matched].from] == edge.from &&
                       indexes[graph->edges[matched].to] == edge.to;
        matched += is_kept;
        masks[1] |= (uint64_t)is_kept << i % WORD_BITS;
        *is_induced &= is_kept || !(masks[0] >> edge.from & masks[0] >> edge.to & 1);
    }
    return matched == graph->edge_count;
}

/* Encoding */

typedef struct KeyCursor {
    Runtime *rt;
    const KeyDigit *digit;
    uint64_t *key;
} KeyCursor;

static bool put_digits(KeyCursor *cursor, const uint64_t *digits, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, cursor->digit++) {
        if (digits[i] > cursor->digit->last) return false;
        cursor->key[cursor->digit->word] += digits[i] * cursor->digit->weight;
    }
    return true;
}

static inline bool append_code(const FieldType *type, Value item, uint64_t *code) {
    if (item.kind != type->makes) return false;
    if (type->kind != TYPE_FIXED) {
        if (item.integer < type->low || item.integer > type->high) return false;
        *code = *code * (uint64_t)(type->high - type->low + 1) + (uint64_t)(item.integer - type->low);
        return true;
    }
    for (uint32_t i = 0; item.count == type->count && i < type->count; i++)
        if (!append_code(&type->items[i], item.items[i], code)) return false;
    return item.count == type->count;
}

static bool encode_array(KeyCursor *cursor, const FieldType *type, Value value) {
    ArrayPacking packing = array_packing(type);
    uint64_t words[MOST_ARRAY_WORDS] = {0}, count = (uint64_t)sequence_count(value);
    if (count > type->count) return false;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t code = 0;
        if (!append_code(type->items, sequence_item(value, (int64_t)i), &code)) return false;
        uint64_t place = packing.width > 0 ? place_of_item(packing, i) : code + i;
        words[place / WORD_BITS] |= (packing.width > 0 ? code + 1 : 1) << place % WORD_BITS;
    }
    return put_digits(cursor, words, words_for_bits(packing.bits));
}

static bool encode_bits(KeyCursor *cursor, const FieldType *type, Value set) {
    uint64_t words[LARGEST_BIT_SET / WORD_BITS] = {0};
    for (const Value *item = set.items; item < set.items + set.count; item++) {
        if (item->kind != VALUE_INTEGER || item->integer < 0 || item->integer >= type->count) return false;
        words[item->integer / WORD_BITS] |= UINT64_C(1) << item->integer % WORD_BITS;
    }
    return put_digits(cursor, words, words_for_bits(type->count));
}

static bool encode_board(KeyCursor *cursor, const FieldType *type, const Board *board) {
    uint64_t planes[MOST_PLANES] = {0};
    if (board->width != type->value.board->width || board->height != type->value.board->height) return false;
    for (size_t i = 0; i < board_area(board); i++) {
        int64_t letter = type_text_index(type, value_character(cursor->rt, board->cells[i]));
        if (letter < 0) return false;
        for (int plane = 0; letter >> plane; plane++) planes[plane] |= (uint64_t)(letter >> plane & 1) << i;
    }
    return put_digits(cursor, planes, board_plane_count(type));
}

static bool encode(KeyCursor *cursor, const FieldType *type, Value value) {
    uint64_t digits[2];
    bool is_induced;
    if (value_kind(value) != type->makes) return false;
    switch (type->kind) {
    case TYPE_CONSTANT: return value_equal(cursor->rt, type->value, value);
    case TYPE_INTEGER:
    case TYPE_TRUTH: return put_digits(cursor, (uint64_t[]){(uint64_t)value.integer - (uint64_t)type->low}, 1);
    case TYPE_TEXT: return put_digits(cursor, (uint64_t[]){(uint64_t)type_text_index(type, value)}, 1);
    case TYPE_ARRAY: return encode_array(cursor, type, value);
    case TYPE_BITS: return encode_bits(cursor, type, value);
    case TYPE_BOARD: return encode_board(cursor, type, value.board);
    case TYPE_GRAPH:
        return subgraph_masks(cursor->rt, type->value.graph, value.graph, digits, &is_induced) &&
               (is_induced || type->has_cuts) && put_digits(cursor, digits, 1 + type->has_cuts);
    default:
        for (uint32_t i = 0; sequence_count(value) == type->count && i < type->count; i++)
            if (!encode(cursor, &type->items[i], sequence_item(value, i))) return false;
        return sequence_count(value) == type->count;
    }
}

bool position_key(Runtime *rt, const PositionType *type, Part part, uint64_t key[MOST_KEY_WORDS]) {
    KeyCursor cursor = {rt, type->digits, memset(key, 0, MOST_KEY_WORDS * sizeof *key)};
    for (uint32_t i = 0; part.game == type->game && i < part.game->layout->field_count; i++)
        if (!game_ignores(part.game, i) && !encode(&cursor, &type->fields[i], part.fields[i])) return false;
    return part.game == type->game;
}

/* Decoding */

static uint64_t next_digit(KeyCursor *cursor) {
    const KeyDigit *digit = cursor->digit++;
    uint64_t shifted = cursor->key[digit->word] / digit->weight;
    return digit->last == UINT64_MAX ? shifted : shifted % (digit->last + 1);
}

static Value item_of_code(Runtime *rt, const FieldType *type, uint64_t *code) {
    if (type->kind == TYPE_FIXED) {
        Value *items = collection_new_items(rt, type->count);
        for (uint32_t i = type->count; i-- > 0;) items[i] = item_of_code(rt, &type->items[i], code);
        return value_of_items(VALUE_TUPLE, items, type->count);
    }
    uint64_t span = (uint64_t)(type->high - type->low + 1), digit = *code % span;
    *code /= span;
    return (Value){.kind = (uint16_t)type->makes, .integer = type->low + (int64_t)digit};
}

static Value decode_collection(KeyCursor *cursor, const FieldType *type) {
    Runtime *rt = cursor->rt;
    ArrayPacking packing = type->kind == TYPE_ARRAY ? array_packing(type) : (ArrayPacking){.bits = type->count};
    uint64_t words[MOST_ARRAY_WORDS] = {0}, count = 0;
    for (uint32_t i = 0; i < words_for_bits(packing.bits); i++) words[i] = next_digit(cursor);
    Value *items = collection_new_items(rt, type->count);
    for (uint64_t place = 0; place < packing.bits && count < type->count;) {
        uint64_t found = words[place / WORD_BITS] >> place % WORD_BITS & low_bits(packing.width + !packing.width);
        uint64_t code = packing.width > 0 ? found - 1 : place - count;
        if (found > 0)
            items[count++] = type->items ? item_of_code(rt, type->items, &code) : value_integer((int64_t)place);
        if (found == 0 && packing.width > 0) break;
        place = packing.width > 0 ? place_of_item(packing, count) : place + 1;
    }
    return value_of_items(type->makes, items, (size_t)count);
}

static Value decode_board(KeyCursor *cursor, const FieldType *type) {
    uint64_t planes[MOST_PLANES] = {0};
    for (uint32_t i = 0; i < board_plane_count(type); i++) planes[i] = next_digit(cursor);
    Board *board = board_clone(cursor->rt, type->value.board);
    for (size_t i = 0; i < board_area(board); i++) {
        uint64_t letter = 0;
        for (uint32_t plane = 0; plane < MOST_PLANES; plane++) letter |= (planes[plane] >> i & 1) << plane;
        const char *text = type->texts.items[letter].text;
        board->cells[i] = text_next(&text);
    }
    return value_board(board);
}

static Value decode_graph(KeyCursor *cursor, const FieldType *type) {
    Runtime *rt = cursor->rt;
    const Graph *graph = type->value.graph;
    uint64_t vertices = next_digit(cursor);
    bool removed[WORD_BITS];
    for (uint32_t i = 0; i < graph->vertex_count; i++) removed[i] = !(vertices >> i & 1);
    if (type->has_cuts) {
        Edge *edges = ARENA_ARRAY(&rt->scratch, Edge, graph->edge_count);
        size_t count = 0;
        for (uint64_t rest = next_digit(cursor); rest; rest &= rest - 1)
            edges[count++] = graph->edges[__builtin_ctzll(rest)];
        graph = graph_new(rt, graph->directed, graph_vertices(graph), edges, count);
    }
    return value_graph(graph_without_vertices(rt, graph, removed));
}

static Value decode(KeyCursor *cursor, const FieldType *type) {
    switch (type->kind) {
    case TYPE_CONSTANT: return type->value;
    case TYPE_INTEGER:
    case TYPE_TRUTH: return (Value){.kind = (uint16_t)type->makes, .integer = type->low + (int64_t)next_digit(cursor)};
    case TYPE_TEXT: return type->texts.items[next_digit(cursor)];
    case TYPE_BOARD: return decode_board(cursor, type);
    case TYPE_GRAPH: return decode_graph(cursor, type);
    case TYPE_FIXED: break;
    default: return decode_collection(cursor, type);
    }
    Value *items = collection_new_items(cursor->rt, type->count);
    for (uint32_t i = 0; i < type->count; i++) items[i] = decode(cursor, &type->items[i]);
    return value_of_items(type->makes, items, type->count);
}

Part position_of_key(Runtime *rt, const PositionType *type, const uint64_t *key) {
    uint64_t words[MOST_KEY_WORDS];
    KeyCursor cursor = {rt, type->digits, memcpy(words, key, type->word_count * sizeof *key)};
    Value *fields = collection_new_items(rt, type->game->layout->field_count);
    for (uint32_t i = 0; i < type->game->layout->field_count; i++) fields[i] = decode(&cursor, &type->fields[i]);
    return (Part){type->game, fields};
}
