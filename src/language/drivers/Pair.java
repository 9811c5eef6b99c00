// LeetCode supplies JavaFX's Pair. The compiler takes this one only if the solver has none of its own.
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) {
        super(key, value);
    }
}
