/* Each line along a ray keeps the set of the values met on it so far, so a point's value is the first bit that is clear
 * in all its lines. The box is cut into tiles along its first and last axes, so that the lines in use stay in the
 * cache. No move goes up any axis, so the tiles of one antidiagonal share no line and can be filled at once. */
#include "engines/lattice/tiles.h"

#include <string.h>

#include "base/cpu.h"
#include "base/pool.h"
#include "engines/lattice/box.h"
#include "value/integer.h"

#if HAVE_AVX2
#include <immintrin.h>
#endif

enum {
    /* A tile cannot be interrupted, so it has about this many points, and one slice through it at most the second. */
    TILE_POINTS = 1 << 16,
    MOST_SLICE_POINTS = 1 << 19,
    /* Lines are read this many words at a time. */
    LINE_STRIDE = 4,
    TILE_AXES = 4,
    MOST_RAYS = 16,
    LAST = TILE_AXES - 1,
    THREADED_POINTS = 1 << 17,
    TILES_PER_ROUND = MOST_ENGINE_THREADS,
};

typedef struct TilePoint {
    int64_t at[TILE_AXES];
} TilePoint;

/* A pencil is the family of parallel lines along one ray. A point's line is named by going back along it until the
 * `pivot` coordinate is less than the ray's, which may end outside the box: `lift` is added to bring that point into
 * an array of size `extent`. */
typedef struct Pencil {
    TilePoint ray, lift, extent;
    int pivot;
    uint64_t *lines;
    /* For each line, how many of its first words are full, as a multiple of LINE_STRIDE. */
    uint16_t *full;
} Pencil;

typedef struct TileFill {
    bool portable;
    size_t ray_count, step_count;
    TilePoint size;
    uint16_t *values;
    size_t words;
    Pencil pencils[MOST_RAYS];
    TilePoint *steps;
    /* For each thread, a line that holds the values reached by steps. */
    uint64_t *stepped[MOST_ENGINE_THREADS];
    /* The tasks of a round are the tiles from this one along an antidiagonal. */
    int64_t tile_first, tile_last;
    int64_t tile_side;
} TileFill;

/* The game's last coordinate goes on the last axis, so that the inner loop is a long one. The others get `unused`. */
static TilePoint to_axes(const Lattice *lattice, const Point *point, int64_t unused) {
    TilePoint made;
    for (uint32_t axis = 0; axis < LAST; axis++)
        made.at[axis] = axis + 1 < lattice->dimensions ? point->at[axis] : unused;
    made.at[LAST] = point->at[lattice->dimensions - 1];
    return made;
}

static TilePoint ray_of(const Lattice *lattice, const LatticeMove *move) {
    return to_axes(lattice, &lattice->rays[__builtin_ctzll(move->rays)], 0);
}

static size_t index_in(TilePoint size, TilePoint point) {
    int64_t index = 0;
    for (int axis = 0; axis < TILE_AXES; axis++) index = index * size.at[axis] + point.at[axis];
    return (size_t)index;
}

static double volume(TilePoint size) {
    double product = 1;
    for (int axis = 0; axis < TILE_AXES; axis++) product *= (double)size.at[axis];
    return product;
}

static Pencil pencil_of(TilePoint ray, TilePoint size) {
    assert(memcmp(&ray, &(TilePoint){{0}}, sizeof ray) != 0);
    Pencil pencil = {.ray = ray, .extent = size};
    while (ray.at[pencil.pivot] == 0) pencil.pivot++;
    int64_t turns = (size.at[pencil.pivot] - 1) / ray.at[pencil.pivot];
    for (int axis = pencil.pivot + 1; axis < TILE_AXES; axis++)
        pencil.extent.at[axis] += pencil.lift.at[axis] = turns * ray.at[axis];
    if (turns > 0) pencil.extent.at[pencil.pivot] = ray.at[pencil.pivot];
    return pencil;
}

static size_t line_through(const Pencil *pencil, TilePoint point) {
    int64_t turns = point.at[pencil->pivot] / pencil->ray.at[pencil->pivot];
    for (int axis = 0; axis < TILE_AXES; axis++) point.at[axis] += pencil->lift.at[axis] - turns * pencil->ray.at[axis];
    return index_in(pencil->extent, point);
}

/* One stride is spare, so that every line ends with clear bits. */
static size_t line_words(const Lattice *lattice, const Point *size) {
    return ((size_t)box_most_options(lattice, size) / 64 / LINE_STRIDE + 2) * LINE_STRIDE;
}

