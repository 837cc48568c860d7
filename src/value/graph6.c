/* Each format is a mark (none, `:` or `&`), the number of vertices, and then bits, six to a character from `?` up.
 * "Bg" is graph6: B - ? = 3 vertices, and g - ? = 101000 says that of the pairs 01, 02, 12 the first and last are
 * edges. nauty's own readers end the process on a faulty text, so they cannot serve here. */
#include "value/graph6.h"

#include <string.h>

#include "value/collection.h"

enum { FIRST_DIGIT = '?', LAST_DIGIT = '~', DIGIT_BITS = 6, SPARSE_MARK = ':', DIRECTED_MARK = '&' };

typedef struct Encoded {
    char mark;
    int64_t vertex_count;
    const char *digits;
    int64_t bit_count, bits_read;
} Encoded;

typedef VECTOR(Edge) EdgeList;

static int64_t read_bits(Encoded *encoded, int count) {
    assert(encoded->bits_read + count <= encoded->bit_count);
    int64_t number = 0;
    for (; count > 0; count--, encoded->bits_read++) {
        int digit = encoded->digits[encoded->bits_read / DIGIT_BITS] - FIRST_DIGIT;
        number = number << 1 | (digit >> (DIGIT_BITS - 1 - encoded->bits_read % DIGIT_BITS) & 1);
    }
    return number;
}

/* Reads as far as the number of vertices, and says whether the whole text is well formed. */
static bool open_text(Value text, Encoded *encoded) {
    static const char *const headers[] = {">>graph6<<", ">>sparse6<<", ">>digraph6<<"};
    const char *at = text.text, *end = at + text.count;
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (text.count >= strlen(headers[i]) && memcmp(text.text, headers[i], strlen(headers[i])) == 0)
            at += strlen(headers[i]);
    *encoded = (Encoded){0};
    if (at < end && (*at == SPARSE_MARK || *at == DIRECTED_MARK)) encoded->mark = *at++;
    for (const char *digit = at; digit < end; digit++)
        if (*digit < FIRST_DIGIT || *digit > LAST_DIGIT) return false;

    /* The number of vertices has one digit, or three after `~`, or six after `~~`. */
    int tildes = 0;
    for (; tildes < 2 && at < end && *at == LAST_DIGIT; at++) tildes++;
    int size_bits = DIGIT_BITS * (tildes == 0 ? 1 : 3 * tildes);
    encoded->digits = at;
    encoded->bit_count = (end - at) * DIGIT_BITS;
    if (encoded->bit_count < size_bits) return false;
    int64_t n = encoded->vertex_count = read_bits(encoded, size_bits);
    if (encoded->mark == SPARSE_MARK) return true;
    if (n > LIMIT_COLLECTION) return false;
    int64_t padding = encoded->bit_count - size_bits - (encoded->mark == DIRECTED_MARK ? n * n : n * (n - 1) / 2);
    return padding >= 0 && padding < DIGIT_BITS;
}

bool graph6_is_valid(Value text) { return open_text(text, &(Encoded){0}); }

static void add_edge(Runtime *rt, EdgeList *edges, int64_t from, int64_t to) {
    collection_check_size(rt, edges->count + 1);
    arena_push(&rt->scratch, edges, (Edge){(uint32_t)from, (uint32_t)to});
}

/* graph6 has the adjacency matrix's upper triangle by columns, and digraph6 the whole matrix by rows. */
static void read_matrix(Runtime *rt, Encoded *encoded, EdgeList *edges) {
    for (int64_t v = 0; v < encoded->vertex_count; v++) {
        int64_t count = encoded->mark == DIRECTED_MARK ? encoded->vertex_count : v;
        budget_spend(rt, (uint64_t)count);
        for (int64_t u = 0; u < count; u++)
            if (read_bits(encoded, 1)) add_edge(rt, edges, v, u);
    }
}

/* sparse6 has pairs of a bit, which steps on to the next vertex, and a number: a later vertex to jump to, or else
 * the other end of an edge. */
static void read_sparse(Runtime *rt, Encoded *encoded, EdgeList *edges) {
    int width = 0;
    while ((int64_t)1 << width < encoded->vertex_count) width++;
    for (int64_t v = 0; encoded->bits_read + 1 + width <= encoded->bit_count;) {
        budget_spend(rt, 1);
        v += read_bits(encoded, 1);
        int64_t other = read_bits(encoded, width);
        if (other > v)
            v = other;
        else if (v < encoded->vertex_count)
            add_edge(rt, edges, other, v);
    }
}

const Graph *graph6_read(Runtime *rt, Value text) {
    Encoded encoded;
    bool valid = open_text(text, &encoded);
    assert(valid);
    Value *vertices = sequence_copy_items(rt, range_counted(rt, 0, 1, encoded.vertex_count));
    EdgeList edges = {0};
    (encoded.mark == SPARSE_MARK ? read_sparse : read_matrix)(rt, &encoded, &edges);
    return graph_new(rt, encoded.mark == DIRECTED_MARK,
                     value_of_items(VALUE_SET, vertices, (size_t)encoded.vertex_count), edges.items, edges.count);
}
