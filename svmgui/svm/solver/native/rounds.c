// The whole solver: rounds over the free variables and the worst others, as in SVM-light.
//
// SMO gets near the optimum soonest, but crawls where K is ill-conditioned. Pivoting is exact, but pays for
// each variable that changes sides. So in each round SMO may spend a part of what pivoting would cost.
// Costs are estimates in nanoseconds, made from sizes alone.
#include "solver.h"

// Spreads, in the problem's unit.
static const double GOAL = 2e-9;        // as in working_set.py
static const double LOOSE_GOAL = 4e-7;  // accepted where an exact finish would cost more than all the rest
static const double ROUGH = 0.03;       // here nearly every variable has found its side
static const double RUNAWAY = 10;       // a hard margin with such a spread has huge β, which SMO only scatters

static const double SMO_SHARE = 0.35;  // of pivoting's estimated cost, which is pessimistic
enum {
    MAX_FREE = 2500,      // free variables in a round, whose matrix takes 50 MB
    MAX_SIDE = 200,       // more newcomers from each bound mostly undo one another
    MAX_CHOSEN = MAX_FREE + 2 * MAX_SIDE + 8,
    MAX_SHORTENED = 200,  // as in working_set.py: up to here, ties are told apart, which needs the exact goal
    FEW_FREE = 100,       // so few are factored sooner than SMO settles them
    PATIENCE = 4,         // rounds without progress, after which quadprog's more careful steps take over
};

typedef struct {
    Job *job;
    Problem all;
    double largest;    // of K's diagonal
    double *gradient;  // (variables,), each residual less its group's level
    Index *free, free_count;
    double spread, objective;
} Solver;

typedef struct {
    Index *chosen, count;  // variables, with the free ones first
    Index free_count, side;  // `side`: how many come from each bound, at most
    bool left_out;           // whether other variables break their conditions too
} Round;

static inline Index point_of(const Job *job, Index v) { return v < job->n ? v : v - job->n; }

// Measure the KKT conditions.
static void measure(Solver *s) {
    const Job *job = s->job;
    const double *beta = job->beta, *low = job->low, *high = job->high;
    const Index *group = s->all.group, n = job->n, variables = job->variables;
    double *restrict r = s->gradient;
    for (Index first = 0; first < variables; first += n)
        for (Index i = 0; i < n; i++) r[first + i] = job->p[first + i] - job->scores[i];
    s->objective = (dot(variables, beta, job->p) + dot(variables, beta, r)) / 2;
    s->spread = -INFINITE;
    for (Index g = 0; g < job->groups; g++) {
        int64_t highest = ordered(-INFINITE), lowest = ordered(INFINITE);
        for (Index v = 0; v < variables; v++) {
            int64_t key = ordered(r[v]);
            highest = more(highest, ((group[v] == g) & (beta[v] < high[v])) ? key : INT64_MIN);
            lowest = fewer(lowest, ((group[v] == g) & (beta[v] > low[v])) ? key : INT64_MAX);
        }
        double top = unordered(highest), bottom = unordered(lowest), level = (top + bottom) / 2;
        if (bottom == INFINITE) level = top;  // with a whole group at its bounds, one end is infinite
        if (top == -INFINITE) level = bottom;
        s->spread = larger(s->spread, top - bottom);
        for (Index v = 0; v < variables; v++) r[v] -= group[v] == g ? level : 0;
    }
    Index count = 0;
    for (Index v = 0; v < variables; v++) {
        s->free[count] = v;
        count += (beta[v] > low[v]) & (beta[v] < high[v]);
    }
    s->free_count = count;
    spend(s->job, 4 * variables);
}

static bool running_away(const Solver *s) { return s->job->hard && s->spread > RUNAWAY * s->job->unit; }

typedef struct { double urge; Index variable; } Candidate;

// Put the `wanted` candidates with the most urge first, by Hoare's selection. Return how many that is.
static Index select_most(Candidate *candidates, Index count, Index wanted) {
    if (count <= wanted) return count;
    for (Index first = 0, last = count - 1; first < last;) {
        double middle = candidates[wanted].urge;
        Index i = first, j = last;
        while (i <= j) {
            while (candidates[i].urge > middle) i++;
            while (candidates[j].urge < middle) j--;
            if (i > j) break;
            Candidate earlier = candidates[i];
            candidates[i++] = candidates[j];
            candidates[j--] = earlier;
        }
        if (j < wanted) first = i;
        if (wanted < i) last = j;
    }
    return wanted;
}

static void choose(Round *round, Candidate *candidates, Index count, Index wanted) {
    count = select_most(candidates, count, wanted);
    for (Index k = 0; k < count; k++) round->chosen[round->count++] = candidates[k].variable;
}

