/* petersen FIRST LAST: the Grundy values of Node Kayles on the generalised Petersen graphs P(n, 2).
 *
 * This confirms the terms in docs/performance.md, and shares no code with grundy. Each connected set of vertices gets
 * the mex of all its options, and is remembered under its least rotation or reflection. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SLOT_BITS = 25, LARGEST = 35 };

/* A set of vertices, with a bit for each place on each ring. */
typedef struct Rings {
    uint64_t outer, inner;
} Rings;

static unsigned n;
static uint64_t whole_ring, count;
static Rings *keys;
static uint8_t *values;

static bool same(Rings a, Rings b) { return a.outer == b.outer && a.inner == b.inner; }
static bool is_empty(Rings set) { return (set.outer | set.inner) == 0; }
static Rings without(Rings a, Rings b) { return (Rings){a.outer & ~b.outer, a.inner & ~b.inner}; }
static Rings first_of(Rings set) { return (Rings){set.outer & -set.outer, set.outer ? 0 : set.inner & -set.inner}; }
static uint64_t turned(uint64_t ring, unsigned k) { return (ring << k & whole_ring) | ring >> (n - k); }

static Rings with_neighbours(Rings set) {
    uint64_t spokes = set.outer | set.inner;
    return (Rings){spokes | turned(set.outer, 1) | turned(set.outer, n - 1),
                   spokes | turned(set.inner, 2) | turned(set.inner, n - 2)};
}

static uint64_t mirrored(uint64_t ring) {
    uint64_t image = 0;
    for (; ring; ring &= ring - 1) image |= UINT64_C(1) << (n - 1 - (unsigned)__builtin_ctzll(ring));
    return image;
}

static Rings least_image(Rings set) {
    Rings least = set;
    for (int side = 0; side < 2; side++, set = (Rings){mirrored(set.outer), mirrored(set.inner)})
        for (unsigned i = 0; i < n; i++, set = (Rings){turned(set.outer, 1), turned(set.inner, 1)})
            if (set.outer < least.outer || (set.outer == least.outer && set.inner < least.inner)) least = set;
    return least;
}

static size_t slot_of(Rings key) {
    uint64_t hash = key.outer * 0x9E3779B97F4A7C15 + key.inner;
    size_t slot = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9 >> (64 - SLOT_BITS);
    while (!is_empty(keys[slot]) && !same(keys[slot], key)) slot = (slot + 1) % (1U << SLOT_BITS);
    return slot;
}

static unsigned value_of(Rings set);

static unsigned value_of_component(Rings component) {
    Rings key = least_image(component);
    size_t slot = slot_of(key);
    if (same(keys[slot], key)) return values[slot];
    uint64_t seen = 0;
    for (Rings rest = key; !is_empty(rest); rest = without(rest, first_of(rest)))
        seen |= UINT64_C(1) << value_of(without(key, with_neighbours(first_of(rest))));
    count++;
    slot = slot_of(key);
    keys[slot] = key;
    return values[slot] = (uint8_t)__builtin_ctzll(~seen);
}

static unsigned value_of(Rings set) {
    unsigned sum = 0;
    while (!is_empty(set)) {
        Rings component = {0}, grown = first_of(set);
        while (!same(grown, component)) {
            component = grown;
            grown = without(set, without(set, with_neighbours(component)));
        }
        sum ^= value_of_component(component);
        set = without(set, component);
    }
    return sum;
}

int main(int argc, char **argv) {
    unsigned long first = argc == 3 ? strtoul(argv[1], NULL, 10) : 0, last = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (first < 5 || last > LARGEST) {
        fprintf(stderr, "Usage: petersen FIRST LAST, from 5 to %d\n", LARGEST);
        return 2;
    }
    for (n = (unsigned)first; n <= last; n++) {
        keys = calloc(1U << SLOT_BITS, sizeof *keys);
        values = calloc(1U << SLOT_BITS, sizeof *values);
        if (!keys || !values) return 1;
        count = 0;
        whole_ring = (UINT64_C(1) << n) - 1;
        unsigned value = value_of((Rings){whole_ring, whole_ring});
        printf("%u %u (%llu components)\n", n, value, (unsigned long long)count);
        fflush(stdout);
        free(keys);
        free(values);
    }
    return 0;
}
