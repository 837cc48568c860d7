#include "engines/lattice/box.h"

#include "value/integer.h"

enum {
    LONGEST_SIDE = 1 << 30,
    /* In nanoseconds: a filling that is never worth avoiding, and what a search spends on a position and an option. */
    TRIFLING_COST = 1 << 20,
    SEARCH_POSITION_COST = 200,
    SEARCH_OPTION_COST = 10,
    /* A box with room to spare may cost this many times what has been needed so far. */
    MOST_OUTLAY = 8,
};

/* In nanoseconds. With steps alone a search is not much slower, and tests may keep it to few of the points. */
static double most_cost(const Lattice *lattice) { return lattice->ray_count > 0 ? 0x1p36 : 0x1p31; }

double box_volume(const Lattice *lattice, const Point *size) {
    double volume = 1;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++) volume *= (double)size->at[axis];
    return volume;
}

/* How many times a vector that is not zero can be subtracted from the far corner. */
static int64_t box_turns(const Lattice *lattice, const Point *size, const Point *vector) {
    int64_t turns = LONGEST_SIDE;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
        if (vector->at[axis] > 0 && (size->at[axis] - 1) / vector->at[axis] < turns)
            turns = (size->at[axis] - 1) / vector->at[axis];
    return turns;
}

static bool box_fits(const Lattice *lattice, const Point *size, const Point *vector) {
    bool fits = true;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++) fits &= vector->at[axis] < size->at[axis];
    return fits;
}

uint64_t box_rays_of(const Lattice *lattice, const Point *size, const LatticeMove *move) {
    uint64_t rays = 0;
    EACH_MEMBER(index, move->rays) rays |= (uint64_t)box_fits(lattice, size, &lattice->rays[index]) << index;
    return rays;
}

bool box_allows(const Lattice *lattice, const Point *size, const LatticeMove *move) {
    return lattice_move_needs_ray(move) ? box_rays_of(lattice, size, move) != 0 : box_fits(lattice, size, &move->step);
}

double box_most_options(const Lattice *lattice, const Point *size) {
    double options = 0;
    for (const LatticeMove *move = lattice->moves; move < lattice->moves + lattice->move_count; move++) {
        double cone = 1;
        EACH_MEMBER(index, move->rays) cone *= (double)box_turns(lattice, size, &lattice->rays[index]) + 1;
        options += cone;
    }
    double places = box_volume(lattice, size) * (double)lattice->state_count;
    return options < places ? options : places;
}

/* A search meets only the points that some sum of the vectors leads to, and one ordering of an unordered list. */
static double search_cost(const Lattice *lattice, const Point *size) {
    double volume = box_volume(lattice, size) / lattice->orderings, sums = 1;
    for (size_t i = 0; i < lattice->ray_count && sums < volume; i++)
        sums *= (double)box_turns(lattice, size, &lattice->rays[i]) + 1;
    for (size_t i = 0; i < lattice->move_count && sums < volume; i++)
        if (!point_is_zero(&lattice->moves[i].step))
            sums *= (double)box_turns(lattice, size, &lattice->moves[i].step) + 1;
    return (sums < volume ? sums : volume) * (double)lattice->state_count *
           (SEARCH_POSITION_COST + SEARCH_OPTION_COST * box_most_options(lattice, size));
}

static bool is_affordable(const Runtime *rt, const Lattice *lattice, BoxCost cost) {
    return cost.nanoseconds <= most_cost(lattice) && rt->memory_used < rt->memory_limit &&
           cost.bytes < 0.75 * (double)(rt->memory_limit - rt->memory_used);
}

/* The old box, with each side that is too short made longer by at least this many eighths. */
static Point grown(const LatticeBox *box, const Point *tight, int64_t eighths) {
    Point size = box->size;
    for (uint32_t axis = 0; axis < box->lattice->dimensions; axis++)
        if (tight->at[axis] > size.at[axis])
            size.at[axis] = integer_max(tight->at[axis], size.at[axis] + size.at[axis] * eighths / 8);
    return size;
}

/* Room to spare keeps a range of queries from filling the box for each. */
static bool find_size(const Runtime *rt, const LatticeBox *box, const Point *point, BoxEstimate *estimate,
                      Point *size) {
    static const int64_t growths[] = {8, 2, 0};
    const Lattice *lattice = box->lattice;
    Point tight = {{0}};
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++) {
        if (point->at[axis] >= LONGEST_SIDE / 2) return false;
        tight.at[axis] = point->at[axis] + 1;
    }
    if (box_volume(lattice, &tight) > 0x1p48) return false;
    BoxCost least = estimate(box, &tight);
    if (!is_affordable(rt, lattice, least) || least.nanoseconds > TRIFLING_COST + search_cost(lattice, &tight))
        return false;
    for (size_t i = 0; i < COUNT_OF(growths); i++) {
        *size = grown(box, &tight, growths[i]);
        if (box_volume(lattice, size) > 0x1p48) continue;
        BoxCost cost = estimate(box, size);
        if (is_affordable(rt, lattice, cost) && cost.nanoseconds <= MOST_OUTLAY * (box->spent + least.nanoseconds))
            return true;
    }
    *size = tight;
    return box->spent <= MOST_OUTLAY * most_cost(lattice);
}

bool box_next_size(const Runtime *rt, LatticeBox *box, const Point *point, BoxEstimate *estimate, Point *size) {
    bool found = !box->obstacle.why && find_size(rt, box, point, estimate, size);
    box->has_refused |= !found;
    return found;
}
