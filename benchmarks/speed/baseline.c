/* Four strategies as one would write them in C. Each visits the same nodes as the engine, from
 * the same prepared arrays, and leaves in `nodes` and `best` what it found. */

#include <stdint.h>
#include <string.h>

typedef int64_t num;
static num nodes, best;
static num n;

num nodes_visited(void) { return nodes; }
num best_found(void) { return best; }

/* queens, strategy bits: `best` is the number of solutions. */

static num columns[64];

static void place(num row, num above, num left, num right) {
    nodes++;
    if (row == n) { best++; return; }
    for (num free = ((1LL << n) - 1) & ~(above | left | right); free; free &= free - 1) {
        num queen = free & -free;
        columns[row] = __builtin_ctzll(free);
        place(row + 1, above | queen, (left | queen) >> 1, (right | queen) << 1);
    }
}

void queens(num size) {
    n = size, nodes = best = 0;
    place(0, 0, 0, 0);
}

/* knapsack, strategy fractional, with the items by density. */

static const num *weights, *values, *rest;
static char taken[1024], best_taken[1024];

static int promising(num depth, num value, num room) {
    if (value + rest[depth] <= best) return 0;
    num lacking = best + 1 - value;
    for (num item = depth; item < n; item++) {
        if (weights[item] > room)
            return (double)room * values[item] >= (double)lacking * weights[item];
        lacking -= values[item], room -= weights[item];
    }
    return lacking <= 0;
}

static void pack(num depth, num value, num room) {
    nodes++;
    if (depth == n) { best = value; memcpy(best_taken, taken, n); return; }
    num more = value + values[depth], less = room - weights[depth];
    if (less >= 0 && promising(depth + 1, more, less)) taken[depth] = 1, pack(depth + 1, more, less);
    if (promising(depth + 1, value, room)) taken[depth] = 0, pack(depth + 1, value, room);
}

void knapsack(num size, const num *w, const num *v, const num *r, num capacity) {
    n = size, weights = w, values = v, rest = r, nodes = 0, best = -1;
    pack(0, 0, capacity);
}

/* clique, strategy colouring, on bit sets of 63 bits a word. */

static const num *neighbours;
static num words, chosen[1024], best_chosen[1024];

static void extend(num depth, const num *candidates) {
    nodes++;
    num order[n], colours[n], count = 0, colour = 0, left = 0;
    num uncoloured[words], free[words], below[n + 1][words], next[words];
    for (num w = 0; w < words; w++) left |= uncoloured[w] = candidates[w];
    if (!left && depth > best) best = depth, memcpy(best_chosen, chosen, depth * sizeof(num));
    while (left) {
        colour++, left = 0;
        for (num w = 0; w < words; w++) free[w] = uncoloured[w];
        for (num w = 0; w < words; w++) {
            while (free[w]) {
                num bit = free[w] & -free[w], vertex = w * 63 + __builtin_ctzll(bit);
                uncoloured[w] ^= bit, free[w] ^= bit;
                for (num x = w; x < words; x++) free[x] &= ~neighbours[vertex * words + x];
                order[count] = vertex, colours[count++] = colour;
            }
            left |= uncoloured[w];
            below[colour][w] = candidates[w] ^ uncoloured[w];
        }
    }
    while (count-- && depth + colours[count] > best) {
        chosen[depth] = order[count];
        for (num w = 0; w < words; w++)
            next[w] = below[colours[count]][w] & neighbours[order[count] * words + w];
        extend(depth + 1, next);
    }
}

void clique(num size, num width, const num *sets, const num *everyone) {
    n = size, words = width, neighbours = sets, nodes = 0, best = -1;
    extend(0, everyone);
}

/* tsp, strategy spanning-tree, on a symmetric matrix with every road. */

#define FAR 4000000000000001
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define D(a, b) distances[(a) * n + (b)]

static const num *distances, *nearby;
static num tour[256], best_tour[256];
static char visited[256];

static int hopeless(num here, num length) {
    if (length >= best) return 1;
    num outside[n + 1], cost[n], count = 0, bound = length;
    for (num city = 0; city < n; city++)
        if (!visited[city]) outside[count++] = city;
    outside[count] = here;
    for (num a = 0; a <= count; a++) {
        num cheapest = D(outside[a], 0);
        for (num b = 0; b < count; b++) cheapest = MIN(cheapest, D(outside[a], outside[b]));
        bound += cheapest;
    }
    if (bound >= best) return 1;
    if (!count) return 0;

    num enter = FAR, home = FAR, joined = outside[count - 1];
    for (num a = 0; a < count; a++) {
        enter = MIN(enter, D(here, outside[a])), home = MIN(home, D(outside[a], 0));
        cost[a] = FAR;
    }
    bound = length + enter + home;
    for (num left = count - 1; left; left--) {
        num closest = 0, least = FAR;
        for (num a = 0; a < left; a++) {
            cost[a] = MIN(cost[a], MIN(D(joined, outside[a]), D(outside[a], joined)));
            if (cost[a] < least) closest = a, least = cost[a];
        }
        bound += least, joined = outside[closest];
        outside[closest] = outside[left - 1], cost[closest] = cost[left - 1];
    }
    return bound >= best;
}

static void travel(num depth, num here, num length) {
    nodes++;
    tour[depth] = here;
    if (depth == n - 1) { best = length + D(here, 0); memcpy(best_tour, tour, sizeof tour); return; }
    for (num place = 0; place < n; place++) {
        num city = nearby[here * n + place];
        if (visited[city] || (city == 2 && !visited[1])) continue;
        visited[city] = 1;
        if (!hopeless(city, length + D(here, city))) travel(depth + 1, city, length + D(here, city));
        visited[city] = 0;
    }
}

void tsp(num size, const num *matrix, const num *order) {
    n = size, distances = matrix, nearby = order, nodes = 0, best = FAR, visited[0] = 1;
    travel(0, 0, 0);
}
