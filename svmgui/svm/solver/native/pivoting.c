// The primal active-set method, for a problem with one variable for each row of its kernel.
//
// It takes Newton's step for the free variables as far as the bounds allow, holds the one that meets a
// bound, and frees those that break their conditions. Each such pivot updates a Cholesky factor R.
// RᵀR is K over the free variables, plus a ridge, plus a constant within each group, which costs a feasible
// step nothing. A variable leaves R by Givens rotations, and enters it as a new column.
#include "solver.h"

static const double MIN_RIDGE = 2e-13;  // above the rounding of a factor of thousands of rows
enum { MAX_REPEATS = 12 };  // of a full step that leaves the free variables out of level: the rest is rounding

typedef struct {
    Problem *problem;
    Index size, stride;   // how many variables are free, and the distance between the rows of R
    Index *free;          // those variables, in the order of R
    double *R;
    double constant, ridge;
    double *residual;     // (variables,), less the levels
    double *step;         // (variables,), the change of β so far
    double *low, *high;   // (variables,), the bounds on the step
    double *solved[3];    // R⁻ᵀ times the free residuals, and times each group's indicator
    double *scratch;
} Pivoting;

// x ← R⁻ᵀx. Four rows at a time, so that x is read and written less often.
static void forward(const Pivoting *s, double *restrict x) {
    Index k = 0, size = s->size;
    for (; k + 4 <= size; k += 4) {
        const double *a = s->R + k * s->stride, *b = a + s->stride, *c = b + s->stride, *d = c + s->stride;
        double xa = x[k] / a[k];
        double xb = (x[k + 1] - xa * a[k + 1]) / b[k + 1];
        double xc = (x[k + 2] - xa * a[k + 2] - xb * b[k + 2]) / c[k + 2];
        double xd = (x[k + 3] - xa * a[k + 3] - xb * b[k + 3] - xc * c[k + 3]) / d[k + 3];
        x[k] = xa, x[k + 1] = xb, x[k + 2] = xc, x[k + 3] = xd;
        for (Index j = k + 4; j < size; j++) x[j] = x[j] - xa * a[j] - xb * b[j] - xc * c[j] - xd * d[j];
    }
    for (; k < size; k++) {
        const double *row = s->R + k * s->stride;
        x[k] /= row[k];
        add_scaled(size - k - 1, x + k + 1, -x[k], row + k + 1);
    }
}

static void set_free(Pivoting *s, Index v) {
    const Index *group = s->problem->group, size = s->size;
    const double *row = row_of(s->problem->kernel, v);
    double *column = s->scratch;
    for (Index k = 0; k < size; k++) column[k] = row[s->free[k]] + (group[v] == group[s->free[k]] ? s->constant : 0);
    forward(s, column);
    for (Index k = 0; k < size; k++) s->R[k * s->stride + size] = column[k];
    double corner = root(larger(row[v] + s->constant + s->ridge - dot(size, column, column), s->ridge));
    s->R[size * s->stride + size] = corner;
    for (Index side = 0; side <= s->problem->groups; side++) {
        double own = side == 0 ? s->residual[v] : group[v] == side - 1;
        s->solved[side][size] = (own - dot(size, column, s->solved[side])) / corner;
    }
    s->free[s->size++] = v;
}

static inline void rotate(Index n, double *restrict upper, double *restrict lower, double cos, double sin) {
    for (Index j = 0; j < n; j++) {
        double a = upper[j], b = lower[j];
        upper[j] = cos * a + sin * b;
        lower[j] = cos * b - sin * a;
    }
}

// Take the variable at this place out of R.
static void hold(Pivoting *s, Index at) {
    Index size = --s->size;
    for (Index k = 0; k <= size; k++) {
        double *row = s->R + k * s->stride;
        for (Index j = more(at, k - 1); j < size; j++) row[j] = row[j + 1];
    }
    for (Index k = at; k < size; k++) {
        double *upper = s->R + k * s->stride + k, *lower = upper + s->stride;
        double length = root(*upper * *upper + *lower * *lower), cos = *upper / length, sin = *lower / length;
        rotate(size - k, upper, lower, cos, sin);
        for (Index side = 0; side <= s->problem->groups; side++)
            rotate(1, s->solved[side] + k, s->solved[side] + k + 1, cos, sin);
        s->free[k] = s->free[k + 1];
    }
}

