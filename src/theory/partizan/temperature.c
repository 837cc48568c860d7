/* A player's scaffold is the best of the opponent's walls of that player's options, less the tax. The two scaffolds are
 * the walls, up to the least tax at which they meet. */
#include "theory/partizan/temperature.h"

typedef VECTOR(WallCorner) WallCorners;

/* Where the wall is at a tax that is not negative. */
static Dyadic wall_at(Runtime *rt, ThermographWall wall, Dyadic tax) {
    size_t at = 0;
    while (at + 1 < wall.count && !dyadic_less(tax, wall.corners[at + 1].tax)) at++;
    budget_spend(rt, 1 + at);
    WallCorner below = wall.corners[at];
    int lean = at + 1 < wall.count ? dyadic_compare(wall.corners[at + 1].stop, below.stop) : 0;
    if (lean == 0) return below.stop;
    return (lean > 0 ? dyadic_add : dyadic_subtract)(rt, below.stop, dyadic_subtract(rt, tax, below.tax));
}

/* Moves *tax up to the next corner of either wall, if there is one. */
static bool next_corner(const ThermographWall walls[2], Dyadic *tax) {
    Dyadic from = *tax;
    bool found = false;
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < walls[side].count; i++) {
            Dyadic corner = walls[side].corners[i].tax;
            if (!dyadic_less(from, corner) || (found && !dyadic_less(corner, *tax))) continue;
            *tax = corner;
            found = true;
        }
    return found;
}

/* A corner at which the wall goes straight on is replaced. */
static void add_corner(Runtime *rt, WallCorners *corners, WallCorner corner) {
    if (corners->count > 1) {
        const WallCorner *last = &corners->items[corners->count - 1];
        if (dyadic_compare(last->stop, last[-1].stop) == dyadic_compare(corner.stop, last->stop)) corners->count--;
    }
    arena_push(&rt->scratch, corners, corner);
}

/* At each tax, whichever of two walls is the better for the player. They lean the same way, so where they cross they
 * close on one another at the rate of the tax. */
static ThermographWall better_wall(Runtime *rt, Player player, const ThermographWall walls[2]) {
    WallCorners corners = {0};
    Dyadic tax = dyadic_integer(0), last_tax = tax, last_gap = tax;
    int last_sign = 0;
    do {
        Dyadic first = wall_at(rt, walls[0], tax), second = wall_at(rt, walls[1], tax);
        int sign = dyadic_compare(first, second);
        if (sign * last_sign < 0) {
            Dyadic crossing = dyadic_add(rt, last_tax, last_gap);
            add_corner(rt, &corners, (WallCorner){crossing, wall_at(rt, walls[0], crossing)});
        }
        add_corner(rt, &corners, (WallCorner){tax, (sign > 0) == (player == PLAYER_LEFT) ? first : second});
        last_tax = tax;
        last_sign = sign;
        last_gap = dyadic_subtract(rt, sign > 0 ? first : second, sign > 0 ? second : first);
    } while (next_corner(walls, &tax));
    return (ThermographWall){corners.items, corners.count};
}

static ThermographWall best_reply_wall(Forms *forms, FormId g, Player player) {
    ThermographWall walls[2];
    for (size_t i = 0, count = form_option_count(forms, g, player); i < count; i++) {
        walls[i > 0] = form_thermograph(forms, form_option(forms, g, player, i))->walls[player_other(player)];
        if (i > 0) walls[0] = better_wall(forms->rt, player, walls);
    }
    return walls[0];
}

static Dyadic scaffold_at(Runtime *rt, const ThermographWall replies[2], Player player, Dyadic tax) {
    return (player == PLAYER_LEFT ? dyadic_subtract : dyadic_add)(rt, wall_at(rt, replies[player], tax), tax);
}

static Dyadic meeting_tax(Runtime *rt, const ThermographWall replies[2]) {
    for (Dyadic tax = dyadic_integer(0), next = tax;; tax = next) {
        Dyadic left = scaffold_at(rt, replies, PLAYER_LEFT, tax), right = scaffold_at(rt, replies, PLAYER_RIGHT, tax);
        Dyadic gap = dyadic_subtract(rt, left, right);
        bool both_lean = true;
        if (next_corner(replies, &next)) {
            Dyadic next_left = scaffold_at(rt, replies, PLAYER_LEFT, next);
            Dyadic next_right = scaffold_at(rt, replies, PLAYER_RIGHT, next);
            if (dyadic_less(next_right, next_left)) continue;
            both_lean = !dyadic_equal(left, next_left) && !dyadic_equal(right, next_right);
        }
        return dyadic_add(rt, tax, both_lean ? dyadic_half(rt, gap) : gap);
    }
}

