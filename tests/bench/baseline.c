/* One-off C solvers, each as a good programmer would write it for a single game: the baselines of workloads.tsv.
 * Each prints one Grundy value. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUES = 4096 };

static void *zeroed(long count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (!block) abort();
    return block;
}

/* The mask that leaves the fewest values of even parity: the rare ones. */
static int best_mask(const uint16_t *g, long n, int bound) {
    long count[VALUES] = {0}, fewest = n + 1;
    int best = 1;
    for (long i = 1; i < n; i++) count[g[i]]++;
    for (int mask = 1; mask < bound; mask++) {
        long rare = 0;
        for (int v = 0; v < bound; v++) rare += __builtin_parity((unsigned)(v & mask)) ? 0 : count[v];
        if (rare < fewest) fewest = rare, best = mask;
    }
    return best;
}

/* An octal game, or Grundy's game, by the sparse-space method of Winning Ways. */
static int octal(const char *code, long last) {
    int unequal = !strcmp(code, "grundy"), digit[16] = {unequal ? 4 : 0}, digits = 1, bound = 2, mask = 1;
    for (const char *c = code + 2; !unequal && *c && digits < 16; c++) digit[digits++] = *c - '0';
    uint16_t *g = zeroed(last + 1, sizeof *g);
    long *rare = zeroed(last + 1, sizeof *rare), rares = 0;
    uint8_t seen[2 * VALUES], common[2 * VALUES] = {0};
    for (long n = 1; n <= last; n++) {
        if (!(n & (n - 1))) {
            mask = best_mask(g, n, bound), rares = 0;
            for (int v = 0; v < 2 * VALUES; v++) common[v] = (uint8_t)__builtin_parity((unsigned)(v & mask));
            for (long i = 1; i < n; i++)
                if (!common[g[i]]) rare[rares++] = i;
        }
        memset(seen, 0, 2 * (size_t)bound);
        for (int k = 0; k < digits && k <= n; k++) {
            long m = n - k;
            if (digit[k] & (m ? 2 : 1)) seen[g[m]] = 1;
            for (long j = 0; digit[k] & 4 && j < rares && rare[j] < m; j++)
                if (!unequal || 2 * rare[j] != m) seen[g[rare[j]] ^ g[m - rare[j]]] = 1;
        }
        int value = 0;
        while (seen[value]) value++;
        for (int k = 0; k < digits && !common[value]; k++)
            for (long m = n - k, i = 1; digit[k] & 4 && 2 * i + unequal <= m; i++) {
                seen[g[i] ^ g[m - i]] = 1;
                if (!seen[value]) continue;
                while (seen[value]) value++;
                if (common[value]) break;
            }
        if (value >= VALUES) abort();
        while (value >= bound) bound *= 2;
        g[n] = (uint16_t)value;
        if (!common[value]) rare[rares++] = n;
    }
    int answer = g[last];
    free(g);
    free(rare);
    return answer;
}

static int squares(long last) {
    uint16_t *g = zeroed(last + 1, sizeof *g);
    for (long n = 1; n <= last; n++) {
        uint8_t seen[1024] = {0};
        for (long k = 1; k * k <= n; k++) seen[g[n - k * k]] = 1;
        while (seen[g[n]]) g[n]++;
    }
    int answer = g[last];
    free(g);
    return answer;
}

/* A bit set of the values met so far in each row, column and diagonal. */
static int wythoff(long last) {
    long side = last + 1, words = 3 * side / 64 + 1, value = 0;
    uint64_t *lines = zeroed(4 * side * words, sizeof *lines);
    for (long x = 0; x < side; x++)
        for (long y = 0; y < side; y++) {
            uint64_t *a = lines + x * words, *b = lines + (side + y) * words, *c = lines + (3 * side + x - y) * words;
            long w = 0;
            while (!~(a[w] | b[w] | c[w])) w++;
            uint64_t bit = ~(a[w] | b[w] | c[w]) & ((a[w] | b[w] | c[w]) + 1);
            a[w] |= bit, b[w] |= bit, c[w] |= bit;
            value = 64 * w + __builtin_ctzll(bit);
        }
    free(lines);
    return (int)value;
}

/* Take any amount but the one just taken, straight from the definition. */
static int no_echo(long last) {
    long side = last + 1, *stamp = zeroed(side + 1, sizeof *stamp), now = 0;
    uint16_t *g = zeroed(side * side, sizeof *g);
    for (long n = 0; n <= last; n++)
        for (long before = n < last; before <= last - n; before++) {
            now++;
            for (long k = 1; k <= n; k++)
                if (k != before) stamp[g[(n - k) * side + k]] = now;
            while (stamp[g[n * side + before]] == now) g[n * side + before]++;
        }
    int answer = g[last * side];
    free(g);
    free(stamp);
    return answer;
}

/* Move any number of coins one step down. A position is six bits a step, remembered in a hash table. */
enum { SLOT_BITS = 23 };
static uint64_t *slots;

static int staircase(uint64_t steps) {
    size_t at = steps * 0x9E3779B97F4A7C15 >> (64 - SLOT_BITS);
    for (; slots[at]; at = (at + 1) % (1 << SLOT_BITS))
        if (slots[at] >> 8 == steps) return (int)(slots[at] & 255) - 1;
    uint8_t seen[255] = {0};
    for (int i = 0; steps >> 6 * i; i++)
        for (uint64_t k = 1; k <= (steps >> 6 * i & 63); k++)
            seen[staircase(steps - (k << 6 * i) + (i ? k << 6 * (i - 1) : 0))] = 1;
    int value = 0;
    while (seen[value]) value++;
    while (slots[at]) at = (at + 1) % (1 << SLOT_BITS);
    slots[at] = steps << 8 | ((uint64_t)value + 1);
    return value;
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: baseline 0.CODE|grundy|squares|wythoff|no_echo|staircase N\n", stderr), 2;
    long n = strtol(argv[2], NULL, 10);
    if (n < 0) return fputs("baseline: N must not be negative\n", stderr), 2;
    if (strcmp(argv[1], "squares") == 0) return printf("%d\n", squares(n)) < 0;
    if (strcmp(argv[1], "wythoff") == 0) return printf("%d\n", wythoff(n)) < 0;
    if (strcmp(argv[1], "no_echo") == 0) return printf("%d\n", no_echo(n)) < 0;
    if (strcmp(argv[1], "staircase") == 0) { /* six steps of n coins */
        slots = zeroed(1 << SLOT_BITS, sizeof *slots);
        return printf("%d\n", staircase((uint64_t)n * 010101010101)) < 0;
    }
    return printf("%d\n", octal(argv[1], n)) < 0;
}
