/* Lets the C compiler describe each parameter's real type, for the runtime to fill in. */
#include "knightcheck_runtime.h"

/* The macros below are expanded after the solver's code, whose own macros may redefine the name of any type. */
typedef unsigned long long kc_unsigned_long_long;
typedef unsigned long kc_unsigned_long;
typedef unsigned short kc_unsigned_short;
typedef unsigned char kc_unsigned_char;
typedef signed char kc_signed_char;
typedef long long kc_long_long;
typedef _Bool kc_bool;
typedef char kc_char;
typedef float kc_float;
typedef double kc_double;
typedef short kc_short;
typedef int kc_int;
typedef long kc_long;
typedef unsigned kc_unsigned;

#define KC_SAME __builtin_types_compatible_p
#define KC_VALUE(T) (*(T *)0)
#define KC_DECAYED(T) __typeof__(((void)0, KC_VALUE(T)))
#define KC_IS_POINTER(T) (__builtin_classify_type(KC_VALUE(T)) == 5)
/* What T holds or points to. Anything else gives char, so that no type makes this an error. */
#define KC_INNER(T) __typeof__(*__builtin_choose_expr(KC_IS_POINTER(T), KC_VALUE(T), (kc_char *)0))

#ifdef __SIZEOF_INT128__
typedef __int128 kc_int128;
typedef unsigned __int128 kc_unsigned_int128;
#define KC_WIDE_KINDS kc_int128: KC_SIGNED, kc_unsigned_int128: KC_UNSIGNED,
#else
#define KC_WIDE_KINDS
#endif

#define KC_KIND(T)                                                                                      \
    _Generic(KC_VALUE(T), kc_bool: KC_BOOL, kc_char: KC_CHAR, kc_float: KC_REAL, kc_double: KC_REAL,    \
        kc_signed_char: KC_SIGNED, kc_short: KC_SIGNED, kc_int: KC_SIGNED, kc_long: KC_SIGNED,          \
        kc_long_long: KC_SIGNED, kc_unsigned_char: KC_UNSIGNED, kc_unsigned_short: KC_UNSIGNED,         \
        kc_unsigned: KC_UNSIGNED, kc_unsigned_long: KC_UNSIGNED, kc_unsigned_long_long: KC_UNSIGNED,    \
        KC_WIDE_KINDS                                                                                   \
        default: !KC_IS_POINTER(T) ? KC_OTHER : KC_SAME(T, KC_DECAYED(T)) ? KC_POINTER : KC_ARRAY)

#define KC_LEVEL(T) {KC_KIND(T), sizeof(T)}

/* An array without a length has no size, and is compatible with one of any length. */
#define KC_IS_OPEN(T, Item) (KC_SAME(T, Item[1]) && KC_SAME(T, Item[2]))
#define KC_SIZE(T, Item) \
    (KC_IS_OPEN(T, Item) ? 0 : sizeof *__builtin_choose_expr(KC_IS_OPEN(T, Item), (kc_char *)0, (T *)0))

/* Declares `name` with the value of an argument, or returns if that does not fit. */
#define KC_ARGUMENT(T, name, index)                                                                     \
    typedef KC_INNER(T) T##_1;                                                                          \
    typedef KC_INNER(T##_1) T##_2;                                                                      \
    typedef KC_INNER(T##_2) T##_3;                                                                      \
    static const struct kc_level T##_levels[] = {                                                       \
        {KC_KIND(T), KC_SIZE(T, T##_1)}, KC_LEVEL(T##_1), KC_LEVEL(T##_2), KC_LEVEL(T##_3), {KC_OTHER, 1}}; \
    static KC_DECAYED(T) T##_stored[KC_BLOCK];                                                          \
    if (kc_step != KC_CALLING && !kc_read_parameter(&kc_arguments[index], (void *)&T##_stored[kc_at], T##_levels)) \
        return;                                                                                         \
    KC_DECAYED(T) name = T##_stored[kc_at];

/* Makes the call and writes its record. A struct, or a pointer that is no string, cannot be written. */
#define KC_ANSWER(call)                                                                                 \
    enum { kc_is_void = KC_SAME(__typeof__(call), void) };                                              \
    typedef __typeof__(((void)0, __builtin_choose_expr(kc_is_void, 0, call))) kc_result_type;           \
    struct kc_level kc_result_level = KC_LEVEL(kc_result_type);                                         \
    if (KC_KIND(kc_result_type) > KC_REAL && !KC_SAME(kc_result_type, kc_char *) &&                     \
        !KC_SAME(kc_result_type, const kc_char *))                                                      \
        return;                                                                                         \
    if (kc_step == KC_STORING) continue;                                                                \
    kc_result_type kc_result = __builtin_choose_expr(kc_is_void, (call, 0), call);                      \
    KC_KEEP(kc_result);                                                                                 \
    if (kc_step == KC_CALLING) continue;                                                                \
    kc_start_record('=');                                                                               \
    if (!kc_is_void && !kc_write_out(&kc_result, kc_result_level)) kc_write(&kc_result, kc_result_level);

/* A pointer to a table is taken to have 64 items. */
#define KC_LENGTH(table) (KC_KIND(__typeof__(table)) == KC_ARRAY ? sizeof(table) / sizeof((table)[0]) : 64)
#define KC_HAS(table, index) ((index) >= 0 && (index) < KC_LENGTH(table))

/* Answers with one item of a table. A function that gives the table is called once. */
#define KC_LOOK_UP_1(table, i) KC_ITEM(table, KC_HAS(table, i), kc_items[i])
#define KC_LOOK_UP_2(table, i, j) KC_ITEM(table, KC_HAS(table, i) && KC_HAS((table)[0], j), kc_items[i][j])
#define KC_ITEM(table, is_there, item)                                                                  \
    static __typeof__(&(table)[0]) kc_items;                                                            \
    if (!kc_items) kc_items = &(table)[0];                                                              \
    typedef __typeof__(item) kc_item;                                                                   \
    typedef KC_INNER(kc_item) kc_square;                                                                \
    if (!(is_there) || KC_KIND(kc_item) == KC_POINTER || (KC_KIND(kc_item) != KC_ARRAY && sizeof(kc_item) != 8)) \
        return;                                                                                         \
    if (KC_KIND(kc_item) == KC_ARRAY) {                                                                 \
        struct kc_level kc_square_level = KC_LEVEL(kc_square);                                          \
        if (kc_step == KC_ANSWERING) kc_write_list(&item, sizeof(kc_item), kc_square_level);            \
        continue;                                                                                       \
    }                                                                                                   \
    kc_unsigned_long_long kc_mask;                                                                      \
    __builtin_memcpy(&kc_mask, (const void *)&item, sizeof kc_mask);                                    \
    KC_ANSWER(kc_mask)
