// Runs a Java program once for each case in one JVM. See src/run/records.rs.
// A fresh class loader gives each case fresh static fields.
import java.io.*;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;

class KnightcheckForker {
    /** What a program cannot use and still share a JVM, or have its streams replaced. */
    private static final String[] OBSTACLES = {
        "\u0000\u0004exit", "\u0000\u0004halt", "FileDescriptor", "/dev/std", "java/lang/IO", "java/io/IO\u0001",
    };

    /** Keeps what a case prints, and stops one that prints too much. */
    private static class Capture extends ByteArrayOutputStream {
        private final int limit;

        Capture(int limit) {
            this.limit = limit;
        }

        @Override public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override public void write(byte[] bytes, int start, int length) {
            if (!isFull()) super.write(bytes, start, length);
            if (isFull()) throw new Error("too much output");
        }

        boolean isFull() {
            return size() > limit;
        }

        String field() {
            String text = new String(toByteArray(), StandardCharsets.UTF_8);
            return "\u001d" + text.replace('\u001d', ' ').replace('\u001e', ' ').replace('\n', '\u001f');
        }
    }

    /** The arguments are the main class, and the folders to load it from. */
    public static void main(String[] arguments) throws Exception {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        int limit = (int) Math.min(Long.parseLong(in.readLine().trim()), 1 << 30);
        List<String> cases = new ArrayList<>();
        for (String line; (line = in.readLine()) != null; ) if (!line.isEmpty()) cases.add(line);
        URL[] folders = {new File(arguments[1]).toURI().toURL(), new File(arguments[2]).toURI().toURL()};
        Method main = mainOf(new URLClassLoader(folders).loadClass(arguments[0]));
        if (main == null || hasObstacle(new File(arguments[1]))) {
            out.print("\u001e-the program needs a process of its own\n");
            return;
        }
        out.print("\u001e+\n");
        for (String line : cases) {
            String[] words = ((List<?>) new KnightcheckParser(line).value()).toArray(new String[0]);
            Capture stdout = new Capture(limit), stderr = new Capture(limit);
            System.setIn(new ByteArrayInputStream(words[0].getBytes(StandardCharsets.UTF_8)));
            System.setOut(new PrintStream(stdout, true, "UTF-8"));
            System.setErr(new PrintStream(stderr, true, "UTF-8"));
            int status = run(folders, arguments[0], Arrays.copyOfRange(words, 1, words.length), stderr);
            if (stdout.isFull() || stderr.isFull()) status = -9;
            out.print("\u001e=" + status + stdout.field() + stderr.field() + "\n");
        }
        Runtime.getRuntime().halt(0);
    }

    private static boolean hasObstacle(File folder) throws IOException {
        for (File file : folder.listFiles()) {
            if (!file.getName().endsWith(".class") || file.getName().startsWith("Knightcheck")) continue;
            String constants = new String(Files.readAllBytes(file.toPath()), StandardCharsets.ISO_8859_1);
            for (String obstacle : OBSTACLES) if (constants.contains(obstacle)) return true;
        }
        return false;
    }

    /** The method that this JVM would start, or null. From Java 25 it need not be public or static, or take arguments. */
    private static Method mainOf(Class<?> type) {
        boolean isAnyAllowed = Double.parseDouble(System.getProperty("java.specification.version")) >= 25;
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals("main")) continue;
            boolean takesArguments = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
            boolean isClassic = Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers());
            if (takesArguments && (isClassic || isAnyAllowed)) return method;
            if (isAnyAllowed && method.getParameterCount() == 0) found = method;
        }
        return found;
    }

    private static int run(URL[] folders, String mainClass, String[] arguments, Capture stderr) throws Exception {
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        try (URLClassLoader loader = new URLClassLoader(folders, ClassLoader.getSystemClassLoader().getParent())) {
            Method main = mainOf(loader.loadClass(mainClass));
            main.setAccessible(true);
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(instance, Arrays.copyOf(new Object[] {arguments}, main.getParameterCount()));
            // Programs start a thread of their own to get a deep stack.
            for (Thread thread : Thread.getAllStackTraces().keySet())
                if (!thread.isDaemon() && !earlier.contains(thread)) thread.join();
            return 0;
        } catch (ReflectiveOperationException | LinkageError error) {
            Throwable cause = error instanceof InvocationTargetException ? error.getCause() : error;
            if (stderr.size() == 0) System.err.println(cause);
            return 1;
        }
    }
}
