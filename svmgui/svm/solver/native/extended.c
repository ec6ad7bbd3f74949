// Weighted sums of kernel values in double-double arithmetic, where a number is the sum of two doubles.
// It relies on every operation being rounded once, so this file must not include vectors.h.
#include "common.h"

typedef struct { double high, low; } Pair;

static inline Pair single(double a) { return (Pair){a, 0}; }

// Knuth's error-free sum.
static inline Pair exact_sum(double a, double b) {
    double sum = a + b, part = sum - a;
    return (Pair){sum, (a - (sum - part)) + (b - part)};
}

// The error-free product. A fused multiply-add and Dekker's splitting give the same bits.
static inline Pair exact_product(double a, double b) {
    double product = a * b;
#if defined(__FMA__) || defined(__aarch64__)
    return (Pair){product, __builtin_fma(a, b, -product)};
#else
    const double splitter = 0x1p27 + 1;
    double a_high = splitter * a - (splitter * a - a), a_low = a - a_high;
    double b_high = splitter * b - (splitter * b - b), b_low = b - b_high;
    return (Pair){product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
#endif
}

static inline Pair normalized(double high, double low) {
    double sum = high + low;
    return (Pair){sum, low - (sum - high)};
}

static inline Pair plus(Pair a, Pair b) {
    Pair sum = exact_sum(a.high, b.high);
    return normalized(sum.high, sum.low + (a.low + b.low));
}

static inline Pair times(Pair a, Pair b) {
    Pair product = exact_product(a.high, b.high);
    return normalized(product.high, product.low + (a.high * b.low + a.low * b.high));
}

// e^x for x ≤ 0, to about 22 digits. With x = k ln 2 + 256 r, it is 2^k (e^r)^256, and e^r has a short series.
static inline Pair exponential(Pair x) {
    const Pair ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
    if (!(x.high > -200)) return single(0);
    int64_t k = (int64_t)(x.high / ln2.high - 0.5);
    Pair r = plus(x, times(ln2, single((double)-k)));
    r = (Pair){r.high / 256, r.low / 256};
    Pair square = times(r, r);
    double t = r.high;
    double tail = t * square.high * (1. / 6 + t * (1. / 24 + t * (1. / 120 + t * (1. / 720 + t / 5040))));
    Pair value = plus(plus(single(1), r), plus((Pair){square.high / 2, square.low / 2}, single(tail)));
    for (int step = 0; step < 8; step++) value = times(value, value);
    double power = (union { int64_t bits; double number; }){.bits = (k + 1023) << 52}.number;
    return (Pair){value.high * power, value.low * power};
}

static inline Pair gaussian(Index m, const double *x, const double *z, double gamma) {
    Pair square = single(0);
    for (Index k = 0; k < m; k++) {
        Pair difference = exact_sum(x[k], -z[k]);
        square = plus(square, times(difference, difference));
    }
    return exponential(times(square, single(-gamma)));
}

static inline Pair polynomial(Index m, const double *x, const double *z, double gamma, double coef0, Index degree) {
    Pair product = single(0), value = single(1);
    for (Index k = 0; k < m; k++) product = plus(product, exact_product(x[k], z[k]));
    Pair base = plus(times(product, single(gamma)), single(coef0));
    for (Index step = 0; step < degree; step++) value = times(value, base);
    return value;
}

// sums[i] = Σⱼ weights[j] k(X[i], centers[j]), for X (n, m) and centers (count, m).
// k is (γ x·z + coef0)^degree, or exp(−γ‖x − z‖²) if the degree is 0.
EXPORT void extended_sums(Index n, Index count, Index m, const double *X, const double *centers,
                          const double *weights, double gamma, double coef0, Index degree, double *sums) {
    for (Index i = 0; i < n; i++) {
        Pair sum = single(0);
        for (Index j = 0; j < count; j++) {
            const double *x = X + i * m, *z = centers + j * m;
            Pair value = degree ? polynomial(m, x, z, gamma, coef0, degree) : gaussian(m, x, z, gamma);
            sum = plus(sum, times(value, single(weights[j])));
        }
        sums[i] = sum.high;
    }
}