// Factor the first `count` of `free`: all at once, or else one by one, which survives rounding.
static void factor(Pivoting *s, Index count, Arena arena) {
    Kernel *kernel = s->problem->kernel;
    const Index *group = s->problem->group, *free = s->free;
    compute_rows(kernel, count, s->free);
    for (Index k = 0; k < count; k++) {
        double *restrict row = s->R + k * s->stride;
        const double *values = kernel->rows[free[k]], constant = s->constant;
        for (Index j = k / PANEL * PANEL; j < count; j++)
            row[j] = values[free[j]] + (group[free[j]] == group[free[k]] ? constant : 0);
        row[k] += s->ridge;
    }
    if (!cholesky(kernel->job, count, s->R, s->stride, arena)) {
        for (Index k = 0; k < count && spend(kernel->job, k * k / 4.0); k++) set_free(s, free[k]);
        return;
    }
    s->size = count;
    for (Index side = 0; side <= s->problem->groups; side++) {
        for (Index k = 0; k < count; k++)
            s->solved[side][k] = side == 0 ? s->residual[free[k]] : group[free[k]] == side - 1;
        forward(s, s->solved[side]);
    }
}

// Remove from a its part along b.
static void project(Index n, double *a, const double *b) { add_scaled(n, a, -dot(n, a, b) / dot(n, b, b), b); }

// Newton's step d for the free variables. `solved[0]` loses the levels' part, and is left as R d.
static void newton(Pivoting *s, double *d) {
    const Index *group = s->problem->group, size = s->size;
    Index anchors[2] = {-1, -1};
    for (Index k = size - 1; k >= 0; k--) anchors[group[s->free[k]]] = k;
    double *u = s->solved[0];
    if (anchors[0] >= 0) project(size, u, s->solved[1]);
    if (anchors[1] >= 0) {
        copy(size, s->scratch, s->solved[2]);
        if (anchors[0] >= 0) project(size, s->scratch, s->solved[1]);
        project(size, u, s->scratch);
    }
    for (Index k = size - 1; k >= 0; k--) {
        const double *row = s->R + k * s->stride;
        d[k] = (u[k] - dot(size - k - 1, row + k + 1, d + k + 1)) / row[k];
    }
    for (Index g = 0; g < 2; g++) {  // rounding's share of each sum goes to one variable
        IN_ANY_ORDER
        if (anchors[g] < 0) continue;
        double drift = 0;
        for (Index v = 0; v < s->problem->variables; v++) drift += group[v] == g ? s->step[v] : 0;
        for (Index k = 0; k < size; k++) drift += group[s->free[k]] == g ? d[k] : 0;
        d[anchors[g]] -= drift;
    }
}

// Go along d as far as the bounds allow. True if a variable met one, and is now held.
static bool advance(Pivoting *s, const double *d) {
    double length = 1;
    Index blocker = -1;
    for (Index k = 0; k < s->size; k++) {
        Index v = s->free[k];
        double room = (d[k] > 0 ? s->high[v] : s->low[v]) - s->step[v];
        if (magnitude(room) < length * magnitude(d[k])) {
            length = room / d[k];
            blocker = k;
        }
    }
    for (Index k = 0; k < s->size; k++) {
        Index v = s->free[k];
        s->step[v] = smaller(larger(s->step[v] + length * d[k], s->low[v]), s->high[v]);
        s->solved[0][k] *= 1 - length;
    }
    if (blocker < 0) return false;
    Index v = s->free[blocker];
    s->step[v] = d[blocker] > 0 ? s->high[v] : s->low[v];
    hold(s, blocker);
    return true;
}

// Bring the residuals up to date with the step, from the one that they have `seen`.
static void update_residuals(Pivoting *s, double *seen) {
    Index n = s->problem->variables;
    for (Index v = 0; v < n; v++) {
        if (s->step[v] == seen[v]) continue;
        add_scaled(n, s->residual, seen[v] - s->step[v], row_of(s->problem->kernel, v));
        seen[v] = s->step[v];
    }
}

// Take the levels off the residuals, and fill in how far each held variable is past its own. Return the spread.
static double measure(Pivoting *s, double *restrict breach) {
    const Index *group = s->problem->group, n = s->problem->variables;
    const double *step = s->step, *low = s->low, *high = s->high;
    double *restrict r = s->residual, spread = -INFINITE;
    fill(n, breach, 0);
    for (Index g = 0; g < s->problem->groups; g++) {
        int64_t top = ordered(-INFINITE), bottom = ordered(INFINITE);
        for (Index v = 0; v < n; v++) {
            int64_t key = ordered(r[v]);
            top = more(top, ((group[v] == g) & (step[v] < high[v])) ? key : INT64_MIN);
            bottom = fewer(bottom, ((group[v] == g) & (step[v] > low[v])) ? key : INT64_MAX);
        }
        double total = 0, count = 0;
        for (Index k = 0; k < s->size; k++) {
            if (group[s->free[k]] != g) continue;
            total += r[s->free[k]];
            count++;
        }
        spread = larger(spread, unordered(top) - unordered(bottom));
        if (!count && top <= bottom) continue;
        double level = count ? total / count : (unordered(top) + unordered(bottom)) / 2;
        for (Index v = 0; v < n; v++) {
            r[v] -= group[v] == g ? level : 0;
            double own = larger(step[v] < high[v] ? r[v] : 0, step[v] > low[v] ? -r[v] : 0);
            breach[v] += group[v] == g ? own : 0;
        }
    }
    for (Index k = 0; k < s->size; k++) breach[s->free[k]] = 0;
    return spread;
}

