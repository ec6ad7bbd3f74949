// Loops over vectors. A file that includes this lets the compiler fuse each multiplication with an addition,
// so a file of error-free sums must not include it.
#pragma once

#include "common.h"

#ifdef __clang__
#pragma clang fp contract(fast)
#define IN_ANY_ORDER _Pragma("clang fp reassociate(on)")
#else
#define IN_ANY_ORDER
#endif

typedef union { double number; int64_t bits; } Word;

static inline int64_t bits_of(double number) { return (Word){.number = number}.bits; }
static inline double number_of(int64_t bits) { return (Word){.bits = bits}.number; }

// An integer that sorts as the number does. Unlike one of doubles, a maximum of integers vectorizes.
static inline int64_t ordered(double number) {
    int64_t bits = bits_of(number);
    return bits ^ ((bits >> 63) & INT64_MAX);
}

static inline double unordered(int64_t key) { return number_of(key ^ ((key >> 63) & INT64_MAX)); }

static inline double dot(Index n, const double *a, const double *b) {
    IN_ANY_ORDER
    double total = 0;
    for (Index k = 0; k < n; k++) total += a[k] * b[k];
    return total;
}

// a ← a + factor · b
static inline void add_scaled(Index n, double *restrict a, double factor, const double *restrict b) {
    for (Index k = 0; k < n; k++) a[k] += factor * b[k];
}

static inline void fill(Index n, double *a, double value) {
    for (Index k = 0; k < n; k++) a[k] = value;
}

static inline void copy(Index n, double *restrict to, const double *restrict from) {
    for (Index k = 0; k < n; k++) to[k] = from[k];
}
