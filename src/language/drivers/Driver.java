// Calls Java methods and lambdas for knightcheck. See src/run/records.rs.
// Single imports win over any class of the same name beside the solver. There are no lambdas here, since
// the first one costs the JVM a long start.
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.BaseStream;

class KnightcheckDriver {
    /** Stands for an argument that does not fit its parameter. */
    private static final Object UNFIT = new Object();

    /** A function of the source. Overloads with as many parameters share it. */
    private static class Entry {
        final List<Method> methods = new ArrayList<>();
        /** A lambda, and the type that it was declared with. */
        Object target;
        Type declared;
        String name, record;
    }

    /** A table, which is served as a function of its indices. */
    static class Table {
        Class<?> owner;
        String member;
        Object items;

        Object at(int index) { return item(items, index); }
        Object at(int first, int second) { return item(item(items, first), second); }

        private static Object item(Object items, int index) {
            if (items instanceof Map) return ((Map<?, ?>) items).get(index);
            return items instanceof List ? ((List<?>) items).get(index) : Array.get(items, index);
        }
    }

    /** A call whose arguments are converted. */
    private static class Call {
        Method method;
        Object target;
        Object[] arguments;
    }

    /** How many calls have their arguments stored at once, to be timed. */
    private static final int BLOCK = 256;

    /** The JIT needs this many times as long as a compiled function to show its speed. */
    private static final int WARM_UP = 8;

    private final List<Entry> listed = new ArrayList<>();
    private final List<Entry> setups = new ArrayList<>();
    private final List<String> requests = new ArrayList<>();
    private final PrintStream out;
    private final int flushEvery;
    private Throwable loadFailure;