// Where about the largest of some numbers is, none of which is negative.
static Index worst(Index n, const double *breach) {
    const int64_t index = (1 << 13) - 1;
    int64_t best = 0;
    for (Index v = 0; v < n; v++) best = more(best, (bits_of(breach[v]) & ~index) | v);
    return best & index;
}

// Add the step to β, unless rounding has spoilt it. `first` is the residuals before it.
static void take_step(Pivoting *s, const double *first) {
    Problem *problem = s->problem;
    double gain = 0, longest = 0, sums[2] = {0, 0};
    for (Index v = 0; v < problem->variables; v++) {
        gain += s->step[v] * (first[v] + s->residual[v]);
        longest = larger(longest, magnitude(s->step[v]));
        sums[problem->group[v]] += s->step[v];
    }
    if (!(gain > 0 && magnitude(sums[0]) + magnitude(sums[1]) <= 1e-9 * longest)) return;
    for (Index v = 0; v < problem->variables; v++) {
        double value = smaller(larger(problem->beta[v] + s->step[v], problem->low[v]), problem->high[v]);
        if (s->step[v] <= s->low[v]) value = problem->low[v];
        if (s->step[v] >= s->high[v]) value = problem->high[v];
        problem->beta[v] = value;
    }
}

// Change β, but not the scores, until the spread is within the goal or is rounding.
void pivot(Problem *problem, double goal, Arena arena) {
    Job *job = problem->kernel->job;
    Index n = problem->variables, repeats = 0;
    Index free_count = 0, *free = take(&arena, n);
    for (Index v = 0; v < n; v++)
        if (problem->low[v] < problem->beta[v] && problem->beta[v] < problem->high[v]) free[free_count++] = v;
    double largest = 0;
    for (Index v = 0; v < n; v++) largest = larger(largest, problem->kernel->diagonal[v]);
    if (largest == 0) largest = 1;
    Pivoting s = {
        .problem = problem, .size = 0, .stride = padded(n), .constant = largest,
        .ridge = largest * larger(MIN_RIDGE, 4 * EPSILON * job->amplification * root(free_count)),
        .free = free, .residual = take(&arena, n), .step = take(&arena, n),
        .low = take(&arena, n), .high = take(&arena, n), .scratch = take(&arena, n),
        .solved = {take(&arena, n), take(&arena, n), take(&arena, n)}, .R = take(&arena, n * padded(n)),
    };
    double *d = take(&arena, n), *breach = take(&arena, n), *seen = take(&arena, n), *first = take(&arena, n);
    for (Index v = 0; v < n; v++) {
        first[v] = s.residual[v] = problem->p[v] - problem->scores[v];
        s.low[v] = problem->low[v] - problem->beta[v];
        s.high[v] = problem->high[v] - problem->beta[v];
        s.step[v] = seen[v] = 0;
    }
    factor(&s, free_count, arena);
    // More pivots than this are a cycle.
    for (Index pivots = 0; pivots < 4 * n + 16 && spend(job, (s.size + 8) * n); pivots++) {
        newton(&s, d);
        if (advance(&s, d)) continue;
        update_residuals(&s, seen);
        double spread = measure(&s, breach);
        Index v = worst(n, breach);
        repeats = spread > 4 * breach[v] ? repeats + 1 : 0;
        if (!(spread > goal) || repeats > MAX_REPEATS) break;
        for (Index k = 0; k < s.size; k++) s.solved[0][k] = s.residual[s.free[k]];
        forward(&s, s.solved[0]);
        // Several at once share the cost of the residuals.
        for (Index left = 2 + s.size / 32; left > 0 && breach[v] > goal / 4; left--) {
            set_free(&s, v);
            breach[v] = 0;
            v = worst(n, breach);
        }
    }
    update_residuals(&s, seen);
    take_step(&s, first);
}