static ThermographWall kept_wall(Forms *forms, const WallCorner *corners, size_t count) {
    return (ThermographWall){arena_copy(&forms->thermograph_memory, corners, count * sizeof *corners), count};
}

static Thermograph hot_thermograph(Forms *forms, FormId g) {
    Runtime *rt = forms->rt;
    ThermographWall replies[2];
    for (Player player = PLAYER_LEFT; player <= PLAYER_RIGHT; player++)
        replies[player] = best_reply_wall(forms, g, player);
    Thermograph result = {.temperature = meeting_tax(rt, replies)};
    result.mean = scaffold_at(rt, replies, PLAYER_LEFT, result.temperature);
    assert(dyadic_equal(result.mean, scaffold_at(rt, replies, PLAYER_RIGHT, result.temperature)));
    for (Player player = PLAYER_LEFT; player <= PLAYER_RIGHT; player++) {
        WallCorners corners = {0};
        for (size_t i = 0; i < replies[player].count; i++) {
            Dyadic tax = replies[player].corners[i].tax;
            if (dyadic_less(tax, result.temperature))
                add_corner(rt, &corners, (WallCorner){tax, scaffold_at(rt, replies, player, tax)});
        }
        add_corner(rt, &corners, (WallCorner){result.temperature, result.mean});
        result.walls[player] = kept_wall(forms, corners.items, corners.count);
    }
    return result;
}

static Thermograph bare_mast(Forms *forms, FormId g) {
    WallCorner foot = {dyadic_integer(0), form_stop(forms, g, PLAYER_LEFT)};
    ThermographWall wall = kept_wall(forms, &foot, 1);
    return (Thermograph){form_is_number(forms, g) ? dyadic_negate(forms->rt, dyadic_unit(foot.stop)) : foot.tax,
                         foot.stop,
                         {wall, wall}};
}

static uint32_t add_thermograph(Forms *forms, FormId g, FormId unused) {
    (void)unused;
    Thermograph thermograph = form_is_hot(forms, g) ? hot_thermograph(forms, g) : bare_mast(forms, g);
    vector_push(forms->rt, &forms->thermographs,
                arena_copy(&forms->thermograph_memory, &thermograph, sizeof thermograph));
    return (uint32_t)forms->thermographs.count - 1;
}

const Thermograph *form_thermograph(Forms *forms, FormId g) {
    uint32_t index = forms_cached(forms, FORM_THERMOGRAPH, g, FORM_ZERO, add_thermograph);
    return forms->thermographs.items[index];
}

static FormId cool_option(Forms *forms, FormId option, Player player, FormId tax) {
    FormId cooled = form_cool(forms, option, form_packed(forms, tax)->number);
    return form_add(forms, cooled, form_for(forms, player_other(player), tax));
}

static FormId cool_by_options(Forms *forms, FormId g, FormId tax) { return form_map(forms, g, cool_option, tax); }

FormId form_cool(Forms *forms, FormId g, Dyadic tax) {
    assert(dyadic_less(dyadic_integer(-1), tax));
    if (dyadic_is_zero(tax)) return g;
    const Thermograph *thermograph = form_thermograph(forms, g);
    if (dyadic_less(thermograph->temperature, tax)) return form_number(forms, thermograph->mean);
    return forms_cached(forms, FORM_COOLED, g, form_number(forms, tax), cool_by_options);
}

static FormId heat_option(Forms *forms, FormId option, Player player, FormId by) {
    FormId heated = form_heat(forms, option, by);
    return form_add(forms, heated, form_for(forms, player, by));
}

static FormId heat_by_options(Forms *forms, FormId g, FormId by) { return form_map(forms, g, heat_option, by); }

FormId form_heat(Forms *forms, FormId g, FormId by) {
    return form_is_number(forms, g) || by == FORM_ZERO ? g : forms_cached(forms, FORM_HEATED, g, by, heat_by_options);
}
