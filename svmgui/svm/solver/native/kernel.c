// The values of K: its rows, computed when first needed, and its products with a few weights.
#include "solver.h"

enum { TILE = 128 };                         // points whose scores are summed together
enum { BATCH = 32 };                         // rows asked for at once; more would not stay in the cache
static const double LOWEST_EXPONENT = -200;  // as in kernels/gaussian.py
static const double UNFELT = 37;             // e⁻³⁷ is below a double's last bit

// eˣ = 2ᵏ eʳ with |r| ≤ ½ ln 2, where a polynomial gives eʳ to within an epsilon.
static inline double exponential(double x) {
    const double rounder = 0x1.8p52;  // adding it rounds to a whole number, which lands in the low bits
    const double ln2_high = 0.6931471803691238, ln2_low = 1.9082149292705877e-10;  // k · ln2_high is exact
    x = larger(x, LOWEST_EXPONENT);
    double shifted = x * 1.4426950408889634 + rounder, k = shifted - rounder;
    double r = x - k * ln2_high - k * ln2_low;
    // It interpolates (eʳ − 1) / r at the Chebyshev points.
    double sum = 2.5105214474751413e-08;
    sum = sum * r + 2.7626367775723217e-07;
    sum = sum * r + 2.7557255406285044e-06;
    sum = sum * r + 2.4801504321690158e-05;
    sum = sum * r + 0.00019841269874815834;
    sum = sum * r + 0.0013888888932508548;
    sum = sum * r + 0.008333333333326136;
    sum = sum * r + 0.041666666666573086;
    sum = sum * r + 0.1666666666666667;
    sum = sum * r + 0.5000000000000006;
    sum = sum * r + 1.0;
    return number_of((int64_t)((uint64_t)bits_of(sum * r + 1) + ((uint64_t)bits_of(shifted) << 52)));
}

static void exponentiate(Index n, double *row) {
    for (Index j = 0; j < n; j++) row[j] = exponential(row[j]);
}

static void add_exponentials(Index n, double *restrict total, double weight, const double *restrict row) {
    for (Index j = 0; j < n; j++) total[j] += weight * exponential(row[j]);
}

// Lay out these points as the left side of `products`. For RBF the product is then u·v − ½‖u‖² − ½‖v‖².
static void lay_out(Kernel *kernel, Index count, const Index *points) {
    Index depth = kernel->job->depth;
    bool gaussian = kernel->job->source == FROM_GAUSSIAN;
    for (Index k = 0; k < depth; k++) {
        Index from = gaussian && k >= depth - 2 ? 2 * depth - 3 - k : k;  // the last two rows change places
        for (Index i = 0; i < count; i++) kernel->left[k * PANEL + i] = kernel->table[from * kernel->n + points[i]];
    }
}

static bool by_products(const Job *job) { return job->source == FROM_FEATURES || job->source == FROM_GAUSSIAN; }

Kernel whole_kernel(Job *job, Arena *arena) {
    Index n = job->n;
    Kernel whole = {job, n, job->table, take(arena, n), take(arena, n), 0, 0, 0};
    for (Index i = 0; i < n; i++) whole.diagonal[i] = job->norms[i] * job->norms[i];
    for (Index i = 0; i < n; i++) whole.rows[i] = job->source == FROM_MATRIX ? job->table + i * n : 0;
    if (by_products(job)) whole.left = take(arena, job->depth * PANEL);
    if (job->source != FROM_MATRIX && n <= MAX_KEPT) whole.spare = take(arena, n * padded(n));
    return whole;
}

// The matrix of some points, among which one may come twice.
Kernel kernel_of(const Kernel *whole, Index count, const Index *points, Arena *arena) {
    Job *job = whole->job;
    Kernel part = {job, count, whole->table, take(arena, count), take(arena, count), 0, whole->left, points};
    part.spare = take(arena, count * padded(count));
    for (Index i = 0; i < count; i++) part.diagonal[i] = whole->diagonal[points[i]];
    for (Index i = 0; i < count; i++) part.rows[i] = job->source == FROM_CALLER ? part.spare + i * count : 0;
    if (job->source == FROM_CALLER) ask(job, ASK_FOR_BLOCK, points, count, 0, part.spare);
    if (by_products(job)) {
        double *table = take(arena, job->depth * count);
        for (Index k = 0; k < job->depth; k++)
            for (Index i = 0; i < count; i++) table[k * count + i] = whole->table[k * whole->n + points[i]];
        part.table = table;
    }
    return part;
}

// Rows that follow one another in memory: up to PANEL, or up to BATCH of the caller's.
static void compute_panel(Kernel *kernel, Index count, const Index *points, double **rows) {
    Job *job = kernel->job;
    Index n = kernel->n;
    if (job->source == FROM_MATRIX) {
        for (Index i = 0; i < count; i++) {
            const double *full = job->table + kernel->points[points[i]] * job->n;
            for (Index j = 0; j < n; j++) rows[i][j] = full[kernel->points[j]];
        }
        return;
    }
    if (job->source == FROM_CALLER) {
        ask(job, ASK_FOR_ROWS, points, count, 0, rows[0]);
        return;
    }
    lay_out(kernel, count, points);
    products(count, rows, job->depth, kernel->left, kernel->table, n, n);
    if (job->source == FROM_GAUSSIAN)
        for (Index i = 0; i < count; i++) exponentiate(n, rows[i]);
    spend(job, count * n * (1 + job->depth / 8.0));
}