// Of too many free variables: the worst, and those most like the very worst, which must move with it.
static void choose_neighbourhood(Solver *s, Round *round, Candidate *candidates, Arena arena) {
    Job *job = s->job;
    const Index worst_count = MAX_FREE / 8;
    for (Index k = 0; k < s->free_count; k++)
        candidates[k] = (Candidate){magnitude(s->gradient[s->free[k]]), s->free[k]};
    choose(round, candidates, s->free_count, worst_count);
    select_most(candidates, worst_count, 1);
    Index worst = point_of(job, candidates[0].variable);
    double *likeness = take(&arena, job->n), one = 1;
    fill(job->n, likeness, 0);
    add_scores(s->all.kernel, 1, &worst, &one, likeness, arena);
    for (Index k = worst_count; k < s->free_count; k++)
        candidates[k].urge = likeness[point_of(job, candidates[k].variable)];
    choose(round, candidates + worst_count, s->free_count - worst_count, MAX_FREE / 2);
}

// The free variables, with those likeliest to meet a bound last, where they leave the factor cheaply.
static void choose_free(Solver *s, Round *round, Candidate *candidates) {
    const Job *job = s->job;
    for (Index k = 0; k < s->free_count; k++) {
        Index v = s->free[k];
        candidates[k] = (Candidate){smaller(job->beta[v] - job->low[v], job->high[v] - job->beta[v]), v};
    }
    for (Index done = 0, left = s->free_count; left > 0; done = round->count, left = s->free_count - done)
        choose(round, candidates + done, left, more(left / 2, 8));
}

// After a small edit, the variables that lay nearest their level are likelier to change sides than those
// that the edit has thrown furthest. So `nearness`, if given, ranks the newcomers.
static Round next_round(Solver *s, const double *nearness, Index *chosen, Arena arena) {
    const Job *job = s->job;
    const double *beta = job->beta, *low = job->low, *high = job->high, *gradient = s->gradient;
    Index variables = job->variables;
    Candidate *candidates = take(&arena, 2 * variables);
    Round round = {chosen, 0, 0, fewer(16 + s->free_count / 8, MAX_SIDE), false};
    if (s->free_count > FEW_FREE) nearness = 0;
    if (!nearness) {
        Index rising = 0, falling = 0;
        for (Index v = 0; v < variables; v++) {
            rising += (beta[v] == low[v]) & (beta[v] < high[v]) & (gradient[v] > 0);
            falling += (beta[v] == high[v]) & (beta[v] > low[v]) & (gradient[v] < 0);
        }
        Index violators = more(rising, falling);
        // As many again will break their conditions once these are mended. The caller's values are dear.
        Index most = job->source == FROM_CALLER ? fewer(48 + s->free_count / 4, MAX_SIDE) : MAX_SIDE;
        if (!running_away(s)) round.side = fewer(2 * violators + 16 + s->free_count / 16, most);
        round.left_out = violators >= round.side || s->free_count > MAX_FREE;
    }
    if (s->free_count > MAX_FREE) choose_neighbourhood(s, &round, candidates, arena);
    else choose_free(s, &round, candidates);
    round.free_count = round.count;
    for (Index g = 0; g < job->groups; g++) {  // each group has its share, since a step needs two of one
        for (int direction = 1; direction >= -1; direction -= 2) {
            const double *bound = direction > 0 ? low : high;
            Index count = 0;
            for (Index v = 0; v < variables; v++) {
                candidates[count] = (Candidate){nearness ? -nearness[v] : direction * gradient[v], v};
                count += (beta[v] == bound[v]) & (low[v] < high[v]) & (s->all.group[v] == g);
            }
            choose(&round, candidates, count, job->groups == 1 ? round.side : round.side / 2 + 2);
        }
    }
    return round;
}

// The block, its factor, and the pivots.
static double pivoting_cost(const Round *round) {
    double size = round->count, free = round->free_count;
    return 3 * size * size + free * free * free / 40 + round->side * (free + 40) * (free + size) / 4;
}

// Give the chosen variables these values, and update the scores for what changed.
static void move(Solver *s, const Round *round, const double *values, Arena arena) {
    Job *job = s->job;
    Index count = 0, *points = take(&arena, round->count);
    double *changes = take(&arena, round->count), size = 0;
    for (Index k = 0; k < round->count; k++) {
        Index v = round->chosen[k];
        if (values[k] == job->beta[v]) continue;
        points[count] = point_of(job, v);
        changes[count] = values[k] - job->beta[v];
        size += magnitude(changes[count]) * job->norms[points[count]];
        job->beta[v] = values[k];
        count++;
    }
    if (count) add_scores(s->all.kernel, count, points, changes, job->scores, arena);
    job->rounding += size * root(s->largest) * EPSILON * job->amplification;
}

