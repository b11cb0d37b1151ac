#include "machine/motion.h"

/* A larger factor scrambles a number, and does not turn an index into an address. */
enum { FACTOR_MOST = 1 << 24 };

/* An index that steps by at most this still walks in order after it is divided or wrapped. */
enum { SMALL_STEP_MOST = 64 };

static const uint64_t any_span = UINT64_MAX;

/* The values are the program's, and may be anything. */
static int64_t wrapping_sum(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static int64_t wrapping_product(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

static bool is_within(int64_t value, int64_t most) {
    return value >= -most && value <= most;
}

Motion motion_of_kind(MotionKind kind) {
    return (Motion){kind, .step_register = STEP_IS_CONSTANT,
                    .span = kind >= MOTION_COMPUTED ? any_span : 0, .origin = NO_ID};
}

static Motion scaled(Motion value, int64_t factor) {
    if (factor == 1)
        return value;
    if (!is_within(factor, FACTOR_MOST) && value.kind != MOTION_FIXED)
        return motion_of_kind(MAX(value.kind, MOTION_COMPUTED));
    value.step = wrapping_product(value.step, factor);
    if (__builtin_mul_overflow(value.span, (uint64_t)(factor < 0 ? -(factor + 1) : factor - 1) + 1,
                               &value.span))
        value.span = any_span;
    value.origin = NO_ID;
    return value;
}

/* The sum has the first part's origin, at a distance that is no longer known. */
static Motion added(Motion a, Motion b) {
    Motion sum = a;
    sum.kind = MAX(a.kind, b.kind);
    sum.is_reloaded = a.is_reloaded || b.is_reloaded;
    sum.is_distance_exact = false;
    if (__builtin_add_overflow(a.span, b.span, &sum.span))
        sum.span = any_span;
    if (a.kind != MOTION_STEPS) {
        sum.step = b.step;
        sum.step_register = b.step_register;
    } else if (b.kind == MOTION_STEPS) {
        sum.step = wrapping_sum(a.step, b.step);
        sum.step_register = a.step_register == b.step_register ? a.step_register : STEP_IS_UNKNOWN;
    }
    if (sum.kind == MOTION_STEPS && !sum.step && sum.step_register != STEP_IS_UNKNOWN)
        sum.kind = MOTION_FIXED;
    return sum;
}

void motion_find_address(Step *step) {
    step->address = added(step->base, scaled(step->index, step->operation->access.scale));
}

void motion_find_loaded(Step *step) {
    enum { BOUNDED_BYTES_MOST = 2 };
    uint8_t size = step->operation->access.size;
    step->loaded = motion_of_kind(step->is_chase ? MOTION_CHASED : MOTION_LOADED);
    if (step->address.kind == MOTION_FIXED) {
        step->loaded = motion_of_kind(MOTION_FIXED);
        step->loaded.is_reloaded = true;
    } else if (size <= BOUNDED_BYTES_MOST) {
        step->loaded.span = UINT64_C(1) << 8 * size;
    }
}

/* Its inputs other than the flags, and then what it loads. Returns how many. */
static size_t list_operands(const Step *step, Motion operands[static OPERATION_INPUTS_MOST + 1]) {
    size_t count = 0;
    for (size_t i = 0; i < step->operation->input_count; i++)
        if (step->operation->inputs[i] != REG_FLAGS)
            operands[count++] = step->inputs[i];
    if (step->operation->access.loads)
        operands[count++] = step->loaded;
    return count;
}

static Motion linear_result(const Operation *operation, Motion *operands, size_t count,
                            uint32_t result_origin) {
    for (size_t i = 0; i < MIN(count, COUNT_OF(operation->factors)); i++)
        operands[i] = scaled(operands[i], operation->factors[i]);
    Motion sum = count ? operands[0] : motion_of_kind(MOTION_FIXED);
    for (size_t i = 1; i < count; i++) {
        bool keeps_origin = sum.origin == result_origin || operands[i].kind == MOTION_FIXED;
        sum = keeps_origin ? added(sum, operands[i]) : added(operands[i], sum);
    }
    sum.distance = wrapping_sum(sum.distance, operation->constant);
    return sum;
}

static bool has_small_step(Motion value) {
    return value.kind == MOTION_STEPS && value.step_register == STEP_IS_CONSTANT &&
           is_within(value.step, SMALL_STEP_MOST);
}

static Motion multiplied(const Step *step, const Motion *operands) {
    size_t moving = operands[0].kind == MOTION_FIXED, fixed = 1 - moving;
    Motion product = operands[moving];
    if (product.kind != MOTION_STEPS || operands[fixed].kind != MOTION_FIXED)
        return motion_of_kind(MAX(MAX(operands[0].kind, operands[1].kind), MOTION_COMPUTED));
    bool is_in_register = fixed < step->operation->input_count && step->makers[fixed] == NO_ID;
    product.step_register = is_in_register && product.step_register == STEP_IS_CONSTANT
                                ? step->operation->inputs[fixed]
                                : STEP_IS_UNKNOWN;
    product.origin = NO_ID;
    return product;
}

/* An index that wraps around, as in i & 4095, still steps for a long time. */
static Motion narrowed(const Operation *operation, Motion value) {
    enum { STEPS_BEFORE_WRAPPING = 16 };
    bool has_mask =
        operation->kind == OPERATION_AND && operation->has_constant && operation->constant > 0;
    value.origin = NO_ID;
    if (has_small_step(value) && operation->kind != OPERATION_AND)
        return motion_of_kind(MOTION_ADVANCES);
    if (has_small_step(value) &&
        (!has_mask || is_within(value.step * STEPS_BEFORE_WRAPPING, operation->constant)))
        return value;
    Motion result = motion_of_kind(MAX(value.kind, MOTION_COMPUTED));
    uint64_t whole = operation->width == sizeof(uint32_t) ? UINT32_MAX : any_span;
    uint64_t before = value.kind >= MOTION_COMPUTED ? MIN(value.span, whole) : whole;
    if (has_mask)
        result.span = MIN(before, (uint64_t)operation->constant);
    else if (operation->kind == OPERATION_SHIFT_RIGHT && operation->has_constant)
        result.span = before >> (operation->constant & 63);
    return result;
}

static Motion moved(const Step *step, const Motion *operands, size_t count) {
    Motion value = count ? operands[count - 1] : motion_of_kind(MOTION_FIXED);
    if (step->operation->width == 1 && value.kind != MOTION_FIXED) {
        value = motion_of_kind(MAX(value.kind, MOTION_COMPUTED));
        value.span = UINT8_MAX;
    }
    return value;
}

static Motion mixed(const Step *step, const Motion *operands, size_t count) {
    Motion result = motion_of_kind(MOTION_COMPUTED);
    uint64_t widest = 0;
    for (size_t i = 0; i < count; i++) {
        result.kind = MAX(result.kind, operands[i].kind);
        widest = MAX(widest, operands[i].kind >= MOTION_COMPUTED ? operands[i].span : any_span);
    }
    if (step->operation->width == 1)
        result.span = UINT8_MAX;
    else if (step->operation->kind == OPERATION_SELECT)
        result.span = widest;
    return result;
}

static bool has_fixed_inputs(const Step *step) {
    for (size_t i = 0; i < step->operation->input_count; i++)
        if (step->inputs[i].kind != MOTION_FIXED)
            return false;
    return !step->operation->access.loads || step->loaded.kind == MOTION_FIXED;
}

void motion_find_result(Step *step, uint32_t result_origin) {
    const Operation *operation = step->operation;
    Motion operands[OPERATION_INPUTS_MOST + 1];
    size_t count = list_operands(step, operands);
    bool narrows = operation->kind == OPERATION_AND || operation->kind == OPERATION_SHIFT_RIGHT;
    if (operation->kind == OPERATION_MOVE) {
        step->result = moved(step, operands, count);
    } else if (operation->kind == OPERATION_LINEAR) {
        step->result = linear_result(operation, operands, count, result_origin);
    } else if (operation->kind == OPERATION_CALL) {
        step->result = motion_of_kind(MOTION_COMPUTED);
    } else if (has_fixed_inputs(step)) {
        step->result = motion_of_kind(MOTION_FIXED);
        for (size_t i = 0; i < count; i++)
            step->result.is_reloaded |= operands[i].is_reloaded;
    } else if (operation->kind == OPERATION_MULTIPLY && count >= 2) {
        step->result = multiplied(step, operands);
        if (count > 2)
            step->result = added(step->result, operands[2]);
    } else if (operation->kind == OPERATION_COMPARE) {
        step->result = motion_of_kind(MOTION_ADVANCES);
        for (size_t i = 0; i < count; i++)
            step->result.kind = MAX(step->result.kind, operands[i].kind);
    } else if (narrows && count && (count == 1 || operands[1].kind == MOTION_FIXED)) {
        step->result = narrowed(operation, operands[0]);
    } else {
        step->result = mixed(step, operands, count);
    }
}