// Make sure of these points' rows. Several together take less time than each alone.
void compute_rows(Kernel *kernel, Index count, const Index *points) {
    Index missing[BATCH], waiting = 0, most = kernel->job->source == FROM_CALLER ? BATCH : PANEL;
    double *rows[BATCH];
    for (Index i = 0; i < count; i++) {
        if (!kernel->rows[points[i]]) {
            kernel->rows[points[i]] = rows[waiting] = kernel->spare;
            kernel->spare += padded(kernel->n);
            missing[waiting++] = points[i];
        }
        if (waiting == most || (waiting && i == count - 1)) {
            compute_panel(kernel, waiting, missing, rows);
            waiting = 0;
        }
    }
}

// Through w = Σ weightᵢ φ(xᵢ).
static void add_linear(Job *job, Index count, const Index *points, const double *weights, double *scores,
                       Arena arena) {
    double *change = take(&arena, job->n);
    fill(job->n, change, 0);
    for (Index k = 0; k < job->depth; k++) {
        const double *feature = job->table + k * job->n;
        double w = 0;
        for (Index i = 0; i < count; i++) w += weights[i] * feature[points[i]];
        add_scaled(job->n, change, w, feature);
    }
    add_scaled(job->n, scores, 1, change);
    spend(job, job->n * job->depth);
}

// Which of the centres, whose coordinates are the rows of `centres`, reach the box around a tile.
static Index reaching(Index dimensions, Index width, const double *tile, Index count, const double *centres,
                      double *distances, Index *near) {
    fill(count, distances, 0);
    for (Index k = 0; k < dimensions; k++) {
        double low = INFINITE, high = -INFINITE;
        for (Index j = 0; j < width; j++) {
            low = smaller(low, tile[k * TILE + j]);
            high = larger(high, tile[k * TILE + j]);
        }
        for (Index i = 0; i < count; i++) {
            double gap = larger(larger(low - centres[k * count + i], centres[k * count + i] - high), 0);
            distances[i] += gap * gap;
        }
    }
    Index found = 0;
    for (Index i = 0; i < count; i++) {
        near[found] = i;
        found += distances[i] < 2 * UNFELT;
    }
    return found;
}

// A tile at a time, with no row kept. Given an `order`, a tile skips the centres that it does not feel.
static void add_gaussians(Job *job, Index count, const Index *points, const double *weights, double *scores,
                          Arena arena) {
    Index n = job->n, depth = job->depth, *near = take(&arena, count);
    double *tile = take(&arena, depth * TILE), *total = take(&arena, TILE), *rows[PANEL];
    double *table = take(&arena, depth * count), *distances = take(&arena, count);
    Kernel centres = {job, count, table, 0, 0, 0, take(&arena, depth * PANEL), points};
    for (Index i = 0; i < PANEL; i++) rows[i] = take(&arena, TILE);
    for (Index i = 0; i < count; i++) near[i] = i;
    for (Index k = 0; k < depth; k++)
        for (Index i = 0; i < count; i++) table[k * count + i] = job->table[k * n + points[i]];
    for (Index first = 0; first < n; first += TILE) {
        Index width = fewer(TILE, n - first), felt = count;
        const Index *members = job->order ? job->order + first : 0;
        if (members) {
            for (Index k = 0; k < depth; k++)
                for (Index j = 0; j < width; j++) tile[k * TILE + j] = job->table[k * n + members[j]];
            felt = reaching(depth - 2, width, tile, count, table, distances, near);
        }
        fill(width, total, 0);
        for (Index done = 0; done < felt; done += PANEL) {
            Index some = fewer(PANEL, felt - done);
            lay_out(&centres, some, near + done);
            products(some, rows, depth, centres.left, members ? tile : job->table + first, members ? TILE : n, width);
            for (Index i = 0; i < some; i++) add_exponentials(width, total, weights[near[done + i]], rows[i]);
        }
        for (Index j = 0; j < width; j++) scores[members ? members[j] : first + j] += total[j];
        if (!spend(job, felt * width * (1 + depth / 8.0))) return;
    }
}

// scores ← scores + K[:, points] @ weights.
void add_scores(Kernel *whole, Index count, const Index *points, const double *weights, double *scores,
                Arena arena) {
    Job *job = whole->job;
    if (job->source == FROM_CALLER && !whole->spare) {
        ask(job, ASK_FOR_SCORES, points, count, weights, scores);
    } else if (job->source == FROM_FEATURES) {
        add_linear(job, count, points, weights, scores, arena);
    } else if (job->source == FROM_GAUSSIAN && !whole->spare) {
        add_gaussians(job, count, points, weights, scores, arena);
    } else {
        double *change = take(&arena, job->n);
        fill(job->n, change, 0);
        compute_rows(whole, count, points);
        for (Index i = 0; i < count; i++) add_scaled(job->n, change, weights[i], whole->rows[points[i]]);
        add_scaled(job->n, scores, 1, change);
        spend(job, count * job->n / 2.0);
    }
}

// The same for a job that has only an RBF table. False if a point is out of range.
EXPORT bool gaussian_scores(Job *job, Index count, const Index *points, const double *weights) {
    for (Index i = 0; i < count; i++)
        if (points[i] < 0 || points[i] >= job->n) return false;
    add_gaussians(job, count, points, weights, job->scores, arena_of(job));
    return true;
}

// The bytes of workspace that this needs for so many points.
EXPORT Index scores_workspace_size(Index count, Index depth) {
    return 8 * ((depth + 2) * count + (depth + PANEL + 1) * (TILE + PANEL)) + 128 * (PANEL + 8);
}