// Improve the round's variables. `crawling` says that SMO has failed a final round, and is not tried again.
static void play(Solver *s, const Round *round, double goal, bool *crawling, Arena arena) {
    Job *job = s->job;
    Index size = round->count, *points = take(&arena, size), *group = take(&arena, size);
    double *p = take(&arena, size), *low = take(&arena, size), *high = take(&arena, size);
    double *beta = take(&arena, size), *scores = take(&arena, size);
    for (Index k = 0; k < size; k++) {
        Index v = round->chosen[k];
        points[k] = point_of(job, v);
        group[k] = s->all.group[v];
        p[k] = s->gradient[v];  // so the part's scores start from 0, and keep their digits
        scores[k] = 0;
        low[k] = job->low[v];
        high[k] = job->high[v];
        beta[k] = job->beta[v];
    }
    Kernel kernel = kernel_of(s->all.kernel, size, points, &arena);
    if (job->stopped) return;
    Problem part = {&kernel, size, job->groups, p, low, high, group, beta, scores};
    bool reached = false;
    if (!*crawling && !running_away(s) && (round->free_count > FEW_FREE || round->left_out)) {
        double target = larger(0.9 * goal, round->left_out ? s->spread / 10 : 0);
        reached = descend(&part, target, SMO_SHARE * pivoting_cost(round), !round->left_out, arena).reached;
        *crawling = !reached && !round->left_out;
    }
    if (!reached) {
        double target = larger(GOAL * job->unit, job->rounding) / 4;
        pivot(&part, s->spread > RUNAWAY * job->unit ? s->spread / 100 : target, arena);
    }
    move(s, round, beta, arena);
}

// From far away, SMO on all the points at once saves many rounds. It gets about two steps for each.
static void rough_start(Solver *s, Arena arena) {
    Job *job = s->job;
    Descent descent = descend(&s->all, ROUGH * job->unit, 2.0 * (job->n + 100) * (job->n + 100), false, arena);
    double highest = 0;
    for (Index i = 0; i < job->n; i++) highest = larger(highest, magnitude(job->scores[i]));
    double drift = 2 * descent.travelled * s->largest * job->amplification + root(descent.steps) * highest;
    job->rounding += EPSILON * drift;
    measure(s);
}

// Improve the job's β and scores for up to so many rounds. True if nothing is left for quadprog to do.
// `nearness` is null, or (variables,): how far each variable was from its level before an edit.
EXPORT bool approach(Job *job, Index rounds, const double *nearness) {
    Arena arena = arena_of(job);
    Index variables = job->variables, *group = take(&arena, variables), *chosen = take(&arena, MAX_CHOSEN);
    for (Index v = 0; v < variables; v++) group[v] = job->groups == 2 && job->sides[v] < 0;
    double *gradient = take(&arena, variables);
    Index *free = take(&arena, variables);
    Kernel whole = whole_kernel(job, &arena);
    Problem all = {&whole, variables, job->groups, job->p, job->low, job->high, group, job->beta, job->scores};
    Solver s = {job, all, 0, gradient, free, 0, 0, 0};
    for (Index i = 0; i < job->n; i++) s.largest = larger(s.largest, whole.diagonal[i]);
    measure(&s);
    // SMO would touch most of the rows, which is too dear if the caller computes them.
    bool all_at_once = job->n <= MAX_KEPT && job->source != FROM_CALLER;
    if (all_at_once && !nearness && s.spread > job->unit / 2 && !running_away(&s)) rough_start(&s, arena);
    bool crawling = job->source == FROM_FEATURES;
    double idle = 0, least_spread = INFINITE, best = -INFINITE;
    for (; !job->stopped; rounds--, nearness = 0) {
        double spread = s.spread, goal = (s.free_count <= MAX_SHORTENED ? GOAL : LOOSE_GOAL) * job->unit;
        if (spread <= goal || spread <= job->rounding) return true;  // only better scores can tell more
        if (!(job->rounding < job->unit && spread < INFINITE) || idle >= PATIENCE || rounds < 1) break;
        Round round = next_round(&s, nearness, chosen, arena);
        play(&s, &round, goal, &crawling, arena);
        measure(&s);
        if (spread < 0.9 * least_spread) {
            idle = 0;
            least_spread = spread;
        } else if (s.objective - best > 1e-12 * magnitude(s.objective)) {
            idle = 0;
            best = s.objective;
        } else {  // a neighbourhood's round is only a part of one over all the free variables
            idle += s.free_count <= MAX_FREE ? 1 : MAX_FREE / 8.0 / s.free_count;
        }
    }
    return false;
}

// The bytes of workspace that `approach` needs: the rows kept, a round's matrix and factor, and vectors.
EXPORT Index workspace_size(Index source, Index n, Index variables, Index depth) {
    Index size = fewer(variables, MAX_CHOSEN), kept = n <= MAX_KEPT ? n * padded(n) : 0;
    if (source == FROM_MATRIX) depth = 0;
    Index vectors = 10 * variables + (80 + 2 * depth) * size + 256 * depth + MAX_CHOSEN;
    return 8 * (kept + 2 * size * padded(size) + vectors) + 65536;
}

EXPORT Index job_size(void) { return sizeof(Job); }
