#include "base/graph_canon.h"

#include <assert.h>
#include <pthread.h>

/* These select the build of nauty for graphs of at most 64 vertices. */
#define WORDSIZE 64
#define MAXN WORDSIZE
#include <nauty/nauty.h>

static_assert(sizeof(setword) == sizeof(uint64_t), "nauty.h must be configured for this processor");

/* nauty's work space is shared by the whole process unless it was built with thread-local storage. Its header cannot
 * tell which build will be loaded, so all threads of all contexts take turns. */
static pthread_mutex_t nauty_lock = PTHREAD_MUTEX_INITIALIZER;

uint64_t graph_canon_order(const uint64_t *rows, size_t count, int *order) {
    assert(count <= MOST_CANON_VERTICES);
    graph given[MAXN], canonical[MAXN];
    int cells[MAXN], orbits[MAXN];
    /* nauty numbers the bits of a word from the top. */
    for (size_t v = 0; v < count; v++) {
        given[v] = 0;
        for (uint64_t rest = rows[v]; rest; rest &= rest - 1) given[v] |= UINT64_C(1) << (63 - __builtin_ctzll(rest));
    }
    DEFAULTOPTIONS_GRAPH(options);
    statsblk stats;
    options.getcanon = TRUE;
    pthread_mutex_lock(&nauty_lock);
    densenauty(given, order, cells, orbits, &options, &stats, 1, (int)count, canonical);
    pthread_mutex_unlock(&nauty_lock);
    uint64_t hash = count;
    for (size_t v = 0; v < count; v++) {
        hash = (hash ^ canonical[v]) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    return hash;
}