bool tiles_suit(const Lattice *lattice, const Point *size) {
    if (lattice->dimensions > TILE_AXES || lattice->state_count > 1 || lattice->ending_count > 0) return false;
    size_t rays = 0;
    for (size_t i = 0; i < lattice->move_count; i++) {
        const LatticeMove *move = &lattice->moves[i];
        if (move->tests_before || move->tests_after || __builtin_popcountll(move->rays) > lattice_move_needs_ray(move))
            return false;
        rays += move->rays != 0;
    }
    TilePoint sides = to_axes(lattice, size, 1);
    return rays <= MOST_RAYS && sides.at[1] * sides.at[2] <= MOST_SLICE_POINTS &&
           box_most_options(lattice, size) <= UINT16_MAX;
}

double tiles_bytes(const Lattice *lattice, const Point *size) {
    double lines = 0;
    for (size_t i = 0; i < lattice->move_count; i++)
        if (lattice->moves[i].rays)
            lines += volume(pencil_of(ray_of(lattice, &lattice->moves[i]), to_axes(lattice, size, 1)).extent);
    return lines * (double)line_words(lattice, size) * 8;
}

static void flag_steps(const TileFill *filling, TilePoint point, uint64_t *line, bool set) {
    for (size_t i = 0; i < filling->step_count; i++) {
        TilePoint to = point;
        bool inside = true;
        for (int axis = 0; axis < TILE_AXES; axis++) inside &= (to.at[axis] -= filling->steps[i].at[axis]) >= 0;
        if (!inside) continue;
        unsigned value = filling->values[index_in(filling->size, to)];
        line[value / 64] = set ? line[value / 64] | UINT64_C(1) << value % 64 : 0;
    }
}

/* The least bit that is clear in all the lines, from word `from` on. */
typedef size_t FirstClear(uint64_t *const *lines, size_t count, size_t from);

ALWAYS_INLINE size_t first_clear_portable(uint64_t *const *lines, size_t count, size_t from) {
    for (size_t word = from;; word++) {
        uint64_t taken = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) taken |= lines[i][word];
        if (~taken) return 64 * word + (size_t)__builtin_ctzll(~taken);
    }
}

ALWAYS_INLINE void fill_row_by(FirstClear *first_clear, size_t rays, bool has_steps, const TileFill *filling,
                               TilePoint point, int64_t end, uint64_t *stepped) {
    uint64_t *lines[MOST_RAYS + 1];
    uint16_t *full[MOST_RAYS], *values = filling->values + index_in(filling->size, point);
    size_t words = filling->words;
    for (size_t i = 0; i < rays; i++) {
        size_t line = line_through(&filling->pencils[i], point);
        lines[i] = filling->pencils[i].lines + line * words;
        full[i] = filling->pencils[i].full + line;
    }
    lines[rays] = stepped;
    for (; point.at[LAST] < end; point.at[LAST]++) {
        size_t from = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < rays; i++) from = *full[i] > from ? *full[i] : from;
        if (has_steps) flag_steps(filling, point, stepped, true);
        size_t value = first_clear(lines, rays + has_steps, from);
        if (has_steps) flag_steps(filling, point, stepped, false);
        assert_costly(value <= UINT16_MAX);
        *values++ = (uint16_t)value;
#pragma GCC unroll 4
        for (size_t i = 0; i < rays; i++) {
            if (UNLIKELY(!~(lines[i][value / 64] |= UINT64_C(1) << value % 64))) {
                size_t word = *full[i];
                while (!~lines[i][word]) word++;
                *full[i] = (uint16_t)(word - word % LINE_STRIDE);
            }
            /* The next point is on the next line, unless the ray runs along the row. */
            int64_t along = filling->pencils[i].pivot == LAST ? filling->pencils[i].ray.at[LAST] : 0;
            ptrdiff_t next =
                along == 1 || (along > 1 && (point.at[LAST] + 1) % along == 0) ? (ptrdiff_t)(1 - along) : 1;
            lines[i] += next * (ptrdiff_t)words;
            full[i] += next;
        }
    }
}

/* Queens have three rays and no steps, and are worth a copy with its loops unrolled. */
ALWAYS_INLINE void fill_row_with(FirstClear *first_clear, const TileFill *filling, TilePoint point, int64_t end,
                                 uint64_t *stepped) {
    if (filling->ray_count == 3 && filling->step_count == 0)
        fill_row_by(first_clear, 3, false, filling, point, end, stepped);
    else
        fill_row_by(first_clear, filling->ray_count, filling->step_count > 0, filling, point, end, stepped);
}

