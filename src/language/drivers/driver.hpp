// Converts arguments and results by their C++ types. Containers are known by what they can do, since
// their headers would take longer to compile than most solvers.
#include "knightcheck_runtime.h"
#include <exception>
#include <type_traits>
#include <utility>

namespace kc {

using Word = unsigned long long;

template <class T> concept Range = requires(T range) { range.begin() != range.end(); };
template <class T> concept Text = Range<T> && requires { typename T::traits_type; };
template <class T> concept Tuple = requires { std::tuple_size<T>::value; };
template <class T> concept Bitset = requires(T bits) { bits.to_ullong(); };
template <class T> concept Plain = std::is_class_v<T> && std::is_trivially_copyable_v<T> && !Range<T>;
// Braces refuse to narrow, so a struct of two ints is not taken for a word.
template <class T> concept Newtype = Plain<T> && sizeof(T) == sizeof(Word) && requires(Word word) { T{word}; };
// A square or a colour in a struct of its own.
template <class T> concept Small = Plain<T> && sizeof(T) <= sizeof(int) && std::is_constructible_v<T, int> &&
                                   !(std::is_aggregate_v<T> && std::is_constructible_v<T, int, int>);
template <class T> concept Point = Plain<T> && sizeof(T) == 2 * sizeof(int) && requires(int x) { T{x, x}; };
// A move, as the coordinates of two squares.
template <class T> concept TwoPoints = Plain<T> && sizeof(T) == 4 * sizeof(int) && requires(int x) { T{x, x, x, x}; };

template <class T>
concept Writable = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_convertible_v<T, const char *> ||
                   Range<T> || Tuple<T> || Bitset<T> || Newtype<T> || Point<T> || TwoPoints<T>;

template <Writable T> void write(const T &result);
template <class T> bool read(const kc_value &value, T &to);

// The collection that this call is to fill, and what writes it.
static const void *out;
static void (*write_out)();

template <class T> bool read_out(T &to) {
    if constexpr (std::is_pointer_v<T> && requires { sizeof *to; }) {
        return (to = (T)kc_make_out({std::is_integral_v<std::remove_pointer_t<T>> ? KC_SIGNED : KC_OTHER, sizeof *to}));
    } else if constexpr (requires { to.clear(); requires Writable<typename T::value_type>; }) {
        out = &to;
        return (write_out = [] { kc::write(*static_cast<const T *>(out)); });
    }
    return false;
}

// Fills an array of `room` items. A text may leave some over, and a list may not.
template <class Item> bool read_items(const kc_value &value, Item *to, long long room) {
    if (value.tag == KC_TEXT) {
        if constexpr (sizeof(Item) == 1 && std::is_integral_v<Item> && !std::is_same_v<Item, bool>) {
            for (int i = 0; value.items && i < value.length && i < room; i++) to[i] = value.items[i].bits;
            return value.length <= room;
        }
    }
    if (value.tag != KC_LIST || value.length != room) return false;
    for (int i = 0; i < value.length; i++)
        if (!kc::read(value.items[i], to[i])) return false;
    return true;
}

template <class Item> bool read_pointer(const kc_value &value, Item *&to, long long room) {
    auto *items = new std::remove_cv_t<Item>[room + 8]();
    to = items;
    return kc::read_items(value, items, room);
}

template <class T, auto... Index>
bool read_tuple(const kc_value &value, T &to, std::index_sequence<Index...>) {
    using std::get;
    return value.tag == KC_LIST && value.length == sizeof...(Index) &&
           (kc::read(value.items[Index], get<Index>(to)) && ...);
}

template <class T> bool read_collection(const kc_value &value, T &to) {
    using Item = typename T::value_type;
    if (value.tag != (Text<T> ? KC_TEXT : KC_LIST) || (value.length && !value.items)) return false;
    for (int i = 0; i < value.length; i++) {
        Item item{};
        if (!kc::read(value.items[i], item)) return false;
        if constexpr (requires { to.push_back(item); }) to.push_back(item);
        else to.insert(item);
    }
    return true;
}

template <class T> bool read(const kc_value &value, T &to) {
    if constexpr (std::is_same_v<T, bool>) {
        return kc_read_truth(&value, &to);
    } else if constexpr (std::is_same_v<T, char>) {
        return kc_read_character(&value, &to);
    } else if constexpr (std::is_integral_v<T>) {
        return kc_read_integer(&value, &to, sizeof to, std::is_signed_v<T>);
    } else if constexpr (std::is_enum_v<T>) {
        return kc_read_integer(&value, &to, sizeof to, std::is_signed_v<std::underlying_type_t<T>>);
    } else if constexpr (std::is_floating_point_v<T>) {
        int number;
        return kc::read(value, number) && (to = number, true);
    } else if constexpr (std::is_array_v<T>) {
        return kc::read_items(value, to, std::extent_v<T>);
    } else if constexpr (std::is_pointer_v<T> && requires { new std::remove_pointer_t<T>[1](); }) {
        return kc::read_pointer(value, to, value.length);
    } else if constexpr (Tuple<T> && Range<T>) {
        return kc::read_items(value, to.data(), to.size());
    } else if constexpr (Tuple<T>) {
        return kc::read_tuple(value, to, std::make_index_sequence<std::tuple_size<T>::value>());
    } else if constexpr (Bitset<T> || Newtype<T>) {
        Word word;
        if (!kc::read(value, word)) return false;
        to = T{word};
        if constexpr (Bitset<T>) return to.to_ullong() == word;
        return true;
    } else if constexpr (Point<T>) {
        int pair[2];
        return kc::read(value, pair) && (to = T{pair[0], pair[1]}, true);
    } else if constexpr (requires { typename T::mapped_type; }) {
        return false;
    } else if constexpr (requires { to.clear(), to.insert(to.end(), *to.begin()); }) {
        return kc::read_collection(value, to);
    } else if constexpr (Range<T> && requires { T(to.data(), to.size()); }) {  // A view or a span.
        decltype(to.data()) items;
        return kc::read_pointer(value, items, value.length) && (to = T(items, value.length), true);
    } else {
        return false;
    }
}

// A value for a parameter of type T, or null if the argument does not fit.
template <class T> auto *argument(int index) {
    using Stored = std::remove_cvref_t<T>;
    const kc_value &value = kc_arguments[index];
    if constexpr (std::is_unbounded_array_v<Stored>) {
        return argument<std::decay_t<Stored>>(index);
    } else if constexpr (Small<Stored>) {
        unsigned char number;
        return kc::read(value, number) ? new Stored(int(number)) : nullptr;
    } else if constexpr (requires { new Stored[1](); }) {
        // The slack keeps a small overrun, which golfed code lives with, out of other memory.
        Stored *stored = new Stored[2]();
        return (value.tag == KC_OUT ? kc::read_out(*stored) : kc::read(value, *stored)) ? stored : nullptr;
    } else if constexpr (Newtype<Stored>) {
        Word word;
        return kc::read(value, word) ? new Stored{word} : nullptr;
    } else {
        return static_cast<Stored *>(nullptr);
    }
}

template <class T, class Stored> decltype(auto) passed(Stored &stored) {
    if constexpr (std::is_rvalue_reference_v<T>) return std::move(stored);
    else return (stored);
}

// An instance for one call. It is on the heap, because solutions keep large tables as members.
template <class T> struct Fresh {
    T *instance = new T();
    ~Fresh() { delete instance; }
    T *operator->() { return instance; }
};

// An allocation would take longer than a quick method does.
template <class T> requires std::is_empty_v<T> struct Fresh<T> {
    T instance = T();
    T *operator->() { return &instance; }
};

// The one instance whose initialisers are called, and whose tables are read.
template <class T> T *shared() {
    static T *instance = new T();
    return instance;
}

template <Writable T> void write(const T &result) {
    unsigned written = 0;
    auto write_item = [&](const auto &item) {
        if (written == kc_most_items) return;
        if (written++) kc_write_character(',');
        write(item);
    };
    if constexpr (std::is_same_v<T, bool>) {
        kc_write_text(result ? "true" : "false");
    } else if constexpr (std::is_floating_point_v<T>) {
        kc_write_real(result);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        kc_write_integer(static_cast<Word>(result), std::is_signed_v<T>);
    } else if constexpr (std::is_pointer_v<T>) {
        kc_write_text(result);
    } else if constexpr (Text<T>) {
        for (char character : result) kc_write_character(character);
    } else if constexpr (Bitset<T>) {
        kc_write_integer(result.to_ullong(), false);
    } else if constexpr (Newtype<T> && !Tuple<T>) {
        kc_write_integer(__builtin_bit_cast(Word, result), false);
    } else {
        kc_write_character('[');
        if constexpr (Range<T>) {
            for (const auto &item : result) write_item(item);
        } else if constexpr (Tuple<T>) {
            [&]<auto... Index>(std::index_sequence<Index...>) {
                using std::get;
                (write_item(get<Index>(result)), ...);
            }(std::make_index_sequence<std::tuple_size<T>::value>());
        } else if constexpr (TwoPoints<T>) {
            struct Ints { int items[4]; };
            for (int item : __builtin_bit_cast(Ints, result).items) write_item(item);
        } else {
            const auto &[x, y] = result;
            write_item(x), write_item(y);
        }
        kc_write_character(']');
    }
}

template <class Call> [[gnu::always_inline]] inline void answer(int step, Call call) {
    using Result = decltype(call());
    if (step == KC_STORING) return;
    if constexpr (std::is_void_v<Result>) {
        call();
        if (step == KC_ANSWERING) kc_start_record('=');
        if (step == KC_ANSWERING && write_out) write_out();
    } else if constexpr (Writable<Result>) {
        Result result = call();
        KC_KEEP(result);
        if (step == KC_CALLING) return;
        kc_start_record('=');
        if (write_out) write_out();
        else if (!kc_write_out(&result, {std::is_integral_v<Result> ? KC_SIGNED : KC_OTHER, sizeof result})) kc::write(result);
    }
}

// Whether a table has an item at these indices. A pointer to a table is taken to have 64.
template <class T, class... Rest> bool has(T &table, int index, Rest... rest) {
    Word length = 64;
    if constexpr (std::is_bounded_array_v<T>) length = std::extent_v<T>;
    else if constexpr (requires { table.size(); }) length = table.size();
    if (index < 0 || Word(index) >= length) return false;
    if constexpr (sizeof...(rest) > 0) return kc::has(table[index], rest...);
    return true;
}

// An array cannot be returned, so this stands for it.
template <class T> struct Row {
    T *first, *last;
    T *begin() const { return first; }
    T *end() const { return last; }
};

template <class T, class... Rest> auto at(T &table, int index, Rest... rest) {
    using Item = std::remove_reference_t<decltype(table[index])>;
    if constexpr (sizeof...(rest) > 0) return kc::at(table[index], rest...);
    else if constexpr (!std::is_array_v<Item>) return table[index];
    else return Row<std::remove_extent_t<Item>>{table[index], table[index] + std::extent_v<Item>};
}

inline void call_guarded(void (*call)()) {
    write_out = nullptr;
    try {
        call();
    } catch (const std::exception &error) {
        kc_start_record('!');
        kc_write_text(error.what());
    } catch (...) {
        kc_start_record('!');
        kc_write_text("an exception was thrown");
    }
}

template <class Entry> void guarded() { call_guarded(Entry::call); }

}  // namespace kc

// Declares `name` with the value of an argument, or returns if that does not fit.
#define KC_ARGUMENT(T, name, index)                                                       \
    static decltype(kc::argument<T>(index)) T##_stored[KC_BLOCK];                         \
    if (kc_step != KC_CALLING && !(T##_stored[kc_at] = kc::argument<T>(index))) return;   \
    auto &name = *T##_stored[kc_at];

#define KC_ANSWER(...) kc::answer(kc_step, [&] { return __VA_ARGS__; });
