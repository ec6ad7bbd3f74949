// Sequential minimal optimization, with the second-order choice of pairs of Fan, Chen and Lin.
//
// Each step raises one β and lowers another of its group. It works point by point, so twins share a row.
// The loops over points vectorize, since an arg-max is an integer maximum with the index in the low bits.
#include "solver.h"

static const double NEVER = 1e100;
static const double OVERSHOOT = 1.5;         // stepping past a pair's optimum saves 20–50% of the steps
static const int64_t INDEX = (1 << 13) - 1;  // room for the points of any round
enum { MANY_FEATURES = 8, COMPANY = 8 };     // from so many features, so many rows are computed together

// How each point can move within one group.
typedef struct {
    double *up, *down;       // the p of the variable by which it would rise, and fall; ∓NEVER if none
    Index *riser, *faller;  // those variables
} Moves;

static inline void mark(const Problem *problem, Moves *moves, Index point) {
    for (Index g = 0; g < problem->groups; g++) {
        moves[g].up[point] = -NEVER;
        moves[g].down[point] = NEVER;
    }
    for (Index v = point; v < problem->variables; v += problem->kernel->n) {
        Moves *own = moves + problem->group[v];
        double p = problem->p[v];
        if (problem->beta[v] < problem->high[v] && p >= own->up[point]) {  // of equal twins, α* returns to 0 first
            own->up[point] = p;
            own->riser[point] = v;
        }
        if (problem->beta[v] > problem->low[v] && p < own->down[point]) {
            own->down[point] = p;
            own->faller[point] = v;
        }
    }
}

// Move the scores by a step, and return the point that is then most eager to rise.
static Index update(Index n, double *restrict scores, double step, const double *rise, const double *fall,
                    const double *up) {
    int64_t top = INT64_MIN;
    for (Index k = 0; k < n; k++) {
        scores[k] += step * (rise[k] - fall[k]);
        top = more(top, (ordered(up[k] - scores[k]) & ~INDEX) | k);
    }
    return top & INDEX;
}

// The point whose fall gains about the most: gap² over the pair's curvature. Also the largest gap.
// A double's bits are nearly its logarithm, so a difference of bits stands for the slow division.
static Index partner(const Problem *problem, Index i, double top, const double *down, double flat, double *spread) {
    const double *row = problem->kernel->rows[i], *diagonal = problem->kernel->diagonal, *scores = problem->scores;
    int64_t best = INT64_MIN, widest = 0;
    for (Index k = 0; k < problem->kernel->n; k++) {
        int64_t gap = more(bits_of(top - (down[k] - scores[k])), 0);
        int64_t curvature = more(bits_of(diagonal[i] + diagonal[k] - 2 * row[k]), bits_of(flat));
        widest = more(widest, gap);
        best = more(best, ((gap - (curvature >> 1)) & ~INDEX) | k);
    }
    *spread = number_of(widest);
    return best & INDEX;
}

// A point's row. With many features, reading them takes longer than using them, so the rows of other
// points that are far from the level are computed in the same pass: one from each stretch of the points.
static const double *fetch(const Problem *problem, const Moves *moves, Index point, double level) {
    Kernel *kernel = problem->kernel;
    if (kernel->rows[point] || kernel->job->source == FROM_MATRIX || kernel->job->depth < MANY_FEATURES)
        return row_of(kernel, point);
    Index wanted[COMPANY], n = kernel->n;
    wanted[0] = point;
    for (Index part = 1; part < COMPANY; part++) {
        int64_t best = point;
        for (Index k = (part - 1) * n / (COMPANY - 1); k < part * n / (COMPANY - 1); k++) {
            double score = problem->scores[k] + level;
            int64_t urge = bits_of(larger(moves->up[k] - score, score - moves->down[k]));
            best = more(best, kernel->rows[k] ? 0 : (urge & ~INDEX) | k);
        }
        wanted[part] = best & INDEX;
    }
    compute_rows(kernel, COMPANY, wanted);
    return kernel->rows[point];
}

static double rough_log(double x) { return (double)bits_of(x) - (double)bits_of(1); }

// Change β and the scores until the spread is within the goal, or for about so many nanoseconds.
// In a `final` run the spread falls geometrically, so it gives up as soon as it can foresee failure.
Descent descend(Problem *problem, double goal, double allowance, bool final, Arena arena) {
    Kernel *kernel = problem->kernel;
    Index n = kernel->n, g = 0, settled_groups = 0;
    const double *diagonal = kernel->diagonal, *low = problem->low, *high = problem->high;
    double *beta = problem->beta, *scores = problem->scores, flat = 0;
    Moves moves[2];
    for (Index k = 0; k < problem->groups; k++)
        moves[k] = (Moves){take(&arena, n), take(&arena, n), take(&arena, n), take(&arena, n)};
    for (Index point = 0; point < n; point++) {
        mark(problem, moves, point);
        flat = larger(flat, 1e-12 * diagonal[point]);  // copies of a point have no curvature between them
    }
    double step_cost = n + 100, level = 0, least_spread = INFINITE, earlier_spread = INFINITE;
    Index most_steps = (Index)(allowance / step_cost) + 1, stretch = most_steps / 6 + 50;
    Descent descent = {false, 0, 0};
    Index i = update(n, scores, 0, diagonal, diagonal, moves[0].up);
    while (descent.steps < most_steps && spend(kernel->job, step_cost)) {
        const Moves *own = moves + g;
        const double *rise = fetch(problem, own, i, level);
        double top = own->up[i] - scores[i], spread;
        Index j = partner(problem, i, top, own->down, flat, &spread);
        g = (g + 1) % problem->groups;  // the groups take turns
        if (spread <= goal) {
            descent.reached = ++settled_groups == problem->groups;
            if (descent.reached) break;
            i = update(n, scores, 0, diagonal, diagonal, moves[g].up);
            continue;
        }
        double gap = top - (own->down[j] - scores[j]);
        if (own->up[i] == -NEVER || own->down[j] == NEVER || !(gap > 0)) break;  // overflow or underflow
        level = top - spread / 2;
        const double *fall = fetch(problem, own, j, level);
        Index u = own->riser[i], v = own->faller[j];
        double above = high[u] - beta[u], below = beta[v] - low[v];
        double step = OVERSHOOT * gap / larger(diagonal[i] + diagonal[j] - 2 * rise[j], flat);
        step = smaller(step, smaller(above, below));
        beta[u] = step == above ? high[u] : smaller(beta[u] + step, high[u]);
        beta[v] = step == below ? low[v] : larger(beta[v] - step, low[v]);
        mark(problem, moves, i);
        mark(problem, moves, j);
        i = update(n, scores, step, rise, fall, moves[g].up);
        settled_groups = 0;
        descent.travelled += step;
        least_spread = smaller(least_spread, spread);
        if (descent.steps++ % stretch == 0 && final) {
            double pace = rough_log(larger(earlier_spread / least_spread, 1.001)) / stretch;
            if (descent.steps + rough_log(least_spread / goal) / pace > most_steps && descent.steps > 1) break;
            earlier_spread = least_spread;
        }
    }
    return descent;
}