#if HAVE_AVX2
WITH_AVX2 ALWAYS_INLINE size_t first_clear_avx2(uint64_t *const *lines, size_t count, size_t from) {
    for (size_t word = from;; word += LINE_STRIDE) {
        __m256i taken = _mm256_setzero_si256();
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            taken = _mm256_or_si256(taken, _mm256_loadu_si256((void *)(lines[i] + word)));
        __m256i is_full = _mm256_cmpeq_epi64(taken, _mm256_set1_epi8(-1));
        unsigned open = 0xF ^ (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(is_full));
        if (open) return first_clear_portable(lines, count, word + (size_t)__builtin_ctz(open));
    }
}

WITH_AVX2 static void fill_row_avx2(const TileFill *filling, TilePoint point, int64_t end, uint64_t *stepped) {
    fill_row_with(first_clear_avx2, filling, point, end, stepped);
}
#endif

static void fill_row(const TileFill *filling, TilePoint point, int64_t end, uint64_t *stepped) {
#if HAVE_AVX2
    if (!filling->portable && cpu_runs_avx2_code()) {
        fill_row_avx2(filling, point, end, stepped);
        return;
    }
#endif
    fill_row_with(first_clear_portable, filling, point, end, stepped);
}

static int64_t tile_end(int64_t first, int64_t side, int64_t size) { return first + side < size ? first + side : size; }

static void fill_tile(void *data, unsigned index, unsigned thread) {
    const TileFill *filling = data;
    const int64_t *size = filling->size.at, side = filling->tile_side;
    int64_t first = (filling->tile_first + index) * side, last = (filling->tile_last - index) * side;
    for (int64_t a = first; a < tile_end(first, side, size[0]); a++)
        for (int64_t b = 0; b < size[1]; b++)
            for (int64_t c = 0; c < size[2]; c++)
                fill_row(filling, (TilePoint){{a, b, c, last}}, tile_end(last, side, size[LAST]),
                         filling->stepped[thread]);
}

static void fill_tiles(Runtime *rt, TileFill *filling) {
    const int64_t *size = filling->size.at;
    int64_t side = filling->tile_side = integer_sqrt(TILE_POINTS / (size[1] * size[2]) + 1);
    int64_t firsts = (size[0] + side - 1) / side, lasts = (size[LAST] + side - 1) / side;
    Pool pool;
    pool_open(rt, &pool, volume(filling->size) < THREADED_POINTS ? 1 : (unsigned)(firsts < lasts ? firsts : lasts));
    for (unsigned i = 0; i < pool.size; i++)
        filling->stepped[i] = ARENA_ZEROS(&rt->scratch, uint64_t, filling->words + 8);
    for (int64_t sum = 0; sum < firsts + lasts - 1; sum++)
        for (int64_t first = sum < lasts ? 0 : sum - lasts + 1, end = sum < firsts ? sum + 1 : firsts; first < end;
             first += TILES_PER_ROUND) {
            filling->tile_first = first;
            filling->tile_last = sum - first;
            pool_run(&pool, fill_tile, filling,
                     (unsigned)(end - first < TILES_PER_ROUND ? end - first : TILES_PER_ROUND));
            budget_spend(rt, TILE_POINTS);
        }
    pool_close(rt, &pool);
}

static Pencil new_pencil(Runtime *rt, const TileFill *filling, TilePoint ray) {
    Pencil pencil = pencil_of(ray, filling->size);
    size_t count = (size_t)volume(pencil.extent);
    pencil.lines = ARENA_ZEROS(&rt->scratch, uint64_t, count * filling->words + LINE_STRIDE);
    while ((uintptr_t)pencil.lines % (LINE_STRIDE * sizeof(uint64_t)) != 0) pencil.lines++;
    pencil.full = ARENA_ZEROS(&rt->scratch, uint16_t, count);
    return pencil;
}

void tiles_fill(Runtime *rt, const Lattice *lattice, const Point *size, uint16_t *values, bool portable) {
    TileFill filling = {.portable = portable,
                        .size = to_axes(lattice, size, 1),
                        .words = line_words(lattice, size),
                        .steps = ARENA_ARRAY(&rt->scratch, TilePoint, lattice->move_count)};
    filling.values = values;
    for (size_t i = 0; i < lattice->move_count; i++) {
        const LatticeMove *move = &lattice->moves[i];
        if (move->rays)
            filling.pencils[filling.ray_count++] = new_pencil(rt, &filling, ray_of(lattice, move));
        else
            filling.steps[filling.step_count++] = to_axes(lattice, &move->step, 0);
    }
    fill_tiles(rt, &filling);
    rt->positions_searched += (uint64_t)volume(filling.size);
}