    KnightcheckDriver() throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        flushEvery = Math.max(1, Integer.parseInt(in.readLine().trim()));
        for (String line; (line = in.readLine()) != null; ) if (!line.isEmpty()) requests.add(line);
        FileOutputStream stdout = new FileOutputStream(FileDescriptor.out);
        out = new PrintStream(new BufferedOutputStream(stdout), flushEvery == 1, "UTF-8") {
            @Override public void close() { flush(); }
        };
        System.setOut(out);
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override public void run() { out.flush(); }
        });
    }

    void addLambda(String name, int count, String words, Object lambda) {
        Entry entry = entry(name, count, words);
        hold(entry, lambda, lambda.getClass().getInterfaces()[0]);
        listed.add(entry);
    }

    /** A method, or a field that holds a lambda. */
    void addMember(String name, int count, String words, boolean isListed, boolean isSetup, String owner) {
        Entry entry = entry(name, count, words);
        if (isListed) listed.add(entry);
        if (isSetup) setups.add(entry);
        try {
            Class<?> type = Class.forName(owner);
            for (Method method : type.getDeclaredMethods())
                if (method.getName().equals(name) && method.getParameterCount() == count && !method.isBridge())
                    entry.methods.add(method);
            if (entry.methods.isEmpty()) {
                Field field = type.getDeclaredField(name);
                field.setAccessible(true);
                Object lambda = field.get(Modifier.isStatic(field.getModifiers()) ? null : instance(type));
                if (lambda != null) hold(entry, lambda, field.getGenericType());
            }
        } catch (ExceptionInInitializerError error) {
            loadFailure = error.getCause();
        } catch (ReflectiveOperationException | LinkageError unserved) {
            entry.methods.clear();
        }
    }

    /** A field, or a method without parameters, that gives a table. */
    void addTable(String name, int count, String words, String owner, String member) {
        Entry entry = entry(name, count, words);
        Table table = new Table();
        try {
            table.owner = Class.forName(owner);
        } catch (ExceptionInInitializerError error) {
            loadFailure = error.getCause();
        } catch (ClassNotFoundException | LinkageError unserved) {
            return;
        }
        table.member = member;
        entry.target = table;
        entry.methods.addAll(Arrays.asList(Table.class.getDeclaredMethods()));
        for (Iterator<Method> rest = entry.methods.iterator(); rest.hasNext(); )
            if (!rest.next().getName().equals("at")) rest.remove();
        listed.add(entry);
    }

    /** Fetches the items of a table, once its initialisers have run. */
    private void fetch(Table table) throws ReflectiveOperationException {
        for (Method method : table.owner.getDeclaredMethods())
            if (method.getName().equals(table.member) && method.getParameterCount() == 0) {
                method.setAccessible(true);
                table.items = method.invoke(holder(table.owner, method.getModifiers()));
                return;
            }
        Field field = table.owner.getDeclaredField(table.member);
        field.setAccessible(true);
        table.items = field.get(holder(table.owner, field.getModifiers()));
    }

    /** An instance that is set up, or null for a static member. */
    private Object holder(Class<?> type, int modifiers) throws ReflectiveOperationException {
        if (Modifier.isStatic(modifiers)) return null;
        Object instance = instance(type);
        setUp(instance, null);
        return instance;
    }

    private static Entry entry(String name, int count, String words) {
        Entry entry = new Entry();
        entry.name = name;
        entry.record = name + '\u001d' + count + '\u001d' + count + '\u001d' + words;
        return entry;
    }

    private static void hold(Entry entry, Object lambda, Type declared) {
        entry.target = lambda;
        entry.declared = declared;
        for (Method method : raw(declared).getMethods())
            if (Modifier.isAbstract(method.getModifiers())) entry.methods.add(method);
    }

    void serve() throws Exception {
        for (Entry entry : listed) record("@" + entry.record);
        String failure = loadFailure == null ? null : describe(loadFailure);
        for (Entry entry : setups) {
            record("*" + entry.name);
            String outcome = failure == null ? call(entry, new ArrayList<Object>()) : "";
            if (outcome.startsWith("!")) failure = outcome.substring(1);
        }
        record(failure == null ? "+" : "-" + failure);
        out.flush();
        for (int done = 0; failure == null && done < requests.size(); ) {
            List<?> request = (List<?>) new KnightcheckParser(requests.get(done)).value();
            int index = ((Number) request.get(0)).intValue();
            boolean isServed = index < listed.size() && ((Number) request.get(1)).intValue() == 0;
            record(isServed ? call(listed.get(index), request.subList(2, request.size())) : "?");
            if (++done % flushEvery == 0) out.flush();
        }
        String milliseconds = System.getenv("KNIGHTCHECK_TIME");
        if (failure == null && milliseconds != null && requests.size() > 1)
            record("#" + timeCalls(requests.subList(1, requests.size()), Long.parseLong(milliseconds) * WARM_UP));
        out.flush();
        Runtime.getRuntime().halt(0);
    }

    /** The nanoseconds of the fastest pass over `lines`. */
    private long timeCalls(List<String> lines, long milliseconds) throws Exception {
        List<List<?>> parsed = new ArrayList<>();
        for (String line : lines) parsed.add((List<?>) new KnightcheckParser(line).value());
        long fastest = Long.MAX_VALUE, end = System.nanoTime() + milliseconds * 1000000;
        do {
            long pass = 0;
            for (int first = 0; first < parsed.size(); first += BLOCK) {
                Call[] calls = new Call[Math.min(BLOCK, parsed.size() - first)];
                for (int i = 0; i < calls.length; i++) {
                    List<?> request = parsed.get(first + i);
                    calls[i] = prepare(listed.get(((Number) request.get(0)).intValue()), request.subList(2, request.size()));
                }
                pass += timeBlock(calls);
            }
            fastest = Math.min(fastest, pass);
        } while (System.nanoTime() < end);
        return fastest;
    }

    private static long timeBlock(Call[] calls) throws Exception {
        long start = System.nanoTime();
        // The result is stored, so that the JIT cannot drop the call.
        for (Call call : calls) call.target = call.method.invoke(call.target, call.arguments);
        return System.nanoTime() - start;
    }

    private void record(String text) {
        out.print('\u001e' + text.replace('\n', '\u001f') + '\n');
    }

    private String call(Entry entry, List<?> values) {
        try {
            Call call = prepare(entry, values);
            if (call == null) return "?";
            Object result = call.method.invoke(call.target, call.arguments);
            int out = values.indexOf(KnightcheckParser.OUT);
            if (out >= 0 && !(result instanceof Iterable)) return "=" + written(call.arguments[out]);
            return call.method.getReturnType() == void.class ? "=" : "=" + written(result);
        } catch (InvocationTargetException error) {
            return "!" + describe(error.getCause());
        } catch (ReflectiveOperationException unserved) {
            return "?";
        } catch (RuntimeException | Error error) {
            return "!" + describe(error);
        }
    }

    /** Null if the values fit no overload. */
    private Call prepare(Entry entry, List<?> values) throws ReflectiveOperationException {
        if (entry.target instanceof Table && ((Table) entry.target).items == null) fetch((Table) entry.target);
        for (Method method : entry.methods) {
            Type[] types = method.getGenericParameterTypes();
            if (types.length != values.size()) continue;
            Call call = new Call();
            call.method = method;
            call.target = entry.target;
            call.arguments = new Object[types.length];
            for (int i = 0; i < types.length; i++)
                call.arguments[i] = convert(values.get(i), resolved(types[i], entry.declared));
            if (Arrays.asList(call.arguments).contains(UNFIT)) continue;
            if (call.target == null && !Modifier.isStatic(method.getModifiers())) {
                call.target = instance(method.getDeclaringClass());
                setUp(call.target, method);
            }
            method.setAccessible(true);
            return call;
        }
        return null;
    }

    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** A fresh instance has none of the tables that its class's setup methods fill. */
    private void setUp(Object instance, Method called) throws ReflectiveOperationException {
        for (Entry entry : setups)
            for (Method method : entry.methods) {
                boolean isOwn = method.getDeclaringClass() == instance.getClass() && !method.equals(called);
                if (!isOwn || Modifier.isStatic(method.getModifiers())) continue;
                method.setAccessible(true);
                method.invoke(instance);
            }
    }

    private static String describe(Throwable error) {
        String text = error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            String owner = frame.getClassName();
            boolean isOfTheLibrary = owner.matches("(java|javax|jdk|sun|com[.]sun)[.].*");
            if (!isOfTheLibrary && !owner.startsWith("Knightcheck") && frame.getLineNumber() > 0) frames.add(frame);
        }
        // The stack may run out in any helper, but the recursive call fills the trace.
        while (error instanceof StackOverflowError && frames.size() > 1 && frames.lastIndexOf(frames.get(0)) == 0) frames.remove(0);
        // The outermost is in the solver's own file. An inner one may be in a file beside it.
        if (frames.size() > 1 && !frames.get(0).getFileName().equals(frames.get(frames.size() - 1).getFileName()))
            text += ", in " + frames.get(0).getFileName() + ":" + frames.get(0).getLineNumber();
        for (StackTraceElement frame : frames)
            if (frame.getFileName().equals(frames.get(frames.size() - 1).getFileName()))
                return text + " (line " + frame.getLineNumber() + ")";
        return text;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType)
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** What a type variable, such as the T of Function, stands for in `declared`. */
    private static Type resolved(Type type, Type declared) {
        if (!(declared instanceof ParameterizedType)) return type;
        int index = Arrays.<Type>asList(raw(declared).getTypeParameters()).indexOf(type);
        return index < 0 ? type : ((ParameterizedType) declared).getActualTypeArguments()[index];
    }

    private static Object convert(Object value, Type type) {
        Class<?> wanted = raw(type);
        boolean wantsTruth = wanted == boolean.class || wanted == Boolean.class;
        if (value == null) return wanted == String.class ? null : UNFIT;
        if (value == KnightcheckParser.OUT) return wanted.isArray() ? UNFIT : collection(new ArrayList<Object>(), type);
        if (value instanceof Boolean) return wantsTruth ? value : UNFIT;
        if (value instanceof List) return collection((List<?>) value, type);
        if (value instanceof String) {
            String text = (String) value;
            if (wanted == String.class || wanted == CharSequence.class) return text;
            if (wanted.isEnum())
                for (Object constant : wanted.getEnumConstants())
                    if (((Enum<?>) constant).name().equalsIgnoreCase(text)) return constant;
            if (wanted == char[].class) return text.toCharArray();
            if (wanted == byte[].class) return text.getBytes();
            boolean wantsCharacter = wanted == char.class || wanted == Character.class;
            return wantsCharacter && text.length() == 1 ? (Object) text.charAt(0) : UNFIT;
        }
        if (!(value instanceof BigInteger)) return UNFIT;
        BigInteger number = (BigInteger) value;
        int bits = number.bitLength();
        if (wanted == BigInteger.class) return number;
        // A colour goes by its place. A square goes by its name, since its place need not be its bit.
        if (wanted.isEnum() && wanted.getEnumConstants().length <= 3 && number.signum() >= 0 && bits <= 1)
            return number.intValue() < wanted.getEnumConstants().length ? wanted.getEnumConstants()[number.intValue()] : UNFIT;
        if (wanted == BitSet.class && number.signum() >= 0) return BitSet.valueOf(new long[] {number.longValue()});
        if (wanted == long.class || wanted == Long.class) return number.longValue();
        if ((wanted == int.class || wanted == Integer.class) && bits < 32) return number.intValue();
        if ((wanted == short.class || wanted == Short.class) && bits < 16) return number.shortValue();
        if ((wanted == byte.class || wanted == Byte.class) && bits < 8) return number.byteValue();
        if ((wanted == double.class || wanted == Double.class) && bits < 32) return number.doubleValue();
        return wantsTruth && bits <= 1 && number.signum() >= 0 ? (Object) (bits == 1) : UNFIT;
    }

    private static Object collection(List<?> values, Type type) {
        Class<?> wanted = raw(type);
        Type itemType = wanted.getComponentType();
        if (type instanceof GenericArrayType) itemType = ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof ParameterizedType) itemType = ((ParameterizedType) type).getActualTypeArguments()[0];
        if (itemType == null) return square(values, wanted);
        List<Object> items = new ArrayList<>();
        for (Object value : values) items.add(convert(value, itemType));
        if (items.contains(UNFIT)) return UNFIT;
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
            return array;
        }
        if (wanted.isInstance(items)) return items;
        if (wanted.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>(items);
        if (wanted.isAssignableFrom(LinkedList.class)) return new LinkedList<>(items);
        boolean isOrdered = Comparable.class.isAssignableFrom(raw(itemType));
        return isOrdered && wanted.isAssignableFrom(TreeSet.class) ? new TreeSet<>(items) : UNFIT;
    }

    /** A pair of numbers as an instance of a class that is made from two ints, such as `Node(x, y)`. */
    private static Object square(List<?> values, Class<?> wanted) {
        if (values.size() != 2) return UNFIT;
        try {
            Constructor<?> constructor = wanted.getDeclaredConstructor(int.class, int.class);
            constructor.setAccessible(true);
            return constructor.newInstance(convert(values.get(0), int.class), convert(values.get(1), int.class));
        } catch (ReflectiveOperationException | RuntimeException unfit) {
            return UNFIT;
        }
    }

    private static String written(Object result) {
        if (result instanceof char[]) return new String((char[]) result);
        if (result instanceof Double || result instanceof Float) {
            double number = ((Number) result).doubleValue();
            if (Double.isFinite(number) && number == Math.rint(number)) return new BigDecimal(number).toPlainString();
        }
        Collection<Object> items = new ArrayList<>();
        if (result instanceof BitSet) result = ((BitSet) result).stream();
        if (result instanceof Iterable) {
            for (Object item : (Iterable<?>) result) items.add(item);
        } else if (result instanceof BaseStream) {
            for (Iterator<?> rest = ((BaseStream<?, ?>) result).iterator(); rest.hasNext(); ) items.add(rest.next());
        } else if (result instanceof Map.Entry) {
            items.add(((Map.Entry<?, ?>) result).getKey());
            items.add(((Map.Entry<?, ?>) result).getValue());
        } else if (result != null && result.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(result); i++) items.add(Array.get(result, i));
        } else {
            return String.valueOf(result);
        }
        List<String> texts = new ArrayList<>();
        for (Object item : items) texts.add(written(item));
        return "[" + String.join(",", texts) + "]";
    }
}
